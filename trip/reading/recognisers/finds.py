"""Every value that a message may hold. Which of them count, and as what, is for a reader to decide."""

from dataclasses import replace

from tripwright.trip.reading.atlas import Atlas
from tripwright.trip.reading.recognisers.amounts import read_amounts
from tripwright.trip.reading.recognisers.cities import is_likely_name, read_cities
from tripwright.trip.reading.recognisers.clocks import read_clocks
from tripwright.trip.reading.recognisers.dates import read_dates
from tripwright.trip.reading.recognisers.length import read_lengths
from tripwright.trip.reading.recognisers.party import read_party
from tripwright.trip.reading.text import Claim, Text, longest

# The roles that each kind of find can have.
FITTING = {
    "date": ("start", "end", "day", "day2"),
    "day": ("day", "day2", "nights"),
    "length": ("days", "by", "nights"),
    "money": ("budget", "paid", "price", "by"),
    "clock": ("at", "after", "before", "arrives", "arrives_by"),
    "party": ("total", "adult", "child", "elder"),
    "city": ("to", "from", "home", "city"),
    "town": ("to", "from", "home", "city"),
    "region": ("to", "from", "home", "city"),
}


def finds(text: Text, atlas: Atlas) -> list[Claim]:
    """Those of different kinds may overlap. A `city` is well known, and a `town` is not."""
    names = longest(claim for claim in read_cities(text, atlas) if is_likely_name(claim, text))
    days = (
        Claim("day", None, *match.span())
        for key in ("numbered", "several", "last")
        for match in text.find(f"days.{key}")
    )
    kinds = (read_dates(text), days, read_lengths(text), read_amounts(text), read_clocks(text), read_party(text))
    return [
        *(claim for claims in kinds for claim in longest(claims)),
        *(
            replace(claim, kind="town") if claim.kind == "city" and not claim.value[0].famous else claim
            for claim in names
        ),
    ]

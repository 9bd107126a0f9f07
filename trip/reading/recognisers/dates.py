"""Finds date expressions."""

import re
from collections.abc import Iterator

from tripwright.trip.reading.recognisers.when import Parts, When
from tripwright.trip.reading.text import Claim, Text, longest


def _parts(match: re.Match[str]) -> Parts:
    return {name: value for name, value in match.groupdict().items() if value is not None}


def read_dates(text: Text) -> Iterator[Claim]:
    for match in text.find("dates.atoms"):
        start, end = match.span()
        yield Claim("date", When(_parts(match), text.lexicon), start, end)
        if offset := text.before("dates.offset_before", start) or text.after("dates.offset_after", end):
            when = When(_parts(match), text.lexicon, _parts(offset))
            if when.is_loose and when.precision == 3:  # "5 days from 17 July" is a length and a date
                continue
            yield Claim("date", when, min(start, offset.start()), max(end, offset.end()))


def whens_of(text: Text) -> list[When]:
    """ "Tuesday the 11th" has two."""
    bare = [When(_parts(match), text.lexicon) for match in text.find("dates.bare")]
    return [claim.value for claim in longest(read_dates(text)) or longest(read_dates(text.respelt()))] or bare[:1]

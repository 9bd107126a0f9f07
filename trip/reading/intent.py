"""What kind of message this is, as far as rules can tell."""

import re
from datetime import date
from typing import Literal, NamedTuple

from tripwright.trip.city import City
from tripwright.trip.names import name_key
from tripwright.trip.reading.atlas import Atlas
from tripwright.trip.reading.cities import read_cities
from tripwright.trip.reading.lexicon import any_of
from tripwright.trip.reading.message import Reading, read
from tripwright.trip.reading.resolver import resolve
from tripwright.trip.reading.route import city_of
from tripwright.trip.reading.text import Text
from tripwright.trip.request import Request

Kind = Literal["trip", "time", "weather", "other"]


class Intent(NamedTuple):
    kind: Kind
    plain: bool
    """The rules read all of it."""


def intent(message: str, today: date, atlas: Atlas, known: Request | None) -> Intent:
    text, reading = Text(message), read(message, today, atlas, known)

    def says(cue: str) -> bool:
        return text.lexicon.occurs(f"intent.{cue}", text.folded)

    asks = says("question") and not says("firm")
    one_clause = sum(start < end for start, end in text.clauses) == 1
    if says("time") and not says("planning") and not says("weather"):
        return Intent("time", one_clause)
    states_a_trip = not reading.fields.isdisjoint({"allowance", "weather", "travellers"}) or says("planning")
    if says("weather") and not (
        states_a_trip and (not asks or {"destinations", "days", "allowance"} <= reading.fields)
    ):
        return Intent("weather", one_clause)
    plain = not any(note.key == "unread" for note in reading.notes)
    # "Kyoto, please" is a trip; "ring my aunt in Kyoto" is not.
    bare = len(name_key(text.lexicon.without("text.filler", reading.untaken))) < 3
    return Intent("trip" if _is_trip(reading, known, asks, says("planning"), bare) else "other", plain)


def _is_trip(reading: Reading, known: Request | None, asks: bool, planning: bool, bare: bool) -> bool:
    fields = reading.fields | {question.field for question in reading.questions}
    sized = not fields.isdisjoint({"days", "allowance"})
    if asks:
        return "destinations" in fields and sized
    if "destinations" in fields:
        return sized or planning or bare
    return (planning and sized) or (known is not None and bool(fields) and bare)


def cities_named(message: str, atlas: Atlas) -> list[City]:
    """In a question, every well-known town counts: 北京时间 is about Beijing."""
    text = Text(message)
    claims = [claim for claim in resolve(read_cities(text, atlas), text) if claim.kind == "city"]
    return list(dict.fromkeys(map(city_of, [claim for claim in claims if claim.value.towns[0].famous] or claims[:1])))


def assent(message: str) -> bool | None:
    """Only words of assent make a yes: "yes, send it" does, and "yes, but first…" approves nothing."""
    text = Text(message)
    words = [word for table in text.lexicon.tables for name in ("assent", "courtesy") for word in table["words"][name]]
    phrases = re.findall(rf"{any_of(words)}(?!(?<=[a-z])[a-z])|[a-z]+|[^\s.,!。、~]", text.folded)
    said = {text.lexicon.word("assent", phrase) for phrase in phrases} - {None}
    return said.pop() if len(said) == 1 and set(phrases) <= set(words) else None


def says_continue(message: str) -> bool:
    text = Text(message)
    return text.lexicon.is_all("intent.resume", text.folded.strip(" .!。"))

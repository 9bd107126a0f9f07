"""Lengths in days."""

from collections.abc import Iterator
from typing import NamedTuple

from tripwright.trip.reading.recognisers.dates import whens_of
from tripwright.trip.reading.recognisers.numbers import count_of, whole
from tripwright.trip.reading.text import Claim, Text
from tripwright.trip.requests.basics import USUAL_DAYS


class Length(NamedTuple):
    days: int
    from_nights: bool = False


def read_lengths(text: Text) -> Iterator[Claim]:
    lexicon = text.lexicon
    for match in text.find("length.patterns"):
        parts = match.groupdict()
        unit = lexicon.word("unit", parts.get("unit"), 1)
        if parts.get("count"):
            count = whole(parts["count"], lexicon)
            length = Length(
                unit // 2 if count is None else count * unit + bool(parts.get("half")) * -(-unit // 2),
            )
        elif parts.get("nights"):
            length = Length((whole(parts["nights"], lexicon) or 0) + 1, from_nights=True)
        elif parts.get("hours"):
            length = Length(int(parts["hours"]) // 24)
        else:
            length = Length(3 if parts.get("long_weekend") else 2 if parts.get("overnight") else unit)
        # 7月 is July, and only 7个月 a length.
        if parts.get("unit") not in ("月", "年") or "个" in match[0] or match[0] in ("一年", "半年", "半月"):
            yield Claim("length", length, *match.span())


def length_of(text: Text) -> Length | None:
    if text.has("length.vague"):
        return Length(USUAL_DAYS)
    found = max(read_lengths(text), key=lambda claim: claim.end - claim.start, default=None)
    if found:
        length: Length = found.value
        return length
    parts = {part for when in whens_of(text) for part in when.parts}
    if parts & {"weekend", "weekday"}:  # 周六 is not six weeks
        return Length(2) if "weekend" in parts else None
    if units := text.meanings("unit"):
        return Length((count_of(text) or 1) * units[0])
    return None if (count := count_of(text)) is None else Length(count)

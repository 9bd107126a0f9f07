"""Tastes, needs and places asked for by name."""

import re
from collections.abc import Iterator
from functools import cache

from tripwright.trip.directory import Directory
from tripwright.trip.languages import VOCABULARIES
from tripwright.trip.names import HAN, Language, name_key
from tripwright.trip.reading.lexicon import any_of
from tripwright.trip.reading.numbers import whole
from tripwright.trip.reading.text import Claim, Text

_QUOTED = re.compile(r"""(?<![a-z])['"《]([^'"《》\n]{2,60})['"》](?![a-z])""")


@cache
def _topics(language: Language) -> tuple[re.Pattern[str], dict[str, str]]:
    words = {word: topic for topic, words in VOCABULARIES[language]["topics"].items() for word in words}
    return re.compile(f"(?<![a-z]){any_of(words)}(?![a-z])"), words


def read_wishes(text: Text) -> Iterator[Claim]:
    for language, table in zip(text.lexicon.languages, text.lexicon.tables, strict=True):
        for field, values in table["flags"].items():
            for value in values:
                yield from (Claim(field, value, *match.span()) for match in text.find(f"flags.{field}.{value}"))
        pattern, words = _topics(language)
        yield from (Claim("topic", words[match[0]], *match.span()) for match in pattern.finditer(text.folded))
    for match in text.find("weather.stated"):
        if not text.lexicon.occurs("weather.unsure", text.folded[slice(*text.clause_at(match.start()))]):
            parts = match.groupdict()
            said = {"sky": text.lexicon.word("sky", parts.get("sky")), "high": parts.get("high")}
            yield Claim("weather", {name: value for name, value in said.items() if value}, *match.span())
    yield from (Claim("allergy", match["what"], *match.span()) for match in text.find("places.allergy"))
    for match in text.find("places.rooms"):
        yield Claim("rooms", whole(match["count"], text.lexicon), *match.span())


def read_places(text: Text, directory: Directory) -> Iterator[Claim]:
    """The guide's places, wherever they are named. A shortened name must be long, or look like a name."""
    for start, end, key in text.phrases:
        looks_named = len(key) >= 3 if HAN.match(key) else text.is_capitalised(start)
        if directory.written(key) or (looks_named and directory.called(key)):
            closed = text.folded.count("(", start, end) > text.folded.count(")", start, end)
            end += closed and text.folded[end : end + 1] == ")"
            yield Claim("place", text.shown[start:end], start, end)


def read_asked(text: Text, directory: Directory | None, known: list[Claim]) -> Iterator[Claim]:
    """Names that the sentence itself marks as wanted, so that one that no guide has is reported and not lost."""
    for start, end, firm in _asked_spans(text):
        name = text.shown[start:end]
        inside = [claim for claim in known if claim.start < end and start < claim.end]
        if directory and directory.find(name):
            if not any(claim.kind != "place" and (claim.start, claim.end) == (start, end) for claim in inside):
                yield Claim("place", name, start, end)
            continue
        left = "".join(text.folded[n] for n in range(start, end) if not any(c.start <= n < c.end for c in inside))
        left = name_key(text.lexicon.without("text.filler", left))
        folded = text.folded[start:end]
        named = text.lexicon.is_all("places.name_like", folded) if HAN.search(name) else name[0].isupper()
        facts = any(claim.kind in ("date", "length", "party", "money") for claim in inside)
        if (
            len(left) >= 2
            and not facts
            and not text.lexicon.occurs("places.vague", folded)
            and (named or (firm and not inside))
        ):
            yield Claim("place", name, start, end)


def _asked_spans(text: Text) -> Iterator[tuple[int, int, bool]]:
    yield from ((*match.span(1), False) for match in _QUOTED.finditer(text.folded))
    for match in text.find("places.asked"):
        first, last = match.span("names")
        cuts = sorted(
            cut.span()
            for cut in text.lexicon.find("places.separator", text.folded, first, last)
            if cut[0] != " " or text.language == "zh"
        )
        firm = bool(match.groupdict().get("firm"))
        for start, end in zip([first, *(cut[1] for cut in cuts)], [*(cut[0] for cut in cuts), last], strict=True):
            piece = text.folded[start:end]
            if kept := text.lexicon.without("places.trim", piece).strip(" '\"《》"):
                offset = start + piece.find(kept)
                yield offset, offset + len(kept), firm and (start == first or bool(HAN.search(kept)))


def pinned_day(claim: Claim, text: Text) -> int | None:
    match = text.after("places.pin_after", claim.end) or text.before("places.pin_before", claim.start)
    return whole(next(filter(None, match.groups())), text.lexicon) if match else None

"""Who is travelling."""

from collections.abc import Iterator
from typing import NamedTuple

from tripwright.trip.reading.recognisers.numbers import whole
from tripwright.trip.reading.text import Claim, Text, longest

_GROUPS = {"children": "child", "elders": "elder"}


class People(NamedTuple):
    size: int
    who: str = "all"  # or a relation, such as "partner"
    group: str = "adult"  # or "child" or "elder"
    counted: bool = True  # the number was said


def read_party(text: Text) -> Iterator[Claim]:
    lexicon = text.lexicon
    for match in text.find("party.total"):
        parts = match.groupdict()
        count = whole(parts["count"], lexicon) if parts.get("count") else 1
        if count is not None:
            yield Claim("party", People(count * (2 if parts.get("couple") else 1)), *match.span())
    for match in text.find("party.groups"):
        for name, said in match.groupdict().items():
            if count := whole(said, lexicon):
                group = _GROUPS.get(name, "adult")
                yield Claim("party", People(count, name if name == "women" else group, group), *match.span(name))
    for match in text.find("party.companions"):
        who, usual, *group = lexicon.word("companions", match["who"]).split()
        count = whole(match["count"], lexicon)
        people = People(count or int(usual), who, _GROUPS[group[0]] if group else "adult", count is not None)
        yield Claim("party", people, *match.span())


def people_of(text: Text) -> list[People]:
    return [claim.value for claim in longest(read_party(text))]


def ages_of(text: Text) -> list[int]:
    found = longest(Claim("age", match, *match.span()) for match in text.find("party.age"))
    ages = ((whole(claim.value["age"], text.lexicon), claim.value["months"]) for claim in found)
    return [age // 12 if months else age for age, months in ages if age is not None]

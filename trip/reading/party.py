"""Who is travelling."""

from collections.abc import Iterator
from typing import NamedTuple

from tripwright.trip.reading.numbers import whole
from tripwright.trip.reading.text import Claim, Text


class People(NamedTuple):
    count: int
    who: str = "all"  # or a relation, such as "partner"
    company: tuple[str, ...] = ()
    joined: bool = False  # comes with the speaker: "with my parents"
    counted: bool = True  # the number was said


def read_party(text: Text) -> Iterator[Claim]:
    lexicon = text.lexicon
    for match in text.find("party.total"):
        parts = match.groupdict()
        count = whole(parts["count"], lexicon) if parts.get("count") else 2 if parts.get("couple") else 1
        if count is not None:
            yield Claim(
                "party",
                People(count * (2 if parts.get("couples") else 1), "us" if parts.get("couple") else "all"),
                *match.span(),
            )
    for match in text.find("party.groups"):
        counts = {group: whole(said, lexicon) or 0 for group, said in match.groupdict().items()}
        company = tuple(group for group, count in counts.items() if count and group != "adults")
        yield Claim("party", People(sum(counts.values()), company=company), *match.span())
    for match in text.find("party.companions"):
        who, usual, *needs = lexicon.word("companions", match["who"]).split()
        count, joined = whole(match["count"], lexicon), bool(text.before("party.joined", match.start()))
        yield Claim("party", People(count or int(usual), who, tuple(needs), joined, count is not None), *match.span())


def settle_party(claims: list[Claim]) -> tuple[int | None, set[str]]:
    people: list[People] = [claim.value for claim in claims]
    company = {need for person in people for need in person.company}
    relations: dict[str, People] = {}
    for person in people:
        if person.who != "all" and (person.joined or person.counted or person.company or person.who == "partner"):
            known = relations.get(person.who, person)
            relations[person.who] = max(known, person, key=lambda p: (p.counted, p.count))._replace(
                joined=known.joined or person.joined
            )
    if "parents" in relations:
        relations = {who: person for who, person in relations.items() if who not in ("mother", "father")}
    if {"parents", "mother", "father", "grandparents"} & set(relations):
        relations.pop("elder", None)
    if "child" in relations and (
        named := [relations.pop(who) for who in ("son", "daughter", "toddler", "baby") if who in relations]
    ):
        relations["child"] = relations["child"]._replace(
            count=max(relations["child"].count, sum(p.count for p in named))
        )
    if "us" in relations:
        relations.pop("partner", None)

    listed = sum(person.count for person in relations.values())
    # "Two adults" and "three students" count the speaker; "with two friends" does not.
    first = next(iter(relations.values()), None)
    counts_speaker = first and (
        first.who in ("adult", "us")
        or (first.counted and not first.joined and first.count > 1 and "children" not in first.company)
    )
    listed += bool(relations) and not counts_speaker and "adult" not in relations
    totals = [person.count for person in people if person.who == "all"]
    if not totals:
        return listed or None, company
    total = max(totals)
    if total == 1:  # 我一个人带两个孩子
        return max(1, 1 + sum(person.count for person in relations.values() if person.joined)), company
    first_total = next(n for n, person in enumerate(people) if person.who == "all")
    # 我们俩带孩子: those named after the count, as brought along, are not in it.
    brought = {p.who for p in people[first_total:] if p.joined and p.company} - {p.who for p in people[:first_total]}
    extra = sum(relations[who].count for who in brought if who in relations)
    return total + extra * (total == 2 and not people[first_total].company), company

"""Holds the part that each city was given against the words beside it, since a city in the wrong part spoils a trip."""

from collections.abc import Iterator, Sequence

from tripwright.trip.reading.atlas import Atlas
from tripwright.trip.reading.clauses import Clause, Value
from tripwright.trip.reading.recognisers.cities import read_cities
from tripwright.trip.reading.text import Text, longest


def with_bearings(clauses: Sequence[Clause], message: Text, atlas: Atlas, *, is_first: bool) -> list[Clause]:
    """`is_first` is for a request that has no plan before it."""
    found: list[Clause] = []
    for clause in clauses:
        is_of_a_route = clause.act in ("trip", "day_trip") and clause.all("to")
        found += _checked(clause, Text(clause.words, message), atlas, is_first) if is_of_a_route else [clause]
    has_stops = sum(len(clause.all("to")) for clause in found if clause.act == "trip") > 2
    return [*found, Clause(act="best_order", words="")] if has_stops and message.has("cities.any_order") else found


def _checked(clause: Clause, text: Text, atlas: Atlas, is_first: bool) -> Iterator[Clause]:
    kept, moved, at = list[tuple[int, Value]](), list[tuple[str, str, str]](), 0
    for value in clause.values:
        start = text.shown.find(value.words, at)
        at, end = max(at, start), start + len(value.words)
        is_city, earlier = start >= 0 and value.role in ("to", "from"), {each.role for _, each in kept}
        if is_city and not is_first and text.before("cities.dropped_before", start):
            moved.append(("drop_city", "city", value.words))
        elif is_city and value.role == "to" and clause.act == "day_trip" and text.before("cities.from_before", start):
            moved.append(("trip", "from", value.words))
        elif is_city and is_first and "to" in earlier and _is_way_out(text, start, end):
            kept.append((at, Value(role="to", words=value.words)))
            moved.append(("best_order", "last", value.words))
        elif value.role == "start" and "start" in earlier and text.lexicon.occurs("cities.homeward", text.folded[:at]):
            kept.append((at, Value(role="end", words=value.words)))
        elif value.role == "end" and "start" in earlier and text.before("cities.corrected_before", at):
            kept = [*(each for each in kept if each[1].role != "start"), (at, Value(role="start", words=value.words))]
        else:
            kept.append((at, value))
            moved += [("best_order", "first", value.words)] * bool(is_city and text.after("cities.in_after", end))
    kept += _passed_over(clause, text, atlas) if is_first and clause.act == "trip" else ()
    values = tuple(value for _, value in sorted(kept, key=lambda each: each[0]))
    if any(act == "drop_city" for act, _, _ in moved):  # the others join the trip, and do not replace it
        yield Clause(act="add_city", words=clause.words, values=tuple(v for v in values if v.role in ("to", "days")))
    else:
        yield clause.model_copy(update={"values": values})
    for act in dict.fromkeys(act for act, _, _ in moved):
        own = tuple(Value(role=role, words=words) for each, role, words in moved if each == act)
        yield Clause(act=act, words=clause.words if act == "best_order" else own[0].words, values=own)


def _is_way_out(text: Text, start: int, end: int) -> bool:
    return bool(text.before("cities.out_before", start) or text.after("cities.out_after", end))


def _passed_over(clause: Clause, text: Text, atlas: Atlas) -> Iterator[tuple[int, Value]]:
    """A guided city that comes next in a list, and that no value has."""
    for claim in longest(read_cities(text, atlas)):
        words = text.shown[claim.start : claim.end]
        is_free = claim.kind == "city" and not any(words in each.words or each.words in words for each in clause.values)
        if is_free and claim.value[0].city in atlas.cities and text.before("cities.next_before", claim.start):
            yield claim.start, Value(role="to", words=words)

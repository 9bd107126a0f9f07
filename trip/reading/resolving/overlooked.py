"""Adds what a clause plainly says beside its one act, which a reader tends to pass over."""

from collections.abc import Iterator, Sequence

from tripwright.trip.reading.atlas import Atlas
from tripwright.trip.reading.clauses import Clause, Value
from tripwright.trip.reading.recognisers.amounts import read_amounts
from tripwright.trip.reading.recognisers.cities import read_cities
from tripwright.trip.reading.recognisers.length import read_lengths
from tripwright.trip.reading.text import Claim, Text, longest


def with_overlooked(clauses: Sequence[Clause], message: Text, atlas: Atlas, *, is_first: bool) -> list[Clause]:
    """`is_first` is for a request that has no plan before it."""
    said = {clause.act for clause in clauses} | {value.role for clause in clauses for value in clause.values}
    found: list[Clause] = []
    for clause in clauses:
        text = Text(clause.words, message)
        found += [_as_worded(clause, text), *_beside(clause, text, said)]
        found += _at_first(clause, text, said, atlas) if is_first else ()
    return found


def _as_worded(clause: Clause, text: Text) -> Clause:
    """A drive that speaks only of a train or a flight is a wish for that."""
    modes = list(text.lexicon.words_in("mode", text.folded)) if clause.act == "drive" else []
    if not modes or not all(mode.endswith(("train", "flight")) for mode, _ in modes) or text.has("cities.by_road"):
        return clause
    values = tuple(Value(role="mode", words=text.shown[slice(*span)]) for _, span in modes)
    return Clause(act="use", words=clause.words, values=values)


def _beside(clause: Clause, text: Text, said: set[str]) -> Iterator[Clause]:
    """`said` has the acts and the roles of the whole message."""
    if clause.act == "fares_extra" and "budget" not in said and text.has("money.budget_word"):
        yield from _stated("budget", longest(read_amounts(text)), clause, text)
    if clause.all("budget") and "fares_extra" not in said and text.has("money.fares_extra"):
        yield Clause(act="fares_extra", words=clause.words)
    if clause.act in ("trip", "join") and said.isdisjoint(("cane", "wheelchair")) and text.has("party.lame"):
        yield Clause(act="cane", words=clause.words)


def _at_first(clause: Clause, text: Text, said: set[str], atlas: Atlas) -> Iterator[Clause]:
    if clause.act == "trip" and clause.all("to") and said.isdisjoint(("days", "end")):
        yield from _stated("days", longest(read_lengths(text)), clause, text)
    if clause.act == "drive" and "from" not in said:
        cities = longest(read_cities(text, atlas))
        yield from _stated(
            "from", [each for each in cities if text.before("cities.from_word", each.start)], clause, text
        )


def _stated(role: str, claims: Sequence[Claim], clause: Clause, text: Text) -> Iterator[Clause]:
    """The only find, if no value has its words."""
    for words in (text.shown[claim.start : claim.end] for claim in claims if len(claims) == 1):
        if not any(words in each.words or each.words in words for each in clause.values):
            yield Clause(act="trip", words=clause.words, values=(Value(role=role, words=words),))

"""The basics of a message are resolved together, and then each other clause in its turn."""

from collections.abc import Iterator, Sequence
from functools import partial

from tripwright.trip.editing.acts import Edit, Set
from tripwright.trip.model.notes import warning
from tripwright.trip.reading.clauses import Clause, excerpt
from tripwright.trip.reading.questions import ask
from tripwright.trip.reading.reading import Reading
from tripwright.trip.reading.recognisers.amounts import read_amounts
from tripwright.trip.reading.recognisers.dates import read_dates
from tripwright.trip.reading.recognisers.days import numbered_days
from tripwright.trip.reading.recognisers.places import topics_of
from tripwright.trip.reading.resolving import (
    calendar,
    journeys,
    lodging,
    money,
    party,
    route,
    seeking,
)
from tripwright.trip.reading.resolving.bearings import with_bearings
from tripwright.trip.reading.resolving.handlers import HANDLERS
from tripwright.trip.reading.resolving.overlooked import with_overlooked
from tripwright.trip.reading.resolving.resolution import IncompleteError, Situation
from tripwright.trip.reading.resolving.resolver import Resolver
from tripwright.trip.reading.text import Text, longest
from tripwright.trip.wishes.tastes import Avoid

MOST_UNUSED = 8
_PAIRED = {
    "price_cap": ("price", ("meal",)),
    "like": ("topic", ("day", "meal")),
    "visit_for": ("place", ("length",)),
    "add_city": ("to", ("days",)),
}
_SUBJECTS = ("place", "meal", "bed", "nth")
_TOLD_IN_PARTS = (
    *("hotel", "friends", "ticket", "table", "event", "outward", "return", "stay_near", "spent"),
    *("move", "swap", "fill", "lighten", "free", "start_late", "end_early"),
    *("join", "leave", "later", "earlier", "longer", "shorter", "more_budget", "less_budget"),
)


def resolve(clauses: Sequence[Clause], text: Text, situation: Situation) -> Reading:
    """Raises IncompleteError where a follow-up lacks a value."""
    others = [clause for clause in clauses if clause.act not in ("undo", "redo", "story", "thanks", "yes", "no")]
    undos = [clause for clause in clauses if clause.act in ("undo", "redo")][-1:]
    clauses = undos or _joined(clauses)  # the rest would be of a plan that the traveller has not seen again yet
    clauses = with_bearings(clauses, text, situation.atlas, is_first=not situation.plan)
    clauses = with_overlooked(clauses, text, situation.atlas, is_first=not situation.plan)
    of_beds = [c for c in clauses if not c.act.startswith("ask_") and Text(c.words, text).has("money.beds_extra")]
    clauses = [clause for clause in clauses if clause.values or clause not in of_beds]
    r = Resolver(clauses, text, situation)
    r.unused += [clause.words for clause in others if undos]
    for basics in (
        route.resolve_route,
        calendar.resolve_dates,
        party.resolve_party,
        money.resolve_budget,
        journeys.resolve_modes,
        seeking.resolve_seeking,
        seeking.resolve_order,
    ):
        r.attempt(partial(basics, r), text.shown)
    if not (r.trip.destinations or r.reading.questions or situation.asked) and r.of("trip", "suggest"):
        r.reading.questions.append(ask("destinations", "where"))
    for number, clause in enumerate([*clauses, *route.nights_in_town(r)]):
        if r.of("layover") and clause.act in ("outward", "onward", "return"):
            continue
        try:
            for each in clause.shared_out(_listed(clause)):
                r.attempt(partial(HANDLERS[clause.act], r, each), clause.words)
        except IncompleteError as error:
            if r.plan or clause.act == "layover" or len(clauses) == 1:
                error.clauses, error.clause = clauses, number
                raise
            r.unused.append(clause.words)  # a first plan does not wait for a detail
        _remember(r, clause)
    if of_beds:
        lodging.leave_beds_out(r)
    if text.has("party.frail") and not any(clause.act.startswith("ask_") for clause in clauses):
        r.wish(Avoid(topic="altitude"), Avoid(topic="strenuous"))
    r.unused += _stray_sums(r)
    _language(r)
    if unused := list(dict.fromkeys(map(excerpt, r.unused)))[:MOST_UNUSED]:
        r.reading.notes.append(warning("unread", clauses=unused))
    r.reading.notes = list({repr(note): note for note in r.reading.notes}.values())
    r.reading.acts.sort(key=lambda act: isinstance(act, Edit))  # edits are made to the trip as the rest has changed it
    return r.reading


def _listed(clause: Clause) -> int:
    """How many things it pairs with values of their own, as in "lunch under 20, dinner under 50"."""
    thing, others = _PAIRED.get(clause.act, ("", ()))
    count = len(clause.all(thing))
    return count if 1 < count <= 10 and any(len(clause.all(role)) == count for role in others) else 1


def _joined(clauses: Sequence[Clause]) -> list[Clause]:
    """One booking or one move may be told in several sentences."""
    found: list[Clause] = []
    for clause in clauses:
        last = next((n for n in reversed(range(len(found))[-3:]) if found[n].act != "story"), None)
        earlier = found[last] if last is not None else None
        if (
            last is not None
            and earlier
            and earlier.act == clause.act in _TOLD_IN_PARTS
            and not earlier.all(*(v.role for v in clause.values))
            and not (clause.act in ("move", "swap") and earlier.all(*_SUBJECTS) and clause.all(*_SUBJECTS))
        ):
            found[last] = Clause(
                act=clause.act, words=f"{earlier.words} {clause.words}", values=earlier.values + clause.values
            )
        else:
            found.append(clause)
    return found


def _remember(r: Resolver, clause: Clause) -> None:
    """A story's place and day count too: "The Louvre is shut on day 2, so swap it"."""
    words = r.quoted(clause.words)
    if r.plan and clause.act == "story" and (numbered_days(words, 1) or any(read_dates(words))):
        r.last_days = [day for day in r.days_in(words) if 0 < day <= len(r.dates)] or r.last_days
    names = r.names(clause, "place") or (
        [claim.value for claim in r.places_in(words)] if clause.act == "story" or clause.act.startswith("ask_") else []
    )
    r.last_place = (names[-1], clause.act) if names else r.last_place
    if clause.act in ("story", "like", "avoid"):
        r.last_topics = [each for each in topics_of(words, r.directories) if each != "sight"] or r.last_topics


def _stray_sums(r: Resolver) -> Iterator[str]:
    """A sum in a request that no act took was most likely meant for something."""
    taken = " ".join(value.words for clause in r.clauses for value in clause.values)
    lacking = [] if r.plan or r.trip.allowance else r.of("trip")
    unpaid = [clause for clause in r.of("hotel") if not clause.all("paid")]
    for clause in (*r.of("like", "see", "use", "stay_wish", "stay_near", "outward"), *lacking, *unpaid):
        words = r.quoted(clause.words)
        sums = (
            words.shown[claim.start : claim.end]
            for claim in longest(read_amounts(words, least=500))
            if claim.value.amount >= 100
            if claim.value.symbol or (clause.act != "trip" and not _is_a_year(claim.value.amount, r))
        )
        yield from (said for said in sums if said.strip() not in taken)


def _is_a_year(number: float, r: Resolver) -> bool:
    return 1950 < number <= r.today.year and bool(number % 100)


def _language(r: Resolver) -> None:
    """Neither a name nor a bare answer changes the language of a conversation."""
    words = r.text.shown
    for value in (
        value for clause in r.clauses for value in clause.all("place", "place2", "near", "to", "city", "station")
    ):
        words = words.replace(value.words, " ") if r.situation.known else words
    text = Text(words)
    is_bare = len(text.folded.split()) < 3 and (r.situation.asked or text.language == "en")
    if text.language and not r.reading.language_asked and not (r.situation.known and is_bare):
        r.reading.acts.append(Set(language=text.language))

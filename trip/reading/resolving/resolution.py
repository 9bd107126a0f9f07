"""A message while it is being resolved: its acts so far, and how its values are read."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import TypeVar

from pydantic import ValidationError

from tripwright.trip.editing.acts import Act, Action, Change, Edit, adding
from tripwright.trip.editing.applying import apply_acts
from tripwright.trip.editing.changes import apply
from tripwright.trip.editing.current import CurrentPlan
from tripwright.trip.editing.memory import Fact
from tripwright.trip.model.notes import Note, assumption, warning
from tripwright.trip.reading.atlas import Atlas
from tripwright.trip.reading.clauses import Clause, Value
from tripwright.trip.reading.questions import Question
from tripwright.trip.reading.reading import Reading
from tripwright.trip.reading.text import Text
from tripwright.trip.requests.basics import MOST_ENTRIES
from tripwright.trip.requests.trip import Trip
from tripwright.trip.wishes.wish import Wish

T = TypeVar("T")


_PLAIN_WORDS = ("start", "end", "days", "day", "day2", "part", "meal", "mode", "topic")  # roles that hold no names


@dataclass(frozen=True)
class Situation:
    """What a message is read in the light of."""

    today: date
    atlas: Atlas
    known: Trip | None = None
    """The thread's request so far."""
    asked: Question | None = None
    """What that request lacks."""
    plan: CurrentPlan | None = None
    """The plan that it grew from."""
    versions: int = 0


class UnusableError(Exception):
    """Nothing can be made of a clause, so the reply names it as not done."""


class IncompleteError(Exception):
    """A clause lacks a value, so the traveller is asked for it."""

    def __init__(self, key: str, /, **facts: object) -> None:
        self.note: Note = warning(key, **facts)
        self.clauses: Sequence[Clause] = ()
        self.clause = -1
        """Which of the message's clauses it is."""


def or_none(items: Sequence[T]) -> Sequence[T | None]:
    """So that what names no day is still done once."""
    return [*items] if items else [None]


class Resolution:
    def __init__(self, clauses: Sequence[Clause], text: Text, situation: Situation) -> None:
        self.clauses, self.text, self.situation = clauses, text, situation
        self.today, self.atlas, self.plan = situation.today, situation.atlas, situation.plan
        self.trip = situation.known or Trip()
        """With this message's changes so far."""
        self.reading = Reading(clauses=list(clauses))
        self.unused: list[str] = []
        self.acts_said = {clause.act for clause in clauses}
        self.last_days: list[int] = []
        self.last_place: tuple[str, str] | None = None
        """What "that day" and "it" refer to; the place comes with the act that named it."""
        self.last_topics: list[str] = []
        self.nights_taken = 0

    def do(self, *acts: Act) -> None:
        self.reading.acts += acts
        changes = [act for act in acts if isinstance(act, Change)]
        self.trip = apply(self.trip, changes) if len(self.trip.wishes) <= MOST_ENTRIES else self.trip

    def wish(self, *wishes: Wish) -> None:
        self.do(*map(adding, wishes))

    def edit(self, action: Action, **fields: object) -> None:
        """One that does not say enough is asked about, where a typed one would be refused."""
        edit = Edit.model_validate({"action": action, **fields})
        for refusal in apply_acts(self.plan, self.trip, [edit]).refusals if self.plan else ():
            if refusal.key in ("which_day", "which_stop", "which_stop_of", "what_time", "how_late"):
                raise IncompleteError(refusal.key, **refusal.facts)
        self.do(edit)

    def attempt(self, step: Callable[[], None], words: str) -> None:
        """Words whose values make no sound act are named in the reply."""
        try:
            step()
        except (UnusableError, ValidationError, OverflowError):
            self.unused.append(words)

    def learn(self, clause: Clause, fact: Fact, *, holds: bool = True) -> None:
        """Only what is lasting, and of the speaker."""
        words = self.quoted(clause.words)
        if not words.has("memory.this_time") and not words.has("memory.someone_else"):
            self.reading.learned.append((fact, holds))

    def of(self, *acts: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.act in acts]

    def says(self, act: str, *roles: str) -> bool:
        return any(clause.all(*roles) for clause in self.of(act))

    def quoted(self, words: str) -> Text:
        return Text(words, self.text)

    def read(self, value: Value | None, parse: Callable[[Text], T]) -> T | None:
        """The traveller's words decide. A model's plainer ones count only if nothing can be made of those."""
        found = parse(self.quoted(value.words)) if value else None
        if value and not found and found != 0 and value.role in _PLAIN_WORDS:
            found = parse(self.quoted(value.words).respelt())
        if value and value.means and not found and found != 0 and (found := parse(Text(value.means))):
            self.reading.notes.append(assumption("model_read", quote=value.words, value=value.means))
        return found

    def need(self, value: Value | None, parse: Callable[[Text], T | None]) -> T | None:
        """As `read`, but a value that is there and cannot be read spoils its clause."""
        found = self.read(value, parse)
        if value and (found is None or found == []):
            raise UnusableError
        return found

    def each(self, values: Iterable[Value], parse: Callable[[Text], list[T]]) -> list[T]:
        """Those that cannot be read are named in the reply."""
        found: list[T] = []
        for value in values:
            found += (read := self.read(value, parse) or [])
            self.unused += [] if read else [value.words]
        return list(dict.fromkeys(found))

    def is_choice(self, clause: Clause, role: str) -> bool:
        """Whether its values are joined by "or"."""
        pairs = pairwise(re.escape(value.words) for value in clause.all(role))
        between = (re.search(f"{first}(.{{1,8}}){second}", clause.words) for first, second in pairs)
        return any(self.text.lexicon.is_all("cities.either", match[1].lower()) for match in between if match)

    def is_labelled(self, clause: Clause, value: Value) -> bool:
        """A form's field beats the prose."""
        words = self.quoted(clause.words)
        key = f"form.{value.role}"
        return bool(
            words.before(key, max(words.shown.find(value.words), 0)) or (value.role == "to" and words.after(key, 0))
        )

    def best(self, role: str, clauses: Iterable[Clause]) -> list[tuple[Clause, Value]]:
        found = [(clause, value) for clause in clauses for value in clause.all(role)]
        return [each for each in found if self.is_labelled(*each)] or found

"""What was made of one message."""

from datetime import date
from typing import Any, Literal, cast

from pydantic import BaseModel

from tripwright.trip.destinations.wants import OpenRoute, Seeking
from tripwright.trip.editing.acts import Act, Ask, Change, Edit, Set, Undo
from tripwright.trip.editing.changes import touched
from tripwright.trip.editing.memory import Fact
from tripwright.trip.model.base import Frozen
from tripwright.trip.model.city import City
from tripwright.trip.model.notes import Note
from tripwright.trip.reading.clauses import Clause
from tripwright.trip.reading.questions import Question

MessageKind = Literal["trip", "time", "weather", "question", "undo", "other"]


class Lookup(Frozen):
    """A question that the clock or the forecast answers."""

    about: Literal["time", "weather"]
    cities: tuple[City, ...] = ()
    start: date | None = None
    days: int | None = None


class Reading(BaseModel):
    acts: list[Act] = []
    lookups: list[Lookup] = []
    questions: list[Question] = []
    notes: list[Note] = []
    learned: list[tuple[Fact, bool]] = []
    """Each lasting fact, and whether it holds or has ceased to."""
    tour: OpenRoute | None = None
    seeking: Seeking | None = None
    language_asked: bool = False
    afresh: bool = False
    """It is a request of its own, and no change to the trip in hand."""
    clauses: list[Clause] = []
    """What it was resolved from."""

    @property
    def edits(self) -> list[Edit]:
        return [act for act in self.acts if isinstance(act, Edit)]

    @property
    def asks(self) -> list[Ask]:
        return [act for act in self.acts if isinstance(act, Ask)]

    @property
    def fields(self) -> set[str]:
        """The basics that it sets, and the kinds of wish that it speaks of."""
        found = {name for act in self.acts if isinstance(act, Change) for name in touched(act)}
        return found if self.language_asked else found - {"language"}

    @property
    def unread(self) -> list[str]:
        """The words of which nothing could be made."""
        return [
            str(words)
            for note in self.notes
            if note.key == "unread"
            for words in cast("list[Any]", note.facts["clauses"])
        ]

    @property
    def kind(self) -> MessageKind:
        if any(isinstance(act, Undo) for act in self.acts):
            return "undo"
        if self.fields or self.edits or self.questions or self.learned or self.tour or self.seeking:
            return "trip"
        if any(ask.about != "other" for ask in self.asks):
            return "question"
        return self.lookups[0].about if self.lookups else "other"

    def given(self, name: str) -> Any:
        """What it sets one of the basics to, if anything."""
        return next((act.given[name] for act in self.acts if isinstance(act, Set) and name in act.given), None)

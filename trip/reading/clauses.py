"""What a reader makes of a message: clauses, each with an act and with values in the traveller's own words."""

from importlib.resources import files
from typing import NamedTuple

import tomli

from tripwright.trip.model.base import Frozen

LABELS = tomli.loads((files(__package__) / "labels.toml").read_text("utf-8"))
ROLES: dict[str, list[str]] = {act: roles.split() for act, (_, roles) in LABELS["acts"].items()}
"""Those that each act may have."""


class Value(Frozen):
    role: str
    words: str
    means: str | None = None
    """A model's plainer words for the same. They count only where code cannot read the traveller's."""


class Clause(Frozen):
    act: str
    words: str
    values: tuple[Value, ...] = ()

    def all(self, *roles: str) -> list[Value]:
        return [value for value in self.values if value.role in roles]

    def one(self, *roles: str) -> Value | None:
        return next(iter(self.all(*roles)), None)

    def shared_out(self, count: int) -> list["Clause"]:
        """One for each of so many things that it lists. A role with that many values has one for each."""
        if count == 1:
            return [self]
        roles = [self.all(role) for role in dict.fromkeys(value.role for value in self.values)]
        owns = (
            tuple(v for values in roles for v in (values[n : n + 1] if len(values) == count else values))
            for n in range(count)
        )
        return [self.model_copy(update={"values": own}) for own in owns]


class Guess(NamedTuple):
    """One way to read a stretch of a message. It has several clauses if the same words do several things."""

    clauses: tuple[Clause, ...]
    confidence: float


class Segment(NamedTuple):
    start: int
    end: int
    guesses: list[Guess]
    """The likeliest first."""


def excerpt(words: str) -> str:
    """As a reply quotes them."""
    words = words.strip(" ,.;:!?。、\n")
    return words if len(words) <= 80 else words[:79] + "…"

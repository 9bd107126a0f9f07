"""What every wish can do. The shortlist, the scheduler and the checker ask these questions of each one.

A kind answers only those that bear on it. `check` is derived from the answers, so most kinds need none of their own.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from tripwright.trip.languages import LANGUAGES
from tripwright.trip.model.base import Tagged
from tripwright.trip.model.choices import Company, MainMeal
from tripwright.trip.model.city import City
from tripwright.trip.model.guide import Dish, Guide
from tripwright.trip.model.hours import Span, minute_of
from tripwright.trip.model.names import name_key
from tripwright.trip.model.notes import Note, advice, warning
from tripwright.trip.model.place import Kind, Place
from tripwright.trip.requests.basics import JourneyEvent, Timing
from tripwright.trip.wording.phrases import Voice

if TYPE_CHECKING:
    from tripwright.trip.checking.plan import Plan
    from tripwright.trip.model.itinerary import Item
    from tripwright.trip.requests.trip import Trip
    from tripwright.trip.selection.selection import Selection

Strength = Literal["held", "must", "prefer"]
"""Booked; a plan without it is refused; or it yields to a stronger wish, and the reply says so."""

Subject = Literal[
    "places", "days", "style", "hotel", "rooms", "transport", "journey_modes", "journey_times", "bookings"
]
"""The part of a plan that must be worked out again when a wish changes."""

PlaceName = Annotated[str, Field(min_length=1, max_length=200)]
SamePlace = Callable[[str, str], bool]


class Scope(NamedTuple):
    """A part of the trip. With nothing given, all of it."""

    city: City | None = None
    day: int | None = None
    meal: str | None = None


class Boost(NamedTuple):
    """A sight's appeal is multiplied by the one, and the other is added."""

    factor: float
    bonus: float


class Quota(NamedTuple):
    """How many stops of some sort a plan should have."""

    counts: Callable[[Place, Scope], bool]
    least: int = 0
    most: float = inf
    since: int = 0
    """The minute before which no visit counts."""


class Wish(Tagged):
    kind: str
    strength: Strength = "must"

    subject: ClassVar[Subject]
    single: ClassVar[bool] = False
    """A later one of its kind, with the same scope, replaces it."""

    # Among other wishes

    def covers(self, scope: Scope) -> bool:
        return True

    @property
    def is_local(self) -> bool:
        """Another destination makes it meaningless."""
        return False

    def replaces(self, earlier: "Wish", same: SamePlace) -> bool:
        return earlier == self or (self.single and earlier.kind == self.kind)

    def renumbered(self, days: Mapping[int, int]) -> Self | None:
        """After the trip's days have moved to new numbers; None if its own is gone."""
        return self

    @property
    def last_day(self) -> int:
        """The highest number of a day that it speaks of, or 0."""
        return int(dict(self).get("day") or 0)

    def dated(self, trip: "Trip") -> Self:
        """Once the trip's dates are known."""
        return self

    # Choosing places

    @property
    def names(self) -> tuple[str, ...]:
        """The places that it names. The scout looks them up for `select`."""
        return ()

    @property
    def is_anywhere(self) -> bool:
        """It may name a place that no guide has."""
        return False

    def places_in(self, guide: Guide) -> Iterable[Place]:
        """Those that it adds to a guide."""
        return ()

    def select(self, selection: "Selection") -> None:
        """Marks places of one stay as wanted, sought or skipped."""

    def admits(self, place: Place) -> bool:
        """Whether a sight or a restaurant may be chosen. One that was asked for by name always may."""
        return True

    def serves(self, dish: Dish) -> bool:
        """Whether a dish may be suggested."""
        return True

    def boost(self, sight: Place) -> Boost | None:
        """A sight gets the largest boost of any wish."""
        return None

    # Scheduling

    def blocks(self, sight: Place) -> Iterable[Span]:
        """When the party may not be at a sight."""
        return ()

    def most_price(self, kind: Kind) -> float:
        """For one person's meal (`food`) or one room (`stay`)."""
        return inf

    @property
    def effort_share(self) -> float:
        """Of what the pace lets a day hold."""
        return 1

    @property
    def hours(self) -> Span:
        """Between which the day's plans must lie."""
        return 0, 1440

    @property
    def relish(self) -> float:
        """How many times more a good restaurant matters than usual."""
        return 1

    @property
    def company(self) -> Company | None:
        """Whom the pace and the walks must allow for."""
        return None

    def quotas(self, days: Sequence[int], named: Mapping[str, str]) -> Iterable[Quota]:
        """For a trip with these days, where `named` gives the id of each place that a wish names."""
        return ()

    def timing_of(self, event: JourneyEvent) -> Timing | None:
        return None

    # Checking

    def check(self, plan: "Plan") -> Iterator["Item | None"]:
        """The items of a finished plan that go against it; None stands for the plan as a whole."""
        for item in plan.items_for(self):
            place, start = item.place, minute_of(item.start)
            refused = place and item.kind != "stay" and place.id not in plan.wanted and not self.admits(place)
            spans = self.blocks(place) if place and item.kind == "sight" else ()
            blocked = any(since < start + plan.minutes_at(item) and start < until for since, until in spans)
            if refused or blocked or (item.dish and not self.serves(item.dish)):
                yield item

    # Telling the traveller

    def describe(self, say: Voice) -> str:
        return say(self.wording(), **dict(self))

    def wording(self) -> str:
        """Its key in the wording tables."""
        return f"wish_{self.kind}"

    @property
    def labels(self) -> dict[str, str]:
        return {language: self.describe(Voice(language)) for language in LANGUAGES}

    def yielded(self, plan: "Plan", items: Sequence["Item"]) -> Note:
        """Said where it is only preferred, and the plan could not grant it."""
        places = list({item.name: item for item in items}.values())
        return warning("yielded_at" if places else "yielded", wish=self.labels, places=places)

    def remark(self) -> Note | None:
        """Said with every plan."""
        return None

    def added(self) -> Note | None:
        """Said among an edit's changes."""
        return advice("wish_added", wishes=[self.labels])

    def lifted(self) -> Note | None:
        return None if self.single else advice("wish_lifted", wishes=[self.labels])


class ScopedWish(Wish):
    """One that can be narrowed to a city, a day or a meal."""

    city: str | None = None
    day: int | None = None
    """Counted from 1."""
    meal: MainMeal | None = None

    def covers(self, scope: Scope) -> bool:
        in_city = not self.city or (scope.city is not None and name_key(self.city) in scope.city.keys)
        return in_city and self.day in (None, scope.day) and self.meal in (None, scope.meal)

    def replaces(self, earlier: Wish, same: SamePlace) -> bool:
        return super().replaces(earlier, same) and self.shares_scope(earlier)

    def shares_scope(self, other: Wish) -> bool:
        return isinstance(other, ScopedWish) and (other.city, other.day, other.meal) == (self.city, self.day, self.meal)

    def renumbered(self, days: Mapping[int, int]) -> Self | None:
        if self.day is None:
            return self
        return self.model_copy(update={"day": days[self.day]}) if self.day in days else None

    def describe(self, say: Voice) -> str:
        narrowed = [say(f"scope_{name}", **dict(self)) for name in ("city", "day", "meal") if dict(self)[name]]
        return say.word("joints", "clause").join([super().describe(say), *narrowed])

"""How the days should go. The checker holds each day's load to what these allow."""

from collections.abc import Iterable, Iterator
from datetime import time
from typing import TYPE_CHECKING, Literal, Self, get_args

from pydantic import model_validator

from tripwright.trip.model.base import LocalTime
from tripwright.trip.model.choices import MainMeal, Pace, Style
from tripwright.trip.model.hours import Span, minute_of
from tripwright.trip.model.notes import Note, advice
from tripwright.trip.model.place import Place
from tripwright.trip.wishes.wish import SamePlace, ScopedWish, Strength, Wish

if TYPE_CHECKING:
    from tripwright.trip.checking.plan import Plan
    from tripwright.trip.model.itinerary import Item

DINED_BY = 19 * 60  # a day that ends this late has its dinner inside
LIGHT_DAY = 0.8  # of the pace's effort
FULL_DAY = 1.3


class KeepPace(Wish):
    kind: Literal["pace"] = "pace"
    pace: Pace
    subject = "days"
    single = True

    def added(self) -> Note:
        return advice("changed_pace", value=self.pace)


class KeepStyle(Wish):
    """The ceiling on the level of comfort. A short budget may buy a plainer one."""

    kind: Literal["style"] = "style"
    style: Style
    subject = "style"
    single = True

    def added(self) -> Note:
        return advice("changed_style", value=self.style)


class DayFilling(ScopedWish):
    """How a day is filled."""

    subject = "days"

    @property
    def is_local(self) -> bool:
        return True


class LightDay(DayFilling):
    kind: Literal["light_day"] = "light_day"

    @property
    def effort_share(self) -> float:
        return LIGHT_DAY

    def added(self) -> Note | None:
        return advice("changed_light_days", values=[self.day]) if self.day else super().added()


class FullDay(DayFilling):
    kind: Literal["full_day"] = "full_day"

    @property
    def effort_share(self) -> float:
        return FULL_DAY


class Indoors(DayFilling):
    kind: Literal["indoors"] = "indoors"
    strength: Strength = "prefer"

    def blocks(self, sight: Place) -> Iterable[Span]:
        return () if sight.indoor else [(0, 1440)]

    def added(self) -> Note | None:
        return advice("changed_indoor_days", values=[self.day]) if self.day else super().added()


class FreeTime(ScopedWish):
    """Hours to keep free of sights."""

    kind: Literal["free_time"] = "free_time"
    strength: Strength = "prefer"
    start: LocalTime = time.min
    end: LocalTime = time(23, 59)
    subject = "days"

    def blocks(self, sight: Place) -> Iterable[Span]:
        return [(minute_of(self.start), minute_of(self.end))]

    def added(self) -> Note:
        hours = f"{self.start:%H:%M}–{self.end:%H:%M}"
        return advice("changed_pause" if self.day else "changed_pauses", day=self.day, hours=hours)


class DayHours(ScopedWish):
    """Nothing before one time, or after another. With an early end, dinner still follows."""

    kind: Literal["day_hours"] = "day_hours"
    start: LocalTime | None = None
    end: LocalTime | None = None

    subject = "days"

    @model_validator(mode="after")
    def _has_hours(self) -> Self:
        if not (self.start or self.end) or self.hours[0] >= self.hours[1]:
            raise ValueError("a day's hours need a start or an end, and the start comes first")
        return self

    def replaces(self, earlier: Wish, same: SamePlace) -> bool:
        if not (isinstance(earlier, DayHours) and self.shares_scope(earlier)):
            return False
        return bool(self.start or not earlier.start) and bool(self.end or not earlier.end)

    @property
    def hours(self) -> Span:
        return minute_of(self.start or time.min), (minute_of(self.end) if self.end else 0) or 1440

    def blocks(self, sight: Place) -> Iterable[Span]:
        return [(self.hours[1], 1440)] if self.end else []

    def check(self, plan: "Plan") -> Iterator["Item | None"]:
        first, last = self.hours
        for item in plan.items_for(self):
            is_meal, start = item.kind in get_args(MainMeal), minute_of(item.start)
            is_bound = item.kind in ("sight", "event") or (is_meal and not (item.near and item.near.kind == "station"))
            is_late = self.end and start + item.minutes > last and (last >= DINED_BY or not is_meal)
            if is_bound and (start < first or is_late):
                yield item

    def wording(self) -> str:
        if not self.start and self.hours[1] < DINED_BY:
            return "wish_only_dinner_after"
        return "wish_day_hours" if self.start and self.end else "wish_not_before" if self.start else "wish_not_after"


DayWish = KeepPace | KeepStyle | LightDay | FullDay | Indoors | FreeTime | DayHours

"""All that one plan is made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from tripwright.trip.guide import Guide
from tripwright.trip.money import Rate
from tripwright.trip.place import Place
from tripwright.trip.request import Request
from tripwright.trip.shortlist import Shortlist
from tripwright.trip.weather import Weather


@dataclass(frozen=True)
class Brief:
    request: Request
    guide: Guide
    shortlist: Shortlist
    weather: dict[date, Weather]
    rate: Rate | None = None
    """From the budget's currency to the guide's."""
    not_before: int = 0
    """The first day's earliest minute, for a trip that starts today."""
    barred: frozenset[tuple[str, date]] = frozenset()
    """Visits that the checker refused."""
    tips: Mapping[str, str] = field(default_factory=dict)

    def local(self, amount: float) -> float:
        return round(amount * self.rate.value, 2) if self.rate else amount

    @property
    def limit(self) -> float | None:
        return self.local(self.request.budget.amount) if self.request.budget else None

    @cached_property
    def sights(self) -> list[Place]:
        return [self.guide.by_id[id] for id in self.shortlist.sights]

    @cached_property
    def food(self) -> list[Place]:
        return [self.guide.by_id[id] for id in self.shortlist.food]

    @cached_property
    def wanted(self) -> list[Place]:
        return [self.guide.by_id[id] for id in self.shortlist.wanted]

    def weather_on(self, day: date) -> Weather:
        return self.weather.get(day) or Weather(date=day, basis="unknown")

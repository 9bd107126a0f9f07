"""What the traveller asked for."""

from datetime import date, timedelta
from math import ceil
from typing import Literal

from pydantic import Field

from tripwright.trip.city import City
from tripwright.trip.money import Amount, Currency
from tripwright.trip.names import Frozen, Language

MOST_DAYS = 30
MOST_TRAVELLERS = 50
MOST_YEARS_AHEAD = 10

Sky = Literal["clear", "cloudy", "overcast", "fog", "drizzle", "rain", "storm", "snow"]
Mode = Literal["walk", "transit", "taxi"]
Pace = Literal["relaxed", "normal", "packed"]
Style = Literal["thrifty", "standard", "comfortable", "luxury"]
Company = Literal["children", "elders", "limited_mobility"]
Diet = Literal[
    "vegetarian", "vegan", "halal", "kosher", "gluten_free", "no_spicy", "no_pork", "no_beef", "no_lamb", "no_seafood"
]


class Allowance(Frozen):
    """A budget as it was said, kept so that the total follows a change of party or length."""

    amount: Amount
    currency: Currency | None = None
    per_person: bool = False
    per_day: bool = False


class Budget(Frozen):
    """For the whole party and the whole trip."""

    amount: Amount
    currency: Currency


class Pin(Frozen):
    """A place that must be visited on a given day of the trip, counted from 1."""

    place: str
    day: int = Field(ge=1)


class StatedWeather(Frozen):
    sky: Sky | None = None
    high: float | None = Field(default=None, ge=-60, le=60)


class Request(Frozen):
    language: Language = "en"
    destinations: tuple[City, ...] = ()
    origin: City | None = None
    start_date: date | None = None
    days: int | None = None
    days_by_city: tuple[int, ...] = ()
    """One for each destination, where the traveller divided the days."""
    travellers: int = 1
    company: tuple[Company, ...] = ()
    budget: Budget | None = None
    allowance: Allowance | None = None
    style: Style | None = None
    pace: Pace | None = None
    transport: tuple[Mode, ...] = ()
    """The only modes to use in town; empty for any."""
    interests: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    """Topics, like `interests`."""
    must_see: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    """Places by name, like `must_see`."""
    pins: tuple[Pin, ...] = ()
    diet: tuple[Diet, ...] = ()
    allergies: tuple[str, ...] = ()
    weather: StatedWeather | None = None
    """What the traveller says it will be, which then needs no forecast."""
    stay_near: str | None = None
    rooms: int | None = Field(default=None, ge=1, le=MOST_TRAVELLERS)
    night_price: Amount | None = None
    """The most for a room, in the budget's currency or else the destination's."""
    meal_price: Amount | None = None
    """The most for one person's meal, likewise."""
    assumed: tuple[str, ...] = ()
    """The fields that the traveller did not state."""

    @property
    def dates(self) -> list[date]:
        """The days that are planned: those in the first destination."""
        days = self.days_by_city[0] if self.days_by_city else self.days
        return [self.start_date + timedelta(n) for n in range(days or 0)] if self.start_date else []

    @property
    def room_count(self) -> int:
        if self.rooms:
            return self.rooms
        small_family = self.travellers == 3 and "children" in self.company
        return 1 if small_family else ceil(self.travellers / 2)

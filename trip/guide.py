"""All that is known of one city."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from tripwright.trip.city import City
from tripwright.trip.directory import Directory
from tripwright.trip.geo import km
from tripwright.trip.money import Amount
from tripwright.trip.names import Frozen, Named
from tripwright.trip.place import Kind, Place

SAME_TOWN_KM = 3

Monthly = Annotated[tuple[float, ...], Field(min_length=12, max_length=12)]


class Fares(Frozen):
    transit: Amount
    transit_per_km: Amount = 0
    taxi: Amount
    taxi_per_km: Amount


class Meals(Frozen):
    breakfast: Amount
    simple: float = Field(gt=0)
    typical: float = Field(gt=0)
    lunch_from: time = Field(time(11, 30), ge=time(10), le=time(14))
    dinner_from: time = Field(time(17, 30), ge=time(16), le=time(21))


class Dish(Named):
    meals: tuple[Literal["breakfast", "lunch", "dinner"], ...] = ("lunch", "dinner")
    tags: tuple[str, ...] = ()


class Climate(Frozen):
    low: Monthly
    high: Monthly
    rain: Monthly


def with_shared_reach(places: Sequence[Place]) -> tuple[Place, ...]:
    """The restaurant beside a day trip's sight is reached by the same train."""
    timed = [place for place in places if place.reach_minutes]

    def shared(place: Place) -> Place:
        near = None if place.reach_minutes else next((far for far in timed if km(far, place) < SAME_TOWN_KM), None)
        return place.model_copy(update=near.model_dump(include={"reach_minutes", "reach_price"})) if near else place

    return tuple(map(shared, places))


@dataclass(frozen=True)
class Guide:
    city: City
    source: str
    places: tuple[Place, ...]
    fares: Fares
    meals: Meals
    dishes: tuple[Dish, ...] = ()
    climate: Climate | None = None

    @cached_property
    def by_id(self) -> dict[str, Place]:
        return {place.id: place for place in self.places}

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.city, self.places)

    def of_kind(self, kind: Kind) -> list[Place]:
        """The best known first."""
        return sorted((place for place in self.places if place.kind == kind), key=lambda place: place.rank or 1e9)

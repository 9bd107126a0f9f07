"""Where the party sleeps."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field

from tripwright.trip.model.money import Amount
from tripwright.trip.model.notes import Note, warning
from tripwright.trip.model.place import Kind, Place
from tripwright.trip.requests.basics import MOST_TRAVELLERS
from tripwright.trip.selection.topics import amenities
from tripwright.trip.wishes.wish import SamePlace, Strength, Wish
from tripwright.trip.wording.phrases import Voice

if TYPE_CHECKING:
    from tripwright.trip.checking.plan import Plan
    from tripwright.trip.model.itinerary import Item
    from tripwright.trip.selection.selection import Selection


# A class of hotel, as a range of the city's prices, for guides that give their hotels no class.
_CLASSES = {"budget": (0, 0.25), "luxury": (0.85, 1)}


def _nights(plan: "Plan", nights: Collection[int] = ()) -> list[tuple["Item", Place]]:
    """Less those that the traveller has seen to."""
    days = (day for number, day in enumerate(plan.itinerary.days, 1) if number in (nights or (number,)))
    return [
        (item, item.place)
        for day in days
        for item in day.items
        if item.kind == "stay" and item.place and not item.booked
    ]


class BedWish(Wish):
    nights: tuple[Annotated[int, Field(ge=1)], ...] = ()
    """The numbers of the days after which it holds; empty for all."""

    subject = "hotel"

    def replaces(self, earlier: Wish, same: SamePlace) -> bool:
        return super().replaces(earlier, same) and isinstance(earlier, BedWish) and earlier.nights == self.nights

    def renumbered(self, days: Mapping[int, int]) -> Self | None:
        """Its nights move up when days go or come. Days that only change places leave the beds where they are."""
        moves = dict(zip(sorted(days.keys() - {0}), sorted(new for old, new in days.items() if old), strict=True))
        nights = tuple(moves[night] for night in self.nights if night in moves)
        return self.model_copy(update={"nights": nights}) if nights or not self.nights else None

    @property
    def last_day(self) -> int:
        return max(self.nights) + 1 if self.nights else 0

    def describe(self, say: Voice) -> str:
        narrowed = [say("scope_nights", nights=self.nights)] if self.nights else []
        return say.word("joints", "clause").join([super().describe(say), *narrowed])


class StayNear(BedWish):
    """A hotel's name, or a place to stay near. The nearest that grants the other wishes is taken."""

    kind: Literal["stay_near"] = "stay_near"
    place: str
    single = True

    @property
    def is_local(self) -> bool:
        return True

    @property
    def names(self) -> tuple[str, ...]:
        return (self.place,)

    def select(self, selection: "Selection") -> None:
        if near := min(selection.found.get(self.place, []), key=lambda place: place.kind != "stay", default=None):
            selection.near |= dict.fromkeys(self.nights or [None], near)


class HotelFeature(BedWish):
    """Narrows the choice of hotels, unless it would leave none. The scout then says so."""

    strength: Strength = "prefer"

    @property
    @abstractmethod
    def feature(self) -> str:
        """Its key among the wording's `amenities`."""

    @abstractmethod
    def is_in(self, stay: Place) -> bool: ...

    def graded(self, stays: Sequence[Place]) -> list[Place] | None:
        """Those that grant it, if that depends on how they compare."""
        return None

    def check(self, plan: "Plan") -> Iterator["Item | None"]:
        for item, stay in _nights(plan, self.nights):
            lodging = plan.lodging_of(item)
            graded = lodging.graded.get(self.feature)
            granted = self.is_in(stay) if graded is None else stay.id.partition("@")[0] in graded
            if not granted and self.feature not in lodging.lacking:
                yield item


class Amenity(HotelFeature):
    """What the hotel should be or have."""

    kind: Literal["amenity"] = "amenity"
    amenity: str

    @property
    def feature(self) -> str:
        return self.amenity

    def is_in(self, stay: Place) -> bool:
        return self.amenity in amenities(stay)

    def graded(self, stays: Sequence[Place]) -> list[Place] | None:
        prices = sorted(stay.price for stay in stays if stay.price is not None)
        if self.amenity not in _CLASSES or not prices or any(stay.category == self.amenity for stay in stays):
            return None
        low, high = (prices[int(share * (len(prices) - 1))] for share in _CLASSES[self.amenity])
        return [stay for stay in stays if stay.price is not None and low <= stay.price <= high]


class Beds(HotelFeature):
    kind: Literal["beds"] = "beds"
    count: int = Field(ge=1, le=4)
    """In each room."""
    single = True

    @property
    def feature(self) -> str:
        return "one_bed" if self.count == 1 else "twin_beds"

    def is_in(self, stay: Place) -> bool:
        return stay.beds == self.count


class Rooms(Wish):
    kind: Literal["rooms"] = "rooms"
    count: int = Field(ge=1, le=MOST_TRAVELLERS)
    subject = "rooms"
    single = True

    def check(self, plan: "Plan") -> Iterator["Item | None"]:
        return (item for item, stay in _nights(plan) if item.rooms != self.count and not stay.is_dorm)


class NightPrice(Wish):
    kind: Literal["night_price"] = "night_price"
    strength: Strength = "prefer"
    most: Amount
    """For a room, in the budget's currency or else the destination's."""
    subject = "hotel"
    single = True

    def most_price(self, kind: Kind) -> float:
        return self.most if kind == "stay" else inf

    def check(self, plan: "Plan") -> Iterator["Item | None"]:
        return (item for item, stay in _nights(plan) if (stay.price or 0) > plan.local(self.most))

    def yielded(self, plan: "Plan", items: Sequence["Item"]) -> Note:
        return warning("over_night_price", price=(plan.local(self.most), plan.itinerary.currency))


HotelWish = StayNear | Amenity | Beds | Rooms | NightPrice

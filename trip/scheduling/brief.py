"""All that one city's part of a plan is made from. Prices are in the currency of the trip's first city."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from tripwright.trip.model.city import City
from tripwright.trip.model.geo import km, nearest
from tripwright.trip.model.guide import Guide
from tripwright.trip.model.money import Money, Rate, exchanged
from tripwright.trip.model.place import Kind, Place
from tripwright.trip.model.weather import Weather
from tripwright.trip.requests.fees import fee
from tripwright.trip.requests.trip import Trip
from tripwright.trip.scheduling.revising.precedent import Precedent
from tripwright.trip.selection.shortlist import Shortlist
from tripwright.trip.transport.hop import Hop, Measures
from tripwright.trip.transport.lands import fuel_price
from tripwright.trip.transport.measure import Measure
from tripwright.trip.transport.timetable import Departure
from tripwright.trip.wishes.bookings import Appointment
from tripwright.trip.wishes.wish import Scope


class UnderWay(NamedTuple):
    """Where the party is at `not_before`, and what its day has held so far."""

    place: Place
    hotel: Place | None
    eaten: Collection[str]
    effort: float
    seen: Sequence[tuple[Place, date]] = ()
    """The stops so far. Their tickets may cover others."""


@dataclass(frozen=True)
class Brief:
    trip: Trip
    guide: Guide
    shortlist: Shortlist
    weather: dict[date, Weather]
    rate: Rate | None = None
    """From the budget's currency to the trip's."""
    rates: tuple[Rate, ...] = ()
    """Likewise, from any other that the traveller names."""
    not_before: int = 0
    """The first day's earliest minute, for a trip that starts today."""
    barred: frozenset[tuple[str, date]] = frozenset()
    """Visits that the checker refused."""
    tips: Mapping[str, str] = field(default_factory=dict)
    number: int = 0
    """Which of the destinations this is."""
    inward: Sequence[Departure] = ()
    """The timetable from the origin or the city before."""
    homeward: Sequence[Departure] = ()
    euro: float | None = None
    """The price of a euro, for estimating fares."""
    roads: Mapping[tuple[City, City], Measure] = field(default_factory=dict)
    """The drives that a routing service has measured."""
    measures: Measures = field(default_factory=dict)
    precedent: Precedent | None = None
    """The plan to change as little as possible."""
    under_way: UnderWay | None = None
    placed: frozenset[str] = frozenset()
    """The keys of the bookings that any stay has a place for."""

    @property
    def fuel(self) -> float | None:
        """The price of a kilometre in the party's own car, if it has one."""
        return fuel_price(self.city) * self.euro if self.trip.driving and self.euro else None

    def local(self, amount: float) -> float:
        return round(amount * self.rate.value, 2) if self.rate else amount

    @property
    def limit(self) -> float | None:
        """For the whole trip, less what is spent."""
        return self.local(self.trip.budget.amount) - self.spent if self.trip.budget else None

    @property
    def spent(self) -> float:
        return round(sum(map(self.worth, self.trip.spent)), 2)

    def worth(self, money: Money) -> float:
        default = self.trip.budget.currency if self.trip.budget else None
        return exchanged(money, default, self.guide.city.currency, self.rates)

    @property
    def city(self) -> City:
        return self.trip.destinations[self.number]

    @cached_property
    def dates(self) -> list[date]:
        return self.trip.dates_by_city[self.number]

    @cached_property
    def is_unknown(self) -> bool:
        """No source has its sights, so its days are left open."""
        return not self.guide.of_kind("sight")

    @cached_property
    def sights(self) -> list[Place]:
        return [self.guide.by_id[id] for id in self.shortlist.sights]

    @cached_property
    def headline(self) -> Place | None:
        """On a tour, the sight that a stop is made for."""
        best = next(iter(self.sights), None) if self.trip.destinations[1:] else None
        return best if best and (best.rank or 9) <= 2 else None

    @cached_property
    def food(self) -> list[Place]:
        return [self.guide.by_id[id] for id in self.shortlist.food]

    @property
    def seen(self) -> Sequence[tuple[Place, date]]:
        """The stops that a trip under way has made."""
        return self.under_way.seen if self.under_way else ()

    def food_beside(self, beds: Iterable[Place]) -> list[Place]:
        """The shortlist's restaurants, and the nearest to each bed, which was chosen after it."""
        wishes, skipped = self.trip.wishes_in(Scope(self.city)), self.shortlist.skipped
        near = [place for bed in beds for place in nearest(bed, self.guide.of_kind("food"), 4)]
        seen = {place.id for place, _ in self.seen}
        welcome = (p for p in near if p.id not in (*skipped, *seen) and all(wish.admits(p) for wish in wishes))
        return list({place.id: place for place in (*self.food, *welcome)}.values())

    @cached_property
    def wanted(self) -> list[Place]:
        return [self.guide.by_id[id] for id in self.shortlist.wanted]

    @cached_property
    def required(self) -> list[Place]:
        return [place for place in self.wanted if place.id not in self.shortlist.hoped]

    @cached_property
    def appointments(self) -> list[tuple[Appointment, Place | None, date]]:
        """This stay's, which may be on the day before or after it. One with no place belongs to the stay of its day."""
        found, first, last = [], self.dates[0], self.dates[-1]
        for each in self.trip.all_of(Appointment):
            place, day = self.guide.by_id.get(self.shortlist.named.get(each.key, "")), each.on(self.trip)
            leeway = timedelta(bool(place))
            if day and (place or each.key not in self.placed) and first - leeway <= day <= last + leeway:
                found.append((each, place, day))
        return found

    def is_timed(self, place: Place) -> bool:
        """Something there is booked for a time."""
        return any(each.at and there == place for each, there, _ in self.appointments)

    def ticket_for(self, place: Place, day: date) -> Appointment | None:
        held = (each for each, there, on in self.appointments if there and (there.id, on) == (place.id, day))
        return next((each for each in held if each.kind != "event"), None)

    def price_of(self, place: Place, day: date) -> float:
        """What the party has paid for a visit, or is likely to."""
        if (held := self.ticket_for(place, day)) and held.paid:
            return self.worth(held.paid)
        return fee(place, self.trip, day, self.guide.likely_price(place)) or 0

    def night_cost(self, bed: Place, night: date) -> float | None:
        paid = self.shortlist.lodging(night).paid
        return self.worth(paid) if paid else bed.price and round(bed.price * self.trip.rooms_at(bed), 2)

    def likely_night_cost(self, bed: Place, night: date) -> float:
        known = self.night_cost(bed, night)
        return self.guide.likely_price(bed) * self.trip.rooms_at(bed) if known is None else known

    @cached_property
    def groups(self) -> dict[str, str]:
        """What each sight stands in for. Without a `group`, 夫子庙 and 夫子庙秦淮风光带 next door are still one."""
        found: dict[str, str] = {}
        for n, place in enumerate(self.sights):
            twins = (found[other.id] for other in self.sights[:n] if _is_twin(place, other))
            found[place.id] = place.group or next(twins, place.id)
        return found

    def scope(self, day: date, meal: str | None = None) -> Scope:
        return Scope(self.city, self.trip.day_number(day), meal)

    def admits(self, place: Place, scope: Scope) -> bool:
        """By the wishes for one day or meal; the shortlist has seen to the others."""
        narrow = (wish for wish in self.trip.wishes_in(scope) if not wish.covers(Scope(self.city)))
        return place.id in self.shortlist.wanted or all(wish.admits(place) for wish in narrow)

    def most_price(self, kind: Kind, scope: Scope) -> float:
        return self.local(self.trip.most_price(kind, scope))

    def weather_on(self, day: date) -> Weather:
        return self.weather.get(day) or Weather(date=day, basis="unknown")

    def hop(self, a: Place, b: Place) -> Hop:
        return Hop(a, b, self.guide.city, self.measures, self.guide.waters, self.guide.fares)


def _is_twin(a: Place, b: Place) -> bool:
    alike = (a.name in b.name or b.name in a.name) and a.best_time == b.best_time
    return alike and not (a.follows or b.follows) and km(a, b) < 0.7

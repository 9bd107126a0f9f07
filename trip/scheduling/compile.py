"""Turns a brief into the search's plain numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from math import inf, log
from statistics import median

from tripwright.trip.hours import Span, entry_spans, minute_of, open_spans
from tripwright.trip.itinerary import Meal
from tripwright.trip.legs import Hop
from tripwright.trip.pace import LUNCH_INSIDE_FROM, QUICK_MEAL, effort, rhythm
from tripwright.trip.place import Place
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.comfort import BAREST, Comfort, choose_base, transport
from tripwright.trip.scheduling.problem import NONE, Problem, Tour, Visit
from tripwright.trip.scheduling.windows import GRID, on_grid, sight_windows
from tripwright.trip.tastes import topics

SLOTS: tuple[Meal, ...] = ("lunch", "dinner")
LUNCH = 0
DAY_STARTS, DAY_ENDS = 7 * 60, 23 * 60 + 30
SLACK = 4  # minutes added to each leg, before rounding up
UNREACHABLE = 10_000

# Prizes, on the scale of `tastes.appeal`.
REQUIRED = 1e7
EMPTY_DAY = 1e5
NAMED_MEAL = 9
SEQUEL = 14


def _weariness(distance: float, minutes: int) -> float:
    """Distance counts even where a taxi makes it quick, or days would zigzag. A long ride is sat through once."""
    return 3 * min(distance, 3) + 0.5 * min(distance, 12) + 0.12 * min(minutes, 45) + 0.04 * minutes


@dataclass(frozen=True)
class Frame:
    """Where and when a day starts and ends."""

    date: date
    start: Place
    leave: int
    end: Place
    back: int


class Compiler:
    """At the `BAREST` level, the problem is to spend the least and not to see the most."""

    def __init__(self, brief: Brief, level: Comfort) -> None:
        self.brief, self.level = brief, level
        self.request, self.meals = brief.request, brief.guide.meals
        self.transport = transport(brief, level)
        self.base = choose_base(brief, level)
        self.frames = [
            Frame(day, self.base, max(DAY_STARTS, on_grid(brief.not_before) * (n == 0)), self.base, DAY_ENDS)
            for n, day in enumerate(self.request.dates)
        ]
        self.sites = [self.base, *brief.sights, *brief.food]
        self._numbers: dict[object, int] = {}
        # An unknown ticket is not free: the usual price of one is kept aside.
        self._usual_ticket = median([place.price for place in brief.sights if place.price] or [self.meals.simple])
        self._thrift = level.thrift / self.meals.typical / self.request.travellers
        self.travel, self.toll, self.fare = self._matrices()

    def problem(self) -> Problem:
        tours = [self._tour(number, frame) for number, frame in enumerate(self.frames, 1)]
        limit = None if self.level is BAREST else self.brief.limit
        return Problem(
            tours,
            self.travel,
            self.toll,
            self.fare,
            budget=inf if limit is None else limit - self.fixed_cost + 1e-6,
            empty_price=EMPTY_DAY,
            crowding_price=9 / rhythm(self.request).effort ** 2,
            gap_price=4 / 120**2,
            repeat_price=2.5,
        )

    @property
    def fixed_cost(self) -> float:
        """Beds, breakfasts and the simplest meals. Visits cost only what they add, so food is never crowded out."""
        nights = (self.base.price or 0) * self.request.room_count * (len(self.frames) - 1)
        food = sum(
            self.meals.breakfast * self.has_breakfast(frame) + self.meals.simple * len(self._mealtimes(frame))
            for frame in self.frames
        )
        return nights + food * self.request.travellers

    def has_breakfast(self, frame: Frame) -> bool:
        return frame.leave == DAY_STARTS

    def _matrices(self) -> tuple[list[list[float]], list[list[float]], list[list[float]]]:
        size = len(self.sites)
        travel, toll, fare = ([[0.0] * size for _ in range(size)] for _ in range(3))
        for i, a in enumerate(self.sites):
            for j, b in enumerate(self.sites[:i]):
                if (hop := Hop(a, b, self.brief.guide.city)).same_spot:
                    continue
                mode, minutes, cost = self.transport.choose(hop)
                allowed = self.transport.allows(mode, minutes)
                travel[i][j] = travel[j][i] = on_grid(minutes + SLACK) if allowed else UNREACHABLE
                toll[i][j] = toll[j][i] = _weariness(hop.km, minutes) + self._thrift * cost
                fare[i][j] = fare[j][i] = cost
        for i, a in enumerate(self.sites):
            for j in (j for j, b in enumerate(self.sites) if b.follows == a.name):
                toll[i][j] -= SEQUEL
        return travel, toll, fare

    def _number(self, key: object) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def _mealtimes(self, frame: Frame) -> dict[int, Span]:
        lunch, dinner = minute_of(self.meals.lunch_from), minute_of(self.meals.dinner_from)
        times = (lunch, max(14 * 60, lunch + 60)), (dinner, max(20 * 60, dinner + 60))
        return {
            slot: (on_grid(first), last)
            for slot, (first, last) in enumerate(times)
            if frame.leave <= last and first + QUICK_MEAL <= frame.back
        }

    def _tour(self, number: int, frame: Frame) -> Tour:
        mealtimes = self._mealtimes(frame)
        visits: list[Visit] = []
        for site, place in enumerate(self.sites):
            if (place.id, frame.date) in self.brief.barred or self.brief.shortlist.wanted.get(place.id) not in (
                None,
                number,
            ):
                continue
            if place.kind == "sight":
                visits += self._sight_visits(site, place, frame, mealtimes)
            for slot, span in mealtimes.items():
                if place.kind == "food":
                    visits += self._restaurant_visits(site, place, frame.date, slot, span)
                else:
                    visits += self._unnamed_meals(site, slot, span)
        pace = rhythm(self.request)
        start, end = self.sites.index(frame.start), self.sites.index(frame.end)
        return Tour(start, end, frame.leave, frame.back, visits, list(mealtimes), pace.effort, pace.first_sight)

    def _sight_visits(self, site: int, place: Place, frame: Frame, mealtimes: dict[int, Span]) -> Iterator[Visit]:
        required = place.id in self.brief.shortlist.wanted
        appeal = self.brief.shortlist.sights[place.id]
        if required:
            appeal = max(appeal, 60)  # so that its best day and hour matter
        if place.reach_minutes:
            appeal *= min(0.45 * len(self.frames), 1.6)  # a short stay is for the city, a long one for getting out
            if place in self.brief.sights[:3] and len(self.frames) > 1:
                appeal *= 1.5  # the Great Wall is why one comes
            if frame in (self.frames[0], self.frames[-1]):
                appeal *= 0.85  # luggage makes these poor days for going far
        cost = (self._usual_ticket if place.price is None else place.price) * self.request.travellers
        rivals = [other for other in self.brief.wanted if place.group and other.group == place.group]
        if rivals and not required:
            return
        usual = on_grid(place.usual_minutes)
        lengths = {usual: 1.0}
        if "show" not in topics(place) and (required or usual >= 150):
            lengths[on_grid(0.8 * usual)] = 0.85
        for minutes, fullness in lengths.items():
            slot = LUNCH if minutes >= LUNCH_INSIDE_FROM and LUNCH in mealtimes else NONE
            extra = (self.meal_price - self.meals.simple) * self.request.travellers if slot == LUNCH else 0
            minutes += QUICK_MEAL * (slot == LUNCH)
            meals = [span for meal, span in mealtimes.items() if meal != slot]
            travel = self.travel[self.sites.index(frame.start)][site]
            for first, last, share in sight_windows(place, frame.date, minutes, travel, meals, self.brief):
                last = min(last, 11 * 60) if slot == LUNCH else last
                prize = (0.01 if self.level is BAREST else 1) * appeal * share * fullness
                if first <= last:
                    yield Visit(
                        site,
                        first,
                        last,
                        minutes,
                        REQUIRED * required + prize - self._thrift * cost,
                        group=self._number(place.id if required or not place.group else (place.group,)),
                        cost=cost + extra,
                        effort=effort(place, self.request),
                        slot=slot,
                        required=required,
                    )

    @property
    def meal_price(self) -> float:
        """For one person, where no restaurant is named."""
        most = inf if self.request.meal_price is None else self.brief.local(self.request.meal_price)
        return max(self.meals.simple, min(round(min(self.level.meal, 1) * self.meals.typical), most))

    def _unnamed_meals(self, site: int, slot: int, span: Span) -> Iterator[Visit]:
        for price, prize in {self.meals.simple: -2, self.meal_price: 0}.items():
            extra = (price - self.meals.simple) * self.request.travellers
            minutes = QUICK_MEAL if slot == LUNCH else 60
            yield Visit(
                site, *span, minutes, prize - self._thrift * extra, cost=extra, slot=slot, filler=True, beside=True
            )

    def _restaurant_visits(self, site: int, place: Place, day: date, slot: int, span: Span) -> Iterator[Visit]:
        required = place.id in self.brief.shortlist.wanted
        price = self.meals.typical if place.price is None else place.price
        too_dear = self.request.meal_price is not None and price > self.brief.local(self.request.meal_price)
        if not required and (too_dear or (place.meals and SLOTS[slot] not in place.meals)):
            return
        extra = (price - self.meals.simple) * self.request.travellers
        prize = REQUIRED * required + self._relish(place, price, slot) - self._thrift * extra
        minutes = on_grid(min(max(place.usual_minutes, 30), 75 if slot == LUNCH else 120))
        spans = open_spans(place, day, self.brief.guide.city)
        for first, last in [span] if spans is None else entry_spans(place, spans, minutes):
            first, last = on_grid(max(first, span[0])), min(last, span[1]) // GRID * GRID
            if first <= last:
                yield Visit(
                    site,
                    first,
                    last,
                    minutes,
                    prize - (spans is None),
                    group=self._number(place.id),
                    cost=extra,
                    slot=slot,
                    flavour=self._number(("flavour", place.category or place.id)),
                    filler=True,
                    required=required,
                )

    def _relish(self, place: Place, price: float, slot: int) -> float:
        about, interests = topics(place), self.request.interests
        target = self.level.meal * self.meals.typical * (0.8 if slot == LUNCH else 1.2)
        dearness = log((price + 1) / (target + 1))
        fame = 3 / (place.rank or 30) ** 0.4 + ("local" in about)
        # With a diet, a place known to cater for it is worth going out of one's way for.
        keenness = 1 + 0.5 * ("food" in interests) + 0.5 * bool(self.request.diet)
        liked = 8 * (not about.isdisjoint(interests))
        return float(keenness * (NAMED_MEAL + fame) + liked - (3.5 * dearness if dearness > 0 else -1.2 * dearness))

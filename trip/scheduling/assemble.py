"""Turns the search's routes into days that a person can follow."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any

from tripwright.trip.guide import Dish
from tripwright.trip.hours import minute_of, open_spans
from tripwright.trip.itinerary import Day, Item, ItemKind, Itinerary, Leg, Meal
from tripwright.trip.legs import Hop
from tripwright.trip.pace import QUICK_MEAL
from tripwright.trip.place import Place
from tripwright.trip.scheduling.compile import LUNCH, SLOTS, Compiler, Frame
from tripwright.trip.scheduling.problem import NONE, Visit
from tripwright.trip.scheduling.route import Route
from tripwright.trip.scheduling.solution import Solution
from tripwright.trip.scheduling.timing import Slot, timetable
from tripwright.trip.tastes import feeds
from tripwright.trip.wording.phrases import named

BREAKFAST_MINUTES, LATEST_BREAKFAST = 30, 9 * 60
SHORTEST_BREAK = 25  # a shorter wait is just slack


def assemble(compiler: Compiler, solution: Solution) -> Itinerary:
    brief, served = compiler.brief, Counter[Dish]()
    builders = [DayBuilder(compiler, frame, served) for frame in compiler.frames]
    for builder, route in zip(builders, solution.routes, strict=True):
        builder.follow(route)
    for builder, tomorrow in zip(builders, [*builders[1:], None], strict=True):
        builder.close(tomorrow)
    days = tuple(
        Day(
            date=builder.frame.date,
            city=brief.guide.city.name,
            weather=brief.weather_on(builder.frame.date),
            base=builder.frame.start,
            items=tuple(builder.items),
        )
        for builder in builders
    )
    total = round(sum(day.cost for day in days), 2)
    return Itinerary(currency=brief.guide.city.currency, total=total, days=days, limit=brief.limit, rate=brief.rate)


class DayBuilder:
    def __init__(self, compiler: Compiler, frame: Frame, served: Counter[Dish]) -> None:
        self.compiler, self.frame, self.served = compiler, frame, served
        self.request, self.guide = compiler.request, compiler.brief.guide
        self.items: list[Item] = []
        self.site, self.now = compiler.sites.index(frame.start), frame.leave

    @property
    def here(self) -> Place:
        return self.compiler.sites[self.site]

    def follow(self, route: Route) -> None:
        slots = timetable(route, self._preferred_start, self._latest_end)
        if slots:
            self.now = slots[0].start - self._travel(slots[0].visit.site)
        if self.compiler.has_breakfast(self.frame):
            start = min(self.now - BREAKFAST_MINUTES, LATEST_BREAKFAST)
            self._unnamed_meal("breakfast", start, start + BREAKFAST_MINUTES, self.guide.meals.breakfast)
        for slot in slots:
            self._wait_for(slot)
            self._visit(slot)

    def close(self, tomorrow: "DayBuilder | None") -> None:
        end, site = self.frame.end, self.compiler.sites.index(self.frame.end)
        arrival = self.now + self._travel(site)
        leg = self._go_to(site)
        if tomorrow:
            rooms = self.request.room_count
            wakes = minute_of(tomorrow.items[0].start) + 1440
            self._at_place("stay", end, arrival, wakes, leg, rooms, rooms=rooms)
        elif leg:
            names = named("finish" if len(self.compiler.frames) > 1 else "finish_day", self.request.language, place=end)
            self._add("free", arrival, arrival, leg=leg, near=end, purpose="finish", lat=end.lat, lon=end.lon, **names)

    def _preferred_start(self, visit: Visit) -> float:
        if not visit.filler:
            return 0
        return minute_of(self.guide.meals.lunch_from if visit.slot == LUNCH else self.guide.meals.dinner_from) + 30

    def _latest_end(self, visit: Visit, start: int) -> int:
        """A sight may take up some of the wait that follows it."""
        place = self.compiler.sites[visit.site]
        end = start + int(visit.minutes)
        if place.kind != "sight" or visit.slot != NONE or place.category in ("show", "cruise"):
            return end
        spans = open_spans(place, self.frame.date, self.guide.city) or ()
        closes = max((closes for opens, closes in spans if opens <= start < closes), default=end)
        return max(end, min(closes, start + int(1.34 * place.usual_minutes)))

    def _travel(self, site: int) -> int:
        return int(self.compiler.travel[self.site][site])

    def _go_to(self, site: int) -> Leg | None:
        leg = self.compiler.transport.leg(Hop(self.here, self.compiler.sites[site], self.guide.city))
        self.site = site
        return leg

    def _wait_for(self, slot: Slot) -> None:
        site = slot.visit.site
        there, travel = self.compiler.sites[site], self._travel(site)
        if not self.items or slot.start - travel - self.now < SHORTEST_BREAK:
            return
        # After a day trip, or with the hotel next, the time is better spent at the other end.
        homeward = there is self.frame.start or (self.here.reach_minutes and not there.reach_minutes)
        leg = self._go_to(site) if homeward else None
        start, end = (self.now + travel, slot.start) if homeward else (self.now, slot.start - travel)
        key = "rest_base" if self.here is self.frame.start else "rest"
        names = named(key, self.request.language, area=self.here.area or self.here)
        self._add("free", start, end, leg=leg, near=self.here, purpose="rest", **names)

    def _visit(self, slot: Slot) -> None:
        visit, start, end = slot
        leg, place, people = self._go_to(visit.site), self.here, self.request.travellers
        if visit.beside:
            price = self.guide.meals.simple + visit.cost / people
            self._unnamed_meal(SLOTS[visit.slot], start, end, price, leg=leg, near=place)
        elif visit.filler:
            self._at_place(SLOTS[visit.slot], place, start, end, leg, people)
        elif visit.slot == LUNCH:
            lunch = min(13 * 60, end - QUICK_MEAL - 30)
            self._at_place("sight", place, start, lunch, leg, people)
            self._unnamed_meal("lunch", lunch, lunch + QUICK_MEAL, self.compiler.meal_price, where="meal_inside")
            self._add(
                "free", self.now, end, purpose="continue", **named("continue", self.request.language, place=place)
            )
        else:
            self._at_place("sight", place, start, end, leg, people)

    def _at_place(
        self, kind: ItemKind, place: Place, start: int, end: int, leg: Leg | None, count: int, **more: Any
    ) -> None:
        cost = None if place.price is None else round(place.price * count, 2)
        facts = {field: getattr(place, field) for field in ("name", "name_en", "name_zh", "lat", "lon")}
        self._add(
            kind,
            start,
            end,
            leg=leg,
            cost=cost,
            place=place,
            tip=self.compiler.brief.tips.get(place.id),
            **facts,
            **more,
        )

    def _unnamed_meal(
        self, meal: Meal, start: int, end: int, price: float, where: str = "meal_near", **more: Any
    ) -> None:
        if self.here is self.frame.start and len(self.compiler.frames) > 1:
            where = "meal_base"
        dish = min(self._dishes(meal), key=lambda dish: self.served[dish], default=None)
        self.served.update([dish] if dish else [])
        names = named(where, self.request.language, place=self.here)
        self._add(meal, start, end, cost=round(price * self.request.travellers, 2), dish=dish, **names, **more)

    def _dishes(self, meal: Meal) -> Iterator[Dish]:
        for dish in () if self.request.allergies else self.guide.dishes:  # a guide does not list what is in them
            tags = {*dish.tags, *(["vegetarian"] if "vegan" in dish.tags else [])}
            if meal in dish.meals and feeds(tags, self.request.diet) and tags.isdisjoint(self.request.avoid):
                yield dish

    def _add(self, kind: ItemKind, start: int, end: int, **fields: Any) -> None:
        midnight = datetime.combine(self.frame.date, time(), self.guide.city.zone)
        begins, ends = (midnight + timedelta(minutes=minute) for minute in (start, end))
        self.items.append(Item(kind=kind, start=begins, end=ends, **fields))
        self.now = end

"""Turns one of the search's routes into a day that a person can follow."""

from collections import Counter
from math import inf
from typing import Any

from tripwright.trip.model.guide import Dish
from tripwright.trip.model.hours import minute_of, minute_on
from tripwright.trip.model.itinerary import Leg
from tripwright.trip.model.place import Place
from tripwright.trip.requests.fees import Tickets, fee
from tripwright.trip.scheduling.compiling.compiler import Compiler
from tripwright.trip.scheduling.days.anchors import Anchor
from tripwright.trip.scheduling.days.frames import (
    BAGS,
    BREAKFAST_HOURS,
    BREAKFAST_MINUTES,
    DAY_STARTS,
    Frame,
    Transfer,
    leg_time,
)
from tripwright.trip.scheduling.days.items import ItemWriter, ride_item
from tripwright.trip.scheduling.days.pace import LUNCH, QUICK_MEAL, SLOTS
from tripwright.trip.scheduling.days.timing import TimedVisit, timed_visits
from tripwright.trip.scheduling.days.windows import latest_end
from tripwright.trip.scheduling.solver.problem import NONE, Visit
from tripwright.trip.scheduling.solver.route import Route
from tripwright.trip.scheduling.weights.days import DAY
from tripwright.trip.transport.journey import Journey
from tripwright.trip.transport.links import map_links
from tripwright.trip.wishes.bookings import Appointment
from tripwright.trip.wording.phrases import named

SHORTEST_BREAK = 25  # a shorter wait is just slack
SHORTEST_REST = 60  # at the hotel
CHECK_OUT = 12 * 60
LUNCH_INSIDE_AT, LEAST_AFTER_LUNCH = 13 * 60, 30  # within a long sight: the hour, and the minutes left after it


class DayBuilder(ItemWriter):
    def __init__(self, compiler: Compiler, frame: Frame, served: Counter[Dish], tickets: Tickets, rests: bool) -> None:
        """With `rests`, a long wait may be spent at the hotel, at the cost of two more legs."""
        super().__init__(compiler, frame, served, tickets)
        self._rhythm, self._rests = compiler.options.rhythm, rests and self.has_hotel
        self.leg_to_bed: Leg | None = None

    @property
    def wakes(self) -> int:
        """When its first item, or the way to it, begins."""
        first = self.items[0]
        return minute_on(first.start, self.frame.date) - first.early - (first.leg.minutes if first.leg else 0)

    def follow(self, route: Route) -> None:
        slots = timed_visits(route, self._preferred_start, self._latest_end)
        sets_out = slots[0].start - self._travel(slots[0].visit.site) if slots else self.frame.back
        if self.frame.arrival:
            self._arrive(self.frame.arrival, goes_out=bool(slots))
        if self.frame.breakfast:
            start = self._breakfast_time(sets_out)
            self._unnamed_meal("breakfast", start, start + BREAKFAST_MINUTES, self.guide.meals.breakfast, self.here)
        elif slots and not self.frame.arrival and not self.brief.under_way:
            self.now = sets_out
        for slot in slots:
            self._wait_for(slot.visit.site, slot.start)
            self._visit(slot)

    def close(self, tomorrow: "DayBuilder | None") -> None:
        end, site = self.frame.end, self.compiler.site_of[self.frame.end.id]
        if self.frame.departure:
            self._depart(self.frame.departure, site)
            return
        arrival = self.now + self._travel(site)
        leg = self._go_to(site) or self.leg_to_bed
        if tomorrow:
            self._night(end, arrival, tomorrow.wakes + 1440, leg)
        elif leg or not self.items:
            self._errand("finish", "finish" if self.has_hotel else "finish_day", end, arrival, arrival, leg)

    def _breakfast_time(self, sets_out: int) -> int:
        """Just before setting out, unless an earlier plan had it sooner."""
        precedent, number = self.brief.precedent, self.trip.day_number(self.frame.date)
        stops = precedent.stops.get(number, ()) if precedent and not precedent.is_open(number) else ()
        is_bound = self.frame.arrival or self.frame.leave != DAY_STARTS
        kept = [
            stop.start for stop in stops if stop.kind == "breakfast" and stop.start >= DAY_STARTS - 30 and not is_bound
        ]
        return min(sets_out - BREAKFAST_MINUTES, BREAKFAST_HOURS[1], *kept)

    def _held(self, journey: Journey) -> dict[str, Any]:
        """For the end of a booked journey that the plan does not show."""
        if not (held := journey.held):
            return {}
        return {"booked": True, "cost": self.brief.worth(held.paid) if held.paid else 0, "code": held.code}

    def _arrive(self, transfer: Transfer, *, goes_out: bool) -> None:
        call = transfer.station_call
        if not self.compiler.inward.ride:
            at = minute_of(call.at) + 1440 * (call.at.date() > self.frame.date)
            self._errand(
                "arrive", "arrive", call.station, at, transfer.street, None, **self._held(self.compiler.inward)
            )
        self.now = transfer.street
        self._station_meal(transfer, transfer.table_leg)
        if self.has_hotel:
            self.now += leg_time(transfer.leg)
            if goes_out or self.frame.breakfast:
                key = "back_at_hotel" if self.trip.is_day_trip(self.brief.number - 1) else "leave_bags"
                self._errand("bags", key, self.frame.start, self.now, self.now + BAGS, transfer.leg)
            else:
                self.leg_to_bed = transfer.leg

    def _depart(self, transfer: Transfer, site: int) -> None:
        back, call = self.frame.back, transfer.station_call
        self._wait_for(site, back)
        leg = self._go_to(site)
        if self.has_hotel:
            key = "collect_bags" if leg or back > CHECK_OUT else "check_out"
            key = "set_out_for_the_day" if self.trip.is_day_trip(self.brief.number + 1) else key
            self._errand("bags", key, self.here, back, back + BAGS, leg)
            leg = transfer.leg
        if transfer.meal:
            self._station_meal(transfer, leg)
            leg = transfer.table_leg
        if self.compiler.onward.ride:
            self.items.append(ride_item(self.compiler.onward, leg, self.trip.travellers, self.trip.language))
        else:
            at = minute_of(call.at) + 1440 * (call.at.date() > self.frame.date)
            self._errand(
                "depart",
                f"depart_{call.vehicle}",
                call.station,
                transfer.street,
                at,
                leg,
                **self._held(self.compiler.onward),
            )

    def _station_meal(self, transfer: Transfer, leg: Leg | None) -> None:
        if transfer.meal:
            (slot, start), station = transfer.meal, transfer.station_call.station
            if table := transfer.table:
                prices = fee(table, self.trip, self.frame.date), self.brief.price_of(table, self.frame.date)
                self._at_place(SLOTS[slot], table, start, start + QUICK_MEAL, leg, *prices, near=station)
            else:
                self._unnamed_meal(SLOTS[slot], start, start + QUICK_MEAL, self.guide.meals.simple, station, leg=leg)

    def _preferred_start(self, visit: Visit) -> float:
        if not visit.filler or visit.fixed:
            return 0
        meals = self.guide.meals
        return minute_of(meals.lunch_from if visit.slot == LUNCH else meals.dinner_from) + DAY.meal_delay

    def _latest_end(self, visit: Visit, start: int) -> int:
        """A sight may take up some of the wait that follows it."""
        place = self.compiler.sites[visit.site]
        end = start + int(visit.minutes)
        is_set = visit.fixed or visit.kept or visit.slot != NONE or place.category in ("show", "cruise")
        if is_set or place.kind != "sight" or not place.hours or self._rhythm.rest_from < inf:
            return end
        longest = start + int(min(DAY.linger_factor * place.usual_minutes, self._rhythm.longest_visit))
        return max(end, min(latest_end(place, self.frame.date, start, self.brief), longest, self._rhythm.last_sight))

    def _travel(self, site: int) -> int:
        return int(self.compiler.travel[self.site][site])

    def _go_to(self, site: int) -> Leg | None:
        leg = self.compiler.transport.leg(self.brief.hop(self.here, self.compiler.sites[site]))
        self.site = site
        return leg

    def _wait_for(self, site: int, due: int) -> None:
        there, travel = self.compiler.sites[site], self._travel(site)
        if due - travel - self.now < SHORTEST_BREAK:
            return
        if self._rest_at_hotel(site, due):
            return
        # After a day trip or a journey, or with the hotel next, the time is better spent at the other end.
        onward = self.here.kind == "station" or (self.here.reach_minutes and not there.reach_minutes)
        onward = onward or (self.compiler.is_bed(there) and not self.frame.departure)
        leg = self._go_to(site) if onward else None
        start, end = (self.now + travel, due) if onward else (self.now, due - travel)
        key = "rest_base" if self.compiler.is_bed(self.here) else "rest"
        names = named(key, self.trip.language, area=self.here.area or self.here)
        self._add("free", start, end, leg=leg, near=self.here, purpose="rest", **names)

    def _rest_at_hotel(self, site: int, due: int) -> bool:
        """If there is time to lie down for longer than the detour takes."""
        compiler, bed = self.compiler, self.frame.end
        hotel = compiler.site_of[bed.id]
        is_away = compiler.is_bed(bed) and not bed.is_placeholder and hotel not in (self.site, site)
        if not (self._rests and is_away):
            return False
        start, end = self.now + self._travel(hotel), due - int(compiler.travel[hotel][site])
        detour = due - self.now - self._travel(site) - (end - start)
        if end - start < max(SHORTEST_REST, 1.5 * detour):
            return False
        names = named("rest_lounge" if self.frame is compiler.frames[-1] else "rest_hotel", self.trip.language)
        self._add("free", start, end, leg=self._go_to(hotel), near=bed, purpose="rest", **names)
        return True

    def _visit(self, slot: TimedVisit) -> None:
        visit, start, end = slot
        leg, place = self._go_to(visit.site), self.here
        if anchor := self.compiler.anchors.get(visit):
            self._anchor(anchor, leg)
        elif visit.beside:
            price = self.guide.meals.simple + visit.cost / self.trip.diners
            self._unnamed_meal(SLOTS[visit.slot], start, end, price, place, leg=leg)
        elif visit.filler:
            self._stop(SLOTS[visit.slot], place, start, end, leg)
        elif visit.slot == LUNCH:
            options = self.compiler.options
            lunch = options.table_inside(place, self.frame.date) or options.meal_price(self.frame.date, LUNCH)
            self._with_lunch(place, start, end, leg, lunch)
        else:
            self._stop("sight", place, start, end, leg)

    def _anchor(self, anchor: Anchor, leg: Leg | None) -> None:
        kind, place, _, start, end, early, booking, meal = anchor
        meals = self.guide.meals
        if kind == "free":
            self._errand("bags", "leave_bags", self.here, start, end, leg)
        elif kind == "event" or not place:
            position = {"lat": place.lat, "lon": place.lon, "links": map_links(place, self.guide.city)} if place else {}
            facts = {"cost": self.compiler.options.cost_of(anchor), "name": anchor.title.name, "near": self.here}
            self._add(kind, start, end, leg=leg, booked=True, early=early, **facts, **position)
        elif meal == "lunch":
            self._with_lunch(place, start, end, leg, meals.simple, booking, early)
        else:
            self._stop(kind, place, start, end, leg, booking, early)
        if meal == "breakfast":
            served = max(end, BREAKFAST_HOURS[0])
            self._unnamed_meal("breakfast", served, served + BREAKFAST_MINUTES, meals.breakfast, self.here)

    def _with_lunch(
        self,
        place: Place,
        start: int,
        end: int,
        leg: Leg | None,
        lunch: Place | float,
        held: Appointment | None = None,
        early: int = 0,
    ) -> None:
        """`lunch` is a restaurant there, or else the price a head."""
        ways = [(place, lunch), (lunch, place)] if isinstance(lunch, Place) else []
        there, back = [self.compiler.transport.leg(self.brief.hop(*ends)) for ends in ways] or (None, None)
        hour = max(LUNCH_INSIDE_AT, minute_of(self.guide.meals.lunch_from))
        served = min(hour, end - QUICK_MEAL - LEAST_AFTER_LUNCH - leg_time(back))
        self._stop("sight", place, start, served - leg_time(there), leg, held, early)
        if isinstance(lunch, Place):
            self._stop("lunch", lunch, served, served + QUICK_MEAL, there)
        else:
            self._unnamed_meal("lunch", served, served + QUICK_MEAL, lunch, None)
        names = named("continue", self.trip.language, place=place)
        self._add(
            "free", self.now + leg_time(back), end, purpose="continue", leg=back, near=place if ways else None, **names
        )

"""Writes the items of a day, each with its names, its links and its price."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any

from tripwright.trip.model.guide import Dish
from tripwright.trip.model.itinerary import Item, ItemKind, Leg, Meal
from tripwright.trip.model.money import rounded
from tripwright.trip.model.names import Language, Named
from tripwright.trip.model.place import Place
from tripwright.trip.requests.fees import Tickets, fee
from tripwright.trip.scheduling.compiling.compiler import Compiler
from tripwright.trip.scheduling.days.frames import Frame, has_hotel
from tripwright.trip.scheduling.days.pace import BOARDING
from tripwright.trip.transport.journey import Journey
from tripwright.trip.transport.links import hotel_search, journey_search, map_links
from tripwright.trip.wishes.bookings import Appointment
from tripwright.trip.wording.phrases import named

_NAMES = set(Named.model_fields)


class ItemWriter:
    def __init__(self, compiler: Compiler, frame: Frame, served: Counter[Dish], tickets: Tickets) -> None:
        self.compiler, self.frame, self.served, self.tickets = compiler, frame, served, tickets
        self.brief, self.trip, self.guide = compiler.brief, compiler.trip, compiler.brief.guide
        self.has_hotel = has_hotel(compiler.brief, len(compiler.frames) - 1)
        self.items: list[Item] = []
        self.site, self.now = compiler.site_of[frame.start.id], frame.leave

    @property
    def here(self) -> Place:
        return self.compiler.sites[self.site]

    def _night(self, bed: Place, start: int, end: int, leg: Leg | None) -> None:
        night, lodging = self.frame.date, self.brief.shortlist.lodging(self.frame.date)
        nights = [day for day, other in self.compiler.beds.items() if other == bed]
        search = hotel_search(bed, self.guide.city, nights[0], nights[-1] + timedelta(1), self.trip)
        more = {"booked": True} if lodging.booked else {"links": {"search": search}}
        rooms = 0 if lodging.friends else self.trip.rooms_at(bed)
        prices = self.brief.night_cost(bed, night), self.brief.likely_night_cost(bed, night)
        self._at_place("stay", bed, start, end, leg, *prices, rooms=rooms, **more)

    def _errand(self, purpose: str, key: str, place: Place, start: int, end: int, leg: Leg | None, **more: Any) -> None:
        names = named(key, self.trip.language, place=place)
        names = {field: f"{name} · {more['code']}" for field, name in names.items()} if more.get("code") else names
        self._add(
            "free", start, end, leg=leg, near=place, purpose=purpose, lat=place.lat, lon=place.lon, **names, **more
        )

    def _stop(
        self,
        kind: ItemKind,
        place: Place,
        start: int,
        end: int,
        leg: Leg | None,
        held: Appointment | None = None,
        early: int = 0,
    ) -> None:
        day = self.frame.date
        held = held or self.brief.ticket_for(place, day)
        covered_by = None if held else self.tickets.cover(place, day)
        cost = self.brief.worth(held.paid) if held and held.paid else 0 if covered_by else fee(place, self.trip, day)
        more = {
            "booked": bool(held),
            "early": early,
            "covered_by": covered_by and Named(**covered_by.model_dump(include=_NAMES)),
        }
        self._at_place(kind, place, start, end, leg, cost, self.brief.price_of(place, day), **more)

    def _at_place(
        self,
        kind: ItemKind,
        place: Place,
        start: int,
        end: int,
        leg: Leg | None,
        cost: float | None,
        likely: float,
        **more: Any,
    ) -> None:
        facts = place.model_dump(
            include=_NAMES if place.is_placeholder and place.is_own_stop else {*_NAMES, "lat", "lon"}
        )
        facts["links"] = ({} if place.is_placeholder else map_links(place, self.guide.city)) | more.pop("links", {})
        if cost is None:
            facts["likely_cost"] = rounded(likely, self.guide.city.currency)
        self._add(kind, start, end, leg=leg, cost=cost, place=place, tip=self.brief.tips.get(place.id), **facts, **more)

    def _unnamed_meal(self, meal: Meal, start: int, end: int, price: float, near: Place | None, **more: Any) -> None:
        """With nothing `near`, it is inside the sight."""
        where = (
            "meal_inside" if not near else "meal_base" if self.compiler.is_bed(near) and self.has_hotel else "meal_near"
        )
        dish = min(self._dishes(meal), key=lambda dish: self.served[dish], default=None)
        self.served.update([dish] if dish else [])
        names = named(where, self.trip.language, place=near or self.here)
        cost = rounded(price * self.trip.diners, self.guide.city.currency)
        self._add(meal, start, end, cost=cost, dish=dish, near=near, **names, **more)

    def _dishes(self, meal: Meal) -> Iterator[Dish]:
        wishes = self.trip.wishes_in(self.brief.scope(self.frame.date, meal))
        return (dish for dish in self.guide.dishes if meal in dish.meals and all(w.serves(dish) for w in wishes))

    def _add(self, kind: ItemKind, start: int, end: int, **fields: Any) -> None:
        midnight = datetime.combine(self.frame.date, time(), self.guide.city.zone)
        begins, ends = (midnight + timedelta(minutes=minute) for minute in (start, end))
        self.items.append(Item(kind=kind, start=begins, end=ends, **fields))
        self.now = end


def ride_item(journey: Journey, leg: Leg | None, people: int, language: Language) -> Item:
    assert journey.ride, "only a journey with a ride is an item"
    ride, service = journey.ride, journey.ride.service
    board, alight = (call.station if call else None for call in (journey.leaves, journey.reaches))
    ends = {
        "origin": board or service.from_station or ride.origin,
        "city": alight or service.to_station or ride.destination,
    }
    return Item(
        kind=service.mode,
        start=ride.start,
        end=ride.end,
        lat=board.lat if board else None,
        lon=board.lon if board else None,
        cost=None if service.price is None else round(service.price * people, 2),
        leg=leg,
        near=board,
        links={}
        if journey.held or service.mode == "drive"
        else {"search": journey_search(service.mode, ride.origin, ride.destination, ride.start.date())},
        code=service.code,
        from_station=service.from_station or (board.name if board else None),
        to_station=service.to_station or (alight.name if alight else None),
        to_city=ride.destination,
        reaches=alight,
        service=service,
        early=max(0, journey.leaves.margin - BOARDING[service.mode]) if journey.leaves else 0,  # for a border
        booked=journey.held is not None,
        **named("ride_between", language, **ends),
    )

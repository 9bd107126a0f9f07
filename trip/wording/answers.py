"""Answers a question from the plan as it stands."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta

from tripwright.trip.checking.remarks import bookings
from tripwright.trip.editing.acts import Ask
from tripwright.trip.editing.current import CurrentPlan
from tripwright.trip.model.geo import km
from tripwright.trip.model.hours import open_spans
from tripwright.trip.model.itinerary import Day, Item
from tripwright.trip.model.money import Rate
from tripwright.trip.model.names import name_key
from tripwright.trip.model.place import Place
from tripwright.trip.requests.fees import fee
from tripwright.trip.requests.totals import totals
from tripwright.trip.scheduling.days.pace import lead_time
from tripwright.trip.selection.appeal import is_unwanted
from tripwright.trip.selection.topics import topics
from tripwright.trip.wishes.hotel import StayNear
from tripwright.trip.wishes.places import MustSee, Skip
from tripwright.trip.wording.advice import advice_on, last_entry
from tripwright.trip.wording.facts import next_stop, rooms_labels, shares
from tripwright.trip.wording.markdown import bullets, day_blocks, escape, link_list
from tripwright.trip.wording.page import clock_spans, costs, day_page, describe
from tripwright.trip.wording.phrases import Voice


class Answers:
    """Each method gives Markdown blocks on one subject, for the place or the days that the question names."""

    def __init__(self, asks: Ask, plan: CurrentPlan, say: Voice, rate: Rate | None = None) -> None:
        """`rate` is from the currency that it asks for."""
        self.asks, self.rate = asks, rate
        self.plan, self.say, self.itinerary, self.trip = plan, say, plan.itinerary, plan.trip
        self.place = plan.find(asks.place) if asks.place else None
        self.numbers = [asks.day] if asks.day else []

    @property
    def days(self) -> list[tuple[int, Day]]:
        return [(n, day) for n, day in enumerate(self.itinerary.days, 1) if n in (self.numbers or [n])]

    @property
    def stop(self) -> tuple[int, Item] | None:
        stops = ((n, item) for n, day in enumerate(self.itinerary.days, 1) for item in day.items)
        return next(
            ((n, item) for n, item in stops if item.place and self.place and item.place.id == self.place.id), None
        )

    def about(self, subject: str) -> str:
        if not self.days and not (self.place and subject == "hours"):
            return self._line("no_such_day", day=self.numbers[0], days=len(self.itinerary.days))
        if self.asks.place and not self.place:
            return self._line("not_found", name=self.asks.place)
        if self.place and subject in ("plan", "meals"):
            subject = "hours"
        answers = {
            "plan": self._plan, "cost": self._cost, "booking": self._booking, "rain": self._rain, "why": self._why,
            "hours": self._hours, "way": self._way, "stay": self._stay, "meals": self._meals, "next": self._next,
            "notes": self._notes, "place": self._place, "other": self._other, "packing": self._weather,
            "airport": self._leaving,
        }  # fmt: skip
        blocks = list(filter(None, [*(answers[subject]() if subject in answers else ()), *self._advice(subject)]))
        return "\n\n".join(blocks) or self._line("answer_no_advice", cities=self.trip.destinations)

    def _advice(self, subject: str) -> Iterator[str]:
        """The guides' own words, for the cities of the days or of the place that the question names."""
        cities = [self.trip.city_on(day.date) for _, day in self.days]
        guides = {g.city: g for g in self.plan.guides if any(map(g.city.is_same, cities))}
        for guide in (g for g in guides.values() if not self.place or self.place.id in g.by_id):
            if not self.asks.city or name_key(self.asks.city) in guide.city.keys:
                yield from advice_on(subject, guide, self.place, self.say, is_dated=True)

    def _leaving(self) -> Iterator[str]:
        """The plan's own way out of town, if it has one."""
        number, day = len(self.itinerary.days), self.itinerary.days[-1]
        if any(item.purpose == "depart" or item.service for item in day.items[1:]):
            last = max((n for n, item in enumerate(day.items) if item.place), default=0)
            steps = (f"{item.start:%H:%M} {item.label(self.trip.language)}" for item in day.items[last + 1 :])
            yield self._line("answer_leaving", day=number)
            yield bullets(steps)

    def _other(self) -> Iterator[str]:
        yield self._line("answer_other")

    def _place(self) -> Iterator[str]:
        if not self.place:
            yield self._line("answer_other")
        elif self.stop:
            yield self._line("answer_when", place=self.place, day=self.stop[0], time=f"{self.stop[1].start:%H:%M}")
        else:
            yield self._line("not_in_plan", place=self.place)

    def _line(self, key: str, /, **facts: object) -> str:
        return escape(self.say(key, **facts))

    def _money(self, amount: float) -> tuple[float, str]:
        return round(amount, 2), self.itinerary.currency

    def _plan(self) -> Iterator[str]:
        pages = [day_page(day, number, self.itinerary, self.trip, self.say) for number, day in self.days]
        numbers, addresses = link_list(pages)
        yield from (block for page in pages for block in day_blocks(page, numbers))
        yield addresses

    def _cost(self) -> Iterator[str]:
        itinerary, people = self.itinerary, self.trip.travellers
        if self.place:
            price = self.stop[1].cost if self.stop else fee(self.place, self.trip, self.days[0][1].date)
            key = "price_unknown" if price is None else "answer_price"
            local = next((g.city.currency for g in self.plan.guides if self.place.id in g.by_id), itinerary.currency)
            cost = round(price or 0, 2), itinerary.currency if self.stop else local
            day = self.stop[1].start.date() if self.stop else self.days[0][1].date
            alone = self.trip.model_copy(update={"travellers": 1, "party": None})
            adult = fee(self.place, alone, day) if price and people > 1 and self.place.kind == "sight" else None
            facts = {"place": self.place, "cost": cost, "count": people, "each": (adult or 0, local)}
            yield self._line("answer_ticket" if adult else key, places=[self.place], **facts)
        elif self.numbers:
            yield bullets(self.say("answer_day_cost", day=n, cost=self._money(day.cost)) for n, day in self.days)
        else:
            total = itinerary.likely_total
            yield self._line("answer_total", total=self._money(total), count=people, each=self._money(total / people))
            yield bullets(f"{part} {amount}" for part, amount in costs(itinerary, self.say))
            sums = totals(itinerary, self.trip, self.rate)
            if sums.rate or sums.spent or sums.children:
                yield escape(self.say.word("joints", "sentence").join(shares(sums, self.trip, self.say)))
            if sums.rate:
                yield self._line("converted_rough" if sums.rate.approximate else "converted", **dict(sums.rate))
            if unpriced := list({item.name: item for item in itinerary.items if item.cost is None}.values()):
                yield self._line("price_unknown", places=unpriced)
            yield self._line("costs_note_journeys" if self.trip.home else "costs_note")

    def _weather(self) -> Iterator[str]:
        known = [(n, day) for n, day in self.days if day.weather.basis != "unknown"]
        firsts = {describe(day.weather, self.say): (n, day) for n, day in reversed(known)}
        yield bullets(
            self.say("answer_on_day", number=n, date=day.date, weather=words)
            for words, (n, day) in reversed(firsts.items())
        )

    def _next(self) -> Iterator[str]:
        plan, first = self.plan, self.trip.dates[0]
        day = self.days[0][1].date if self.numbers else min(max(plan.today, first), self.trip.dates[-1] + timedelta(1))
        zone = self.trip.city_on(min(day, self.trip.dates[-1])).zone
        now = datetime.combine(day, self.asks.at or time(), zone)
        if not self.asks.at and not self.numbers:
            now = max(now, plan.now or now, self.itinerary.settled_until or now).astimezone(zone)
        has_begun = self.numbers or plan.today >= first or self.itinerary.settled_until
        note = next_stop(self.itinerary, now if has_begun else now - timedelta(1))
        yield escape(self.say.note(note)) if note else self._line("trip_over")

    def _notes(self) -> Iterator[str]:
        for name, entries in (("notes", self.trip.notes), ("maybes", self.trip.maybes)):
            yield from (f"**{self.say(f'{name}_title')}**", bullets(entries)) if entries else ()
        yield "" if self.trip.notes or self.trip.maybes else self._line("no_notes")

    def _booking(self) -> Iterator[str]:
        dates, only = {str(day.date) for _, day in self.days}, self.place
        notes = [note for note in bookings(self.itinerary, self.plan.today) if note.facts["date"] in dates]
        notes = [note for note in notes if not only or note.facts.get("place") == only.labels]
        if only and not notes and only.booking is not None:
            yield self._line("answer_bookable", place=only)
        else:
            yield bullets(map(self.say.note, notes)) or self._line("answer_no_booking")

    def _rain(self) -> Iterator[str]:
        taken = {place.id for place in self.itinerary.places}
        taken |= self.plan.ids_of(Skip)
        for number, day in (each for each in self.days if each[1].sights):
            exposed = [place for place in day.places if not place.indoor]
            lines = [self.say("answer_exposed" if exposed else "answer_sheltered", places=exposed)]
            if exposed and (shelters := self._shelters(day, exposed, taken)):
                taken.update(place.id for place in shelters)
                lines.append(self.say("answer_shelters", places=shelters))
            heading = self.say("answer_on_day", number=number, date=day.date, weather=describe(day.weather, self.say))
            yield f"{escape(heading)}\n\n{bullets(lines)}"
        yield self._line("answer_rain_hint")

    def _shelters(self, day: Day, exposed: list[Place], taken: set[str]) -> list[Place]:
        city = self.trip.city_on(day.date)
        indoors = [
            place
            for guide in self.plan.guides
            for place in guide.of_kind("sight")[:100]
            if place.indoor or (place.indoor is None and not topics(place).isdisjoint(("museum", "gallery")))
            if place.id not in taken and not is_unwanted(place, self.trip) and open_spans(place, day.date, city) != ()
            if place.best_time not in ("evening", "night") and km(place, city) < 30
        ]
        return sorted(indoors, key=lambda place: min(km(place, p) for p in exposed) + (place.rank or 99) / 4)[:2]

    def _why(self) -> Iterator[str]:
        place, stop = self.place, self.stop
        if not place:
            yield self._line("answer_why_any")
        elif stop:
            yield self._line("answer_when", place=place, day=stop[0], time=f"{stop[1].start:%H:%M}")
            yield bullets(self._reasons_for(place, stop[0]))
        else:
            closed = all(open_spans(place, day, self.trip.city_on(day)) == () for day in self.trip.dates)
            skipped = place.id in self.plan.ids_of(Skip) or is_unwanted(place, self.trip)
            key = "skipped" if skipped else "closed" if closed else "far" if place.reach_minutes else "full"
            yield self._line(f"answer_left_{key}", place=place, minutes=place.reach_minutes or 0)

    def _reasons_for(self, place: Place, number: int) -> Iterator[str]:
        say, trip, day = self.say, self.trip, self.itinerary.days[number - 1]
        if place.id in self.plan.ids_of(MustSee) | self.plan.ids_of(StayNear):
            yield say("because_asked")
        if place.rank and place.kind == "sight":
            yield say("because_rank", rank=place.rank)
        if liked := sorted(topics(place) & set(trip.interests)):
            yield say("because_liked", topics=liked)
        if place.best_time:
            yield say(f"because_{place.best_time}")
        if closed := [date for date in trip.dates if open_spans(place, date, trip.city_on(date)) == ()]:
            yield say("because_closed", dates=closed)
        if near := [other for other in day.places if other.id != place.id and km(place, other) < 2.5]:
            yield say("because_near", places=near)
        if note := place.note(say.language):
            yield note

    def _hours(self) -> Iterator[str]:
        if not (place := self.place):
            for number, day in (each for each in self.days if each[1].items):
                first = next((item for item in day.items if item.leg or item.service), day.items[0])
                leaves = first.start - timedelta(minutes=lead_time(first) if first.leg else 0)
                yield self._line(
                    "answer_day_hours", day=number, first=f"{leaves:%H:%M}", last=f"{day.items[-1].start:%H:%M}"
                )
            yield bullets(filter(None, (last_entry(place, self.say) for _, day in self.days for place in day.places)))
            return
        date = self.trip.dates[0] + timedelta(min(self.asks.day or (self.stop[0] if self.stop else 1), 3660) - 1)
        city = min(self.trip.destinations, key=lambda each: km(each, place))
        if self.stop:
            number, item = self.stop
            yield self._line("answer_when", place=place, day=number, time=f"{item.start:%H:%M}–{item.end:%H:%M}")
        else:
            yield self._line("not_in_plan", place=place)
        spans = open_spans(place, date, city)
        hours = clock_spans(spans or ())
        key = "hours_unknown" if spans is None else "answer_open" if spans else "because_closed"
        yield self._line(key, places=[place], date=date, dates=[date], hours=hours)
        week = [date + timedelta(n) for n in range(7)]
        if shut := [
            self.say.table["weekdays"][day.weekday()] for day in week[1:] if open_spans(place, day, city) == ()
        ]:
            yield self._line("answer_closed_days", days=shut)

    def _way(self) -> Iterator[str]:
        ways = [way for way in self.itinerary.legs if self.place and way[1].id == self.place.id][:1]
        for start, end, leg in ways:
            facts = {
                "start": start,
                "place": end,
                "mode": leg.mode,
                "minutes": leg.minutes,
                "cost": self._money(leg.cost),
            }
            yield self._line("answer_way", **facts) + (f" [{self.say('link_way')}](<{leg.link}>)" if leg.link else "")
        if not ways and (place := self.place):
            centre = min(km(city, place) for city in self.trip.destinations)
            yield self._line("answer_distance", place=place, km=max(1, round(centre)))
            yield self._line("answer_left_far", place=place, minutes=place.reach_minutes) if place.reach_minutes else ""
        if not ways:
            yield from (
                self._hours()
                if self.place
                else self._rides()
                if self.itinerary.rides and not self.numbers
                else self._plan()
            )

    def _rides(self) -> Iterator[str]:
        yield bullets(
            self.say("changed_ride", journey=ride, mode=ride.kind, date=ride.start.date(), time=f"{ride.start:%H:%M}")
            for ride in self.itinerary.rides
        )

    def _stay(self) -> Iterator[str]:
        nights = [item for _, day in self.days for item in day.items if item.kind == "stay"]
        for stay in {item.name: item for item in nights}.values():
            count = sum(item.name == stay.name for item in nights)
            cost = self.say("cost_unknown") if stay.cost is None else self.say.money(*self._money(stay.cost))
            yield self._line("answer_stay", place=stay, nights=count, rooms=rooms_labels(stay), cost=cost)
        yield "" if nights else self._line("answer_no_stay")

    def _meals(self) -> Iterator[str]:
        meals = [(n, item) for n, day in self.days for item in day.items if item.kind in ("lunch", "dinner")]
        yield bullets(
            self.say("answer_meal", day=n, meal=item.kind, place=item, time=f"{item.start:%H:%M}") for n, item in meals
        )
        yield "" if meals else self._line("no_answer")

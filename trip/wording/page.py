"""An itinerary laid out in plain text, part by part. Markdown, the terminal, HTML and the calendar all set this."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple, get_args

from tripwright.trip.checking.remarks import weather_advice
from tripwright.trip.model.choices import MEALTIMES, Vehicle
from tripwright.trip.model.itinerary import Day, Item, Itinerary
from tripwright.trip.model.names import Named, name_key
from tripwright.trip.model.place import Place
from tripwright.trip.model.weather import Weather
from tripwright.trip.requests.basics import Expense
from tripwright.trip.requests.totals import totals
from tripwright.trip.requests.trip import Trip
from tripwright.trip.scheduling.days.pace import BOARDING
from tripwright.trip.transport.connections import CONNECTING
from tripwright.trip.transport.links import map_links
from tripwright.trip.transport.timetable import Halt
from tripwright.trip.wishes.food import Allergy, KeepDiet
from tripwright.trip.wording.facts import party_labels, rooms_labels, shares
from tripwright.trip.wording.phrases import Voice

_SPENT_ON = {
    "sight": "tickets", "stay": "beds", **dict.fromkeys(get_args(Vehicle), "journeys"),
    "breakfast": "meals", "lunch": "meals", "dinner": "meals", "event": "tickets",
}  # fmt: skip


class Row(NamedTuple):
    kind: str  # an item's kind, "leg", or "halt" for a stop during a drive
    time: str
    title: str
    cost: str
    detail: str = ""
    link: tuple[str, str] | None = None
    """Its label and its address."""
    item: Item | None = None
    """What it shows; for a leg what it leads to, and for a halt its drive."""
    halt: Place | None = None

    @property
    def places(self) -> list[Place]:
        """Those to mark on a map: its own, or a journey's two stations."""
        if not self.item or self.kind in ("leg", "halt"):
            return [self.halt] if self.halt else []
        found = (self.item.near, self.item.reaches) if self.item.service else (self.item.place,)
        return [place for place in found if place and not place.is_placeholder]


class DayPage(NamedTuple):
    title: str
    weather: str
    rows: list[Row]
    advice: str
    """The part of `weather` that is not the weather itself."""


@dataclass(frozen=True)
class Page:
    changes_title: str
    changes: Sequence[str]
    title: str
    summary: str
    route: Sequence[str]
    warnings_title: str
    warnings: Sequence[str]
    days: list[DayPage]
    costs_title: str
    costs: list[tuple[str, str]]
    costs_note: str
    sections: list[tuple[str, Sequence[str]]]


def lay_out(
    trip: Trip,
    itinerary: Itinerary,
    warnings: Sequence[str],
    assumptions: Sequence[str],
    bookings: Sequence[str],
    changes: Sequence[str] = (),
    route: Sequence[str] = (),
) -> Page:
    say, days = Voice(trip.language), itinerary.days
    total, limit = (itinerary.likely_total, itinerary.currency), (itinerary.limit, itinerary.currency)
    headline = say("total" if itinerary.limit is None else "total_of", total=total, limit=limit)
    summary = [
        say("dates" if len(days) > 1 else "one_date", first=days[0].date, last=days[-1].date),
        party_labels(trip.party)[say.language] if trip.party else say("party", count=trip.travellers),
        say("roughly", what=headline) if itinerary.estimated else headline,
    ]
    sums = totals(itinerary, trip)
    if itinerary.spent:
        summary.append(say("spent_beside", spent=(itinerary.spent, itinerary.currency)))
    if rate := sums.rate or itinerary.rate:
        summary.append(say("in_your_money", total=(round(itinerary.likely_total / rate.value), rate.base)))
    if itinerary.estimated:
        summary.append(say("kept_aside", amount=(itinerary.estimated, itinerary.currency)))
    sections = [
        (say("spent_title"), [_expense(each, trip, itinerary, say) for each in trip.spent]),
        (say("notes_title"), trip.notes),
        (say("maybes_title"), trip.maybes),
        (say("book_title"), bookings),
        (say("assumptions_title"), assumptions),
        (say("sources_title"), [*_sources(itinerary, say)]),
    ]
    return Page(
        changes_title=say("changes_title"),
        changes=changes,
        title=say("title", cities=trip.destinations, days=len(days)),
        summary=" · ".join(summary),
        route=route,
        warnings_title=say("warnings_heading"),
        warnings=warnings,
        days=[day_page(day, number, itinerary, trip, say) for number, day in enumerate(days, 1)],
        costs_title=say("costs_title"),
        costs=list(costs(itinerary, say)),
        costs_note=say.word("joints", "sentence").join(
            [*shares(sums, trip, say), say("costs_note_journeys" if trip.home else "costs_note")]
        ),
        sections=[(title, lines) for title, lines in sections if lines],
    )


def day_page(day: Day, number: int, itinerary: Itinerary, trip: Trip, say: Voice) -> DayPage:
    areas = dict.fromkeys((place.area or place).label(say.language) for _, place in day.sights)
    city = trip.city_on(day.date).label(say.language) if trip.destinations[1:] else ""
    title = " · ".join(filter(None, [say("day", number=number, date=day.date), city, " → ".join(areas)]))
    advice = [say("day_open")] * day.open + [say.note(note) for note in weather_advice(day, itinerary)]
    advice += [say("model_tip", tip=day.weather.advice)] if day.weather.advice else []
    rows: list[Row] = []
    at_base = day.base
    for item in day.items:
        if leg := item.leg:
            way = say(
                "leg" if not at_base else "leg_from_bed" if len(itinerary.days) > 1 else "leg_from",
                mode=leg.by or leg.mode,
                minutes=leg.minutes,
                km=leg.km,
                start=at_base,
            )
            if leg.lines:
                way = say("by_lines", way=way, lines=say("then").join(say("line", **dict(each)) for each in leg.lines))
            elif leg.station:
                way = say("get_off", way=way, station=_with_local_name(leg.station, say))
            fare = say.money(leg.cost, itinerary.currency) if leg.cost else ""
            link = (say("link_way"), leg.link) if leg.link else None
            rows.append(Row("leg", "", way if leg.source else say("roughly", what=way), fare, link=link, item=item))
        at_base = None if leg or item.place or item.service else at_base
        row = _ride_row(item, itinerary.currency, say) if item.service else _row(item, itinerary.currency, say)
        # A restaurant's note names dishes, and nothing is known of what is in them.
        is_risky = trip.all_of(Allergy) or (
            item.place and any(wish.diet != "no_spicy" for wish in trip.all_of(KeepDiet))
        )
        rows.append(row._replace(detail="") if is_risky and item.kind in MEALTIMES else row)
        rows += [_halt_row(item, halt, say) for halt in (item.service.stops if item.service else ())]
    joint = say.word("joints", "sentence")
    return DayPage(title, joint.join([describe(day.weather, say), *advice]), rows, joint.join(advice))


def describe(weather: Weather, say: Voice) -> str:
    facts = []
    if weather.sky:
        facts.append(say.word("skies", weather.sky))
    if weather.low is not None and weather.high is not None:
        facts.append(say("degrees", low=round(weather.low), high=round(weather.high)))
    elif weather.high is not None:
        facts.append(f"{weather.high:g} °C")
    if weather.rain_chance:
        facts.append(say("rain_chance", chance=weather.rain_chance))
    if weather.month_rain_mm is not None:
        facts.append(say("month_rain", mm=round(weather.month_rain_mm)))
    return say(f"weather_{weather.basis}", facts=say.word("joints", "clause").join(facts))


def clock_spans(spans: Iterable[Iterable[int]]) -> str:
    return ", ".join("–".join(f"{(at - 1440 * (at > 1440)) // 60:02}:{at % 60:02}" for at in span) for span in spans)


def _with_local_name(thing: Named, say: Voice) -> str:
    title, local = thing.label(say.language), thing.name
    is_alike = name_key(local) in name_key(title) or name_key(title) in name_key(local)
    return title if is_alike else say("with_local_name", name=title, local=local)


def _row(item: Item, currency: str, say: Voice) -> Row:
    place = item.place
    title = _with_local_name(item, say) if place and place.kind != "stay" else item.label(say.language)
    if item.kind in ("breakfast", "lunch", "dinner", "stay"):
        title = say(item.kind, name=title, rooms=rooms_labels(item))
    title = say("is_booked_mark", title=title) if item.booked and item.rooms != 0 else title
    if item.covered_by:
        cost = say("cost_covered", place=item.covered_by)
    elif item.cost is None:
        cost = say("cost_likely", cost=(item.likely_cost, currency)) if item.likely_cost else say("cost_unknown")
    elif item.cost:
        cost = say.money(item.cost, currency) if place or item.booked else say("about", cost=(item.cost, currency))
    else:
        cost = say("cost_free") if item.kind == "sight" else ""
    detail = say("try_dish", dish=item.dish) if item.dish else ""
    if place and item.kind != "stay":
        detail = place.note(say.language)
    if item.early:
        there = say("be_there", time=f"{item.start - timedelta(minutes=item.early):%H:%M}")
        detail = say.word("joints", "sentence").join(filter(None, [there, detail]))
    if item.tip:
        detail = say.word("joints", "sentence").join(filter(None, [detail, say("model_tip", tip=item.tip)]))
    time = f"{item.start:%H:%M}" + (f"–{item.end:%H:%M}" if item.kind != "stay" and item.minutes else "")
    link = (say("link_rooms"), item.links["search"]) if "search" in item.links else None
    return Row(item.kind, time, title, cost, detail, link, item)


def _ride_row(ride: Item, currency: str, say: Voice) -> Row:
    assert ride.service, "a ride has its service"
    service, later = ride.service, (ride.end.date() - ride.start.date()).days
    name = " ".join(filter(None, [say.word("journey_modes", ride.kind), ride.code]))
    title = say(
        "ride_estimated" if service.estimated and not ride.booked else "ride", name=name[0].upper() + name[1:], way=ride
    )
    title = say("is_booked_mark", title=title) if ride.booked else title
    facts = [
        None if service.estimated or service.source else service.travel_class,
        say("takes", minutes=ride.minutes),
        say("with_a_change") if service.travel_class == CONNECTING and not ride.booked else None,
        say("change_at" if service.source else "via", cities=service.via) if service.via and not ride.booked else None,
        say("drive_facts_stops" if service.stops else "drive_facts", km=service.km)
        if service.km
        else say("board_early", minutes=BOARDING[service.mode] + ride.early),
    ]
    if ride.start.utcoffset() != ride.end.utcoffset():
        facts.append(say("local_times"))
    if ride.cost is None:
        cost = say("cost_unknown")
    else:
        cost = (
            say("about", cost=(ride.cost, currency))
            if (service.estimated or service.source) and not ride.booked
            else say.money(ride.cost, currency)
        )
    time = f"{ride.start:%H:%M}–{ride.end:%H:%M}" + (f"{later:+}" if later else "")
    detail = say.word("joints", "clause").join(filter(None, facts))
    link = (say("link_tickets"), ride.links["search"]) if "search" in ride.links else None
    return Row(ride.kind, time, title, cost, detail, link, ride)


def _halt_row(ride: Item, halt: Halt, say: Voice) -> Row:
    start = ride.start + timedelta(minutes=halt.after)
    time = f"{start:%H:%M}–{start + timedelta(minutes=halt.place.usual_minutes):%H:%M}"
    title = say("on_the_way", place=_with_local_name(halt.place, say))
    cost = say("cost_in_drive" if halt.place.price else "cost_free")
    link = (say("link_map"), [*map_links(halt.place, ride.to_city).values()][-1]) if ride.to_city else None
    return Row("halt", time, title, cost, halt.place.note(say.language), link, ride, halt.place)


def _expense(expense: Expense, trip: Trip, itinerary: Itinerary, say: Voice) -> str:
    currency = expense.currency or (trip.budget.currency if trip.budget else itinerary.currency)
    return " · ".join(filter(None, [say.money(expense.amount, currency), expense.what]))


def spending(itinerary: Itinerary) -> dict[str, float]:
    """With the estimates for unknown prices."""
    spent = dict.fromkeys(("journeys", "beds", "meals", "tickets", "fares"), 0.0)
    for item in itinerary.items:
        spent[_SPENT_ON.get(item.kind, "tickets" if item.purpose == "rest" else "journeys")] += (
            item.cost or item.likely_cost or 0
        )
        spent["fares"] += item.leg.cost if item.leg else 0
    return {part: amount for part, amount in spent.items() if amount}


def costs(itinerary: Itinerary, say: Voice) -> Iterator[tuple[str, str]]:
    sums = spending(itinerary) | {"total": itinerary.likely_total}
    if itinerary.estimated:
        sums["estimated"] = itinerary.estimated
    if itinerary.spent:
        sums["spent"] = itinerary.spent
    if itinerary.limit is not None:
        sums["left"] = itinerary.limit - itinerary.likely_total - itinerary.spent
    for part, amount in sums.items():
        yield say.word("costs", part), say.money(max(0, amount), itinerary.currency)


def credits(places: Iterable[Place]) -> list[str]:
    """Each source once. A place that was merged names several."""
    return list(dict.fromkeys(source for place in places if place.source for source in place.source.split(" + ")))


def _sources(itinerary: Itinerary, say: Voice) -> Iterator[str]:
    sources = credits([*itinerary.places, *(halt.place for halt in itinerary.halts)])
    yield say("source_places", sources=sources)
    legs = [item.leg for item in itinerary.items if item.leg]
    drives = [ride.service for ride in itinerary.rides if ride.service and ride.kind == "drive"]
    routers = list(dict.fromkeys(filter(None, [*(leg.source for leg in legs), *(each.source for each in drives)])))
    yield say("source_routes", sources=routers) if routers else say("source_legs")
    real = [ride.service for ride in itinerary.rides if ride.service and not (ride.service.estimated or ride.booked)]
    for source in dict.fromkeys(service.source for service in real):
        yield say("source_trains", sources=[source]) if source else say("source_timetable")
    if forecasts := dict.fromkeys(d.weather.source for d in itinerary.days if d.weather.source not in (None, *sources)):
        yield say("source_weather", sources=list(forecasts))

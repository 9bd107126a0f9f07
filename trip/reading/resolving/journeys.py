"""Getting there, getting about and getting home."""

from datetime import time, timedelta
from typing import Any, cast, get_args

from tripwright.trip.editing.acts import Ask, Set
from tripwright.trip.model.choices import JourneyMode, TravelMode, Vehicle
from tripwright.trip.model.hours import minute_of
from tripwright.trip.reading.clauses import Clause, Value
from tripwright.trip.reading.recognisers.clocks import minutes_of, part_of, time_at
from tripwright.trip.reading.resolving.bookings import booked_on
from tripwright.trip.reading.resolving.money import paid, spent
from tripwright.trip.reading.resolving.resolution import IncompleteError, UnusableError
from tripwright.trip.reading.resolving.resolver import Resolver
from tripwright.trip.reading.resolving.route import city_of
from tripwright.trip.requests.basics import JourneyEvent, Timing
from tripwright.trip.transport.connections import is_out_of_reach
from tripwright.trip.wishes.bookings import HeldJourney
from tripwright.trip.wishes.needs import Need
from tripwright.trip.wishes.places import MustSee, Skip
from tripwright.trip.wishes.travel import GetAbout, JourneyTime, Layover, TravelBy, TravelTo

_RIDES = ("transit", "taxi")
_INSTEAD = {"flight": ("train",), "night_train": ("fast_train",), "train": ("flight",), "fast_train": ("flight",)}


def _modes(r: Resolver, clause: Clause) -> list[str]:
    values = [value for value in clause.all("mode") if len(value.words) > 1 or not value.words.isascii()]
    if not values and clause.act in ("use", "refuse"):
        values = [Value(role="mode", words=clause.words)]
    elif not values and (start := clause.one("from")) and (end := clause.one("to")):  # 从杭州飞到广州
        between = clause.words.partition(start.words)[2].partition(end.words)[0]
        return r.quoted(between).meanings("mode") if len(between) <= 4 else []
    rides = [value for value in values if (place := r.find(value.words, loosely=False)) and place.kind == "sight"]
    r.wish(*((Skip if clause.act == "refuse" else MustSee)(place=value.words) for value in rides))  # Tram 28
    return r.each((value for value in values if value not in rides), lambda text: text.meanings("mode"))


def _between_cities(modes: list[str]) -> list[Any]:
    return [mode for mode in modes if mode in get_args(JourneyMode)]


def resolve_modes(r: Resolver) -> None:
    """All at once, since "no taxis" and "the metro is fine" make one wish."""
    told = {clause.words for clause in r.of("outward", "onward", "return")}  # those are of one journey
    wanted = [
        mode for clause in r.of("use", "trip", "suggest") if clause.words not in told for mode in _modes(r, clause)
    ]
    apart = (each for clause in r.of("refuse") for each in clause.shared_out(len(clause.values) or 1))
    refused = [mode for clause in apart for mode in _modes(r, clause)]
    said = [r.quoted(value.words) for clause in r.of("refuse") for value in clause.all("mode")]
    if buses := [text.shown for text in said if text.has("places.bus")]:  # a guide does not tell buses from the metro
        r.unused += buses if refused.count("transit") <= len(buses) else []
        refused = [mode for mode in refused if mode != "transit" or refused.count("transit") > len(buses)]
    in_town: list[Any] = [mode for mode in wanted if mode in get_args(TravelMode) and mode not in refused]
    if not set(refused).isdisjoint(_RIDES):
        in_town = [*([ride for ride in _RIDES if ride not in refused] or ["walk"]), *in_town]
    if in_town:
        r.wish(GetAbout(modes=tuple(dict.fromkeys(in_town))))
    if "walk" in refused:
        r.wish(Need(need="limited_mobility"))
    others: list[Any] = [
        other
        for mode in _between_cities(refused)
        for other in _INSTEAD.get(mode, ("train", "flight"))
        if other not in refused
    ]
    if between := tuple(dict.fromkeys(_between_cities(wanted) or others)):
        home, stops = r.trip.home, r.trip.destinations
        is_far = bool(home and (stops[1:] or r.reading.tour) and is_out_of_reach(home, stops[0], between))
        r.wish(TravelBy(modes=between, or_fly=is_far and "flight" not in refused))
    wanted += ["drive"] * bool(r.of("on_the_way") and not (between or r.plan))
    if "drive" in wanted or ("drive" in refused and r.trip.driving):
        r.do(Set(driving="drive" in wanted))


def ask_journey(r: Resolver, clause: Clause) -> None:
    """The way to a sight is another question."""
    origin, city = (city_of(r, clause.one(role)) for role in ("from", "to"))
    if r.plan and (to := clause.one("to")) and city not in r.trip.route and r.find(to.words):
        r.do(Ask(about="way", place=to.words))
        return
    said = [mode for value in clause.all("mode") for mode in r.quoted(value.words).meanings("mode")]
    vehicles = [each for mode in said for each in get_args(Vehicle) if mode.endswith(each)]
    vehicles += ["bus"] * ("transit" in said)
    start, end = (each.name if each else None for each in (origin, city))
    r.do(Ask(about="journey", origin=start, city=end, vehicle=next(iter(vehicles), None)))


def _vehicle(r: Resolver, clause: Clause, station: str | None) -> Vehicle | None:
    known = next(filter(None, (each.station(station, None) for each in r.directories if station)), None)
    said = [*(r.quoted(value.words) for value in clause.all("mode")), *([] if known else [r.quoted(clause.words)])]
    if modes := _between_cities([mode for text in said for mode in text.meanings("mode")]):
        return cast("Vehicle", modes[0].rpartition("_")[2])
    return None if not known else "flight" if known.category == "airport" else "train"


def _bounds(r: Resolver, clause: Clause, exact: str, after: str, before: str, since: int = 6) -> Timing:
    """A part of the day is a span, and a time is a ticket."""
    value = clause.one(exact)
    if value and not any(r.quoted(value.words).has(f"timing.{key}") for key in ("clock", "bare")):
        part = r.need(value, part_of)
        return Timing(earliest=part[0], latest=part[1]) if part else Timing()
    if at := r.clock(clause, exact, since=since if since < 18 else 0):
        return Timing(earliest=at, latest=at)
    return Timing(earliest=r.clock(clause, after), latest=r.clock(clause, before))


def _direction(r: Resolver, clause: Clause) -> str:
    """The city that it leaves, or its day, says more than its wording does."""
    leaves, cities = city_of(r, clause.one("from")), r.trip.destinations
    if leaves and leaves == r.trip.origin:
        return "outward"
    is_alone = len(r.of("outward", "return", "onward")) == 1
    if leaves and cities and leaves == cities[-1] and is_alone:
        return "return"
    if r.plan and is_alone and clause.act == "outward" and r.dates[1:] and r.days(clause) == [len(r.dates)]:
        return "return"
    return clause.act if clause.act != "onward" or cities[1:] else "return" if r.of("outward") else "outward"


def _times(r: Resolver, clause: Clause, *, is_at_our_station: bool) -> tuple[Timing, Timing]:
    """When it leaves, and when it arrives."""
    leaves = _bounds(r, clause, "at", "after", "before")
    arrives = _bounds(
        r, clause, "arrives", "", "arrives_by", since=leaves.earliest.hour if leaves.is_exact and leaves.earliest else 6
    )
    if leaves == arrives == Timing() and (part := r.part(clause)):
        leaves = Timing(earliest=part[0], latest=part[1])
        is_at_our_station = True
    is_arrival = (is_at_our_station and not r.trip.origin) or r.quoted(clause.words).has("timing.arriving")
    return (arrives, leaves) if clause.act == "outward" and arrives == Timing() and is_arrival else (leaves, arrives)


def journey(r: Resolver, clause: Clause) -> None:
    clause, acts = clause.model_copy(update={"act": _direction(r, clause)}), len(r.reading.acts)
    is_home, cities, stations = (
        clause.act == "return",
        r.trip.destinations,
        [v.words[:100] for v in clause.all("station")],
    )
    ours = next((name for name in stations if any(each.station(name, None) for each in r.directories)), None)
    vehicle, modes = _vehicle(r, clause, ours), _between_cities(_modes(r, clause))
    leaves, arrives = _times(r, clause, is_at_our_station=bool(ours))
    is_timed, to = leaves.is_exact or arrives.is_exact, None
    if cities and not is_home:
        to = (cities[0] if clause.act == "outward" else city_of(r, clause.one("to")) or cities[-1]).name
    _redate(r, clause)
    if vehicle and is_timed and (to or is_home) and (clause.act == "onward" or clause.all("code", "paid")):
        departs, lands = (each.earliest if each.is_exact else None for each in (leaves, arrives))
        code, when = clause.one("code"), booked_on(r, clause) if clause.act == "onward" else {}
        when["from_station" if is_home or (clause.act == "onward" and not lands) else "to_station"] = ours
        when["code"] = code.words[:20] if code else None
        r.wish(HeldJourney(vehicle=vehicle, to=to, departs=departs, arrives=lands, paid=paid(r, clause), **when))
        return
    if clause.all("paid"):
        spent(r, clause)
    if clause.act == "onward":
        r.unused += [value.words for value in clause.all("at", "after", "before", "part", "arrives", "arrives_by")]
    else:
        station = ours or (None if r.trip.origin else next(iter(stations), None))
        ends: dict[JourneyEvent, Timing] = (
            {"departure": leaves, "home_by": arrives} if is_home else {"set_out": leaves, "arrival": arrives}
        )
        for event, timing in ends.items():
            name = station if event in ("departure", "arrival") else None
            if name or timing != Timing():
                known = {"station": name, "vehicle": vehicle if is_timed or name else None}
                r.wish(JourneyTime(event=event, timing=timing.model_copy(update=known)))
    is_for_all = (clause.act == "outward" and not r.plan) or r.quoted(clause.words).has("intent.both_ways")
    if modes and not is_timed and (r.trip.origin or not clause.all("paid")):
        r.wish(TravelBy(modes=tuple(modes)) if is_for_all else TravelTo(to=to, mode=modes[-1]))
    if len(r.reading.acts) == acts and not clause.all("from", "to", "home", "day"):
        raise UnusableError


def _redate(r: Resolver, clause: Clause) -> None:
    """A journey on another day than the plan has it moves that end of the trip."""
    is_said = r.says("trip", "start", "end", "days") or r.of("longer", "shorter", "later", "earlier")
    last = r.trip.days or 1
    for day in r.days(clause)[:1] if r.plan and r.dates and not is_said else ():
        if clause.act == "return" and 0 < day != last:
            r.do(Set(days=day))
        elif clause.act == "outward" and day != 1:
            r.do(Set(start_date=r.dates[0] + timedelta(day - 1), days=last - day + 1 if -7 < day <= last else last))


def layover(r: Resolver, clause: Clause) -> None:
    """Its times may be told in clauses of their own."""
    if clause is not r.of("layover")[0]:
        return
    clauses = r.of("layover", "outward", "return", "onward")
    whole = Clause(act="layover", words=clause.words, values=tuple(value for each in clauses for value in each.values))
    told = whole.all("arrives", "at")
    clocks = [r.clock(whole.model_copy(update={"values": (value,)}), value.role) for value in told]
    lands, leaves = (clocks[0], clocks[-1]) if clocks[1:] else (r.clock(whole, "arrives"), r.clock(whole, "at"))
    lands, leaves = (leaves, lands) if [value.role for value in told] == ["at", "arrives"] else (lands, leaves)
    minutes = r.read(whole.one("length"), minutes_of)
    if minutes and bool(lands) != bool(leaves):
        known = lands or leaves or time()
        other = time_at((minute_of(known) + (minutes if lands else -minutes)) % 1440)
        lands, leaves = lands or other, leaves or other
    if not (lands and leaves):
        raise IncompleteError("layover_times")
    station = whole.one("station")
    r.wish(Layover(lands=lands, leaves=leaves, airport=station.words if station else None))

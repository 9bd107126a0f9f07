"""Where and when each day in a city starts and ends. Times are minutes from the day's midnight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from tripwright.trip.model.hours import Span, entry_spans, minute_of, minute_on, open_spans
from tripwright.trip.model.itinerary import Leg
from tripwright.trip.model.place import Place
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.days.anchors import Anchor, held_anchors
from tripwright.trip.scheduling.days.pace import LATEST_LUNCH, LUNCH, MEAL_MINUTES, QUICK_MEAL, SLOTS
from tripwright.trip.scheduling.days.windows import GRID, on_grid
from tripwright.trip.scheduling.journeys import SMALL_HOURS
from tripwright.trip.transport.journey import Journey, StationCall
from tripwright.trip.transport.legs import Transport
from tripwright.trip.wishes.days import DINED_BY

DAY_STARTS, DAY_ENDS = 7 * 60, 23 * 60 + 30
BREAKFAST_MINUTES, BREAKFAST_HOURS = 30, (6 * 60, 9 * 60)
SLACK = 4  # minutes added to each leg, before rounding up
LATEST_AFTER_BREAKFAST = 11 * 60  # a day that starts later has none in its plan
BAGS = 15  # to leave or collect them
SLEEP = 6 * 60 + 30
EARLIEST_BEDTIME = 21 * 60 + 30
EARLIEST_AT_STATION = 3 * 60 + 45  # any earlier, and there is no night to sleep
LONGEST_DETOUR = 40  # minutes, to a restaurant on the way to or from a station
TRANSIT_RUNS = (6 * 60 + 30, 22 * 60 + 30)
HUNGRY_BY = (12 * 60 + 45, 18 * 60)  # due at the station by then, one eats before and not on board
LATE_FROM = 13 * 60 + 30  # a party that is under way and has not eaten by then may lunch later than usual
_GIVE, _VERY_LAST = 45, (15 * 60, 22 * 60)
_TOO_LATE_ON_BOARD = (16 * 60, 22 * 60 + 30)
_USUAL_LAST = (14 * 60, 20 * 60)  # the latest start of lunch and of dinner, where people do not eat late


@dataclass(frozen=True)
class Transfer:
    """The part of a day between a station and the day's first or last site."""

    station_call: StationCall
    street: int
    """When the party is out of the station, or due at it."""
    leg: Leg | None = None
    """To or from the hotel. A day with no hotel starts or ends at the station itself."""
    meal: tuple[int, int] | None = None
    """The slot and the start of a meal between the station and the hotel."""
    table: Place | None = None
    """Where that is, if not at the station. `leg` then joins it to the hotel, and `table_leg` to the station."""
    table_leg: Leg | None = None

    @property
    def legs(self) -> list[Leg]:
        return [leg for leg in (self.leg, self.table_leg) if leg]


@dataclass(frozen=True)
class Frame:
    date: date
    start: Place
    leave: int
    end: Place
    back: int
    breakfast: bool
    mealtimes: dict[int, Span]
    """When each meal that falls inside it may start."""
    arrival: Transfer | None = None
    departure: Transfer | None = None
    anchors: tuple[Anchor, ...] = ()
    is_open: bool = True
    """It could start earlier than `leave`, for a booking."""

    @property
    def daylight(self) -> int:
        return max(0, min(self.back, 18 * 60) - max(self.leave, 9 * 60))

    @property
    def transfers(self) -> list[Transfer]:
        return [transfer for transfer in (self.arrival, self.departure) if transfer]


def station_transport(transport: Transport, call: StationCall, direction: int) -> Transport:
    """How to get to or from a station. At night no metro runs, so time is worth any fare."""
    street = minute_of(call.at + direction * timedelta(minutes=call.margin))
    by_day = TRANSIT_RUNS[0] + 45 * (direction < 0) <= street <= TRANSIT_RUNS[1]
    return transport if by_day else replace(transport, minute_price=1e6, taxi_saving=0)


def leg_time(leg: Leg | None) -> int:
    return on_grid(leg.minutes + SLACK) if leg else 0


def stay_dates(brief: Brief, arrival: StationCall | None, departure: StationCall | None) -> list[date]:
    """The days on which the party is in the city. It sleeps there on all but the last."""
    first, last = brief.dates[0], brief.dates[-1]
    if arrival:
        first = max((arrival.at - timedelta(minutes=SMALL_HOURS[0] + 1)).date(), brief.trip.dates[0])
    if departure:
        last = (departure.at - timedelta(minutes=departure.margin + EARLIEST_AT_STATION)).date()
    return [first + timedelta(n) for n in range(max(0, (last - first).days) + 1)]


def has_hotel(brief: Brief, nights: int) -> bool:
    return bool(nights or (brief.under_way and brief.under_way.hotel))


def starting_at(frame: Frame, leave: int, *, breakfast: bool, margin: int = 0) -> Frame:
    mealtimes = {slot: span for slot, span in frame.mealtimes.items() if leave + margin <= span[1]}
    return replace(frame, leave=leave, back=max(frame.back, leave), breakfast=breakfast, mealtimes=mealtimes)


class Framer:
    def __init__(
        self, brief: Brief, base: Place, beds: Mapping[date, Place], transport: Transport, tables: Sequence[Place]
    ) -> None:
        """`tables` are the restaurants that may serve on the way to or from a station."""
        self._tables = list(tables)
        self.brief, self.base, self.beds, self.transport = brief, base, beds, transport
        self._booked = {anchor.date for anchor in held_anchors(brief)}
        meals = brief.guide.meals
        firsts = on_grid(minute_of(meals.lunch_from)), on_grid(minute_of(meals.dinner_from))
        self.mealtimes = {slot: (first, max(_USUAL_LAST[slot], first + 60)) for slot, first in enumerate(firsts)}
        if brief.precedent and brief.precedent.visits:  # meals give way to the times of an imported itinerary
            usual = self.mealtimes.items()
            self.mealtimes = {
                slot: (first - _GIVE, min(last + 2 * _GIVE, _VERY_LAST[slot])) for slot, (first, last) in usual
            }

    def frames(self, inward: Journey, onward: Journey) -> list[Frame]:
        arrival, departure = inward.reaches, onward.leaves
        frames = [self._whole(day) for day in stay_dates(self.brief, arrival, departure)]
        under_way, nights = self.brief.under_way, len(frames) - 1
        with_hotel = has_hotel(self.brief, nights)
        if arrival:
            has_eaten = inward.leaves is not None and inward.leaves.at.date() == frames[0].date
            frames[0] = replace(self._arriving(frames[0], arrival, with_hotel, has_eaten), is_open=False)
        elif self.brief.not_before > DAY_STARTS:
            frames[0] = starting_at(frames[0], on_grid(self.brief.not_before), breakfast=False)
        if self.brief.not_before:
            frames[0] = replace(frames[0], is_open=False)
        if under_way:
            hungry = {slot: span for slot, span in frames[0].mealtimes.items() if SLOTS[slot] not in under_way.eaten}
            now = frames[0].leave
            if "lunch" not in under_way.eaten and LATE_FROM <= now <= LATEST_LUNCH:  # better late than none
                hungry = {LUNCH: (max(now, self.mealtimes[LUNCH][0]), LATEST_LUNCH)} | {
                    n: hungry[n] for n in hungry if n
                }
            way_back = leg_time(self.transport.leg(self.brief.hop(under_way.place, frames[0].end)))
            back = max(DAY_ENDS, frames[0].leave + way_back)
            frames[0] = replace(frames[0], start=under_way.place, back=back, mealtimes=hungry)
        if nights and (wakes := frames[0].leave + SLEEP - 1440) + BREAKFAST_MINUTES > DAY_STARTS:
            frames[1] = starting_at(frames[1], wakes + BREAKFAST_MINUTES, breakfast=wakes <= BREAKFAST_HOURS[1])
        frames = list(map(self._within_hours, frames))
        if departure:
            frames[-1] = self._departing(frames[-1], departure, with_hotel)
            if nights:
                bedtime = max(EARLIEST_BEDTIME, frames[-1].leave + 1440 - SLEEP - BREAKFAST_MINUTES)
                frames[-2] = replace(frames[-2], back=min(frames[-2].back, max(bedtime, frames[-2].leave)))
        return frames

    def _whole(self, day: date) -> Frame:
        woke, sleeps = self.beds.get(day - timedelta(1)), self.beds.get(day)
        start, end = woke or sleeps or self.base, sleeps or woke or self.base
        return Frame(day, start, DAY_STARTS, end, DAY_ENDS, True, self.mealtimes)

    def _within_hours(self, frame: Frame) -> Frame:
        first, last = self.brief.trip.hours(self.brief.trip.day_number(frame.date))
        if first > frame.leave:
            breakfast = frame.breakfast and first <= LATEST_AFTER_BREAKFAST
            frame = starting_at(frame, on_grid(first), breakfast=breakfast, margin=20)
        if DINED_BY <= last < frame.back:
            way_back = leg_time(self.transport.leg(self.brief.hop(frame.start, frame.end)))
            meals = {
                slot: (min(since, last - 120), min(until, last - MEAL_MINUTES[slot]))
                for slot, (since, until) in frame.mealtimes.items()
                if frame.leave + way_back + MEAL_MINUTES[slot] <= last
            }
            frame = replace(frame, back=max(last, frame.leave + way_back), mealtimes=meals)
        return frame

    def _arriving(self, frame: Frame, call: StationCall, with_hotel: bool, has_eaten: bool) -> Frame:
        street = on_grid(minute_on(call.at, frame.date) + call.margin)
        way = station_transport(self.transport, call, 1)
        leg = way.leg(self.brief.hop(call.station, frame.start)) if with_hotel else None
        to_hotel = leg_time(leg) + BAGS if with_hotel else 0
        # With town too far for it, a meal is had at the station; one that had begun was had on board.
        margin, meal = 20 if with_hotel else 60, None
        for slot, (first, last) in self.mealtimes.items():
            if street + to_hotel + margin > last >= street and minute_on(call.at, frame.date) <= first:
                meal = slot, max(street, first - 30)
        meal = None if frame.date in self._booked else meal
        transfer = Transfer(call, street, leg, meal)
        if meal and with_hotel:
            transfer = self._at_a_table(transfer, frame.start, frame.date, way, 1)
            meal, to_hotel = transfer.meal, leg_time(transfer.leg) + BAGS
        leave = (meal[1] + QUICK_MEAL if meal else street) + to_hotel
        breakfast = not has_eaten and leave <= BREAKFAST_HOURS[1] - 30
        leave = max(leave + BREAKFAST_MINUTES * breakfast, DAY_STARTS)
        return replace(
            starting_at(frame, leave, breakfast=breakfast, margin=margin),
            start=frame.start if with_hotel else call.station,
            arrival=transfer,
        )

    def _departing(self, frame: Frame, call: StationCall, with_hotel: bool) -> Frame:
        street = (minute_on(call.at, frame.date) - call.margin) // GRID * GRID
        way = station_transport(self.transport, call, -1)
        leg = way.leg(self.brief.hop(frame.end, call.station)) if with_hotel else None
        from_hotel = leg_time(leg) + BAGS if with_hotel else 0
        mealtimes, meal = {}, None
        for slot, (first, last) in frame.mealtimes.items():
            hungry = street >= HUNGRY_BY[slot] or minute_on(call.at, frame.date) >= _TOO_LATE_ON_BOARD[slot]
            if with_hotel and max(first - 30, frame.leave) + 90 <= street - from_hotel:
                mealtimes[slot] = min(first, street - from_hotel - 90), last
            elif hungry and with_hotel and frame.date not in self._booked:
                meal = slot, min(street - QUICK_MEAL, last)
            elif hungry and not with_hotel and frame.leave + 60 <= street:
                mealtimes[slot] = min(first, street - 60), last
        transfer = Transfer(call, street, leg, meal)
        if meal:
            transfer = self._at_a_table(transfer, frame.end, frame.date, way, -1)
            meal, from_hotel = transfer.meal, leg_time(transfer.leg) + BAGS
        back = (meal[1] if meal else street) - from_hotel
        return replace(
            frame,
            leave=frame.leave if frame.start is not frame.end else min(frame.leave, back),
            end=frame.end if with_hotel else call.station,
            back=back,
            breakfast=frame.breakfast and back >= BREAKFAST_HOURS[0] + BREAKFAST_MINUTES,
            mealtimes=mealtimes,
            departure=transfer,
        )

    def _at_a_table(self, transfer: Transfer, hotel: Place, day: date, way: Transport, direction: int) -> Transfer:
        """Moves a meal at the station to the restaurant that is least out of the way. `direction` is 1 on arrival."""
        assert transfer.meal, "only a meal needs a table"
        brief, station, slot = self.brief, transfer.station_call.station, transfer.meal[0]
        (first, last), scope = self.mealtimes[slot], brief.scope(day, SLOTS[slot])
        best, least = transfer, leg_time(transfer.leg) + LONGEST_DETOUR + 1
        for table in self._tables if not station.is_placeholder else ():
            is_dear = brief.guide.likely_price(table) > brief.most_price("food", scope)
            if is_dear or (table.meals and SLOTS[slot] not in table.meals) or not brief.admits(table, scope):
                continue
            outer, inner = (way.leg(brief.hop(*ends[::direction])) for ends in ((station, table), (table, hotel)))
            start = (
                transfer.street + leg_time(outer) if direction > 0 else transfer.street - leg_time(outer) - QUICK_MEAL
            )
            start = max(start, first - 30) if direction > 0 else min(start, last)
            spans = open_spans(table, day, brief.guide.city)
            is_open = spans is None or any(a <= start <= b for a, b in entry_spans(table, spans, QUICK_MEAL))
            in_reach = all(way.allows(leg.mode, leg.minutes) for leg in (outer, inner) if leg)
            minutes = leg_time(outer) + leg_time(inner)
            if first - 30 <= start <= last and is_open and in_reach and minutes < least:
                best, least = replace(transfer, leg=inner, meal=(slot, start), table=table, table_leg=outer), minutes
        self._tables = [table for table in self._tables if table is not best.table]
        return best

"""Chooses the trains and flights, weighing their price against the time that they leave in town."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from math import inf
from typing import NamedTuple

from tripwright.trip.model.hours import minute_of, minute_on
from tripwright.trip.model.place import Place
from tripwright.trip.requests.trip import Trip
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.days.frames import HUNGRY_BY, station_transport
from tripwright.trip.scheduling.weights.journeys import JOURNEYS
from tripwright.trip.transport.connections import DAILY_DRIVE
from tripwright.trip.transport.journey import Journey, Ride, StationCall
from tripwright.trip.transport.legs import Transport
from tripwright.trip.wishes.travel import StopOnTheWay

# What a minute in town is worth, by the time of day.
_USEFUL = (
    (8 * 60, 9 * 60, JOURNEYS.fringe_worth),
    (9 * 60, 17 * 60 + 30, 1.0),
    (17 * 60 + 30, 21 * 60, JOURNEYS.fringe_worth),
)
_A_DAY = sum((until - since) * worth for since, until, worth in _USEFUL)

CIVIL_HOURS, GENTLE_HOURS = (7, 23), (8, 21)  # to leave from and arrive before; with children or elders
FROM_HOTEL, TO_HOTEL = 9, 22  # likewise, with breakfast and the bags to see to, or a bed to reach
BY_DUSK = 19  # to end a drive; a change of hotel may take an hour more
DINED_IN_TOWN = 18 * 60 + 30
CHEAPEST, LONGEST = 0, 50  # what an hour is worth, at the extremes

TransferCosts = dict[tuple[int, str, float], tuple[int, float]]  # minutes and fares, worked out once


class Option(NamedTuple):
    score: float
    left: float  # useful minutes had in the city that is left, from its first midnight
    lost: float  # and those gone by in the city that is reached
    journey: Journey


def best_journeys(briefs: Sequence[Brief], choices: Sequence[Sequence[Journey]], hour: float) -> list[Journey] | None:
    """One of each choice; None if no set of them meets up. An hour in town is worth `hour` typical meals a person."""
    first = briefs[0]
    meal = first.guide.meals.typical * first.trip.travellers
    keeps = CHEAPEST < hour < LONGEST
    # The shorter the trip, the more an hour of it matters.
    shortness = (JOURNEYS.usual_days / len(first.trip.dates)) ** JOURNEYS.shortness_power
    # Even where money is all that counts, of two equal fares the kinder is better.
    minute = max(meal * hour / 60 * max(JOURNEYS.least_hour_factor, shortness), JOURNEYS.least_minute_price)
    sides = zip([None, *briefs], choices, [*briefs, None], strict=True)
    known: TransferCosts = {}
    options = [
        _unbeaten([_option(before, each, after, minute, known, keeps) for each in choice])
        for before, choice, after in sides
    ]
    chains = [(option.score, [option]) for option in options[0]]
    for brief, onward in zip(briefs, options[1:], strict=True):
        is_written = bool(brief.precedent and brief.precedent.visits)  # its stops are counted one by one
        wanted, best_sight = ([], None) if is_written else (brief.wanted, brief.headline)
        need = max(JOURNEYS.shortest_stay, sum(place.usual_minutes + JOURNEYS.must_see_margin for place in wanted))
        headline = best_sight.usual_minutes + 2 * (best_sight.reach_minutes or 30) + 90 if best_sight else 0
        headline = min(headline, int(_A_DAY))
        longer, is_fixed = [], bool(brief.appointments or brief.under_way)
        for option in onward:
            scores = [
                score
                - meal * (max(0, need - stay) + _driven_over(chain[-1].journey, option.journey))
                - minute * JOURNEYS.headline * (_longest_stretch(chain[-1].lost, option.left) < headline)
                if (stay := option.left - chain[-1].lost) > 0 or (stay == 0 and is_fixed)
                else -inf
                for score, chain in chains
            ]
            if (best := max(scores, default=-inf)) > -inf:
                longer.append((best + option.score, [*chains[scores.index(best)][1], option]))
        chains = longer
    return [option.journey for option in max(chains, key=lambda chain: chain[0])[1]] if chains else None


def _longest_stretch(since: float, until: float) -> float:
    """The most useful minutes between the two that fall on one day."""
    days = range(int(since // _A_DAY), int(since // _A_DAY) + 2)
    return max(min(until, (day + 1) * _A_DAY) - max(since, day * _A_DAY) for day in days)


def _driven_over(before: Journey, after: Journey) -> int:
    """The minutes by which two drives on one day pass the limit."""
    drives = [each.ride for each in (before, after) if each.ride and each.ride.service.mode == "drive"]
    is_one_day = drives[1:] and drives[0].start.date() == drives[1].start.date()
    return max(0, sum(each.service.minutes_on_board for each in drives) - DAILY_DRIVE) if is_one_day else 0


def _unbeaten(options: list[Option]) -> list[Option]:
    kept: list[Option] = []
    for option in sorted(options, key=lambda option: -option.score):
        if not any(other.left >= option.left and other.lost <= option.lost for other in kept):
            kept.append(option)
    return kept


def _option(
    before: Brief | None, journey: Journey, after: Brief | None, minute: float, known: TransferCosts, keeps: bool
) -> Option:
    brief = after or before
    assert brief, "a journey touches a city"
    cost, left, lost = journey.price * brief.trip.travellers, 0.0, 0.0
    if before:
        left, fare = _in_town(before, journey.leaves, -1, known) if journey.leaves else (_A_DAY * len(before.dates), 0)
        cost += fare + minute * JOURNEYS.written_stop * _missed(before, journey.leaves, -1, known)
    if after and journey.reaches:
        lost, fare = _in_town(after, journey.reaches, 1, known)
        cost += fare + minute * JOURNEYS.written_stop * _missed(after, journey.reaches, 1, known)
    if ride := journey.ride:
        is_outing = any(each and each.trip.is_day_trip(each.number) for each in (before, after))
        is_kept = keeps and _was_planned(ride, brief)
        cost += (
            minute
            * _hardship(
                ride, brief.trip, from_hotel=before is not None, to_hotel=after is not None, is_outing=is_outing
            )
            - JOURNEYS.kept_bonus * is_kept
        )
        cost -= minute * JOURNEYS.scenic * ride.service.minutes * bool(ride.service.stops)
        cost += JOURNEYS.unknown_fare_penalty * (ride.service.price is None)
    return Option(minute * (left - lost) - cost, left, lost, journey)


def _in_town(brief: Brief, call: StationCall, direction: int, known: TransferCosts) -> tuple[float, float]:
    """The useful minutes of the city's days before the party is at its centre, and the fare there."""
    city, way = brief.guide.city, station_transport(Transport(brief.trip, brief.guide.fares, 0), call, direction)
    if (key := (brief.number, call.station.id, way.minute_price)) not in known:
        centre = Place(id="centre", name="", kind="stay", lat=city.lat, lon=city.lon)
        known[key] = way.choose(brief.hop(call.station, centre))[1:]
    minutes, fare = known[key]
    there = call.at + direction * timedelta(minutes=call.margin + minutes)
    # Due at the station hungry, with no time for dinner in town, the party eats there.
    street = call.at - timedelta(minutes=call.margin)
    if direction < 0 and minute_of(street) >= HUNGRY_BY[1] and minute_of(there) < DINED_IN_TOWN:
        there -= timedelta(minutes=JOURNEYS.station_meal)
    days, rest = divmod(min(max(minute_on(there, brief.dates[0]), 0), 1440 * len(brief.dates)), 1440)
    return days * _A_DAY + sum(max(0, min(rest, until) - since) * worth for since, until, worth in _USEFUL), fare


def _missed(brief: Brief, call: StationCall | None, direction: int, known: TransferCosts) -> int:
    """How many of an imported itinerary's stops there are due while the party is not in town."""
    if not (call and brief.precedent and brief.precedent.visits):
        return 0
    minutes = next(way for key, (way, _) in known.items() if key[:2] == (brief.number, call.station.id))
    there = call.at.replace(tzinfo=None) + direction * timedelta(minutes=call.margin + minutes)
    missed, visits = 0, brief.precedent.visits
    for id, visit in visits.items():
        day, place = brief.trip.dates[visit.day - 1], brief.guide.by_id.get(id)
        if place and brief.dates[0] <= day <= brief.dates[-1] + timedelta(1):
            start = datetime.combine(day, time()) + timedelta(minutes=visit.likely_start(visits.values()))
            missed += start < there if direction > 0 else start + timedelta(minutes=place.usual_minutes) > there
    return missed


def _hardship(ride: Ride, trip: Trip, *, from_hotel: bool, to_hotel: bool, is_outing: bool) -> float:
    start, end = ride.start, ride.end
    # Getting up early for an airport, and getting to bed late.
    margin = 60 * (ride.service.mode == "flight")
    early = sum(max(0, hour * 60 + margin - minute_of(start)) for hour in (6, 8))
    # On the way there, a late night also spoils the morning after.
    bedtimes = (22 * 60 - 2 * margin, 23 * 60 - 2 * margin) if to_hotel else (22 * 60 - margin,)
    late = sum(max(0, (minute_of(end) - 5 * 60) % 1440 + 5 * 60 - bedtime) for bedtime in bedtimes)
    nights = ((end.replace(tzinfo=None) - timedelta(hours=3)).date() - start.date()).days
    first, last = GENTLE_HOURS if trip.company else CIVIL_HOURS
    first, last = max(first, FROM_HOTEL * from_hotel), min(last, TO_HOTEL) if to_hotel else last
    if ride.service.mode == "drive":
        first, last = min(first, GENTLE_HOURS[0]), BY_DUSK
    elif from_hotel and to_hotel and not is_outing:
        last = BY_DUSK + 1
    is_uncivil = start.hour < first or end.hour >= last or end.date() > start.date()
    return (
        JOURNEYS.uncivil * is_uncivil
        + JOURNEYS.on_board * ride.service.minutes
        + JOURNEYS.unsocial * (early + late)
        + JOURNEYS.night_on_board * max(0, nights)
    )


def _was_planned(ride: Ride, brief: Brief) -> bool:
    is_passed_over = ride.service.mode == "drive" and not ride.service.stops and brief.trip.all_of(StopOnTheWay)
    planned = brief.precedent.rides if brief.precedent and not is_passed_over else ()
    return any(item.service == ride.service and item.to_city == ride.destination for item in planned)

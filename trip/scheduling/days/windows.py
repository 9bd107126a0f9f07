"""When a sight can be started on a date, and how good each stretch is."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from math import ceil, prod

from tripwright.trip.model.hours import Span, daylight, entry_spans, falls_in, open_spans
from tripwright.trip.model.place import Place
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.days.pace import QUICK_MEAL, rhythm
from tripwright.trip.scheduling.weights.days import HOURS
from tripwright.trip.selection.topics import topics

GRID = 5  # every time that the scheduler chooses is a multiple of this
# Where hours are unknown, the middle of the day is the safest guess.
CAUTIOUS_HOURS, OPEN_AIR_HOURS = ((10 * 60, 17 * 60),), ((9 * 60, 20 * 60),)
OVERTIME = 30  # minutes past the day's end, for an interest that only an evening can meet
MORNING_ENDS, EVENING_STARTS = 9 * 60 + 30, 17 * 60
LATE_NOON = 14 * 60 + 5  # where the clock is this far ahead of the sun, as in Xinjiang, days start later
LATEST_MORNING = 10 * 60 + 30  # to set out
BEACH_FROM = 16  # °C
UNLIT = ("park", "garden", "nature", "beach")
LIT_AT_NIGHT = frozenset({"street", "shopping", "market", "viewpoint", "show", "cruise", "nightlife"})

Rule = tuple[float, float, float]  # for starts from this minute to that, the prize is multiplied by this


def on_grid(minutes: float) -> int:
    return ceil(minutes / GRID) * GRID


def sight_windows(
    place: Place, day: date, minutes: int, leave: int, travel: float, mealtimes: list[Span], brief: Brief
) -> Iterator[tuple[int, int, float]]:
    """The first start, the last start and the share of the prize. `travel` is from the day's start, at `leave`."""
    spans = open_spans(place, day, brief.guide.city)
    if spans is None and place.is_own_stop:  # its traveller knows best
        spans = ((0, 1440),)
    elif spans is None:
        by_day = OPEN_AIR_HOURS if place.is_open_air else CAUTIOUS_HOURS
        is_late = place.best_time in ("evening", "night") or brief.shortlist.light.get(place.id) == "dark"
        spans = ((18 * 60, 23 * 60),) if is_late else by_day
    entries = entry_spans(place, spans, minutes)
    if not entries:
        return
    rules = [
        *_time_rules(place, day, minutes, leave, travel, entries, brief),
        *_weather_rules(place, day, minutes, brief),
    ]
    # A must-see may take a poor hour; others are better left out.
    least = HOURS.least_required_share if place.id in brief.shortlist.wanted else 0
    if place.season and not falls_in(place.season, day, brief.city.country):
        in_season = any(falls_in(place.season, other, brief.city.country) for other in brief.dates)
        rules += [(0, 1440, HOURS.off_season_share)] * (in_season or place.category == "beach")
    # A visit that leaves no room for a meal, before it or after it, can be in no plan.
    starving = [(until - minutes + GRID, since + QUICK_MEAL, 0.0) for since, until in mealtimes]
    rules = [(since, until, max(factor, least)) for since, until, factor in rules] + starving
    for wish in brief.trip.wishes_in(brief.scope(day)):  # hours that are kept free end at the hotel's door
        share = least if wish.strength == "prefer" or brief.ticket_for(place, day) else 0
        rules += [(since - minutes + 1, until + travel, share) for since, until in wish.blocks(place)]
    if brief.shortlist.light.get(place.id) == "dark":
        rules += [(0, daylight(day, brief.guide.city)[1], 0)]
    if (span := brief.shortlist.times.get(place.id)) and not brief.ticket_for(place, day):
        rules += [(0, span[0], 0), (span[1] + 1, 1440, 0)]
    for first, last in entries:
        first, last = on_grid(first), last // GRID * GRID
        cuts = {first, last + GRID} | {on_grid(edge) for rule in rules for edge in rule[:2] if first < edge <= last}
        for start, end in pairwise(sorted(cuts)):
            share = prod(factor for since, until, factor in rules if since <= start < until)
            if share and start < end:
                yield start, end - GRID, share


def _time_rules(
    place: Place, day: date, minutes: int, leave: int, travel: float, entries: list[Span], brief: Brief
) -> Iterator[Rule]:
    pace, (sunrise, sunset) = rhythm(brief.trip), daylight(day, brief.guide.city)
    if (noon := (sunrise + sunset) // 2) >= LATE_NOON:
        late = on_grid(noon - LATE_NOON + 30)
        pace = pace._replace(leave=pace.leave + late, first_sight=pace.first_sight + late)
    if place.best_time == "morning" or (place.reach_minutes and not place.best_time):
        # A day trip too sets out first thing, but a later hour serves for a second sight out there.
        earliest = max(pace.first_sight - 60, pace.leave - 30 + travel)
        yield 0, earliest, 0
        # For those who arrive or start late, the morning begins when they set out.
        wishes = brief.trip.wishes_in(brief.scope(day))
        lie_in = max([leave, *(end for w in wishes for since, end in w.blocks(place) if not since)])
        latest = max(MORNING_ENDS, entries[0][0] + 60, max(earliest, min(lie_in, LATEST_MORNING) + travel) + 45)
        yield latest + GRID, 1440, 0 if place.best_time else HOURS.late_day_trip_share
    else:
        yield 0, max(pace.first_sight, pace.leave + travel), 0
    is_sought = entries[0][0] >= EVENING_STARTS and any(place.id in ids for ids in brief.shortlist.themes.values())
    yield pace.last_sight + OVERTIME * is_sought - minutes + GRID, 1440, 0
    if place.best_time == "night" or brief.shortlist.light.get(place.id) == "dark":
        yield 0, sunset, 0
    elif place.best_time == "evening":
        yield 0, EVENING_STARTS, HOURS.evening_sight_by_day_share
        yield 0, max(EVENING_STARTS, min(sunset - minutes // 2, 19 * 60)), HOURS.before_dusk_share
        if place.category in UNLIT and "nightlife" not in place.tags and entries[0][0] < EVENING_STARTS:
            yield sunset + 45 - minutes, 1440, 0
    elif LIT_AT_NIGHT.isdisjoint(topics(place)) and entries[0][0] < EVENING_STARTS:
        if place.indoor:
            yield 18 * 60, 1440, HOURS.late_indoors_share
        else:
            yield sunset + 30 - minutes, 1440, 0


def _weather_rules(place: Place, day: date, minutes: int, brief: Brief) -> Iterator[Rule]:
    if place.indoor:
        return
    weather = brief.weather_on(day)
    exposure = 1 if place.indoor is False else HOURS.unknown_exposure
    grace = min(HOURS.most_grace_minutes, minutes // HOURS.grace_parts)
    wet_loss = HOURS.storm_loss if weather.severe else HOURS.rain_loss
    for since, until in weather.wet_spans:
        yield since - minutes + grace, until - grace, 1 - exposure * wet_loss
    if weather.hot:
        loss = HOURS.frail_heat_loss if brief.trip.company else HOURS.heat_loss
        yield weather.hot_span[0] - minutes + grace, weather.hot_span[1] - grace, 1 - exposure * loss
    if place.category == "beach" and weather.high is not None and weather.high < BEACH_FROM:
        yield 0, 1440, HOURS.cold_beach_share


def goes_against_a_wish(place: Place, day: date, first: float, end: float, brief: Brief) -> bool:
    spans = (span for wish in brief.trip.wishes_in(brief.scope(day)) for span in wish.blocks(place))
    return any(since < end and first < until for since, until in spans)


def latest_end(place: Place, day: date, start: int, brief: Brief) -> int:
    """Until when a visit could go on: its length if the traveller gave one, the closing time, or free time."""
    if place.id in brief.shortlist.lengths:
        return start + brief.shortlist.lengths[place.id]
    spans = open_spans(place, day, brief.guide.city)
    closes = 1440 if spans is None else max((closes for opens, closes in spans if opens <= start < closes), default=0)
    breaks = [span for wish in brief.trip.wishes_in(brief.scope(day)) for span in wish.blocks(place)]
    return min([closes, *(since for since, _ in breaks if since > start)])

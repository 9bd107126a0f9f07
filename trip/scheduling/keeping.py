"""Makes the search keep what an earlier plan had: its stops above all, and then their times."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tripwright.trip.hours import minute_of
from tripwright.trip.itinerary import Day, Item, Itinerary
from tripwright.trip.pace import SLOTS
from tripwright.trip.place import Place
from tripwright.trip.scheduling.problem import NONE, Problem, Visit
from tripwright.trip.scheduling.solution import Solution

# Prizes, on the scale of `tastes.appeal`.
SAME_DAY, OTHER_DAY, SAME_MEAL, SAME_TIME = 600, 400, 40, 20


class Stop(NamedTuple):
    site: str  # the place's id; for a meal at no restaurant, that of the place beside it
    kind: str
    named: bool
    start: int
    minutes: int


@dataclass(frozen=True)
class Precedent:
    stops: Mapping[int, Sequence[Stop]]
    """By the day's number."""
    stays: frozenset[str]
    rides: Sequence[Item]
    level: str | None
    open_days: frozenset[int] = frozenset()
    """The days that may take new sights even if they lose none."""

    @classmethod
    def of(cls, itinerary: Itinerary, level: str | None) -> "Precedent":
        stops = {number: list(_stops(day)) for number, day in enumerate(itinerary.days, 1)}
        stays = frozenset(item.place.id for item in itinerary.items if item.kind == "stay" and item.place)
        return cls(stops, stays, itinerary.rides, level)


def _stops(day: Day) -> Iterator[Stop]:
    for position, item in enumerate(day.items):
        if item.kind in ("sight", *SLOTS) and (site := item.place or item.near):
            end = minute_of(day.end_of(position))
            yield Stop(site.id, item.kind, item.place is not None, minute_of(item.start), end - minute_of(item.start))


def _is(visit: Visit, stop: Stop, sites: Sequence[Place]) -> bool:
    kind = SLOTS[visit.slot] if visit.filler else "sight"
    return (sites[visit.site].id, kind, not visit.beside) == stop[:3]


def favouring(visits: list[Visit], sites: Sequence[Place], precedent: Precedent, day: int) -> list[Visit]:
    """A day's options, with prizes for those of the precedent. A day that loses no sight gains none unasked."""
    stops = precedent.stops.get(day, ())
    here = {stop.site for stop in stops if stop.named}
    anywhere = {stop.site for others in precedent.stops.values() for stop in others if stop.named}
    offered = {sites[visit.site].id for visit in visits if not visit.filler}
    lost = any(stop.kind == "sight" and stop.site not in offered for stop in stops)
    is_open = lost or day in precedent.open_days or not any(stop.kind == "sight" for stop in stops)

    favoured = []
    for visit in visits:
        id = sites[visit.site].id
        bonus: float
        if visit.filler:
            bonus = SAME_MEAL * any(_is(visit, stop, sites) for stop in stops) if visit.beside or id in here else 0
        elif id in anywhere:
            bonus = SAME_DAY if id in here else OTHER_DAY
        elif is_open or visit.required or visit.theme != NONE:
            bonus = 0 if is_open or visit.required else -visit.prize  # only a new interest's prize brings it in
        else:
            continue
        favoured.append(replace(visit, prize=visit.prize + bonus) if bonus else visit)
    for stop in stops:
        fitting = [
            visit
            for visit in favoured
            if visit.opens <= stop.start <= visit.closes and visit.minutes <= stop.minutes and _is(visit, stop, sites)
        ]
        if best := max(fitting, key=lambda visit: (visit.minutes, visit.prize), default=None):
            favoured.append(replace(best, opens=stop.start, closes=stop.start, prize=best.prize + SAME_TIME, kept=True))
    return favoured


def resumed(problem: Problem) -> Solution:
    """As much of the precedent as still fits, at its old times, for the search to start from."""
    solution = Solution.empty(problem)
    for number, tour in enumerate(problem.tours):
        kept = sorted((visit for visit in tour.visits if visit.kept), key=lambda visit: visit.beside)
        for visit in (visit for visit in kept if visit.group not in solution.taken):
            route = solution.routes[number]
            if (not visit.beside or visit.site in route.sites) and (
                found := route.best_insertion((visit,), solution.spare)
            ):
                solution.insert(number, visit, found[3])
    return solution

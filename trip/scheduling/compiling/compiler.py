"""One stay as a problem for the search: its sites, the ways between them, and a tour for each day."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from math import ceil, inf
from typing import NamedTuple

from tripwright.trip.model.geo import km
from tripwright.trip.model.place import Place
from tripwright.trip.requests.basics import MOST_DAYS
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.comfort import BAREST, Comfort, choose_beds, day_base, transport
from tripwright.trip.scheduling.compiling.options import Options
from tripwright.trip.scheduling.days.anchors import Anchor
from tripwright.trip.scheduling.days.fitting import UNREACHABLE, Fitter
from tripwright.trip.scheduling.days.frames import SLACK, Frame, Framer, stay_dates
from tripwright.trip.scheduling.days.pace import (
    SLOTS,
    kind_of,
    most_effort,
)
from tripwright.trip.scheduling.days.windows import GRID, on_grid
from tripwright.trip.scheduling.revising.following import Follower
from tripwright.trip.scheduling.revising.keeping import Keeper
from tripwright.trip.scheduling.solver.problem import Problem, Tour, Visit
from tripwright.trip.scheduling.solver.solution import Solution
from tripwright.trip.scheduling.weights.days import DAY, LEGS
from tripwright.trip.scheduling.weights.visits import MEALS, SIGHTS
from tripwright.trip.transport.hop import Hop
from tripwright.trip.transport.journey import Journey
from tripwright.trip.wishes.wish import Quota, Scope


def _weariness(hop: Hop, minutes: int) -> float:
    """A leg's toll. A day trip's ride is sat through once, so only its start tires."""
    return (
        LEGS.near_toll * min(hop.km, LEGS.near_km)
        + LEGS.town_toll * min(hop.km, LEGS.town_km)
        + LEGS.tiring_toll * min(minutes, LEGS.day_trip_minutes if hop.day_trip else inf)
        + LEGS.minute_toll * minutes
        + LEGS.long_leg_toll * max(0, minutes - LEGS.long_leg_minutes) * (not hop.day_trip)
    )


class Stop(NamedTuple):
    place: Place
    scope: Scope
    start: float


class Compiler:
    """At the `BAREST` level, the problem is to spend the least and not to see the most."""

    def __init__(
        self, brief: Brief, level: Comfort, inward: Journey, onward: Journey, taken: Collection[str] = ()
    ) -> None:
        """`taken` are the beds and the tables of earlier stays."""
        self.brief, self.level, self.inward, self.onward = brief, level, inward, onward
        self.trip, self.meals = brief.trip, brief.guide.meals
        self.beds = choose_beds(brief, level, stay_dates(brief, inward.reaches, onward.leaves)[:-1], taken)
        self.base = next(iter(self.beds.values()), None) or day_base(brief)
        self.food = {place.id: place for place in brief.food_beside(dict.fromkeys(self.beds.values()))}
        spare = self._spare_tables(taken)
        on_the_way = [table for table in spare if not table.inside]
        fitter = Fitter(brief, transport(brief, level))
        self.frames = fitter.fit(
            Framer(brief, self.base, self.beds, fitter.transport, on_the_way).frames(inward, onward)
        )
        self.clashes, self.transport = fitter.clashes, replace(fitter.transport, hurried=frozenset(fitter.hurried))
        ends = [place for frame in self.frames for place in (frame.start, frame.end)]
        fixed = [anchor.place for frame in self.frames for anchor in frame.anchors if anchor.place]
        self.sites = list({place.id: place for place in (*ends, *fixed, *brief.sights, *self.food.values())}.values())
        self._ends = len({place.id for place in (*ends, *fixed)})  # the sites that come first
        self.site_of = {place.id: site for site, place in enumerate(self.sites)}
        self.options = Options(
            brief, level, [table for table in spare if all(table is not t for _, _, t in self.tables)]
        )
        self.anchors: dict[Visit, Anchor] = {}
        self.travel, self.toll, self.fare = self._matrices()

    def problem(self, share: float, most: float, earlier: Sequence[Stop] = ()) -> Problem:
        """It may spend `share` beyond the fixed cost, or up to `most` on what it keeps."""
        slots, at_stations = self._meal_counts
        most_makeshift = ceil((slots + at_stations) / MEALS.meals_per_makeshift) - at_stations + len(self.tables)
        numbers = [self.trip.day_number(frame.date) for frame in self.frames]
        quotas = [quota for wish in self.trip.wishes for quota in wish.quotas(numbers, self.brief.shortlist.named)]
        had = [sum(quota.counts(*stop[:2]) and stop.start >= quota.since for stop in earlier) for quota in quotas]
        bounds = [(quota.least - count, quota.most - count) for quota, count in zip(quotas, had, strict=True)]
        precedent, seen = self.brief.precedent, {stop.place.id for stop in earlier}
        problem = Problem(
            [self._tour(frame, quotas, seen) for frame in self.frames],
            self.travel,
            self.toll,
            self.fare,
            empty_price=DAY.empty_penalty,
            crowding_price=DAY.crowding_penalty / self.options.rhythm.effort**2,
            gap_price=DAY.gap_penalty / DAY.gap_minutes**2,
            idle_price=DAY.idle_penalty * (self.level is not BAREST),
            strain_price=DAY.strain_penalty * (self.level is not BAREST),
            repeat_price=MEALS.repeat_penalty,
            theme_prize=SIGHTS.theme_prize,
            most_makeshift=most_makeshift if self.options.has_plenty else inf,
            makeshift_price=MEALS.makeshift_penalty,
            quotas=bounds,
            quota_price=SIGHTS.quota_prize,
            ties=[days for _, days in self.options.tickets],
            tie_price=SIGHTS.second_ticket_penalty,
        )
        dates = [frame.date for frame in self.frames]
        if precedent and precedent.visits:
            problem = Follower(self.brief, precedent.visits, self.sites).favouring(problem, dates)
        elif precedent:
            problem = Keeper(self.brief, precedent, self.sites, dates).favouring(problem)
        kept = Solution.empty(problem).cost
        return replace(problem, budget=max(share, min(kept, most)) + 1e-6)

    def _spare_tables(self, taken: Collection[str]) -> list[Place]:
        """The restaurants of this level that no wish counts and no other meal of an earlier plan has."""
        brief, most = (
            self.brief,
            max(MEALS.dinner_price_factor * self.level.meal * self.meals.typical, self.meals.simple),
        )
        quotas = [q for wish in self.trip.wishes for q in wish.quotas(range(1, MOST_DAYS + 1), brief.shortlist.named)]
        stops = [stop for each in (brief.precedent.stops.values() if brief.precedent else ()) for stop in each]
        ruled_out = {
            *taken,
            *brief.shortlist.wanted,
            *(place.id for place, _ in brief.seen),
            *(stop.site for stop in stops if not stop.in_passing),
        }
        ruled_out |= {id for id, _ in brief.barred} | {*brief.shortlist.lengths}
        scopes = [brief.scope(day, meal) for day in (brief.dates[0], brief.dates[-1]) for meal in SLOTS]
        return [
            table
            for table in self.food.values()
            if table.id not in ruled_out and (table.inside or brief.guide.likely_price(table) <= most)
            if not any(quota.counts(table, scope) for quota in quotas for scope in scopes)
        ]

    @property
    def tables(self) -> list[tuple[date, int, Place]]:
        """Those on the way to or from a station, each with its day and its slot."""
        return [
            (f.date, each.meal[0], each.table) for f in self.frames for each in f.transfers if each.meal and each.table
        ]

    def is_bed(self, place: Place) -> bool:
        return place is self.base or place in self.beds.values()

    @property
    def bed_cost(self) -> float:
        return sum(self.brief.likely_night_cost(bed, night) for night, bed in self.beds.items())

    @property
    def _meal_counts(self) -> tuple[int, int]:
        """The lunches and dinners for the search to place, and those at stations."""
        transfers = [transfer for frame in self.frames for transfer in frame.transfers]
        return sum(len(frame.mealtimes) for frame in self.frames), sum(bool(transfer.meal) for transfer in transfers)

    @property
    def food_cost(self) -> float:
        """Breakfasts and the simplest meals. Visits cost only what they add, so food is never crowded out."""
        beside = [anchor.meal for frame in self.frames for anchor in frame.anchors]
        breakfasts = sum(frame.breakfast for frame in self.frames) + beside.count("breakfast")
        meals = sum(self._meal_counts) + beside.count("lunch")
        return (self.meals.breakfast * breakfasts + self.meals.simple * meals) * self.trip.diners

    @property
    def fixed_cost(self) -> float:
        transfers = sum(leg.cost for frame in self.frames for each in frame.transfers for leg in each.legs)
        transfers += (
            sum(self.brief.guide.likely_price(t) - self.meals.simple for _, _, t in self.tables) * self.trip.diners
        )
        held = sum(self.options.cost_of(anchor) for frame in self.frames for anchor in frame.anchors)
        return self.bed_cost + self.food_cost + transfers + held

    def _matrices(self) -> tuple[list[list[float]], list[list[float]], list[list[float]]]:
        sites, size = self.sites, len(self.sites)
        travel, toll, fare = ([[0.0] * size for _ in range(size)] for _ in range(3))
        for i, a in enumerate(sites):
            for j, b in enumerate(sites[:i]):
                travel[i][j], toll[i][j], fare[i][j] = travel[j][i], toll[j][i], fare[j][i] = self._way(a, b)
        # A routing service's times differ by direction, and so does haste.
        one_way = [*(key[:2] for key in self.brief.measures), *self.transport.hurried]
        one_way += [(place.id, other.id) for place in sites if place.exit for other in sites if other is not place]
        for ends in (ends for ends in one_way if self.site_of.keys() >= {*ends}):
            for i, j in (map(self.site_of.__getitem__, pair) for pair in (ends, ends[::-1])):
                travel[i][j], toll[i][j], fare[i][j] = self._way(sites[i], sites[j])
        leaders = {place.name: site for site, place in enumerate(sites)}
        for j, b in enumerate(sites):
            if b.follows in leaders:
                toll[leaders[b.follows]][j] -= LEGS.sequel_prize
        # A day trip starts from the hotel, and leaves time for only a short stop in town. A night out may follow one.
        town = [i for i, place in enumerate(sites) if not place.reach_minutes and place.kind in ("sight", "food")]
        far = [j for j, place in enumerate(sites) if place.reach_minutes and place.best_time != "night"]
        for j in far:
            for i in town:
                toll[i][j] += LEGS.mixed_day_toll
                is_long = sites[i].usual_minutes > LEGS.short_stop_minutes and sites[i].kind == "sight"
                toll[j][i] += LEGS.mixed_day_toll * is_long
            for i in (i for i in far if self._is_past_town(sites[i], sites[j])):
                toll[i][j] += LEGS.two_trips_toll
        return travel, toll, fare

    def _is_past_town(self, a: Place, b: Place) -> bool:
        """Two day trips lie in different directions."""
        centre = self.brief.guide.city
        return a.area != b.area and "station" not in (a.kind, b.kind) and km(a, b) > max(km(a, centre), km(b, centre))

    def _following(self, visit: Visit) -> Visit:
        """A sequel is worth less without the sight before it, and out of town it is worth more with it."""
        place = self.sites[visit.site]
        named = {each.name: each for each in self.brief.sights}
        leader = named.get(place.follows or "")
        for _ in range(LEGS.longest_chain if place.reach_minutes else 0):  # one closed stop does not break a day trip
            leader = named.get(leader.follows or "", leader) if leader else None
        if not leader or leader.usual_minutes + place.usual_minutes > LEGS.longest_pair:
            return visit
        loss, gain = (
            (LEGS.lone_day_trip_toll, LEGS.whole_day_trip_prize) if place.reach_minutes else (LEGS.lone_toll, 0)
        )
        gain *= LEGS.asked_day_trip_factor if leader.id in self.brief.shortlist.wanted else 1
        return replace(visit, prize=visit.prize + gain, leader=self.site_of[leader.id], bond=loss + gain)

    def _way(self, a: Place, b: Place) -> tuple[float, float, float]:
        if (hop := self.brief.hop(a, b)).same_spot:
            return 0.0, 0.0, 0.0
        mode, minutes, cost = self.transport.choose(hop)
        travel = on_grid(minutes + SLACK) if self.transport.allows(mode, minutes) else UNREACHABLE
        return float(travel), _weariness(hop, minutes) + self.options.thrift * cost, float(cost)

    @cached_property
    def _anchored(self) -> set[str]:
        """The places whose visit is not the search's to choose."""
        held = (a.place for frame in self.frames for a in frame.anchors if a.place and a.kind != "event")
        tables = (*(table for _, _, table in self.tables), *self.options.tables_inside.values())
        return {place.id for place in (*held, *tables)}

    def _tour(self, frame: Frame, quotas: Sequence[Quota], seen: Collection[str]) -> Tour:
        brief, options, number = self.brief, self.options, self.trip.day_number(frame.date)
        start, end = self.site_of[frame.start.id], self.site_of[frame.end.id]
        # An evening or a morning of another city's day is only for eating and sleeping, unless it is a long one.
        is_own = frame.date in brief.dates
        is_long = not is_own and frame.daylight >= DAY.idle_daylight * 0.75
        beside = [site for site, place in enumerate(self.sites) if place.kind != "food" or site < self._ends]
        visits = list(options.unnamed_meals(beside, frame))
        for site, place in enumerate(self.sites):
            is_taken = place.id in self._anchored or place.id in seen or (place.id, frame.date) in brief.barred
            if is_taken or brief.shortlist.wanted.get(place.id) not in (None, number):
                continue
            if place.id in brief.shortlist.sights and (is_own or is_long or place.id in brief.shortlist.wanted):
                has_luggage = frame in (self.frames[0], self.frames[-1])
                ways = options.sight(site, place, frame, self.travel[start][site], has_luggage, len(self.frames))
                visits += map(self._following, ways) if place.follows else ways
            elif place.id in self.food:
                visits += options.restaurant(site, place, frame)
        fixed = {options.fixed(self.site_of[(a.place or frame.start).id], a): a for a in frame.anchors}
        if quotas:
            visits = [each for visit in visits for each in self._counted(visit, frame, quotas)]
            fixed = {self._counted(visit, frame, quotas, anchor)[-1]: anchor for visit, anchor in fixed.items()}
        self.anchors |= fixed
        most: float = most_effort(self.trip, number)
        if brief.guide.is_high and frame is self.frames[0] and not brief.under_way:
            most *= DAY.least_effort_share
        elif brief.under_way and frame is self.frames[0]:
            most -= brief.under_way.effort
        else:  # travelling tires too
            most *= min(max((frame.back - frame.leave) / DAY.full_minutes, DAY.least_effort_share), 1)
        return Tour(
            start,
            end,
            frame.leave,
            frame.back,
            visits,
            list(frame.mealtimes),
            most,
            options.rhythm.first_sight,
            list(fixed),
            options.rhythm.span,
            DAY.patience if frame.departure else inf,
            DAY.longest_fast,
            options.rhythm.rest_from,
            options.rhythm.longest_stretch,
        )

    def _counted(
        self, visit: Visit, frame: Frame, quotas: Sequence[Quota], anchor: Anchor | None = None
    ) -> list[Visit]:
        """With the quotas that it counts towards. Where only its later starts would, those become a visit apart."""
        kind = anchor.kind if anchor else kind_of(visit)
        place, scope = self.sites[visit.site], self.brief.scope(frame.date, kind)
        if visit.beside or kind in ("event", "free") or place.kind == "stay":
            return [visit]
        counted = [n for n, quota in enumerate(quotas) if visit.closes >= quota.since and quota.counts(place, scope)]
        since = max((quotas[n].since for n in counted), default=0)
        if since <= visit.opens:
            return [replace(visit, quotas=tuple(counted)) if counted else visit]
        early = replace(visit, closes=since - GRID, quotas=tuple(n for n in counted if not quotas[n].since))
        return [
            early,
            replace(visit, opens=since, quotas=tuple(counted), prize=visit.prize + SIGHTS.least_required_appeal),
        ]

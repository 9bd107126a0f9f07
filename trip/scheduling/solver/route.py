"""One tour's visits in order, timed so that an insertion is tested in constant time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import combinations, pairwise
from math import inf

from tripwright.trip.scheduling.solver.problem import NONE, Problem, Tour, Visit

Insertion = tuple[float, float, Visit, int]  # score, gain, visit, position


class Route:
    """Never changed once built, so solutions share the routes that a move leaves alone."""

    __slots__ = (
        "cost", "departs", "effort", "empty", "feasible", "filled", "first_start", "last_end", "latest",
        "optional", "problem", "room", "sites", "tour", "value", "visits",
    )  # fmt: skip

    def __init__(self, problem: Problem, tour: Tour, visits: list[Visit]) -> None:
        self.problem, self.tour, self.visits = problem, tour, visits
        self._run_forward()
        self._run_backward()
        if problem.order_price:
            turns = [visit.turn for visit in visits if visit.turn]
            self.value -= problem.order_price * sum(a > b for a, b in combinations(turns, 2))
        self.first_start, self.last_end = inf, -inf
        if tour.span < inf and not self.empty:
            self._measure_span()

    def _run_forward(self) -> None:
        problem, tour = self.problem, self.tour
        travel, toll, fare = problem.travel, problem.toll, problem.fare
        here, now = tour.start, float(tour.leave)
        sites, departs, filled = [here], [now], []
        value = cost = effort = gaps = idle = stretch = strain = 0.0
        feasible, empty, optional, hungry = True, True, False, inf
        for visit in self.visits:
            site = visit.site
            now += travel[here][site]
            if now < visit.opens:
                if tour.idle_from < visit.opens < tour.idle_until:
                    wait = visit.opens - (now if now > tour.idle_from else tour.idle_from)
                    gaps += wait * wait
                    if wait > visit.patience:
                        idle += wait - visit.patience
                now = visit.opens
            elif now > visit.closes:
                feasible = False
            now += visit.minutes
            value += visit.prize - toll[here][site]
            cost += visit.cost + fare[here][site]
            if visit.slot != NONE:
                filled.append(visit.slot)
                if now - visit.minutes > hungry:
                    idle += now - visit.minutes - hungry
                hungry = now - visit.minutes + tour.longest_fast if visit.filler else inf
                stretch = 0
            else:
                stretch += visit.minutes
                if stretch > tour.longest_stretch:
                    strain += min(stretch - tour.longest_stretch, stretch - visit.minutes)
            if not visit.filler:
                effort += visit.effort
                empty = False
                if visit.bond and visit.leader not in sites:
                    value -= visit.bond
                optional = optional or not visit.required
            sites.append(site)
            departs.append(now)
            here = site
        sites.append(tour.end)
        self.sites, self.departs, self.filled = sites, departs, filled
        self.effort, self.empty, self.optional = effort, empty, optional
        self.feasible = feasible and now + travel[here][tour.end] <= tour.back
        if tour.patience < inf:
            idle += max(0, tour.back - max(now + travel[here][tour.end], tour.idle_from) - tour.patience)
        self.cost = cost + fare[here][tour.end]
        self.value = (
            value
            - toll[here][tour.end]
            - problem.unfilled_price * (len(tour.slots) - len(filled))
            - problem.empty_price * empty
            - problem.crowding_price * effort * effort
            - problem.gap_price * gaps
            - problem.idle_price * idle
            - problem.strain_price * strain
        )

    def _run_backward(self) -> None:
        """`latest[n]` is the last arrival at the stop after position n; `room` is the widest opening."""
        travel, departs = self.problem.travel, self.departs
        after, limit = self.tour.end, float(self.tour.back)
        latest = [limit] * len(departs)
        room = limit - departs[-1]
        for position in range(len(self.visits) - 1, -1, -1):
            visit = self.visits[position]
            limit -= travel[visit.site][after] + visit.minutes
            if limit > visit.closes:
                limit = visit.closes
            latest[position] = limit
            if limit - departs[position] > room:
                room = limit - departs[position]
            after = visit.site
        self.latest, self.room = latest, room

    def _measure_span(self) -> None:
        """The latest that the first visit can start, and the earliest that the last can end."""
        visits, travel = self.visits, self.problem.travel
        first, *_, last = [position for position, visit in enumerate(visits) if not visit.filler] * 2
        self.first_start, self.last_end = self.latest[first], self.departs[last + 1]
        busy = sum(travel[a.site][b.site] + b.minutes for a, b in pairwise(visits[first : last + 1]))
        if self.optional and max(busy + visits[first].minutes, self.last_end - self.first_start) > self.tour.span:
            self.value -= self.problem.overtime_price

    def best_insertion(self, options: Iterable[Visit], spare: float, time_price: float) -> Insertion | None:
        """The best of these visits at its best position, at a cost of at most `spare`. A minute costs `time_price`."""
        problem, sites, departs, latest = self.problem, self.sites, self.departs, self.latest
        travel, toll, fare = problem.travel, problem.toll, problem.fare
        best: Insertion | None = None
        top, span = -inf, self.tour.span
        for visit in options:
            minutes = visit.minutes
            if minutes > self.room or visit.slot in self.filled:
                continue
            effort = visit.effort
            if effort and self.effort + effort > self.tour.effort and (self.optional or not visit.required):
                continue
            site, opens, closes = visit.site, visit.opens, visit.closes
            onward = travel[site]
            for position in range(bisect_left(latest, opens + minutes), len(latest)):
                now = departs[position]
                if now > closes:
                    break
                before, after = sites[position], sites[position + 1]
                start = now + travel[before][site]
                if start < opens:
                    start = opens
                elif start > closes:
                    continue
                arrival = start + minutes + onward[after]
                if arrival > latest[position]:
                    continue
                if (
                    effort
                    and not visit.required
                    and (start + minutes - span > self.first_start or closes + span < self.last_end)
                ):
                    continue
                gain = (
                    visit.prize
                    - (toll[before][site] + toll[site][after] - toll[before][after])
                    - problem.crowding_price * effort * (2 * self.effort + effort)
                    + problem.empty_price * (self.empty and not visit.filler)
                )
                if visit.bond and visit.leader not in sites[: position + 1]:
                    gain -= visit.bond
                if visit.turn:
                    gain -= problem.order_price * self._out_of_turn(visit.turn, position)
                score = gain - time_price * (arrival - now - travel[before][after])
                if score > top and visit.cost + fare[before][site] + fare[site][after] - fare[before][after] <= spare:
                    top, best = score, (score, gain, visit, position)
        return best

    def sites_around(self, earliest_end: float, latest_start: float) -> list[int]:
        """Those next to which a visit with these limits could go."""
        first, last = bisect_left(self.latest, earliest_end), bisect_right(self.departs, latest_start)
        return self.sites[first : last + 1] if first < last else []

    def _out_of_turn(self, turn: int, position: int) -> int:
        return sum((each.turn > turn) == (n < position) for n, each in enumerate(self.visits) if each.turn)

    def including(self, visit: Visit, position: int) -> "Route":
        return Route(self.problem, self.tour, [*self.visits[:position], visit, *self.visits[position:]])

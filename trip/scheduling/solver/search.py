"""Ruin and recreate under simulated annealing. Seeded and bounded by iterations, so a result repeats."""

from collections.abc import Collection, Iterable
from math import inf, log
from operator import attrgetter
from random import Random
from statistics import mean

from tripwright.trip.scheduling.solver.params import DEFAULT_PARAMS, SearchParams
from tripwright.trip.scheduling.solver.problem import NONE, Problem, Visit
from tripwright.trip.scheduling.solver.route import Insertion, Route
from tripwright.trip.scheduling.solver.solution import Solution
from tripwright.trip.scheduling.solver.stopping import StoppedError, is_stopped

_PRIZE = attrgetter("prize")
Removed = dict[int, list[Visit]]  # by tour


def search(
    problem: Problem, iterations: int, params: SearchParams = DEFAULT_PARAMS, *, seed: int = 0, breadth: int = 70
) -> Solution:
    """The best solution found. It may leave slots unfilled: see `Solution.complete`.

    A move tries `breadth` groups, which keeps its cost flat however many there are.
    """
    moves = Moves(problem, Random(seed), breadth, params)
    best = current = moves.build()
    best_value = current_value = current.value
    temperature = params.start_temperature * moves.typical_prize
    iterations = iterations * len(moves.open) // len(problem.tours)
    cooling = (params.end_temperature / params.start_temperature) ** (1 / max(iterations, 1))
    stopped = is_stopped.get()
    returns = {round(iterations * (1 + n / params.returns) / 2) for n in range(params.returns)}
    for iteration in range(iterations):
        if stopped():
            raise StoppedError
        if iteration in returns:
            current, current_value = best, best_value
            temperature *= iteration != max(returns)  # the last stretch takes only what is better
        candidate = moves.neighbour(current)
        value = candidate.value
        if candidate.spare >= 0 and value > current_value + temperature * log(1 - moves.random.random()):
            current, current_value = candidate, value
            if value > best_value:
                best, best_value = candidate, value
        temperature *= cooling
    return best


class Moves:
    def __init__(self, problem: Problem, random: Random, breadth: int, params: SearchParams) -> None:
        self.problem, self.random, self.breadth = problem, random, breadth
        self.params, self.time_price = params, params.time_price
        self.options: list[dict[int, list[Visit]]] = [{} for _ in problem.tours]  # by tour and group
        self.fillers: list[dict[int, list[Visit]]] = [{} for _ in problem.tours]  # by tour and slot
        self.finest: dict[int, Visit] = {}  # by group
        self.lightest: dict[int, float] = {}  # by group: the least effort that the cap counts
        self.open = [index for index, tour in enumerate(problem.tours) if tour.visits]
        """The tours that have anything to choose."""
        self._near: dict[tuple[int, int, int], list[Visit]] = {}
        for index, tour in enumerate(problem.tours):
            for visit in sorted(tour.visits, key=lambda visit: -visit.prize):
                if visit.filler:
                    self.fillers[index].setdefault(visit.slot, []).append(visit)
                    continue
                self.options[index].setdefault(visit.group, []).append(visit)
                effort = 0 if visit.required else visit.effort
                self.lightest[visit.group] = min(effort, self.lightest.get(visit.group, inf))
                finest = self.finest.setdefault(visit.group, visit)
                if (len(visit.quotas), visit.prize) > (len(finest.quotas), finest.prize):
                    self.finest[visit.group] = visit
        self.sought = [
            {
                slot: [visit for visit in visits if visit.theme != NONE or visit.quotas]
                for slot, visits in fillers.items()
            }
            for fillers in self.fillers
        ]
        self.limits = [
            {slot: (min(v.opens + v.minutes for v in ways), max(v.closes for v in ways)) for slot, ways in each.items()}
            for each in self.fillers
        ]
        """By tour and slot: the earliest that a filler ends, and the latest that one starts."""
        self.kept = [sorted((v for v in tour.visits if v.kept), key=lambda v: v.opens) for tour in problem.tours]
        self._has_kept = any(self.kept)
        self.tied = {
            v.tie: [g for g, w in self.finest.items() if w.tie == v.tie] for v in self.finest.values() if v.tie != NONE
        }
        self.sequels: dict[int, list[int]] = {}  # by their leader's site
        for group, visit in self.finest.items():
            self.sequels.setdefault(visit.leader, []).append(group)
        self._has_aims = bool(problem.quotas) or any(v.theme != NONE or v.required for v in self.finest.values())
        self.worth = {group: max(visit.prize, 0) ** params.prize_power for group, visit in self.finest.items()}
        self.required = [group for group, visit in self.finest.items() if visit.required]
        prizes = [visit.prize for visit in self.finest.values() if visit.prize > 0 and not visit.required]
        self.typical_prize = mean(prizes or [problem.order_price / 2 or 1])

    def build(self) -> Solution:
        """What is kept, then required visits and one great one a tour, then meals, then the rest by prize."""
        solution, tours = Solution.empty(self.problem), self.open
        solution = self._restored(solution, tours)
        groups = sorted(self.finest, key=lambda group: -self.finest[group].prize)
        first = len(tours) + len(self.required)
        self._insert(solution, groups[:first], tours)
        self._fill(solution, tours)
        self._insert(solution, groups, tours)
        return solution

    def neighbour(self, current: Solution) -> Solution:
        draw, params = self.random.random, self.params
        if not current.taken.issuperset(self.required) and draw() < params.squeeze_chance:
            return self._squeezed(current)
        if self._has_kept and draw() < params.restore_chance:
            count = self.random.randint(1, params.most_restored_tours)
            removed = self._whole_tours(current, count)
            solution = self._restored(self._without(current, removed), removed)
            self._recreate(solution, removed)
            return solution
        whole = draw() < params.whole_tour_chance
        swap = draw() < params.swap_chance and len(self.open) > 1
        if swap:
            removed = self._whole_tours(current, 2) if whole else self._strings(current, 2)
        else:
            count = 1 + int(draw() * params.more_tours)
            removed = self._strings(current, count) | self._whole_tours(current, int(whole))
        solution = self._without(current, removed)
        if swap:
            for source, target in zip(removed, reversed(removed), strict=True):
                self._insert(
                    solution, [v.group for v in removed[source] if not (v.filler or v.fixed)], [target], bold=True
                )
            self._fill(solution, removed)
        self._recreate(solution, removed)
        return solution

    def _restored(self, solution: Solution, tours: Iterable[int]) -> Solution:
        """Gives empty tours as much of what they had as still fits, at its old times."""
        for tour in tours:
            visits, empty = [v for v in self.kept[tour] if v.group not in solution.taken], solution.routes[tour]
            passed = {*empty.sites, *(visit.site for visit in visits if not visit.beside)}
            visits = [visit for visit in visits if visit.site in passed]
            # Part of a route can cost more than the whole, so the whole is tried first.
            whole = Route(self.problem, empty.tour, sorted([*empty.visits, *visits], key=lambda visit: visit.opens))
            groups = [visit.group for visit in visits if not visit.beside]
            is_sound = all(len(set(each)) == len(each) for each in (whole.filled, groups))
            is_light = whole.effort <= empty.tour.effort or not whole.optional
            if whole.feasible and is_sound and is_light and whole.cost - empty.cost <= solution.spare:
                solution = Solution(self.problem, [whole if route is empty else route for route in solution.routes])
                continue
            for visit in sorted(visits, key=lambda visit: (visit.filler, visit.beside, -visit.prize)):
                route = solution.routes[tour]
                is_free = visit.site in route.sites if visit.beside else visit.group not in solution.taken
                if is_free and (found := route.best_insertion((visit,), solution.spare, self.time_price)):
                    solution.insert(tour, visit, found[3])
        return solution

    def _squeezed(self, current: Solution) -> Solution:
        """Rebuilds a tour or two around the required visits, each at any of its hours and lengths, not at its best."""
        count = self.random.randint(1, self.params.most_squeezed_tours)
        removed = self._whole_tours(current, count)
        solution = self._without(current, removed)
        lacking = [group for group in self.required if group not in solution.taken]
        for group in self.random.sample(lacking, len(lacking)):
            options = [(tour, visit) for tour in removed for visit in self.options[tour].get(group, ())]
            for tour, visit in self.random.sample(options, len(options)):
                if found := solution.routes[tour].best_insertion((visit,), solution.spare, self.time_price):
                    solution.insert(tour, visit, found[3])
                    break
        self._recreate(solution, removed)
        return solution

    def _whole_tours(self, solution: Solution, count: int) -> Removed:
        return {tour: solution.routes[tour].visits for tour in self._some_tours(count)}

    def _some_tours(self, count: int) -> list[int]:
        return self._some(self.open, count)

    def _some(self, tours: list[int], count: int) -> list[int]:
        """As `random.sample`, which takes several times as long."""
        draw, left = self.random.random, list(tours)
        return [left.pop(int(draw() * len(left))) for _ in range(min(count, len(tours)))]

    def _strings(self, solution: Solution, count: int) -> Removed:
        """A run of visits from each of several tours, each run near the same site."""
        draw, routes, params = self.random.random, solution.routes, self.params
        removed: Removed = {}
        near = None
        for tour in self._some_tours(count):
            visits = routes[tour].visits
            if not visits:
                removed[tour] = []
                continue
            if near is None or draw() < params.stray_chance:
                centre = int(draw() * len(visits))
                near = self.problem.travel[visits[centre].site]
            else:
                distances = [near[visit.site] for visit in visits]
                centre = distances.index(min(distances))
            length = 1 + int(draw() * min(params.longest_string, len(visits)))
            first = min(max(0, centre - int(draw() * length)), len(visits) - length)
            removed[tour] = visits[first : first + length]
        return removed

    def _without(self, solution: Solution, removed: Removed) -> Solution:
        routes = list(solution.routes)
        for index, visits in removed.items():
            route = routes[index]
            kept = [visit for visit in route.visits if visit.fixed or visit not in visits]
            passed = {route.tour.start, route.tour.end, *(visit.site for visit in kept if not visit.beside)}
            shorter = Route(self.problem, route.tour, [visit for visit in kept if visit.site in passed])
            # Without the triangle inequality, dropping a stop can break a route.
            routes[index] = shorter if shorter.feasible else Route(self.problem, route.tour, list(route.tour.fixed))
        return Solution(self.problem, routes)

    def _recreate(self, solution: Solution, removed: Removed) -> None:
        draw, tours, params = self.random.random, list(removed), self.params
        dropped = [visit for visits in removed.values() for visit in visits if not (visit.filler or visit.fixed)]
        groups = self._order([group for group in self.finest if group not in solution.taken], dropped)
        # A lacking theme or quota is worth more than its own prize shows.
        if self._has_aims and draw() < params.theme_first_chance:
            groups.sort(key=lambda group: not (self.finest[group].required or solution.lacks(self.finest[group])))
        # Meals go in after a few sights: first, they would tie the day to town; last, they would find no room.
        early = int(draw() * params.early_groups)
        self._insert(solution, groups[:early], tours, bold=draw() < params.bold_chance)
        self._fill(solution, tours)
        self._insert(solution, groups[early : self.breadth], tours)
        others = self._some([tour for tour in self.open if tour not in removed], params.other_tours)
        self._insert(solution, [visit.group for visit in dropped], others)

    def _order(self, groups: list[int], dropped: list[Visit]) -> list[int]:
        draw, finest, worth, params = self.random.random, self.finest, self.worth, self.params
        choice = draw()
        if choice < params.by_nearness_below and dropped:
            near, factor = self.problem.travel[self.random.choice(dropped).site], params.travel_factor
            keys = {g: worth[g] / (finest[g].minutes + factor * near[finest[g].site] + 1) for g in groups}
        elif choice < params.by_rate_below:
            keys = {g: worth[g] / (finest[g].minutes + 1) for g in groups}
        else:
            keys = worth
        floor = params.most_noise_floor * draw()
        return sorted(groups, key=lambda group: -keys[group] * (floor + draw()))

    def _insert(self, solution: Solution, groups: Iterable[int], tours: Collection[int], *, bold: bool = False) -> None:
        """Give each group its best place. A bold insertion may lose, to open up a far part of the map."""
        routes, taken, options, time_price = solution.routes, solution.taken, self.options, self.time_price
        for group in groups:
            if group in taken:
                continue
            best: Insertion | None = None
            chosen = NONE
            spare = self.problem.budget - solution.cost
            effort, finest = self.lightest[group], self.finest[group]
            for tour in tours:
                route = routes[tour]
                if (effort and route.effort + effort > route.tour.effort) or group not in options[tour]:
                    continue
                if finest.tie != NONE and not finest.required and solution.breaks(finest.tie, tour):
                    continue
                found = route.best_insertion(options[tour][group], spare, time_price)
                if found and found[2].quotas:
                    found = (found[0] + solution.shared_gain(found[2]), *found[1:])
                if found and (not best or found[0] > best[0]):
                    best, chosen = found, tour
            if best and (bold or best[1] + solution.shared_gain(best[2]) > 0):
                solution.insert(chosen, best[2], best[3])
                if finest.tie != NONE:  # its fellows can go nowhere else
                    self._insert(solution, self.tied[finest.tie], [chosen])
                if (sequels := self.sequels.get(finest.site)) and self.random.random() < self.params.sequel_chance:
                    count = self.random.randint(1, len(sequels))  # some may have to wait until lunch is in
                    self._insert(solution, self.random.sample(sequels, count), [chosen])

    def _fill(self, solution: Solution, tours: Iterable[int]) -> None:
        for tour in tours:
            for slot in self.problem.tours[tour].slots:
                if slot not in solution.routes[tour].filled and (found := self._best_filler(solution, tour, slot)):
                    solution.insert(tour, found[2], found[3])

    def _best_filler(self, solution: Solution, tour: int, slot: int) -> Insertion | None:
        route, draw, spare = solution.routes[tour], self.random.random, solution.spare
        blink_chance, time_price = self.params.blink_chance, self.time_price
        best, top = None, -inf
        for visit in sorted(self._fillers_for(solution, tour, slot), key=_PRIZE, reverse=True):
            # A detour only lowers the prize, and only a theme or a quota raises it.
            if visit.prize <= top and visit.theme == NONE and not visit.quotas:
                continue
            shared = solution.shared_gain(visit)
            if visit.prize + shared <= top or (best and draw() < blink_chance):
                continue
            if (found := route.best_insertion((visit,), spare, time_price)) and found[0] + shared > top:
                best, top = found, found[0] + shared
        return best

    def _fillers_for(self, solution: Solution, tour: int, slot: int) -> Iterable[Visit]:
        """The best few beside each site that the slot could adjoin, and those of a theme that is still lacking."""
        taken, spare, toll = solution.taken, solution.spare, self.problem.toll
        most, toll_factor = self.params.fillers_a_site, self.params.filler_toll_factor
        sought = self.sought[tour].get(slot, ())
        found = {visit: None for visit in sought if solution.lacks(visit) and visit.group not in taken}
        for site in solution.routes[tour].sites_around(*self.limits[tour].get(slot, (inf, inf))):
            if (near := self._near.get((tour, slot, site))) is None:
                fillers = [
                    visit for visit in self.fillers[tour].get(slot, ()) if not visit.beside or visit.site == site
                ]
                tolls = toll[site]
                fillers.sort(key=lambda visit: (not visit.beside, toll_factor * tolls[visit.site] - visit.prize))
                near = self._near[tour, slot, site] = fillers
            left = most
            for visit in near:
                if visit.group not in taken and visit.cost <= spare:
                    found[visit] = None
                    if not (left := left - (not visit.beside)):
                        break
        return found

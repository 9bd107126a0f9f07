"""A route for each tour, with what the tours share: the groups, flavours, themes and the budget."""

from collections.abc import Sequence

from tripwright.trip.scheduling.solver.problem import NONE, Problem, Visit
from tripwright.trip.scheduling.solver.route import Route


class Solution:
    __slots__ = ("cost", "counts", "flavours", "makeshift", "problem", "routes", "taken", "themes")

    def __init__(self, problem: Problem, routes: Sequence[Route]) -> None:
        self.problem, self.routes = problem, list(routes)
        self.cost, self.makeshift, self.counts = 0.0, 0, [0] * len(problem.quotas)
        self.taken, self.themes, self.flavours = set[int](), {NONE}, dict[int, int]()
        for route in routes:
            self.cost += route.cost
            self._count(route.visits)

    @classmethod
    def empty(cls, problem: Problem) -> "Solution":
        return cls(problem, [Route(problem, tour, list(tour.fixed)) for tour in problem.tours])

    @property
    def value(self) -> float:
        problem, repeats = self.problem, sum(count * (count - 1) // 2 for count in self.flavours.values())
        return (
            sum(route.value for route in self.routes)
            + problem.theme_prize * (len(self.themes) - 1)
            - problem.repeat_price * repeats
            - problem.makeshift_price * max(0, self.makeshift - problem.most_makeshift)
            - (problem.quota_price * self.off_quota if problem.quotas else 0)
            - (problem.tie_price * self.broken_ties if problem.ties else 0)
        )

    @property
    def off_quota(self) -> float:
        counted = zip(self.counts, self.problem.quotas, strict=True)
        return sum(max(0, least - count) + 2 * max(0, count - most) for count, (least, most) in counted)

    @property
    def broken_ties(self) -> int:
        tours = (self._tours_of(tie) or [0] for tie in range(len(self.problem.ties)))
        return sum(each[-1] - each[0] >= span for each, span in zip(tours, self.problem.ties, strict=True))

    def _tours_of(self, tie: int) -> list[int]:
        return [tour for tour, route in enumerate(self.routes) for visit in route.visits if visit.tie == tie]

    def breaks(self, tie: int, tour: int) -> bool:
        return any(abs(tour - other) >= self.problem.ties[tie] for other in self._tours_of(tie))

    def shared_gain(self, visit: Visit) -> float:
        """What a visit would add to the value, beyond its own route's."""
        problem, towards = self.problem, 0
        for quota in visit.quotas:
            least, most = problem.quotas[quota]
            towards += (self.counts[quota] < least) - 2 * (self.counts[quota] >= most)
        return (
            problem.quota_price * towards
            + problem.theme_prize * (visit.theme not in self.themes)
            - problem.repeat_price * self.flavours.get(visit.flavour, 0)
            - problem.makeshift_price * (visit.makeshift and self.makeshift >= problem.most_makeshift)
        )

    def lacks(self, visit: Visit) -> bool:
        """Whether it has a theme or a quota that is still unmet."""
        quotas = self.problem.quotas
        return visit.theme not in self.themes or any(self.counts[quota] < quotas[quota][0] for quota in visit.quotas)

    @property
    def spare(self) -> float:
        return self.problem.budget - self.cost

    @property
    def complete(self) -> bool:
        """Every slot is filled, within the budget."""
        return self.spare >= 0 and all(len(route.filled) == len(route.tour.slots) for route in self.routes)

    def insert(self, tour: int, visit: Visit, position: int) -> None:
        before = self.routes[tour]
        self.routes[tour] = after = before.including(visit, position)
        self.cost += after.cost - before.cost
        self._count((visit,))

    def _count(self, visits: Sequence[Visit]) -> None:
        for visit in visits:
            if visit.group != NONE:
                self.taken.add(visit.group)
            if visit.theme != NONE:
                self.themes.add(visit.theme)
            if visit.flavour != NONE:
                self.flavours[visit.flavour] = self.flavours.get(visit.flavour, 0) + 1
            self.makeshift += visit.makeshift
            for quota in visit.quotas:
                self.counts[quota] += 1

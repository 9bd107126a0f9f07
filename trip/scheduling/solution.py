"""A route for each tour, with what the tours share: the groups, the flavours and the budget."""

from collections import Counter
from collections.abc import Sequence

from tripwright.trip.scheduling.problem import NONE, Problem, Visit
from tripwright.trip.scheduling.route import Route


class Solution:
    __slots__ = ("cost", "flavours", "problem", "routes", "taken")

    def __init__(self, problem: Problem, routes: Sequence[Route]) -> None:
        self.problem, self.routes = problem, list(routes)
        self.cost = sum(route.cost for route in routes)
        self.taken = {visit.group for route in routes for visit in route.visits} - {NONE}
        self.flavours = Counter([visit.flavour for route in routes for visit in route.visits if visit.flavour != NONE])

    @classmethod
    def empty(cls, problem: Problem) -> "Solution":
        return cls(problem, [Route(problem, tour, []) for tour in problem.tours])

    @property
    def value(self) -> float:
        repeats = sum(count * (count - 1) // 2 for count in self.flavours.values())
        return sum(route.value for route in self.routes) - self.problem.repeat_price * repeats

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
        if visit.group != NONE:
            self.taken.add(visit.group)
        if visit.flavour != NONE:
            self.flavours[visit.flavour] += 1

"""The search that plans trips, on the Solomon team-orienteering instances, beside PyVRP.

    uv run --group bench python bench/orienteering.py FOLDER

FOLDER holds the instances and a best_known.csv with the columns instance, tours, best_known and ils.
"""

import argparse
import csv
import math
import time
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from tripwright.trip.scheduling.solver.problem import Problem, Tour, Visit
from tripwright.trip.scheduling.solver.search import search

ITERATIONS = 4000  # under a second; PyVRP has a second, or as long if that is more
SCALE = 10  # times are whole tenths, so that no rounding decides what is feasible
TOLL = 0.005  # of two routes with the same profit, prefer the shorter


class Row(NamedTuple):
    x: float
    y: float
    service: int
    profit: int
    opens: int
    closes: int


def read(path: Path) -> list[Row]:
    lines = [[float(cell) for cell in line.split()] for line in path.read_text().splitlines()[2:] if line.strip()]
    return [Row(c[1], c[2], int(c[3] * SCALE), int(c[4]), int(c[-2] * SCALE), int(c[-1] * SCALE)) for c in lines]


def distance(a: Row, b: Row) -> int:
    return math.floor(math.hypot(a.x - b.x, a.y - b.y) * SCALE)


def score(rows: list[Row], routes: list[list[int]]) -> int:
    """The profit, with every constraint checked apart from either solver."""
    visited = [site for route in routes for site in route]
    if len(visited) != len(set(visited)):
        raise ValueError("a site is visited twice")
    for route in routes:
        now = 0
        for here, there in pairwise([0, *route, 0]):
            now = max(now + rows[here].service + distance(rows[here], rows[there]), rows[there].opens)
            if now > rows[there].closes:
                raise ValueError(f"late at site {there}")
    return sum(rows[site].profit for site in visited)


def ours(rows: list[Row], tours: int, iterations: int, seed: int) -> list[list[int]]:
    travel = [[float(distance(a, b)) for b in rows] for a in rows]
    visits = [Visit(n, row.opens, row.closes, row.service, row.profit, group=n) for n, row in enumerate(rows) if n]
    problem = Problem(
        tours=[Tour(0, 0, 0, rows[0].closes, visits)] * tours,
        travel=travel,
        toll=[[TOLL * tenths for tenths in line] for line in travel],
        fare=[[0.0] * len(rows)] * len(rows),
    )
    return [[visit.site for visit in route.visits] for route in search(problem, iterations, seed=seed).routes]


def pyvrp(rows: list[Row], tours: int, seconds: float, seed: int) -> list[list[int]]:
    from pyvrp import Model
    from pyvrp.stop import MaxRuntime

    model = Model()
    spots = [model.add_location(row.x, row.y) for row in rows]
    model.add_depot(spots[0])
    model.add_vehicle_type(tours, tw_late=rows[0].closes)
    for spot, row in zip(spots[1:], rows[1:], strict=True):
        model.add_client(
            spot,
            service_duration=row.service,
            tw_early=row.opens,
            tw_late=row.closes,
            prize=round(row.profit / TOLL),
            required=False,
        )
    for a, here in zip(rows, spots, strict=True):
        for b, there in zip(rows, spots, strict=True):
            model.add_edge(here, there, distance=distance(a, b), duration=distance(a, b))
    best = model.solve(MaxRuntime(seconds), seed=seed, display=False).best
    routes = best.routes() if best.is_feasible() else []
    return [[stop.idx + 1 for stop in route if stop.is_client()] for route in routes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--iterations", type=int, default=ITERATIONS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--alone", action="store_true", help="leave PyVRP out")
    args = parser.parse_args()
    gaps: dict[str, list[float]] = {}
    seconds = []
    for known in csv.DictReader((args.folder / "best_known.csv").read_text().splitlines()):
        rows, tours = read(args.folder / f"{known['instance']}.txt"), int(known["tours"])
        started = time.perf_counter()
        scores = {"Tripwright": score(rows, ours(rows, tours, args.iterations, args.seed))}
        seconds.append(time.perf_counter() - started)
        if not args.alone:
            scores["PyVRP"] = score(rows, pyvrp(rows, tours, max(seconds[-1], 1.0), args.seed))
        scores["published ILS"] = int(known["ils"])
        for name, value in scores.items():
            gaps.setdefault(name, []).append(100 * (1 - value / int(known["best_known"])))
        print(f"{known['instance']:6} best known {known['best_known']:>5}  {scores}  {seconds[-1]:.2f} s")
    print("mean gap: " + ", ".join(f"{name} {mean(values):.2f}%" for name, values in gaps.items()))
    print(f"Tripwright took {mean(seconds):.2f} s an instance, at most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()

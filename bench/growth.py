"""How time and memory grow with ten times the text, the versions, the trips and a guide's places; and a version's size.

uv run python bench/growth.py
"""

import csv
import shutil
import sqlite3
import tempfile
import timeit
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

from tripwright import Planner
from tripwright.tools.guides.atlas import STARTER_GUIDES
from tripwright.tools.guides.check import check_guides

Job = Callable[[], object]
PARIS = {"destinations": ["Paris"], "start_date": "2026-07-15", "days": 1}


def text(planner: Planner, folder: Path, size: int) -> Job:
    """Each line differs, and differs between runs, so that no cache helps."""
    random = Random(size)

    def day(number: int) -> str:
        tips = (f"  Bring water, as queue {random.random()} is long in the summer." for _ in range(20))
        return "\n".join([f"Day {number}", "- 10:00 Louvre", *tips, "- 15:00 Eiffel Tower"])

    return lambda: planner.check("\n".join(day(n + 1) for n in range(6 * size)))


def versions(planner: Planner, folder: Path, size: int) -> Job:
    thread = planner.ask(PARIS).thread
    for number in range(15 * size - 1):
        planner.ask([{"act": "note", "text": str(number)}], thread=thread)
    return lambda: (planner.versions(thread), planner.export(thread, "ics"))


def trips(planner: Planner, folder: Path, size: int) -> Job:
    for _ in range(15 * size):
        planner.ask(PARIS, user=str(size))
    return lambda: planner.trips(user=str(size))


def places(planner: Planner, folder: Path, size: int) -> Job:
    """Of 5,000 and 50,000 places, 7% are days out."""
    guide, random = folder / str(size), Random(0)
    guide.mkdir()
    shutil.copyfile(STARTER_GUIDES / "paris" / "guide.toml", guide / "guide.toml")
    with (guide / "places.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [["name", "kind", "lat", "lon", "reach_minutes"]]
        for number in range(5000 * size):
            is_far = number % 100 < 7
            lat, lon = (each + random.uniform(-0.1, 0.1) + 0.4 * is_far for each in (48.86, 2.34))
            rows.append([f"Place {number}", "sight", f"{lat:.5f}", f"{lon:.5f}", "60" * is_far])
        csv.writer(file).writerows(rows)
    return lambda: check_guides(guide)


def cost(job: Job) -> tuple[float, int]:
    seconds = min(timeit.repeat(job, "gc.enable()", number=1, repeat=3))
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, Planner(offline=True, today="2026-07-01", home=name) as planner:
        planner.export(planner.ask(PARIS | {"days": 30}).thread, "ics")
        with closing(sqlite3.connect(Path(name, "store.sqlite"))) as store:
            [(largest,)] = store.execute("SELECT max(length(value)) FROM store")
        print(f"A stored version of 30 days: {largest / 1000:.0f} KB")
        planner.check("Day 1\n- Louvre")
        for make in (text, versions, trips, places):
            small, large = (cost(make(planner, Path(name), size)) for size in (1, 10))
            times, memory = (b / a for a, b in zip(small, large, strict=True))
            print(
                f"Tenfold {make.__name__}: {large[0]:.2f} s, {times:.1f} times as long; {memory:.1f} times the memory"
            )

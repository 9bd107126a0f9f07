"""How the time of a plan grows with its days and with the guide's places.

uv run python bench/scaling.py GUIDE_FOLDER
"""

import csv
import shutil
import sys
import tempfile
import time
import tomllib
from datetime import date
from pathlib import Path
from random import Random
from statistics import median

from tripwright import Planner

RUNS = 5


def tenfold(guide: Path, copy: Path) -> int:
    """Each place gets nine lesser namesakes within about two kilometres."""
    with (guide / "places.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    random = Random(0)
    more = [
        row
        | {"name": f"{row['name']} {n}", "rank": int(row["rank"]) + n * len(rows)}
        | {axis: float(row[axis]) + random.uniform(-0.02, 0.02) for axis in ("lat", "lon")}
        for n in range(1, 10)
        for row in rows
        if row["kind"] != "station"
    ]
    copy.mkdir()
    shutil.copyfile(guide / "guide.toml", copy / "guide.toml")
    with (copy / "places.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows([*rows, *more])
    return len(rows) + len(more)


def seconds(guide: Path, days: int, home: Path) -> tuple[float, float]:
    """The first plan, which reads the guide, and the median of those after it."""
    city, times = tomllib.loads((guide / "guide.toml").read_text("utf-8"))["name"], []
    with Planner(offline=True, today=date(2026, 7, 1), home=home, guides=guide) as planner:
        for _ in range(1 + RUNS):
            started = time.perf_counter()
            result = planner.ask(f"{days} days in {city} from 6 July")
            times.append(time.perf_counter() - started)
            if result.status != "planned" or len(result.itinerary.days) != days:
                raise SystemExit(result.reply)
    return times[0], median(times[1:])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        given, large, home = Path(sys.argv[1]), Path(folder, "large"), Path(folder, "home")
        count = tenfold(given, large)
        seconds(given, 1, home)  # imports and caches
        cases = {"3 days": (given, 3), "30 days": (given, 30), f"3 days, {count:,} places": (large, 3)}
        measured = {name: seconds(*case, home) for name, case in cases.items()}
    for name, (first, warm) in measured.items():
        cold, usual = measured["3 days"]
        print(
            f"{name}: {warm:.2f} s, {warm / usual:.1f} times; reading the guide too, {first:.2f} s, {first / cold:.1f}"
        )

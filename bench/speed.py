"""How long a plan takes in a warm process, and the time and memory of the whole command.

uv run python bench/speed.py
"""

import os
import platform
import subprocess
import sys
import tempfile
import time
from datetime import date
from pathlib import Path
from statistics import median

from tripwright import Planner

RUNS = 9
IMPORT = [sys.executable, "-c", "import langgraph.graph"]
TRIPS = {
    3: [
        "我想7月6号在成都玩三天，预算3000元左右",
        "3 days in Paris from 14 July, 900 euros",
        "10月12日北京三天，两个人",
    ],
    7: ["7月6号成都七天，预算7000", "A week in Paris from 14 July, 2500 euros", "10月12日北京七天，两个人"],
}


def warm(home: str) -> None:
    """An import is timed beside each plan, since the machine's speed drifts."""
    with Planner(offline=True, today=date(2026, 7, 1), home=home) as planner:
        for days, requests in TRIPS.items():
            for request in requests:
                seconds, imports = [], []
                for _ in range(1 + RUNS):
                    started = time.perf_counter()
                    result = planner.ask(request)
                    seconds.append(time.perf_counter() - started)
                    imports.append(measure(IMPORT, home)[0])
                    if result.status != "planned" or len(result.itinerary.days) != days:
                        raise SystemExit(f"not planned: {request}")
                usual = median(seconds[1:])
                print(f"{days} days: {usual:.2f} s, {usual / median(imports):.2f} times the import  {request}")


def measure(command: list[str], home: str) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdout=quiet, stderr=quiet, env=os.environ | {"TRIPWRIGHT_HOME": home})
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def cold(home: str) -> None:
    flags = [TRIPS[3][0], "--offline", "--today", "2026-07-01"]
    commands = {
        "import langgraph.graph": IMPORT,
        "tripwright": [str(Path(sys.executable).with_name("tripwright")), *flags],
        "scripts/run": [str(Path(__file__).parents[1] / "scripts/run"), *flags],
    }
    # In turn, so that a busy moment slows them all alike.
    rounds = [{name: measure(command, home) for name, command in commands.items()} for _ in range(1 + RUNS)][1:]
    seconds = {name: median(each[name][0] for each in rounds) for name in commands}
    for name in commands:
        ratio, memory = seconds[name] / seconds["import langgraph.graph"], max(each[name][1] for each in rounds)
        print(f"{name}: {seconds[name]:.2f} s, {ratio:.2f} times the import, {memory:.0f} MB")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    with tempfile.TemporaryDirectory() as folder:
        cold(folder)  # first, because a child's peak memory counts its parent's
        warm(folder)

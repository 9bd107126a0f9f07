"""A fixed set of tasks through each mode, with the model that your settings name.

uv run python bench/modes.py [--modes auto react] [--tasks time trip-en]
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from datetime import date
from statistics import mean
from typing import NamedTuple

from langchain_core.tools import tool

from tripwright import Planner, Result
from tripwright.tools.settings import load_settings

MODES = ["auto", "static", "plan", "react", "rewoo"]
HIGHS = {"Oslo": 17, "Lima": 19, "Cairo": 36, "Tokyo": 29, "Rome": 31, "Perth": 18, "Quito": 20, "Dubai": 41}


@tool
def station_reading(city: str) -> dict[str, object]:
    """Today's reading from a city's own weather station. Give the city's English name."""
    time.sleep(0.2)
    return {"city": city, "high_celsius": HIGHS[city]}


class Task(NamedTuple):
    text: str
    passes: Callable[[Result], bool]


def planned(city: str, **fields: object) -> Callable[[Result], bool]:
    def passes(result: Result) -> bool:
        request = result.request.model_dump(mode="json") if result.request else {}
        right = all(request.get(name) == value for name, value in fields.items())
        return result.status == "planned" and right and result.request.destinations[0].name_en == city

    return passes


def used(result: Result, name: str) -> int:
    return sum(step.name == name and step.status == "done" for step in result.trace)


def in_its_own_words(result: Result, *words: str) -> bool:
    """A partial answer lists the raw results, which is not an answer."""
    return "Written by the model" in result.reply and all(word in result.reply for word in words)


TASKS = {
    "trip-zh": Task("我想7月6号在成都玩三天，预算3000元左右", planned("Chengdu", days=3, start_date="2026-07-06")),
    "trip-en": Task("2 days in Paris from 15 July for two, 900 euros", planned("Paris", days=2, travellers=2)),
    "roundabout": Task("Our string quartet has two days in the City of Light", planned("Paris", days=2, travellers=4)),
    "asks-back": Task("想出去玩三天", lambda result: result.status == "needs_input"),
    "time": Task("现在北京时间是多少？", lambda result: used(result, "current_time") > 0 and not result.itinerary),
    "place": Task(
        "Which time zone is Lyon in? Look it up.",
        lambda result: (
            used(result, "find_place") + used(result, "current_time") > 0 and in_its_own_words(result, "Paris")
        ),
    ),
    "compare": Task(
        f"Get the station reading for each of {', '.join(HIGHS)}. Which is hottest?",
        lambda result: used(result, "station_reading") == len(HIGHS) and in_its_own_words(result, "Dubai"),
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES)
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
    args = parser.parse_args()
    if not (endpoint := load_settings().endpoint("supervisor")):
        raise SystemExit("Set a model first: see docs/settings.md.")
    print(f"Model: {endpoint.model}. The experts rescue a failed trip, so see also how many tasks the model spoilt.")
    summary = []
    with (
        tempfile.TemporaryDirectory() as home,
        Planner(home=home, today=date(2026, 7, 1), tools=[station_reading]) as planner,
    ):
        for mode in args.modes:
            rows = []
            for name in args.tasks:
                started = time.perf_counter()
                result = planner.ask(TASKS[name].text, mode=mode)
                seconds, passed = time.perf_counter() - started, TASKS[name].passes(result)
                spoilt = any("model" in warning.lower() or "模型" in warning for warning in result.warnings)
                rows.append((passed, spoilt, result.usage.model_calls, result.usage.tokens, seconds))
                verdict = ("pass" if passed else "FAIL") + " spoilt" * spoilt
                print("{:7}{:11}{:12}{:3} calls {:6} tokens {:6.1f} s".format(mode, name, verdict, *rows[-1][2:]))
                if spoilt or not passed:
                    print("   ", result.status, repr(result.reply[:200]), *result.warnings[:4])
            passes, spoils, calls, tokens, times = zip(*rows, strict=True)
            means = f"{mean(calls):.1f} | {mean(tokens):,.0f} | {mean(times):.1f} s"
            summary.append(f"| `{mode}` | {sum(passes)} of {len(rows)} | {sum(spoils)} | {means} |")
    print(
        "\n| Mode | Passed | Spoilt by the model | Calls | Tokens | Time |\n|---|---|---|---|---|---|",
        *summary,
        sep="\n",
    )


if __name__ == "__main__":
    main()

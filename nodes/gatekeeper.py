"""Knows what each expert needs and yields: it adds a missing step, and skips one that is already done."""

from collections.abc import Iterator
from typing import Any

from tripwright.nodes.analyzer import ANALYZER
from tripwright.nodes.checker import CHECKER
from tripwright.nodes.expert import Expert
from tripwright.nodes.planner import PLANNER
from tripwright.nodes.reports import Report
from tripwright.nodes.scout import SCOUT
from tripwright.nodes.state import State
from tripwright.nodes.weather import WEATHER

# In an order in which each follows all that it needs.
EXPERTS: dict[str, Expert[Any]] = {expert.name: expert for expert in (ANALYZER, WEATHER, SCOUT, PLANNER, CHECKER)}


def _survey(state: State) -> dict[str, bool]:
    """The experts whose needs are met, and whether each is done."""
    done: dict[str, bool] = {}
    for name, expert in EXPERTS.items():
        needs = [need.expert for need in expert.needs]
        if all(done.get(need) and not state["reports"][need]["report"].get("stops") for need in needs):
            done[name] = expert.is_done(state)
    return done


def _upstream(name: str) -> Iterator[str]:
    yield name
    for need in EXPERTS[name].needs:
        yield from _upstream(need.expert)


def admit(goal: str, state: State) -> list[str]:
    """Who can run now, side by side, on the way to the goal. Nobody, once it is reached or cannot be."""
    wanted = set(_upstream(goal))
    return [name for name, done in _survey(state).items() if name in wanted and not done]


def current(state: State) -> list[str]:
    """The experts whose reports hold for the job in hand."""
    return [name for name, done in _survey(state).items() if done]


def latest(goal: str, state: State) -> Report:
    """Once `admit` gives nobody: the goal's report, or the one that stopped the way to it."""
    wanted = set(_upstream(goal))
    reports = [EXPERTS[name].yields.of(state) for name in current(state) if name in wanted]
    return next((report for report in reports if report.stops), reports[-1])

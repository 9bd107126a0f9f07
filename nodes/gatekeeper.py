"""Knows what each expert needs and yields: it adds a missing step, and skips one that is already done."""

from collections.abc import Iterator
from typing import Any

from tripwright.nodes.analyzer import ANALYZER
from tripwright.nodes.checker import CHECKER
from tripwright.nodes.expert import Expert
from tripwright.nodes.planner import PLANNER
from tripwright.nodes.scout import SCOUT
from tripwright.nodes.state import State
from tripwright.nodes.weather import WEATHER

# In an order in which each follows all that it needs.
EXPERTS: dict[str, Expert[Any]] = {expert.name: expert for expert in (ANALYZER, WEATHER, SCOUT, PLANNER, CHECKER)}


def admit(goal: str, state: State) -> list[str]:
    """Who can run now, side by side, on the way to the goal. Nobody, once it is reached or cannot be."""
    usable: set[str] = set()
    ready = []
    for name in _path_to(goal):
        expert = EXPERTS[name]
        if usable.issuperset(need.expert for need in expert.needs):
            if not expert.is_done(state):
                ready.append(name)
            elif not state["reports"][name]["report"]["stops"]:
                usable.add(name)
    return ready


def _path_to(goal: str) -> list[str]:
    def upstream(name: str) -> Iterator[str]:
        yield name
        for need in EXPERTS[name].needs:
            yield from upstream(need.expert)

    wanted = set(upstream(goal))
    return [name for name in EXPERTS if name in wanted]

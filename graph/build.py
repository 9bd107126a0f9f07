"""The graph. `langgraph.json` serves `graph`; `build` is for those who bring their own checkpointer."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

from langgraph.graph import END, START, StateGraph

from tripwright.graph.edges import after_respond, as_steered, to_caller
from tripwright.nodes.advisor import advisor
from tripwright.nodes.approve import approve
from tripwright.nodes.bench import Bench
from tripwright.nodes.clarify import clarify
from tripwright.nodes.direct import direct
from tripwright.nodes.gatekeeper import EXPERTS
from tripwright.nodes.react.act import act
from tripwright.nodes.react.observe import observe
from tripwright.nodes.react.reason import reason
from tripwright.nodes.respond import respond
from tripwright.nodes.rewind import rewind
from tripwright.nodes.rewoo.blueprint import blueprint
from tripwright.nodes.rewoo.execute import execute
from tripwright.nodes.rewoo.replan import replan
from tripwright.nodes.rewoo.solve import solve
from tripwright.nodes.state import Input, Json, Output, State
from tripwright.nodes.supervisor import supervisor
from tripwright.nodes.tool import tool
from tripwright.tools.services import Services


def build(services: Services | None = None) -> StateGraph[State, None, Input, Output]:
    """Without `services`, they are made from the environment on the first run."""
    from_environment = cache(Services)

    async def served() -> Services:
        return services or await asyncio.to_thread(from_environment)

    async def supervise(state: State) -> Json:
        return await supervisor(state, await served())

    def benched(node: Callable[[Bench], Awaitable[Json]]) -> Any:
        async def run(state: State) -> Json:
            bench = Bench(state, await served())
            return await node(bench) | bench.update

        return run

    builder = StateGraph(State, input_schema=Input, output_schema=Output)
    builder.add_node("supervisor", supervise)
    builder.add_node("clarify", clarify)
    for node in (
        direct,
        advisor,
        rewind,
        reason,
        act,
        observe,
        blueprint,
        execute,
        replan,
        solve,
        tool,
        approve,
        respond,
    ):
        builder.add_node(node.__name__, benched(node))
    for name, expert in EXPERTS.items():
        builder.add_node(name, benched(expert.node))

    steers = {
        "supervisor": [*EXPERTS, "direct", "advisor", "rewind", "reason", "blueprint", "approve", "respond"],
        # ReAct
        "reason": ["act", "supervisor"],
        "act": [*EXPERTS, "tool", "observe", "respond"],
        "observe": ["reason", "supervisor"],
        # ReWOO
        "blueprint": ["execute", "replan", "supervisor"],
        "execute": [*EXPERTS, "tool", "execute", "replan", "solve", "respond"],
        "replan": ["execute", "replan", "solve"],
    }
    for name, targets in steers.items():
        builder.add_conditional_edges(name, as_steered, targets)
    for name in EXPERTS:
        builder.add_conditional_edges(name, to_caller, ["supervisor", "act", "execute"])
    for name in ("tool", "approve"):
        builder.add_conditional_edges(name, to_caller, ["act", "execute"])
    for name in (START, "direct", "advisor", "rewind", "solve", "clarify"):
        builder.add_edge(name, "supervisor")
    builder.add_conditional_edges("respond", after_respond, ["clarify", END])
    return builder


graph = build().compile(name="tripwright")

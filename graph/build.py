"""The graph. `langgraph.json` serves `graph`; `build` is for those who bring their own checkpointer."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

from langgraph.graph import END, START, StateGraph

from tripwright.graph.edges import after_respond, after_supervisor
from tripwright.nodes.clarify import clarify
from tripwright.nodes.gatekeeper import EXPERTS
from tripwright.nodes.respond import respond
from tripwright.nodes.state import Input, Json, Output, State
from tripwright.nodes.supervisor import supervisor
from tripwright.tools.services import Services


def build(services: Services | None = None) -> StateGraph[State, None, Input, Output]:
    """Without `services`, they are made from the environment on the first run."""
    from_environment = cache(Services)

    def served(node: Callable[[State, Services], Awaitable[Json]]) -> Any:
        async def run(state: State) -> Json:
            return await node(state, services or await asyncio.to_thread(from_environment))

        return run

    builder = StateGraph(State, input_schema=Input, output_schema=Output)
    builder.add_node("supervisor", served(supervisor))
    builder.add_node("respond", served(respond))
    builder.add_node("clarify", clarify)
    for name, expert in EXPERTS.items():
        builder.add_node(name, served(expert.node))
        builder.add_edge(name, "supervisor")

    builder.add_edge(START, "supervisor")
    builder.add_conditional_edges("supervisor", after_supervisor, [*EXPERTS, "respond"])
    builder.add_conditional_edges("respond", after_respond, ["clarify", END])
    builder.add_edge("clarify", "supervisor")
    return builder


graph = build().compile(name="tripwright")

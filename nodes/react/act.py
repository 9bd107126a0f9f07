"""Hands the round's calls to the tools and experts, who return here until every call has an outcome."""

from tripwright.nodes.bench import Bench
from tripwright.nodes.calls import Call, advance
from tripwright.nodes.prompts import data
from tripwright.nodes.state import Json


async def act(bench: Bench) -> Json:
    state = bench.state
    calls = [Call.model_validate(call) for call in state["calls"]]
    if state["next"] == ["act"]:  # straight from reason
        with bench.trace.step("act", "agent", {"round": len(state["rounds"])}) as step:
            step.content = "; ".join(f"{call.tool}({data(call.args, 200)})" for call in calls)
    update = await advance(calls, bench, caller="act")
    return update | {"next": update["next"] or ["observe"]}

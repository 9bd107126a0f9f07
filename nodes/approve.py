"""Takes the traveller's yes or no to one call. It is a node of its own, so that no resume can repeat the call."""

from tripwright.nodes.bench import Bench
from tripwright.nodes.calls import Outcome, awaited
from tripwright.nodes.course import last_message
from tripwright.nodes.state import Json
from tripwright.nodes.tool import ticket
from tripwright.trip.reading.intent import assent


async def approve(bench: Bench) -> Json:
    call, answer = awaited(bench.state), last_message(bench.state).text
    assert call, "the supervisor comes here only while a call waits"
    others = [other for other in bench.state["calls"] if other["key"] != call.key]
    with bench.trace.step("approve", "agent") as step:
        step.content = f"{call.tool}: {answer}"
    if not assent(answer):
        return {"calls": others, "outcomes": Outcome.of(call, error="The user did not approve it.", fate="declined")}
    bench.services.approvals.add(ticket(call, bench))
    return {"calls": [call.model_dump() | {"stage": "approved"}, *others]}

"""Takes the traveller's yes or no to one call. It is a node of its own, so that no resume can repeat the call."""

from tripwright.nodes.calling.calls import Outcome
from tripwright.nodes.calling.tool import ticket
from tripwright.nodes.context import Context
from tripwright.nodes.state import State, Update
from tripwright.trip.reading.commands import assent


async def approve(state: State, context: Context) -> Update:
    """Reads: messages, calls, outcomes, job. Writes: calls, outcomes, pending."""
    call, answer = state.awaited, state.message.text
    assert call, "this node is reached only while a call waits"
    with context.trace.step("approve", "agent") as step:
        step.content = f"{call.tool}: {answer}"
    if not assent(answer):
        declined = Outcome.of(call, error="The user did not approve it.", status="declined")
        return Update(outcomes={call.key: declined}, pending=None)
    context.services.approvals.add(ticket(call, state.job))
    approved = call.model_copy(update={"stage": "approved"})
    return Update(calls=[approved if other is call else other for other in state.calls], pending=None)

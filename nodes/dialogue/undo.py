"""Brings back an earlier version as it was saved, having been checked when it was made."""

from tripwright.nodes.context import Context
from tripwright.nodes.history.owner import Owner
from tripwright.nodes.history.version import Version
from tripwright.nodes.job import Answer
from tripwright.nodes.state import State, Update
from tripwright.trip.editing.acts import Undo
from tripwright.trip.wording.phrases import Voice


async def undo(state: State, context: Context) -> Update:
    """Reads: job, plan, versions, analysis. Writes: answer, plan and the reports."""
    with context.trace.step("rewind", "agent") as step:
        found = await _version(state, context.say)
        step.content = found if isinstance(found, str) else str(found.number)
    if isinstance(found, str):
        return Update(answer=Answer(text=found))
    return Update(
        plan=found, answer=Answer(text="", undone=state.plan.number if state.plan else None), **found.all_reports
    )


async def _version(state: State, say: Voice) -> Version | str:
    """The one to go back to, or why there is none."""
    plan, asks, owner = state.plan, state.job.asks, Owner.of_this_run()
    assert isinstance(asks, Undo), "the router sends only an undo here"
    # A request that has not become a plan is the first thing to take back.
    unfinished = not state.understanding.planned or bool(state.understanding.questions)
    if not plan or not (number := asks.version or (plan.number if unfinished else plan.parent)):
        return say("nothing_to_undo")
    if number > state.versions:
        return say("no_such_version", number=number, count=state.versions)
    if number == plan.number:
        return plan
    if not owner.archive:
        return say("no_store")
    return await owner.archive.version(owner.thread, number) or say("version_lost", number=number)

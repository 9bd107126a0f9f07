"""Undo. It brings back an earlier version as it was saved, having been checked when it was made."""

from tripwright.nodes.archive import Visitor
from tripwright.nodes.bench import Bench
from tripwright.nodes.course import Answer
from tripwright.nodes.reports import Analysis
from tripwright.nodes.state import Json
from tripwright.nodes.version import Version
from tripwright.trip.reading.intent import version_named


async def rewind(bench: Bench) -> Json:
    state, say, visitor = bench.state, bench.say, Visitor()
    plan, last, named = (
        Version.standing(state),
        Analysis.saved(state),
        version_named(bench.course.text, state.get("versions", 0)),
    )
    with bench.trace.step("rewind", "agent") as step:
        # A request that has not become a plan is the first thing to take back.
        unfinished = last is not None and (not last.understanding.planned or bool(last.understanding.questions))
        number = named or (plan and (plan.number if unfinished else plan.parent))
        if not plan or not number:
            refusal = say("nothing_to_undo")
        elif number > state["versions"]:
            refusal = say("no_such_version", number=number, count=state["versions"])
        elif (
            found := plan
            if number == plan.number
            else visitor.archive and await visitor.archive.version(visitor.thread, number)
        ):
            step.content = str(number)
            answer = Answer(text="", undone=plan.number)
            return {"plan": found.model_dump(mode="json"), "reports": found.reports, "answer": answer.model_dump()}
        else:
            refusal = say("no_store")
        step.content = refusal
    return {"answer": Answer(text=refusal).model_dump()}

"""Writes the turn's result. This is the only way out, and it gives no itinerary that the checker has not passed."""

from collections.abc import Iterable

from langchain_core.messages import AIMessage
from langgraph.config import get_config

from tripwright.nodes.reports import Analysis, Draft, Findings, Forecast, Verdict
from tripwright.nodes.result import Pending, Result, Status
from tripwright.nodes.state import Json, State
from tripwright.nodes.supervisor import RULE_MODES
from tripwright.nodes.turn import voice
from tripwright.tools.services import Services
from tripwright.trip.notes import Level, Note
from tripwright.trip.understanding import request_notes
from tripwright.trip.wording.markdown import paragraphs, render
from tripwright.trip.wording.page import lay_out
from tripwright.trip.wording.phrases import Voice


async def respond(state: State, services: Services) -> Json:
    say, mode = voice(state), services.settings.mode
    result = _result(state, say) if mode in RULE_MODES else Result(status="failed", reply=say("needs_model", mode=mode))
    thread = str(get_config().get("configurable", {}).get("thread_id", ""))
    fields = result.model_dump(mode="json") | {"thread": thread, "trace": state["trace"]}
    return {"result": fields, "messages": [AIMessage(result.reply)]}


def _result(state: State, say: Voice) -> Result:
    analysis = Analysis.of(state)
    found, request = analysis.understanding, analysis.understanding.request

    def worded(notes: Iterable[Note], level: Level) -> list[str]:
        return list(dict.fromkeys(say.note(note) for note in notes if note.level == level))

    def without_plan(status: Status, notes: Iterable[Note]) -> Result:
        warnings = worded(notes, "warning")
        return Result(status=status, reply=paragraphs(warnings), request=request, warnings=warnings)

    if analysis.error:
        return Result(status="failed", reply=paragraphs([analysis.error]), warnings=[analysis.error])
    if found.questions:
        first = found.questions[0]
        pending = Pending(question=say.note(first.note), field=first.field, options=list(first.options))
        return Result(status="needs_input", reply=paragraphs([pending.question]), request=request, pending=pending)
    if not found.understood:
        kept = state.get("result", {}).get("itinerary")
        return Result(status="answered", reply=say("not_understood"), request=request, itinerary=kept)
    findings = Findings.of(state)
    if findings.stops:
        return without_plan("failed", findings.notes)
    draft = Draft.of(state)
    if not draft.itinerary:
        return without_plan("infeasible", [*draft.notes, *findings.notes])
    verdict = Verdict.of(state)
    if verdict.violations:
        return without_plan("failed", verdict.notes)

    notes = [
        *findings.notes,
        *draft.notes,
        *request_notes(request),
        *found.notes,
        *Forecast.of(state).notes,
        *verdict.notes,
    ]
    warnings, assumptions, bookings = worded(notes, "warning"), worded(notes, "assumption"), worded(notes, "advice")
    return Result(
        status="planned",
        reply=render(lay_out(request, draft.itinerary, warnings, assumptions, bookings)),
        request=request,
        itinerary=draft.itinerary,
        warnings=warnings,
        assumptions=assumptions,
        bookings=bookings,
    )

"""Chooses who is next. In static mode the goal is always a checked plan, and the gatekeeper finds the way."""

from langgraph.types import Overwrite

from tripwright.nodes.gatekeeper import admit
from tripwright.nodes.reports import Analysis, Verdict
from tripwright.nodes.state import FORMAT, Json, State
from tripwright.nodes.trace import Tracer
from tripwright.nodes.turn import last_message, voice
from tripwright.tools.services import Services
from tripwright.trip.errors import SettingsError

RULE_MODES = ("auto", "static")


async def supervisor(state: State, services: Services) -> Json:
    turn = str(last_message(state).id)
    opening = _open_turn(state, turn) if turn != state.get("turn") else None
    now: State = state | (opening or {})  # type: ignore[assignment]
    tracer = Tracer(voice(now))
    with tracer.step("supervisor", "supervisor") as step:
        chosen = admit(Verdict.expert, now) if services.settings.mode in RULE_MODES else []
        step.content = " + ".join(chosen or ["respond"])
    if not opening:
        return {"next": chosen, "trace": tracer.records}
    return {**opening, "next": chosen, "reports": Overwrite(opening["reports"]), "trace": Overwrite(tracer.records)}


def _open_turn(state: State, turn: str) -> Json:
    """The last turn's work stands, except what failed. Every plan is checked anew."""
    if state.get("format", FORMAT) > FORMAT:
        raise SettingsError("This thread was saved by a newer version of Tripwright. Upgrade to go on with it.")
    reports = {
        name: entry
        for name, entry in state.get("reports", {}).items()
        if name == Analysis.expert or not (name == Verdict.expert or entry["report"]["failed"])
    }
    return {"format": FORMAT, "turn": turn, "reports": reports}

"""The queue of calls. A call is open until it has an outcome.

`act` and `execute` queue calls. The `tool` node answers those to tools, and the supervisor those to experts.
"""

import json
from collections.abc import Iterable
from typing import Any

from langchain_core.tools import BaseTool
from langgraph.types import Send
from pydantic import ValidationError

from tripwright.nodes.calling.calls import Call, Outcome
from tripwright.nodes.experts.team import EXPERTS, ExpertName, due, last_word
from tripwright.nodes.state import State, Update
from tripwright.tools.agent.invoking import needs_approval, title_of
from tripwright.tools.runtime.fingerprint import fingerprint
from tripwright.tools.runtime.storable import storable
from tripwright.trip.errors import reason
from tripwright.trip.reading.hints import Hints
from tripwright.trip.wording.phrases import Voice


def new_call(tool: str, args: Any, state: State, *, task: str | None = None) -> Call:
    """An action that is asked for again is the same call, unless it is a `task` of its own."""
    actions = {key: outcome for key, outcome in state.outcomes.items() if outcome.status}
    if not task and (key := next((key for key, o in actions.items() if (o.tool, o.args) == (tool, args)), None)):
        return Call(tool=tool, args=args, key=key)
    # An expert's answer depends on what the analyzer was last told. What was read before an action may no longer hold.
    hints = None if _gives_hints(tool, args) else state.job.hints
    depends_on = hints if tool in EXPERTS else sum(outcome.status != "declined" for outcome in actions.values())
    return Call(tool=tool, args=args, key=fingerprint([tool, json.dumps(args, sort_keys=True), depends_on, task]))


def queued(calls: Iterable[Call], state: State, tools: dict[str, BaseTool]) -> Update:
    """Queues each call once. One that cannot be made gets its error at once, and an action waits for approval."""
    waiting, refused = [], {}
    for call in {call.key: call for call in calls if call.key not in state.outcomes}.values():
        if problem := _problem(call, tools):
            refused[call.key] = Outcome.of(call, error=problem, status=None if call.stage == "free" else "failed")
        elif tool := tools.get(call.tool):
            stage = "unapproved" if call.stage == "free" and needs_approval(tool) else call.stage
            waiting.append(call.model_copy(update={"stage": stage, "title": title_of(tool)}))
        else:
            waiting.append(call)
    update = Update(calls=waiting, outcomes=refused)
    if told := next((call for call in waiting if _gives_hints(call.tool, call.args)), None):
        update.job = state.job.but(hints=storable(Hints(**told.args).model_dump(mode="json", exclude_none=True)))
    return update


def _gives_hints(tool: str, args: Any) -> bool:
    return tool == "analyzer" or (tool == "checker" and bool(args))


def _problem(call: Call, tools: dict[str, BaseTool]) -> str | None:
    if call.tool not in (*tools, *EXPERTS):
        return f"There is no tool {call.tool!r}. The tools are: {', '.join([*tools, *EXPERTS])}."
    if not isinstance(call.args, dict):
        return "The arguments must be a JSON object."
    try:
        if _gives_hints(call.tool, call.args):
            Hints.model_validate(call.args)
    except ValidationError as error:
        return f"Wrong arguments: {reason(error)}."
    return None


def tool_runs(state: State) -> list[Send]:
    """One for each call that a tool can answer now, so that each is run and saved by itself."""
    ready = [call for call in state.open_calls if call.tool not in EXPERTS and call.stage != "unapproved"]
    return [Send("tool", Update(job=state.job, calls=[call]).writes()) for call in ready]


def experts_called(state: State) -> list[ExpertName]:
    """Who must run next, for the open calls to experts."""
    goals = [call.tool for call in state.open_calls if call.tool in EXPERTS]
    return list(dict.fromkeys(name for goal in goals for name in due(goal, state)))


def expert_outcomes(state: State, say: Voice) -> dict[str, Outcome]:
    """For each open call whose expert is done: its report, or that of whoever stopped the way to it."""
    found = {}
    for call in state.open_calls:
        if call.tool in EXPERTS and not due(call.tool, state):
            name, report = last_word(call.tool, state)
            found[call.key] = Outcome.of(call, output=report.gist(say) | ({"stopped_at": name} if report.stops else {}))
    return found

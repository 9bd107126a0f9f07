"""Asks the model what to do next, in the light of the rounds so far."""

from tripwright.nodes.calling.answers import model_answer, partial_answer
from tripwright.nodes.calling.catalogue import catalogue
from tripwright.nodes.calling.queue import new_call
from tripwright.nodes.context import Context
from tripwright.nodes.experts.team import due
from tripwright.nodes.prompts.render import prompt
from tripwright.nodes.react.rounds import Round, decision, observation, transcript
from tripwright.nodes.state import State, Update
from tripwright.tools.llm.replies import Completion, ModelError

MOST_CALLS_A_ROUND = 20


async def reason(state: State, context: Context) -> Update:
    """Reads: rounds, outcomes, job, messages, plan. Writes: rounds and calls, or answer."""
    rounds, known, say = state.rounds, state.outcomes, context.say
    with context.trace.step("reason", "agent", {"round": len(rounds) + 1}) as step:
        try:
            words, asked = decision(await _think(state, context))
        except ModelError as error:
            context.llm.warn_of(error)
            step.status, step.content = "failed", say.word("model_faults", error.reason)
            return Update(answer=partial_answer(state, context, say("why_model")))
        sees = "; ".join(observation(call, known, 120) for call in rounds[-1].calls) if rounds else state.job.text[:120]
        decided = " ".join([words[:200], "→", ", ".join(call.name for call in asked)]) if asked else say("step_solve")
        step.content = say("did_reason", round=len(rounds) + 1, sees=sees, decision=decided.strip())
    if not asked:
        return Update(answer=model_answer(state, context, words))
    calls = tuple(
        new_call(name, args, state).model_copy(update={"echo": echo}) for name, args, echo in asked[:MOST_CALLS_A_ROUND]
    )
    this = Round(thought=words[:1000], calls=calls, repeats=all(call.key in known for call in calls))
    return Update(rounds=[*rounds, this], calls=list(calls))


async def _think(state: State, context: Context) -> Completion:
    model, tools = context.services.model("react"), await catalogue(state, context)
    unplanned = state.job.kind == "trip" and bool(due("checker", state))

    async def ask(*, native: bool) -> Completion:
        messages = await prompt("react", state, tools=tools, native=native)
        messages += transcript(state.rounds, state.outcomes, native=native, unplanned=unplanned)
        return await context.llm.complete("react", messages, tools=[tool.schema for tool in tools] if native else ())

    try:
        return await ask(native=model is not None and model.profile.native_tools)
    except ModelError as error:
        if error.reason != "no_tools" or not model:
            raise
        reply = await ask(native=False)
        model.go_without_tools()
        return reply

"""Takes in the round's outcomes, and ends a run that is going nowhere."""

from tripwright.nodes.bench import Bench
from tripwright.nodes.calls import outcomes
from tripwright.nodes.findings import partial_answer
from tripwright.nodes.react.rounds import observation, rounds_of
from tripwright.nodes.state import Json


async def observe(bench: Bench) -> Json:
    rounds, known, most = rounds_of(bench.state), outcomes(bench.state), bench.services.settings.max_rounds
    with bench.trace.step("observe", "agent", {"round": len(rounds)}) as step:
        step.content = "; ".join(f"{call.tool}: {observation(call, known, 200)}" for call in rounds[-1].calls)
    if sum(each.repeats for each in rounds) > 1:  # it has been told once
        why = bench.say("why_loop")
    elif len(rounds) >= most:
        why = bench.say("why_rounds", most=most)
    else:
        return {"next": ["reason"]}
    return {"answer": partial_answer(bench, why), "next": ["supervisor"]}

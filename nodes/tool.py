"""Runs one call to a tool. Whatever goes wrong is that call's outcome."""

import asyncio

from pydantic import ValidationError

from tripwright.nodes.bench import Bench
from tripwright.nodes.calls import Call, Outcome, available
from tripwright.nodes.state import Json
from tripwright.trip.errors import reason
from tripwright.trip.notes import warning

_LONGEST_ERROR = 500


def ticket(call: Call, bench: Bench) -> str:
    return f"{bench.course.id}/{call.key}"


async def tool(bench: Bench) -> Json:
    """It is sent a state of its own, with one call in it."""
    call, services = Call.model_validate(bench.state["calls"][0]), bench.services
    if call.stage == "approved":
        if ticket(call, bench) not in services.approvals:
            bench.note(warning("approval_lost", tool=call.tool))
            return {
                "outcomes": Outcome.of(
                    call, error="It was interrupted and may have run, so it is not run again.", declined=True
                )
            }
        services.approvals.remove(ticket(call, bench))
    seconds = services.settings.tool_timeout
    try:
        async with asyncio.timeout(seconds):
            output = await bench.trace.call((await available(bench))[call.tool], call.args)
    except TimeoutError:
        error = f"No answer within {seconds:g} s."
    except ValidationError as wrong:
        error = f"Wrong arguments: {reason(wrong)}."
    except Exception as failure:  # noqa: BLE001 (anyone's tool may raise anything; the model and the trace are told)
        error = str(failure)[:_LONGEST_ERROR] or type(failure).__name__
    else:
        return {"outcomes": Outcome.of(call, output=output)}
    return {"outcomes": Outcome.of(call, error=error)}

"""Tools' outcomes in words, for an answer that no model writes."""

from collections.abc import Iterator
from datetime import datetime

from tripwright.nodes.bench import Bench
from tripwright.nodes.calls import Outcome, outcomes
from tripwright.nodes.course import Answer
from tripwright.nodes.prompts import data
from tripwright.nodes.state import Json
from tripwright.trip.vetting import vetted_answer
from tripwright.trip.weather import Weather
from tripwright.trip.wording.page import describe
from tripwright.trip.wording.phrases import Voice

_LONGEST_OUTPUT = 400


def worded(outcome: Outcome, say: Voice, city: object = None) -> Iterator[str]:
    output = outcome.output
    if outcome.error:
        yield say("not_done", tool=outcome.tool, error=outcome.error)
    elif outcome.tool == "current_time":
        now, city = datetime.fromisoformat(output["time"]), city or outcome.args.get("where")
        yield say(
            "time_in" if city else "time_is", city=city, time=f"{now:%H:%M}", date=now.date(), zone=output["zone"]
        )
    elif outcome.tool == "get_weather":
        for day in map(Weather.model_validate, output["days"]):
            yield say("weather_on", city=city or outcome.args["city"], date=day.date, weather=describe(day, say))
        if output.get("error") or output.get("offline"):
            yield say("weather_failed", reason=output["error"]) if output.get("error") else say("weather_offline")
    else:
        yield say("found", tool=outcome.tool, output=data(output, _LONGEST_OUTPUT))


def partial_answer(bench: Bench, why: str) -> Json:
    """What is known so far."""
    found = outcomes(bench.state).values()
    lines = [line for outcome in found for line in worded(outcome, bench.say)]
    opening = bench.say("partial" if lines else "partial_nothing", why=why)
    return Answer(text="\n\n".join([opening, *lines]), failed=all(outcome.error for outcome in found)).model_dump()


def model_answer(bench: Bench, text: str) -> Json:
    evidence = bench.course.text + data([outcome.output for outcome in outcomes(bench.state).values()])
    if vetted := vetted_answer(text, evidence):
        return Answer(text=vetted, by_model=True).model_dump()
    return partial_answer(bench, bench.say("why_model"))

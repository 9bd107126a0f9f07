"""Has a new job's message read, by a model or else by the local reader, and chooses its strategy."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from tripwright.nodes.calling.answers import model_answer
from tripwright.nodes.context import Context
from tripwright.nodes.experts.analyzer import starting_point
from tripwright.nodes.experts.team import EXPERTS
from tripwright.nodes.job import Answer, Job, Step, Strategy
from tripwright.nodes.prompts.render import prompt
from tripwright.nodes.prompts.schemas import Extracted, Routing, Steps
from tripwright.nodes.state import State, Update
from tripwright.tools.services import Services
from tripwright.tools.settings import LED_BY
from tripwright.trip.editing.acts import Act, Ask, Edit, Undo
from tripwright.trip.editing.understanding import situation
from tripwright.trip.errors import TripwrightError
from tripwright.trip.messages import check_message
from tripwright.trip.reading.clauses import Clause
from tripwright.trip.reading.message import picked, read
from tripwright.trip.reading.offers import Offer
from tripwright.trip.reading.reading import MessageKind, Reading
from tripwright.trip.reading.text import Text

MOST_READING_TOKENS = 4000
_BY_KIND: dict[MessageKind, Strategy] = {"time": "direct", "weather": "direct", "question": "answer", "undo": "undo"}


async def route(state: State, context: Context) -> Update:
    """Gives the job with its strategy, and the answer too if that is all there is to do."""
    job, mode = state.job.but(strategy="experts"), state.job.mode
    if job.reading:
        return Update(job=_by_acts(job, job.reading.acts, has_plan=state.plan is not None))
    if mode in LED_BY and not context.llm.serves(LED_BY[mode]):
        refusal = Answer(text=context.say("needs_model", mode=mode), failed=True)
        return Update(job=job.but(kind="other", strategy="answered"), answer=refusal)
    if job.typed:
        return Update(job=job)
    has_model = mode != "static" and context.llm.serves(LED_BY.get(mode, "supervisor"))
    try:
        found, by_model = await _reading(state, context, has_model=has_model)
    except TripwrightError:
        return Update(job=job)  # the analyzer meets the same error, and reports it
    if isinstance(found, Offer):
        return Update(job=job.but(kind="other", strategy="answered"), answer=Answer(text="", offer=found))
    job = _by_reading(job, found, state)
    is_whole = not found.unread
    answers_us = job.kind == "trip" and bool(state.understanding.questions or state.offer)
    if not has_model or (is_whole and job.kind in ("question", "undo")) or (answers_us and mode != "auto"):
        return Update(job=job)
    if mode == "auto":
        return _by_route(job, by_model, is_whole, state, context) if isinstance(by_model, Routing) else Update(job=job)
    return await _by_steps(job, state, context) if mode == "plan" else Update(job=job.but(strategy=mode))


def _by_acts(job: Job, acts: Sequence[Act], *, has_plan: bool) -> Job:
    lacks_plan = not has_plan and all(isinstance(act, Edit) for act in acts)
    asks = next((act for act in acts if isinstance(act, Ask | Undo)), Ask() if lacks_plan else None)
    kind: MessageKind = "undo" if isinstance(asks, Undo) else "question"
    return job.but(kind=kind, strategy=_BY_KIND[kind], asks=asks) if asks else job


async def _reading(state: State, context: Context, *, has_model: bool) -> tuple[Reading | Offer, Extracted | None]:
    """The local reader knows only of trips. Until the thread has one, other work is left to the model that leads."""
    found, mode = await asyncio.to_thread(_read, state, context.services, []), state.job.mode
    is_open = has_model and not state.analysis
    if is_open and mode != "auto" and isinstance(found, Reading) and found.kind not in ("trip", "undo"):
        return Reading() if found.kind == "question" else found, None
    by_model = await _model_reading(state, context, routes=has_model and mode == "auto")
    if by_model and by_model.known_clauses:
        found = await asyncio.to_thread(_read, state, context.services, by_model.known_clauses)
    is_unsure = isinstance(found, Offer) or found.kind == "question"
    return Reading() if is_open and is_unsure and by_model and not by_model.is_for_the_planner else found, by_model


async def _model_reading(state: State, context: Context, *, routes: bool) -> Extracted | None:
    """In `auto`, one call both reads and routes the message. An option that is sent back needs none."""
    services, most_tokens = context.services, min(500 + 6 * len(state.job.text), MOST_READING_TOKENS)
    if state.offer and picked(state.offer, Text(state.job.text)):
        return None
    if routes:
        tools = [*services.tools, *(f"those of the server {server.name}" for server in services.servers)]
        return await context.llm.extract(
            "supervisor", Routing, await prompt("route", state, tools=tools), most_tokens=most_tokens
        )
    if context.llm.serves("analyzer"):
        return await context.llm.extract("analyzer", Extracted, await prompt("extract", state), most_tokens=most_tokens)
    return None


def _read(state: State, services: Services, by_model: list[Clause]) -> Reading | Offer:
    job, (before, plan) = state.job, starting_point(state, services)
    known = replace(situation(before, job.today, services.atlas, plan), versions=state.versions)
    return read(check_message(job.text), known, state.offer, by_model)


def _by_reading(job: Job, reading: Reading, state: State) -> Job:
    asks = next((act for act in reading.acts if isinstance(act, Ask | Undo)), None)
    strategy = _BY_KIND.get(reading.kind, "answer" if asks and reading.kind == "other" else "experts")
    is_settled = state.analysis and (state.understanding.language_asked or not reading.given("language"))
    language = state.trip.language if is_settled else job.language
    return job.but(strategy=strategy, kind=reading.kind, reading=reading, asks=asks or Ask(), language=language)


def _by_route(job: Job, routing: Routing, is_whole: bool, state: State, context: Context) -> Update:
    """What code can do whole, code does. The time and the weather need a tool, whatever the model believes it knows."""
    if routing.route in ("react", "rewoo") and not (is_whole and job.kind in ("trip", "time")):
        return Update(job=job.but(strategy=routing.route))
    if routing.route == "answer" and job.kind == "other":
        if not routing.answer:
            return Update(job=job.but(strategy="react"))
        return Update(job=job.but(strategy="answered"), answer=model_answer(state, context, routing.answer))
    return Update(job=job)


async def _by_steps(job: Job, state: State, context: Context) -> Update:
    """In `plan`, the model lists the experts to run."""
    written = await context.llm.extract("supervisor", Steps, await prompt("steps", state, experts=EXPERTS.values()))
    if not written or job.kind == "time":
        return Update(job=job)
    steps = {
        each.expert: Step(expert=each.expert, reason=each.reason[:200])
        for each in written.steps
        if each.expert in EXPERTS
    }
    if job.kind == "weather" and steps.keys() <= {"analyzer", "weather"}:
        return Update(job=job)  # the weather expert would assume a trip's dates
    if steps or job.kind == "trip":
        return Update(job=job.but(strategy="experts", steps=list(steps.values())))
    if written.answer and job.kind == "other":
        return Update(job=job.but(strategy="answered"), answer=model_answer(state, context, written.answer))
    return Update(job=job)

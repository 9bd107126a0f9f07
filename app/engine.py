"""Runs turns on the graph, inside one event loop."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import uuid4
from weakref import WeakValueDictionary

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.types import StateSnapshot
from langsmith import tracing_context
from pydantic import BaseModel, ValidationError
from pydantic_core import PydanticSerializationError, to_json, to_jsonable_python

from tripwright.elsewhere import POLL, heeding_stops
from tripwright.exports import export
from tripwright.graph.build import build
from tripwright.graph.storage import open_storage
from tripwright.nodes.history.archive import Archive, Exchange, TripSummary
from tripwright.nodes.history.formats import FORMAT, can_resume
from tripwright.nodes.history.version import Version
from tripwright.nodes.job import ITINERARY, READY_ACTS, READY_REQUEST
from tripwright.nodes.result import Result, with_reply
from tripwright.nodes.state import State, Update
from tripwright.nodes.trace import TraceRecord
from tripwright.tools.runtime.storable import storable
from tripwright.tools.services import Services
from tripwright.tools.settings import Mode
from tripwright.trip.editing.acts import Act, Ask, Edit, Undo
from tripwright.trip.errors import InputError, NotFoundError, reason
from tripwright.trip.importing.pasted import is_itinerary
from tripwright.trip.messages import LOCAL_USER, LONGEST_PASTE, MOST_CHARACTERS, check_message, check_name
from tripwright.trip.model.itinerary import Itinerary
from tripwright.trip.model.names import Language
from tripwright.trip.reading.commands import says_continue
from tripwright.trip.reading.reading import Reading
from tripwright.trip.requests.request import Request, as_request
from tripwright.trip.wording.phrases import Voice

if TYPE_CHECKING:
    from tripwright.tools.lookup.itineraries import Given

Asked = str | HumanMessage | Request | Mapping[str, Any] | Sequence[Act | Mapping[str, Any]]
MOST_ACTS = 50


def as_message(request: Asked, acts: Sequence[Act] = ()) -> HumanMessage:
    """With `acts`, the words are only their label."""
    if isinstance(request, HumanMessage):
        return request
    if isinstance(request, list | tuple):
        acts = _as_acts(request)
        label = json.dumps([act.model_dump(mode="json", exclude_defaults=True) for act in acts], ensure_ascii=False)
        request = label[:MOST_CHARACTERS]
    if len(acts) > 1 and any(
        isinstance(act, Ask | Undo) or (isinstance(act, Edit) and act.action == "alternatives") for act in acts
    ):
        raise InputError("A question, an undo or a request for alternatives is sent alone, with no other act.")
    if isinstance(request, str):
        typed = {READY_ACTS: [storable(_sized(act.model_dump(mode="json"))) for act in acts]} if acts else {}
        is_long_plan = MOST_CHARACTERS < len(request) <= LONGEST_PASTE and not acts and is_itinerary(request)
        return HumanMessage(
            check_message(request, LONGEST_PASTE if is_long_plan else MOST_CHARACTERS), additional_kwargs=typed
        )
    if not isinstance(request, Request | Mapping):
        raise InputError(f"A request is text, a Request, a mapping or a list of acts, not {type(request).__name__}.")
    try:
        fields = to_jsonable_python(request if isinstance(request, Request) else dict(request))
    except PydanticSerializationError as error:
        raise InputError(f"The request is wrong: {error}") from None
    return HumanMessage(
        check_message(json.dumps(fields, ensure_ascii=False)), additional_kwargs={READY_REQUEST: _sized(fields)}
    )


def as_import(itinerary: "Given | bytes", city: str | None = None) -> HumanMessage:
    """Bytes are a file's."""
    from tripwright.tools.lookup.itinerary_files import as_text
    from tripwright.trip.importing.forms import check_length

    text = as_text(itinerary) if isinstance(itinerary, bytes) else itinerary
    try:
        text = text if isinstance(text, str) else to_json(storable(to_jsonable_python(text))).decode()
    except (PydanticSerializationError, ValueError) as error:
        raise InputError(f"The itinerary cannot be read: {error}") from None
    check_length(text)
    check_name("city", city)
    return HumanMessage(check_message(text, len(text)), additional_kwargs={ITINERARY: {"city": city}})


def _sized(fields: Any) -> Any:
    """A checkpoint holds no integer of more than 64 bits, and no infinity."""

    def checked(digits: str) -> int:
        if len(digits) > 18 or digits[-1].isalpha():
            raise InputError(f"The number {digits[:40]} is out of range.")
        return int(digits)

    return json.loads(json.dumps(fields), parse_int=checked, parse_constant=checked)


def _as_acts(given: Sequence[object]) -> list[Act]:
    if not 1 <= len(given) <= MOST_ACTS:
        raise InputError(f"A turn takes from 1 to {MOST_ACTS} acts, not {len(given)}.")
    try:
        return Reading.model_validate({"acts": given}).acts
    except ValidationError as error:
        raise InputError(f"The acts are wrong: {reason(error)}.") from None


class Turn(NamedTuple):
    message: HumanMessage
    """One with an id is answered once, however often it is sent."""
    thread: str | None
    user: str | None
    mode: Mode | None


class Conversation(BaseModel):
    turns: list[Exchange]
    version: int | None
    """The standing plan's."""
    language: Language | None
    unfinished: str | None
    """The message of a turn that is running, or was cut short."""


def new_thread() -> str:
    return uuid4().hex[:12]


def _is_unfinished(saved: StateSnapshot) -> bool:
    if saved.tasks:
        return saved.tasks[0].name != "clarify"
    return any(isinstance(last, HumanMessage) for last in saved.values.get("messages", [])[-1:])


def _config(thread: str, user: str | None) -> RunnableConfig:
    return {"configurable": {"thread_id": thread, "user": user}}


class Engine:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._stack = AsyncExitStack()
        self._waiting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.outages: tuple[type[Exception], ...] = ()

    async def open(self) -> None:
        self.storage = storage = await self._stack.enter_async_context(open_storage(self.services.settings))
        self._stack.push_async_callback(self.services.close)
        self._graph = build(self.services).compile(storage.checkpointer, store=storage.store)
        self.archive, self.outages = Archive(storage.store), storage.outages

    async def close(self) -> None:
        await self._stack.aclose()

    @asynccontextmanager
    async def _holding(self, thread: str) -> AsyncIterator[None]:
        """One turn of a thread at a time; those of this process in the order that they came."""
        async with self._waiting.setdefault(thread, asyncio.Lock()), self.storage.lock(thread):
            yield

    async def admit(self, thread: str, user: str | None) -> bool:
        """Whether the thread exists. Another user's is refused."""
        check_name("thread", thread)
        check_name("user", user)
        if (admitted := await self._admits(thread, user)) is False:
            raise NotFoundError(f"The thread {thread} is another user's.")
        return bool(admitted)

    async def _admits(self, thread: str, user: str | None) -> bool | None:
        """If the archive has been lost, a thread is still only for the user who last wrote to it."""
        if (admitted := await self.archive.admits(thread, user)) is not None:
            return admitted
        if not (saved := await self.storage.checkpointer.aget_tuple(_config(thread, user))):
            return None
        owner = saved.metadata.get("user")
        if user not in (None, owner or LOCAL_USER):
            return False
        state = State(**(await self._graph.aget_state(_config(thread, user))).values)
        await self.archive.open_thread(thread, str(owner) if owner else None, "")
        if state.plan:
            await self.archive.keep(thread, state.plan)
            await self.archive.set_standing(thread, user, state.plan)
        return True

    async def _state(self, thread: str, user: str | None) -> StateSnapshot:
        """If the checkpoints have been lost, the thread goes on from its standing plan."""
        saved = await self._graph.aget_state(config := _config(thread, user))
        if saved.values or not (found := await self.archive.standing(thread)):
            return saved
        plan, count = found
        healed = Update(format=FORMAT, plan=plan, versions=count, **plan.all_reports)
        await self._graph.aupdate_state(config, healed.writes(), as_node="respond")
        return await self._graph.aget_state(config)

    async def turn(self, turn: Turn, report: Callable[[TraceRecord], object]) -> Result:
        thread = turn.thread or new_thread()
        check_name("thread", thread)
        # Offline means that nothing leaves, LangSmith's traces included.
        with tracing_context(enabled=False) if self.services.settings.offline else nullcontext():
            async with self._holding(thread), heeding_stops(self.archive, thread, self.services.settings):
                result = await self._take(turn._replace(thread=thread), report)
                await self.storage.prune(thread)
        return Result.model_validate(result)

    async def _take(self, turn: Turn, report: Callable[[TraceRecord], object]) -> Any:
        assert turn.thread, "it has been given one"
        message, config = turn.message, _config(turn.thread, turn.user)
        given: Any = {"messages": [message], "mode": turn.mode}
        if await self.admit(turn.thread, turn.user):
            saved = await self._state(turn.thread, turn.user)
            last = State(**saved.values).message
            is_repeat = message.id == last.id
            is_same = (message.text, message.additional_kwargs) == (last.text, last.additional_kwargs)
            if is_repeat and not is_same:
                raise InputError("That key was used for another message.")
            if is_repeat and not _is_unfinished(saved):
                return saved.values["result"]
            if not is_repeat and message.id and await self.archive.is_logged(turn.thread, message.id):
                raise InputError("That message has been answered already, and the thread has gone on.")
            # A run that was cut short goes on when told to, or when its message is sent again.
            if _is_unfinished(saved) and (is_same or says_continue(message.text)):
                given = None if can_resume(saved.values, [task.name for task in saved.tasks]) else {"messages": []}
            elif _is_unfinished(saved):
                await self._log_abandoned(turn.thread, State(**saved.values))
        else:
            await self.archive.open_thread(turn.thread, turn.user, message.text)
        part: Any
        # Each step is saved before the next starts, so that a killed run loses no finished work.
        async for kind, part in self._graph.astream(
            given, config, stream_mode=["custom", "updates"], durability="sync"
        ):
            if kind == "custom":
                report(TraceRecord.model_validate(part))
            elif "respond" in part:
                result = part["respond"]["result"]
        return result

    async def is_running(self, thread: str, user: str | None) -> bool:
        """In any process."""
        return bool(await self.archive.admits(thread, user)) and await self.storage.is_held(thread)

    async def follow(self, thread: str, user: str | None, report: Callable[[TraceRecord], object]) -> Result | None:
        """Another process's turn, step by step as it is saved. None if it ends without a result."""
        told, is_running = set[str](), True
        while is_running:
            is_running, saved = await self.storage.is_held(thread), await self._saved(thread, user)
            state = State(**saved.values)
            is_this_turn = state.turn == state.message.id and (_is_unfinished(saved) or not is_running)
            for record in (each for each in state.trace if is_this_turn and each.id not in told):
                told.add(record.id)
                report(record)
            await asyncio.sleep(POLL * is_running)
        return None if _is_unfinished(saved) or not state.result else Result.model_validate(state.result)

    async def _log_abandoned(self, thread: str, state: State) -> None:
        """So that the conversation keeps a message whose turn was stopped."""
        if not await self.archive.is_logged(thread, id := str(state.message.id)):
            said, reply = storable(state.message.text[:MOST_CHARACTERS]), Voice(state.language)("abandoned")
            ended = Exchange(
                at=datetime.now(UTC), message=said, status="failed", reply=reply, version=None, pending=None, trace=[]
            )
            await self.archive.log(thread, id, ended)

    async def _saved(self, thread: str, user: str | None) -> StateSnapshot:
        if not await self._admits(thread, user):
            raise NotFoundError(f"There is no saved trip {thread!r}.")
        return await self._state(thread, user)

    async def version(self, thread: str, user: str | None, number: int | None) -> Version:
        """With no number, the standing one."""
        state = State(**(await self._saved(thread, user)).values)
        if not (plan := state.plan):
            raise NotFoundError(f"The thread {thread!r} has no plan yet.")
        if number in (None, plan.number):
            return plan
        if number and number <= state.versions and (earlier := await self.archive.version(thread, number)):
            return earlier
        raise NotFoundError(f"There is no version {number}; this trip has {state.versions}.")

    async def layout(self, thread: str, user: str | None, number: int | None, language: Language | None) -> Result:
        """A plan without its Markdown, for those who set it another way."""
        return (
            (await self.version(thread, user, number)).result(language=language).model_copy(update={"thread": thread})
        )

    async def trip(self, thread: str, user: str | None, number: int | None, language: Language | None = None) -> Result:
        return with_reply(await self.layout(thread, user, number, language))

    async def versions(self, thread: str, user: str | None) -> list[TripSummary]:
        return await self.archive.versions(thread, (await self._saved(thread, user)).values.get("versions", 0))

    async def conversation(self, thread: str, user: str | None) -> Conversation:
        saved = await self._saved(thread, user)
        return await self._conversation(thread, saved, State(**saved.values))

    async def news(self, thread: str, user: str | None, after: int) -> tuple[Conversation, list[TripSummary], Request]:
        """The conversation without its first `after` turns; the versions; and the request that acts would change."""
        state = State(**(saved := await self._saved(thread, user)).values)
        is_settled = state.understanding.planned and not state.understanding.questions
        request = as_request(state.plan.trip if state.plan and is_settled else state.trip)
        versions = await self.archive.versions(thread, state.versions)
        return await self._conversation(thread, saved, state, after), versions, request

    async def export(
        self, thread: str, user: str | None, format: str, number: int | None, language: Language | None = None
    ) -> tuple[Result, bytes]:
        """A calendar must know of all that the thread's earlier exports may have put in it."""
        result = await (self.trip if format in ("md", "json") else self.layout)(thread, user, number, language)
        earlier, revision = list[Itinerary](), 0
        if format == "ics":
            versions = [await self.archive.version(thread, each.version) for each in await self.versions(thread, user)]
            earlier = [each.itinerary for each in versions if each]
            revision = sum(turn.status == "planned" for turn in await self.archive.exchanges(thread))
        return result, await asyncio.to_thread(export, result, format, earlier, revision)

    async def _conversation(self, thread: str, saved: StateSnapshot, state: State, after: int = 0) -> Conversation:
        return Conversation(
            turns=await self.archive.exchanges(thread, after),
            version=plan.number if (plan := state.plan) else None,
            language=plan.trip.language if plan else None,
            unfinished=state.message.text if _is_unfinished(saved) else None,
        )

    async def delete(self, thread: str, user: str | None) -> None:
        await self._saved(thread, user)
        async with self._holding(thread):
            await self._saved(thread, user)  # it may have changed hands meanwhile
            await self.storage.checkpointer.adelete_thread(thread)
            await self.archive.delete(thread)

    async def forget(self, user: str, key: str | None) -> None:
        facts = [fact for fact in await self.archive.facts(user) if key in (None, fact.key, fact.value)]
        if key and not facts:
            raise NotFoundError(f"Nothing is remembered under {key!r}.")
        await self.archive.forget(user, facts)

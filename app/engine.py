"""Runs turns on the graph, inside one event loop."""

import asyncio
import json
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, nullcontext
from typing import Any, NamedTuple, cast
from uuid import uuid4

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langsmith import tracing_context
from pydantic_core import PydanticSerializationError, to_jsonable_python

from tripwright.graph.build import build
from tripwright.graph.storage import open_storage
from tripwright.nodes.archive import Archive, TripSummary
from tripwright.nodes.course import READY_REQUEST, last_message
from tripwright.nodes.result import Result
from tripwright.nodes.state import State
from tripwright.nodes.trace import TraceRecord
from tripwright.nodes.version import Version
from tripwright.tools.services import Services
from tripwright.tools.settings import Mode
from tripwright.trip.errors import InputError
from tripwright.trip.messages import check_message
from tripwright.trip.reading.intent import says_continue
from tripwright.trip.request import Request

Ask = str | Request | Mapping[str, Any]


def as_message(request: Ask) -> HumanMessage:
    if isinstance(request, str):
        return HumanMessage(check_message(request))
    if not isinstance(request, Request | Mapping):
        raise InputError(f"A request is text, a Request or a mapping, not {type(request).__name__}.")
    try:
        fields = to_jsonable_python(request if isinstance(request, Request) else dict(request))
    except PydanticSerializationError as error:
        raise InputError(f"The request is wrong: {error}") from None
    return HumanMessage(
        check_message(json.dumps(fields, ensure_ascii=False)), additional_kwargs={READY_REQUEST: fields}
    )


class Turn(NamedTuple):
    message: HumanMessage
    thread: str | None
    user: str | None
    mode: Mode | None


def _config(thread: str, user: str | None) -> RunnableConfig:
    return {"configurable": {"thread_id": thread, "user": user}}


class Engine:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._stack = AsyncExitStack()

    async def open(self) -> None:
        self._storage = storage = await self._stack.enter_async_context(open_storage(self.services.settings.home))
        self._stack.push_async_callback(self.services.close)
        self._graph = build(self.services).compile(storage.checkpointer, store=storage.store)
        self.archive = Archive(storage.store)

    async def close(self) -> None:
        running = asyncio.all_tasks() - {asyncio.current_task()}
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        await self._stack.aclose()

    async def turn(self, turn: Turn, report: Callable[[TraceRecord], object]) -> Result:
        thread = turn.thread or uuid4().hex[:12]
        config = _config(thread, turn.user)
        result: Any = None
        # Offline means that nothing leaves, LangSmith's traces included.
        with tracing_context(enabled=False) if self.services.settings.offline else nullcontext():
            async with self._storage.turn_of(thread):
                if (admitted := await self.archive.admits(thread, turn.user)) is None:
                    await self.archive.open_thread(thread, turn.user)
                elif not admitted:
                    raise InputError(f"The thread {thread} is another user's.")
                resumes = turn.thread and await self._is_resumed(turn.message.text, config)
                given: Any = None if resumes else {"messages": [turn.message], "mode": turn.mode}
                part: Any
                # Each step is saved before the next starts, so that a killed run loses no finished work.
                async for kind, part in self._graph.astream(
                    given, config, stream_mode=["custom", "updates"], durability="sync"
                ):
                    if kind == "custom":
                        report(TraceRecord.model_validate(part))
                    elif "respond" in part:
                        result = part["respond"]["result"]
                await self._storage.prune(thread)
        return Result.model_validate(result)

    async def _is_resumed(self, text: str, config: RunnableConfig) -> bool:
        """A run that was cut short goes on when told to, or when its message is sent again."""
        saved = await self._graph.aget_state(config)
        if not saved.tasks or saved.tasks[0].name == "clarify":
            return False
        return says_continue(text) or text == last_message(cast("State", saved.values)).text

    async def _saved(self, thread: str, user: str | None) -> State:
        if not await self.archive.admits(thread, user):
            raise InputError(f"There is no saved trip {thread!r}.")
        return cast("State", (await self._graph.aget_state(_config(thread, user))).values)

    async def trip(self, thread: str, user: str | None, number: int | None) -> Result:
        state = await self._saved(thread, user)
        if not (plan := Version.standing(state)):
            raise InputError(f"The thread {thread!r} has no plan yet.")
        if number is not None and not (
            number <= state["versions"] and (plan := await self.archive.version(thread, number))
        ):
            raise InputError(f"There is no version {number}; this trip has {state['versions']}.")
        assert plan, "one was found"
        return plan.result(thread=thread)

    async def versions(self, thread: str, user: str | None) -> list[TripSummary]:
        return await self.archive.versions(thread, (await self._saved(thread, user)).get("versions", 0))

    async def delete(self, thread: str, user: str | None) -> None:
        async with self._storage.turn_of(thread):
            await self._saved(thread, user)
            await self._storage.checkpointer.adelete_thread(thread)
            await self.archive.delete(thread)

    async def forget(self, user: str, key: str | None) -> None:
        facts = [fact for fact in await self.archive.facts(user) if key in (None, fact.key, fact.value)]
        if key and not facts:
            raise InputError(f"Nothing is remembered under {key!r}.")
        await self.archive.forget(user, facts)

"""Runs turns on the graph, inside one event loop."""

import asyncio
import json
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, nullcontext
from typing import Any
from uuid import uuid4
from weakref import WeakValueDictionary

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langsmith import tracing_context
from pydantic_core import PydanticSerializationError, to_jsonable_python

from tripwright.graph.build import build
from tripwright.graph.storage import open_checkpointer
from tripwright.nodes.result import Result
from tripwright.nodes.trace import TraceRecord
from tripwright.nodes.turn import READY_REQUEST
from tripwright.tools.services import Services
from tripwright.trip.errors import InputError
from tripwright.trip.messages import check_message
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


class Engine:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._stack = AsyncExitStack()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open(self) -> None:
        checkpointer = await self._stack.enter_async_context(open_checkpointer(self.services.settings.home))
        self._stack.push_async_callback(self.services.close)
        self._graph = build(self.services).compile(checkpointer)

    async def close(self) -> None:
        running = asyncio.all_tasks() - {asyncio.current_task()}
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        await self._stack.aclose()

    async def turn(
        self, message: HumanMessage, thread: str | None, user: str | None, report: Callable[[TraceRecord], object]
    ) -> Result:
        thread = thread or uuid4().hex[:12]
        config: RunnableConfig = {"configurable": {"thread_id": thread}, "metadata": {"user": user} if user else {}}
        result: Any = None
        # Offline means that nothing leaves, LangSmith's traces included.
        with tracing_context(enabled=False) if self.services.settings.offline else nullcontext():
            async with self._locks.setdefault(thread, asyncio.Lock()):
                part: Any
                async for kind, part in self._graph.astream(
                    {"messages": [message]}, config, stream_mode=["custom", "updates"]
                ):
                    if kind == "custom":
                        report(TraceRecord.model_validate(part))
                    elif "respond" in part:
                        result = part["respond"]["result"]
        return Result.model_validate(result)

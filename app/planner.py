"""`Planner`, the way in from Python."""

import asyncio
import weakref
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread, current_thread
from typing import Any, Self

from tripwright.engine import Ask, Engine, as_message
from tripwright.nodes.result import Result
from tripwright.nodes.trace import TraceRecord
from tripwright.tools.services import Services
from tripwright.tools.settings import load_settings
from tripwright.trip.errors import TripwrightError


class Planner:
    """Plans trips. Each keyword is a setting; see docs/settings.md.

    It owns one background event loop, so the same object serves plain code, async code and notebooks.
    """

    def __init__(self, **settings: Any) -> None:
        self._engine = Engine(Services(load_settings(**settings)))
        self._loop = asyncio.new_event_loop()
        worker = Thread(target=self._loop.run_forever, name="tripwright", daemon=True)
        worker.start()
        self._close = weakref.finalize(self, _shut_down, self._engine, self._loop, worker)
        try:
            asyncio.run_coroutine_threadsafe(self._engine.open(), self._loop).result()
        except BaseException:
            self.close()
            raise

    def ask(self, request: Ask, *, thread: str | None = None, user: str | None = None) -> Result:
        """One turn. `request` is text or a ready request; without `thread`, a new thread starts."""
        turn = self._start(request, thread, user, lambda record: None)
        try:
            return turn.result()
        finally:
            turn.cancel()

    def stream(
        self, request: Ask, *, thread: str | None = None, user: str | None = None
    ) -> Iterator[TraceRecord | Result]:
        """Like `ask`, giving each trace record as it happens and the result last."""
        records: SimpleQueue[TraceRecord | None] = SimpleQueue()
        turn = self._start(request, thread, user, records.put)
        turn.add_done_callback(lambda _: records.put(None))
        try:
            while record := records.get():
                yield record
            yield turn.result()
        finally:
            turn.cancel()

    async def aask(self, request: Ask, *, thread: str | None = None, user: str | None = None) -> Result:
        return await asyncio.wrap_future(self._start(request, thread, user, lambda record: None))

    async def astream(
        self, request: Ask, *, thread: str | None = None, user: str | None = None
    ) -> AsyncIterator[TraceRecord | Result]:
        records: asyncio.Queue[TraceRecord | None] = asyncio.Queue()
        caller = asyncio.get_running_loop()
        turn = asyncio.wrap_future(
            self._start(request, thread, user, lambda record: caller.call_soon_threadsafe(records.put_nowait, record))
        )
        turn.add_done_callback(lambda _: records.put_nowait(None))
        try:
            while record := await records.get():
                yield record
            yield await turn
        finally:
            turn.cancel()

    def close(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await asyncio.to_thread(self.close)

    def _start(
        self, request: Ask, thread: str | None, user: str | None, report: Callable[[TraceRecord], object]
    ) -> Future[Result]:
        if not self._close.alive:
            raise TripwrightError("This Planner is closed.")
        return asyncio.run_coroutine_threadsafe(
            self._engine.turn(as_message(request), thread, user, report), self._loop
        )


def _shut_down(engine: Engine, loop: asyncio.AbstractEventLoop, worker: Thread) -> None:
    closing = asyncio.run_coroutine_threadsafe(engine.close(), loop)
    closing.add_done_callback(lambda _: loop.call_soon_threadsafe(loop.stop))
    if worker is not current_thread():  # the garbage collector may call this on any thread
        worker.join()
        loop.close()

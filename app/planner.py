"""`Planner`, the way in from Python."""

import asyncio
from collections.abc import AsyncIterator, Callable, Generator, Sequence
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Self, get_args

from langchain_core.tools import BaseTool

from tripwright.background import Background
from tripwright.engine import Asked, Turn, as_import, as_message
from tripwright.exports import MEDIA_TYPES
from tripwright.graph.storage.backup import back_up, restore
from tripwright.nodes.history.archive import TripSummary
from tripwright.nodes.result import Result
from tripwright.nodes.trace import TraceRecord
from tripwright.tools.services import Services
from tripwright.tools.settings import Mode, load_settings
from tripwright.trip.editing.memory import Fact
from tripwright.trip.errors import InputError

if TYPE_CHECKING:  # reading itineraries is slow to import, and most runs read none
    from tripwright.tools.lookup.itineraries import Given
    from tripwright.trip.importing.findings import Audit


class Planner:
    """Plans trips. `tools` are for ReAct and ReWOO; every other keyword is a setting; see docs/settings.md.

    It owns one background event loop, so the same object serves plain code, async code and notebooks.
    """

    def __init__(self, *, tools: Sequence[BaseTool] = (), **settings: Any) -> None:
        self._background = Background(Services(load_settings(**settings), tools))

    def ask(
        self, request: Asked, *, thread: str | None = None, user: str | None = None, mode: Mode | None = None
    ) -> Result:
        """One turn. `request` is text, a ready request or a list of acts; without `thread`, a new thread starts."""
        turn = self._start(request, thread, user, mode, lambda record: None)
        try:
            return turn.result()
        finally:
            turn.cancel()

    def stream(
        self, request: Asked, *, thread: str | None = None, user: str | None = None, mode: Mode | None = None
    ) -> Generator[TraceRecord | Result, None, None]:
        """Like `ask`, giving each trace record as it happens and the result last."""
        records: SimpleQueue[TraceRecord | None] = SimpleQueue()
        turn = self._start(request, thread, user, mode, records.put)
        turn.add_done_callback(lambda _: records.put(None))
        try:
            while record := records.get():
                yield record
            yield turn.result()
        finally:
            turn.cancel()

    async def aask(
        self, request: Asked, *, thread: str | None = None, user: str | None = None, mode: Mode | None = None
    ) -> Result:
        return await asyncio.wrap_future(self._start(request, thread, user, mode, lambda record: None))

    async def astream(
        self, request: Asked, *, thread: str | None = None, user: str | None = None, mode: Mode | None = None
    ) -> AsyncIterator[TraceRecord | Result]:
        records: asyncio.Queue[TraceRecord | None] = asyncio.Queue()
        caller = asyncio.get_running_loop()
        turn = asyncio.wrap_future(
            self._start(
                request, thread, user, mode, lambda record: caller.call_soon_threadsafe(records.put_nowait, record)
            )
        )
        turn.add_done_callback(lambda _: records.put_nowait(None))
        try:
            while record := await records.get():
                yield record
            yield await turn
        finally:
            turn.cancel()

    def import_trip(
        self, itinerary: "Given | bytes", *, city: str | None = None, thread: str | None = None, user: str | None = None
    ) -> Result:
        """Makes a trip of anyone's itinerary: text, records or a file's bytes. `changes` lists the repairs."""
        return self.ask(as_import(itinerary, city), thread=thread, user=user)

    def check(self, itinerary: "Given | bytes", *, city: str | None = None) -> "Audit":
        """Finds closed doors, impossible legs and wrong sums in anyone's itinerary."""
        from tripwright.tools.lookup.itineraries import audit
        from tripwright.tools.lookup.itinerary_files import as_text

        given = as_text(itinerary) if isinstance(itinerary, bytes) else itinerary
        return self._background.submit(lambda engine: audit(given, city, engine.services)).result()

    def trips(self, *, user: str | None = None) -> list[TripSummary]:
        """The user's saved trips, the latest first."""
        return self._background.submit(lambda engine: engine.archive.trips(user)).result()

    def trip(self, thread: str, *, user: str | None = None, version: int | None = None) -> Result:
        """A saved trip's standing plan, or one of its versions."""
        return self._background.submit(lambda engine: engine.trip(thread, user, version)).result()

    def versions(self, thread: str, *, user: str | None = None) -> list[TripSummary]:
        return self._background.submit(lambda engine: engine.versions(thread, user)).result()

    def export(self, thread: str, format: str, *, user: str | None = None, version: int | None = None) -> bytes:
        """A saved trip as a file: html, ics, gpx, kml, md or json."""
        if format not in MEDIA_TYPES:
            raise InputError(f"The format is one of {', '.join(MEDIA_TYPES)}, not {format!r}.")
        return self._background.submit(lambda engine: engine.export(thread, user, format, version)).result()[1]

    def delete_trip(self, thread: str, *, user: str | None = None) -> None:
        self._background.submit(lambda engine: engine.delete(thread, user)).result()

    def memory(self, user: str) -> list[Fact]:
        return self._background.submit(lambda engine: engine.archive.facts(user)).result()

    def forget(self, user: str, key: str | None = None) -> None:
        """One fact, by its `key`, or all of them."""
        self._background.submit(lambda engine: engine.forget(user, key)).result()

    def backup(self, file: Path | str) -> int:
        """Saves all users' threads and memory to one file, and gives the number of threads."""
        return self._background.submit(lambda engine: back_up(engine.storage, Path(file))).result()

    def restore(self, file: Path | str) -> tuple[int, int]:
        """Gives how many of a backup's threads were added, and how many were there already."""
        return self._background.submit(lambda engine: restore(engine.storage, Path(file))).result()

    def close(self) -> None:
        self._background.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await asyncio.to_thread(self.close)

    def _start(
        self,
        request: Asked,
        thread: str | None,
        user: str | None,
        mode: Mode | None,
        report: Callable[[TraceRecord], object],
    ) -> Future[Result]:
        if mode not in (None, *get_args(Mode)):
            raise InputError(f"The mode is one of {', '.join(get_args(Mode))}, not {mode!r}.")
        return self._background.submit(
            lambda engine: engine.turn(Turn(as_message(request), thread, user, mode), report)
        )

"""The `home` folder: threads in one SQLite file, and versions and memory in another."""

import asyncio
import hashlib
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import aiosqlite
from filelock import AsyncFileLock, Timeout
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.store.base import Op, PutOp, Result
from langgraph.store.sqlite.aio import AsyncSqliteStore

from tripwright.graph.storage.whole_steps import WholeSteps
from tripwright.nodes.history.formats import FORMAT
from tripwright.tools.runtime.whole_files import write_whole
from tripwright.trip.errors import SettingsError, StorageError

LOCK_WAIT = 30  # seconds, while another process writes


_REMEDIES = {
    "threads.sqlite": "Move it away: saved trips, their versions and memory are not in it, and will open again.",
    "store.sqlite": "Move it away, and bring back what it held with `tripwright restore` if you have a backup.",
}


class _Saver(WholeSteps, AsyncSqliteSaver):
    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        with _readable("threads.sqlite"):
            return await super().aget_tuple(config)


@contextmanager
def _readable(name: str) -> Iterator[None]:
    """SQLite does not notice damage inside a long value."""
    try:
        yield
    except ValueError as error:
        raise StorageError(f"{name} in the home folder is damaged. {_REMEDIES[name]}") from error


def _is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.DatabaseError:
        return True


def damage(home: Path, cause: str = "") -> str | None:
    """Reads the files through, and gives the remedy for the first that is damaged."""
    name = next((name for name in _REMEDIES if (home / name).exists() and _is_damaged(home / name)), None)
    return name and f"{home / name} is damaged{cause}. {_REMEDIES[name]}"


def _explained(home: Path, error: Exception) -> str:
    while isinstance(error.__context__, sqlite3.Error):  # after a full disk, the commit fails too
        error = error.__context__
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return f"Another program keeps the files in {home} locked. Close it, and try again."
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return f"The disk that holds {home} is full or failing ({error}). Free some space; what was saved is kept."
    if told := damage(home, f" ({error})"):
        return told
    return f"The files in {home} cannot be used ({error}). Check their permissions, or set TRIPWRIGHT_HOME to another."


class _Store(AsyncSqliteStore):
    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        """A transaction that reads and then writes fails at once if another process wrote meanwhile, so none does."""
        ops = list(ops)
        writes, reads = ([op for op in ops if isinstance(op, PutOp) == writing] for writing in (True, False))
        with _readable("store.sqlite"):
            results = iter(await super().abatch(reads) if reads else ())
        if writes:
            await super().abatch(writes)
        return [None if isinstance(op, PutOp) else next(results) for op in ops]


@dataclass
class Home:
    folder: Path
    checkpointer: AsyncSqliteSaver
    store: AsyncSqliteStore
    _credit: dict[str, tuple[float, float]] = field(default_factory=dict)  # by user: what is left, and as of when
    outages = (sqlite3.DatabaseError,)

    def explain(self, error: Exception) -> str:
        return _explained(self.folder, error)

    async def spend(self, user: str, rate: int) -> bool:
        """Each process counts for itself."""
        now = time.monotonic()
        left, since = self._credit.get(user, (rate, now))
        left = min(rate, left + (now - since) * rate / 60)
        self._credit[user] = left - (left >= 1), now
        return left >= 1

    async def is_held(self, thread: str) -> bool:
        try:
            async with await _thread_lock(self.folder, thread).acquire(blocking=False):
                return False
        except Timeout:
            return True

    @asynccontextmanager
    async def lock(self, thread: str) -> AsyncIterator[None]:
        async with _thread_lock(self.folder, thread):
            try:
                yield
            finally:  # a cancelled write must not keep the database locked
                await asyncio.shield(self.checkpointer.conn.commit())

    async def prune(self, thread: str) -> None:
        saver = self.checkpointer
        older = "thread_id = :t AND checkpoint_id < (SELECT MAX(checkpoint_id) FROM checkpoints WHERE thread_id = :t)"
        async with saver.lock:
            # Steps are saved without waiting for the disk, which only a power cut could tell. A turn's end waits.
            await saver.conn.executescript("PRAGMA synchronous = FULL")
            for table in ("writes", "checkpoints"):
                await saver.conn.execute(f"DELETE FROM {table} WHERE {older}", {"t": thread})
            await saver.conn.commit()
            await saver.conn.executescript("PRAGMA synchronous = NORMAL")


def _thread_lock(home: Path, thread: str) -> AsyncFileLock:
    return _lock(home, hashlib.sha256(thread.encode()).hexdigest()[:32])


def _lock(home: Path, name: str) -> AsyncFileLock:
    # Each try is instant, and one made in another thread could outlive a cancelled turn.
    return AsyncFileLock(home / "locks" / name, run_in_executor=False, poll_interval=0.02)


def check_format(home: Path) -> None:
    """Before anything in the folder is opened or written."""
    file = home / "format"
    try:
        written = file.read_text("utf-8-sig").strip() if file.is_file() else ""
    except (OSError, UnicodeError) as error:
        raise SettingsError(f"{file} cannot be read: {error}") from None
    if written not in ("", *map(str, range(1, FORMAT + 1))):
        raise SettingsError(
            f"The home folder {home} has format {written[:20]}, from a newer version of Tripwright; this one reads "
            f"format {FORMAT}. Nothing was changed. Upgrade, or set TRIPWRIGHT_HOME to another folder."
        )


def _prepare(home: Path) -> None:
    check_format(home)
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=home).close()
    if not (file := home / "format").is_file() or file.read_text("utf-8-sig").strip() != str(FORMAT):
        write_whole(file, f"{FORMAT}\n".encode())  # earlier data is upgraded as it is read


@asynccontextmanager
async def open_home(home: Path) -> AsyncIterator[Home]:
    path = home / "threads.sqlite"
    async with AsyncExitStack() as stack:
        try:
            await asyncio.to_thread(_prepare, home)
            async with _lock(home, "setup"):  # two processes cannot both create the tables
                saver = _Saver(await stack.enter_async_context(aiosqlite.connect(path, timeout=LOCK_WAIT)))
                await saver.setup()
                await saver.conn.executescript("PRAGMA synchronous = NORMAL")
                path = home / "store.sqlite"
                opening = aiosqlite.connect(path, timeout=LOCK_WAIT, isolation_level=None)
                connection = await stack.enter_async_context(opening)
                await connection.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON")
                await (store := _Store(connection)).setup()
        except OSError as error:
            raise SettingsError(
                f"The home folder {home} cannot be written: {error.strerror}. Set TRIPWRIGHT_HOME to another."
            ) from None
        except sqlite3.Error as error:
            raise SettingsError(_explained(home, error)) from None
        yield Home(home, saver, store)

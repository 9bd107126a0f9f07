"""Threads and memory in PostgreSQL, which any number of processes may share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, LiteralString

import psycopg
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.store.postgres.aio import AsyncPostgresStore
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool

from tripwright.graph.storage.whole_steps import WholeSteps
from tripwright.nodes.history.formats import FORMAT
from tripwright.trip.errors import SettingsError

PATIENCE = 10  # seconds to wait for a connection

_LEFT = "least(%(rate)s, old.credit + extract(epoch FROM now() - old.at) * %(rate)s / 60)"
_SPEND = f"""INSERT INTO tripwright_credit AS old VALUES (%(user)s, %(rate)s - 1, now())
ON CONFLICT (name) DO UPDATE SET credit = {_LEFT} - 1, at = now() WHERE {_LEFT} >= 1 RETURNING credit"""

Connection = psycopg.AsyncConnection[DictRow]
Pool = AsyncConnectionPool[Connection]


class _Saver(WholeSteps, AsyncPostgresSaver):
    pass


async def _value(connection: Connection, query: LiteralString, arguments: Any = None) -> Any:
    """The first column of the first row, if there is one."""
    return next(iter((await (await connection.execute(query, arguments)).fetchone() or {}).values()), None)


class Database:
    outages = (psycopg.OperationalError, psycopg.InterfaceError)

    def __init__(self, data: Pool, locks: Pool) -> None:
        self.checkpointer, self.store, self._locks = _Saver(data), AsyncPostgresStore(data), locks
        self._data = data

    def explain(self, error: Exception) -> str:
        if isinstance(error, psycopg.errors.DiskFull):
            return "The database's disk is full. Free some space; what was saved is kept."
        return f"The database does not answer ({type(error).__name__}). Try again."

    async def _one(self, query: LiteralString, arguments: Any) -> Any:
        async with self._data.connection() as connection:
            return await _value(connection, query, arguments)

    async def is_held(self, thread: str) -> bool:
        return not await self._one("SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))", [f"thread {thread}"])

    async def spend(self, user: str, rate: int) -> bool:
        return await self._one(_SPEND, {"user": user, "rate": rate}) is not None

    @asynccontextmanager
    async def lock(self, thread: str) -> AsyncIterator[None]:
        """If the lock is lost on the way, the commit fails, and so the turn is not acknowledged."""
        async with self._locks.connection() as connection, connection.transaction():
            await connection.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"thread {thread}"])
            yield

    async def prune(self, thread: str) -> None:
        await self.checkpointer.aprune([thread])


def _pool(url: str, size: int) -> Pool:
    async def check(connection: Connection) -> None:
        try:
            await Pool.check_connection(connection)
        except psycopg.Error:
            await pool.check()  # after a restart all are dead, and the pool would pause longer after each
            raise

    options = {"autocommit": True, "row_factory": dict_row, "connect_timeout": PATIENCE}
    pool: Pool = AsyncConnectionPool(
        url, kwargs=options, min_size=1, max_size=size, open=False, check=check, timeout=PATIENCE, reconnect_timeout=3
    )
    return pool


async def _prepare(url: str) -> None:
    async with await psycopg.AsyncConnection.connect(
        url, autocommit=True, row_factory=dict_row, connect_timeout=PATIENCE
    ) as connection:
        # Asked again and again, because a statement that waits would hold up the other process's new indexes.
        while not await _value(connection, "SELECT pg_try_advisory_lock(hashtextextended('tripwright setup', 0))"):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        await connection.execute("CREATE TABLE IF NOT EXISTS tripwright_format (format integer NOT NULL)")
        written = await _value(connection, "SELECT coalesce(max(format), 0) FROM tripwright_format")
        if written in range(FORMAT):  # earlier data is upgraded as it is read
            await connection.execute("INSERT INTO tripwright_format VALUES (%s)", [FORMAT])
        elif written != FORMAT:
            raise SettingsError(
                f"The database has format {written}, from a newer version of Tripwright; this one reads format "
                f"{FORMAT}. Nothing was changed."
            )
        await connection.execute(
            "CREATE TABLE IF NOT EXISTS tripwright_credit (name text PRIMARY KEY, credit float8, at timestamptz)"
        )
        await AsyncPostgresSaver(connection).setup()
        await AsyncPostgresStore(connection).setup()


@asynccontextmanager
async def open_database(url: str, turns: int) -> AsyncIterator[Database]:
    try:
        await _prepare(url)
    except psycopg.Error as error:
        # The driver's complaint about a malformed address quotes it, password and all.
        cause = " ".join(str(error).split()) if error.sqlstate or error.pgconn else "it is malformed or does not answer"
        raise SettingsError(f"The database at database_url cannot be opened: {cause}") from None
    # Apart, so that turns which hold every lock can still read and write.
    async with _pool(url, 4) as data, _pool(url, turns + 2) as locks:
        yield Database(data, locks)

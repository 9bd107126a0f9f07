"""Keeps threads in SQLite, in the `home` folder."""

import asyncio
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiosqlite
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from tripwright.trip.errors import SettingsError

LOCK_WAIT = 30  # seconds, while another process writes


def _make_writable(home: Path) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=home).close()


@asynccontextmanager
async def open_checkpointer(home: Path) -> AsyncIterator[AsyncSqliteSaver]:
    path = home / "threads.sqlite"
    async with AsyncExitStack() as stack:
        try:
            await asyncio.to_thread(_make_writable, home)
            saver = AsyncSqliteSaver(await stack.enter_async_context(aiosqlite.connect(path, timeout=LOCK_WAIT)))
            await saver.setup()
        except OSError as error:
            raise SettingsError(
                f"The home folder {home} cannot be written: {error.strerror}. Set TRIPWRIGHT_HOME to another."
            ) from None
        except sqlite3.Error as error:
            raise SettingsError(
                f"{path} cannot be opened: {error}. Move it away, or set TRIPWRIGHT_HOME to another folder."
            ) from None
        yield saver

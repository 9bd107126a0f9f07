"""Copies all that is stored to one file, and from it into a home or a database."""

import gzip
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import orjson
from langchain_core.runnables import RunnableConfig
from pydantic import BaseModel, Field

from tripwright.graph.storage import Storage
from tripwright.nodes.history.archive import Archive
from tripwright.nodes.history.formats import FORMAT, check_readable
from tripwright.nodes.history.version import Version
from tripwright.tools.runtime.whole_files import replacing
from tripwright.trip.errors import InputError, SettingsError

Namespace = Annotated[tuple[Annotated[str, Field(pattern=r"^[^.]+$")], ...], Field(min_length=1)]
_HEADER = "tripwright_backup"


class Record(BaseModel):
    """A thread; or, with none, the users."""

    thread: str | None
    items: list[tuple[Namespace, str, dict[str, Any]]]
    """Each has its namespace, its key and its value."""
    checkpoint: tuple[str, str] | None = None
    """Its kind, and its bytes in base 64."""

    def unpacked(self, storage: Storage) -> Any:
        return self.checkpoint and storage.checkpointer.serde.loads_typed(
            (self.checkpoint[0], b64decode(self.checkpoint[1]))
        )


class Restored(NamedTuple):
    threads: int
    skipped: int
    """Those that were there already."""


async def back_up(storage: Storage, path: Path) -> int:
    """Gives the number of threads. It is JSON lines, gzipped: a header, a line a thread, and one for the users."""
    names = await Archive(storage.store).every_thread()
    if None in names:
        names |= {each.config["configurable"]["thread_id"] async for each in storage.checkpointer.alist(None)}
    threads = sorted(filter(None, names))
    try:
        with replacing(path, 0o600) as file, gzip.open(file, "wt", encoding="utf-8") as lines:
            print(json.dumps({_HEADER: FORMAT}), file=lines)
            for thread in threads:
                async with storage.lock(thread):
                    print((await _record(storage, thread)).model_dump_json(), file=lines)
            print((await _record(storage, None)).model_dump_json(), file=lines)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
    return len(threads)


def _config(thread: str) -> RunnableConfig:
    return {"configurable": {"thread_id": thread, "checkpoint_ns": ""}}


async def _record(storage: Storage, thread: str | None) -> Record:
    items = await Archive(storage.store).items_of(thread)
    record = Record(thread=thread, items=[(item.namespace, item.key, item.value) for item in items])
    if thread is not None and (saved := await storage.checkpointer.aget_tuple(_config(thread))):
        kind, data = storage.checkpointer.serde.dumps_typed([saved.checkpoint, saved.metadata, saved.pending_writes])
        record.checkpoint = kind, b64encode(data).decode()
    return record


def _records(path: Path, storage: Storage) -> Iterator[tuple[Record, Any]]:
    """Each with its checkpoint, unpacked."""
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            check_readable(json.loads(next(lines))[_HEADER], "This backup")
            records = map(Record.model_validate, map(orjson.loads, lines))  # as the SQLite store reads JSON
            yield from ((record, record.unpacked(storage)) for record in records)
    except SettingsError:
        raise
    except (
        OSError,
        EOFError,
        zlib.error,
        ValueError,
        LookupError,
        TypeError,
        StopIteration,
        NotImplementedError,
    ) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, or is no backup of Tripwright's"
        raise InputError(f"{path} cannot be read: {cause}. Nothing was changed.") from None


async def restore(storage: Storage, path: Path) -> Restored:
    """What is there is kept. A thread's own entry is written last, so a restore that broke off can be redone."""
    total = sum(1 for record, _ in _records(path, storage) if record.thread)
    skipped, archive = 0, Archive(storage.store)
    for record, saved in _records(path, storage):
        if not (thread := record.thread):
            await _put(storage, record)
            continue
        async with storage.lock(thread):
            if await archive.admits(thread, None):
                skipped += 1
                continue
            survivor = await storage.checkpointer.aget_tuple(_config(thread))
            if saved and not survivor:
                await _put_checkpoint(storage, thread, saved)
            await _put(storage, record)
            if survivor:
                await _catch_up(archive, thread, survivor.checkpoint["channel_values"])
    return Restored(total - skipped, skipped)


async def _catch_up(archive: Archive, thread: str, values: dict[str, Any]) -> None:
    """Checkpoints that outlived the store may have a later plan than the backup."""
    if values.get("format") == FORMAT and values.get("plan"):
        await archive.keep(thread, plan := Version.model_validate(values["plan"]))
        await archive.set_standing(thread, None, plan)


async def _put(storage: Storage, record: Record) -> None:
    for namespace, key, value in record.items:
        if not await storage.store.aget(namespace, key):
            await storage.store.aput(namespace, key, value, index=False)


async def _put_checkpoint(storage: Storage, thread: str, saved: Any) -> None:
    saver = storage.checkpointer
    checkpoint, metadata, writes = saved
    config = await saver.aput(_config(thread), checkpoint, metadata, checkpoint["channel_versions"])
    for task, own in groupby(writes or (), lambda write: write[0]):
        await saver.aput_writes(config, [(channel, value) for _, channel, value in own], task)

"""What outlasts a turn's state, in LangGraph's store: each thread's turns and versions, and each user's facts."""

import hashlib
import json
import time
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Any, Literal

from langgraph.store.base import BaseStore, Item
from pydantic import AwareDatetime, BaseModel

from tripwright.nodes.history.formats import FORMAT, check_readable
from tripwright.nodes.history.version import Version, in_brief
from tripwright.nodes.result import Pending, Status
from tripwright.nodes.trace import TraceRecord
from tripwright.tools.runtime.storable import storable
from tripwright.trip.destinations.suggestions import Suggestion
from tripwright.trip.editing.memory import Fact
from tripwright.trip.messages import LOCAL_USER
from tripwright.trip.wording.phrases import Voice

_THREADS = ("threads",)
_OF_A_THREAD = ("versions", "summaries", "turns")
_PAGE = 500


class TripSummary(BaseModel):
    """One version of a thread's plan, in brief."""

    thread: str
    version: int
    message: str
    at: AwareDatetime
    title: str
    start_date: date
    total: float
    currency: str
    days: int | None = None
    """None in what an earlier release saved."""

    @classmethod
    def of(cls, thread: str, version: Version) -> "TripSummary":
        trip, itinerary = version.trip, version.itinerary
        return cls(
            thread=thread,
            version=version.number,
            message=version.message,
            at=version.at,
            title=Voice(trip.language)("title", cities=trip.destinations, days=trip.days),
            start_date=trip.dates[0],
            total=itinerary.likely_total,
            currency=itinerary.currency,
            days=trip.days,
        )


class Unplanned(BaseModel):
    """A thread that has no plan yet."""

    thread: str
    message: str
    at: AwareDatetime


class Exchange(BaseModel):
    """A finished turn. A plan that it made is not repeated here."""

    at: AwareDatetime
    message: str
    status: Status
    reply: str
    """Markdown. With a plan: only what changed, and what was said of this message."""
    version: int | None
    pending: Pending | None
    options: list[dict[str, str]] = []
    """Messages that would answer it or go on from it, each by language."""
    suggestions: list[Suggestion] = []
    trace: list[TraceRecord]


def _label(name: str | None) -> str:
    """Of one length and alphabet, since stores forbid some signs in a namespace and match it by its start."""
    return hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:32] if name else "-" * 32


def _owners(user: str | None) -> list[str]:
    """Threads begun without a user belong to whoever sits at this machine."""
    return [_label(user), *([_label(None)] if user == LOCAL_USER else [])]


def _value(item: Item) -> dict[str, Any]:
    check_readable(item.value.get("format", FORMAT), "This")
    return item.value


class Archive:
    def __init__(self, store: BaseStore) -> None:
        self.store = store

    async def _all(self, namespace: tuple[str, ...], **filter: str) -> list[Item]:
        items: list[Item] = []
        while page := await self.store.asearch(namespace, filter=filter or None, limit=_PAGE, offset=len(items)):
            items += page
            if len(page) < _PAGE:
                break
        return items

    async def _put(self, namespace: tuple[str, ...], key: str, **value: Any) -> None:
        await self.store.aput(namespace, key, {"format": FORMAT, **value}, index=False)

    async def admits(self, thread: str, user: str | None) -> bool | None:
        """Whether the user may open the thread; None if there is no such thread. No user is the trusted caller."""
        item = await self.store.aget(_THREADS, _label(thread))
        return None if not item else not user or _value(item)["owner"] in _owners(user)

    async def open_thread(self, thread: str, user: str | None, message: str) -> None:
        begun = Unplanned(thread=thread, message=in_brief(storable(message)), at=datetime.now(UTC))
        await self._put(_THREADS, _label(thread), owner=_label(user), begun=begun.model_dump(mode="json"))

    async def set_standing(self, thread: str, user: str | None, version: Version) -> None:
        item = await self.store.aget(_THREADS, _label(thread))
        summary = TripSummary.of(thread, version).model_dump(mode="json")
        await self._put(_THREADS, _label(thread), owner=item.value["owner"] if item else _label(user), trip=summary)

    async def trips(self, user: str | None) -> list[TripSummary]:
        """The latest first."""
        return [each for each in await self.threads(user) if isinstance(each, TripSummary)]

    async def threads(self, user: str | None) -> list[TripSummary | Unplanned]:
        """With or without a plan, the latest first."""
        values = [_value(item) for owner in _owners(user) for item in await self._all(_THREADS, owner=owner)]
        found: list[TripSummary | Unplanned] = [TripSummary(**value["trip"]) for value in values if "trip" in value]
        found += [Unplanned(**value["begun"]) for value in values if "begun" in value]
        return sorted(found, key=lambda each: each.at, reverse=True)

    async def keep(self, thread: str, version: Version) -> None:
        key, summary = str(version.number), TripSummary.of(thread, version).model_dump(mode="json")
        # A plan names each of its places many times over, and so packs to a tenth.
        packed = b64encode(zlib.compress(version.model_dump_json(exclude_defaults=True).encode())).decode()
        await self._put(("versions", _label(thread)), key, packed=packed)
        await self._put(("summaries", _label(thread)), key, **summary)

    async def version(self, thread: str, number: int) -> Version | None:
        item = await self.store.aget(("versions", _label(thread)), str(number))
        if not item:
            return None
        packed = _value(item).get("packed")  # format 1 is not packed
        return Version.model_validate(json.loads(zlib.decompress(b64decode(packed))) if packed else item.value)

    async def standing(self, thread: str) -> tuple[Version, int] | None:
        """With the number of versions that the thread has had."""
        item = await self.store.aget(_THREADS, _label(thread))
        summary = _value(item).get("trip") if item else None
        if not summary or not (version := await self.version(thread, summary["version"])):
            return None
        return version, max(int(each.key) for each in await self._all(("summaries", _label(thread))))

    async def signal(self, kind: Literal["stops", "heartbeats"], name: str) -> None:
        """Leaves word for other processes."""
        await self._put((kind,), _label(name), at=time.time())

    async def is_signalled(self, kind: Literal["stops", "heartbeats"], name: str, within: float) -> bool:
        item = await self.store.aget((kind,), _label(name))
        return item is not None and time.time() - item.value["at"] < within

    async def unsignal(self, kind: Literal["stops", "heartbeats"], name: str) -> None:
        await self.store.adelete((kind,), _label(name))

    async def every_thread(self) -> set[str | None]:
        """None stands for those with no plan, whose names format 1 did not keep here."""
        values = (_value(item) for item in await self._all(_THREADS))
        return {(value.get("trip") or value.get("begun") or {}).get("thread") for value in values}

    async def items_of(self, thread: str | None) -> list[Item]:
        """All that is kept of a thread, its own entry last; or with None, what belongs to users."""
        kinds = [("memory",), ("tasks",)] if thread is None else [(kind, _label(thread)) for kind in _OF_A_THREAD]
        own = [await self.store.aget(_THREADS, _label(thread))] if thread is not None else []
        return [*[item for kind in kinds for item in await self._all(kind)], *filter(None, own)]

    async def versions(self, thread: str, count: int) -> list[TripSummary]:
        """Beyond `count`, one was written by a turn that never finished."""
        found = [TripSummary.model_validate(_value(item)) for item in await self._all(("summaries", _label(thread)))]
        return sorted((each for each in found if each.version <= count), key=lambda each: each.version)

    async def log(self, thread: str, message_id: str, exchange: Exchange) -> None:
        await self._put(("turns", _label(thread)), _label(message_id), **exchange.model_dump(mode="json"))

    async def is_logged(self, thread: str, message_id: str) -> bool:
        return await self.store.aget(("turns", _label(thread)), _label(message_id)) is not None

    async def exchanges(self, thread: str, after: int = 0) -> list[Exchange]:
        """Without the first `after` of them."""
        values = [_value(item) for item in await self._all(("turns", _label(thread)))]
        values.sort(key=lambda value: datetime.fromisoformat(value["at"]))
        return [Exchange.model_validate(value) for value in values[after:]]

    async def keep_task(self, user: str | None, thread: str, id: str, task: dict[str, Any]) -> None:
        """An A2A task."""
        await self._put(("tasks", _label(user)), _label(id), thread=_label(thread), task=task)

    async def task(self, user: str | None, id: str) -> dict[str, Any] | None:
        item = await self.store.aget(("tasks", _label(user)), _label(id))
        return _value(item)["task"] if item else None

    async def tasks(self, user: str | None) -> list[dict[str, Any]]:
        return [_value(item)["task"] for item in await self._all(("tasks", _label(user)))]

    async def drop_task(self, user: str | None, id: str) -> None:
        await self.store.adelete(("tasks", _label(user)), _label(id))

    async def delete(self, thread: str) -> None:
        for item in await self._all(("tasks",), thread=_label(thread)):
            await self.store.adelete(item.namespace, item.key)
        for kind in _OF_A_THREAD:
            for item in await self._all((kind, _label(thread))):
                await self.store.adelete(item.namespace, item.key)
        await self.store.adelete(_THREADS, _label(thread))

    async def facts(self, user: str | None) -> list[Fact]:
        items = await self._all(("memory", _label(user))) if user else []
        return sorted((Fact.model_validate(_value(item)["fact"]) for item in items), key=lambda fact: fact.key)

    async def remember(self, user: str, fact: Fact) -> None:
        await self._put(("memory", _label(user)), fact.key, fact=fact.model_dump(mode="json"))

    async def forget(self, user: str, facts: Iterable[Fact]) -> None:
        for fact in facts:
            await self.store.adelete(("memory", _label(user)), fact.key)

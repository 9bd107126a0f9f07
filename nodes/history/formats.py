"""The number of the stored format, and how data in an earlier one is read."""

from collections.abc import Sequence
from operator import add, or_
from typing import Annotated, Any

from pydantic import BaseModel

from tripwright.trip.editing.acts import Ask, Edit, Undo
from tripwright.trip.errors import SettingsError
from tripwright.trip.reading.commands import version_named
from tripwright.trip.requests.request import Request, as_trip

FORMAT = 2

_REPORTS = {
    "analyzer": "analysis",
    "weather": "forecast",
    "scout": "findings",
    "planner": "draft",
    "checker": "verdict",
}
_STRATEGIES = {"advisor": "answer", "rewind": "undo"}


def check_readable(written: int, what: str) -> None:
    if written > FORMAT:
        raise SettingsError(f"{what} was saved by a newer version of Tripwright. Upgrade to go on with it.")


def can_resume(saved: dict[str, Any], nodes: Sequence[str]) -> bool:
    """Whether a turn that was cut short can go on at these nodes. If not, the graph is started again on its state.

    Format 1 had nodes that are gone, opened a turn in `supervisor`, and had fingerprints that `respond` does not know.
    """
    return bool(nodes) and (saved.get("format", 1) > 1 or nodes[0] not in ("supervisor", "respond"))


class Format1(BaseModel):
    """The channels that only format 1 had. LangGraph drops a channel that the graph does not declare.

    A thread that has them is upgraded each time that it is read, until `receive` writes it anew.
    """

    course: dict[str, Any] | None = None
    board: dict[str, Any] | None = None
    reports: Annotated[dict[str, Any], or_] = {}
    spent: Annotated[list[Any], add] = []

    def __init__(self, **values: Any) -> None:
        check_readable(values.get("format", FORMAT), "This thread")
        super().__init__(**_upgraded_thread(values) if values.get("course") else values)

    def as_upgraded(self) -> dict[str, Any]:
        """What to write, for the thread to be in today's format."""
        if not self.course:
            return {}
        kept = {name: value for name, value in self if name not in ("messages", "result")}
        return kept | {"course": None, "board": None, "reports": {}, "spent": []}


def _upgraded_thread(old: dict[str, Any]) -> dict[str, Any]:
    """Where a resumed turn has written one of today's channels, that stands."""
    is_begun = any(last.id == old.get("turn") for last in old.get("messages", [])[-1:])
    renamed = {
        **upgraded_reports(old.get("reports", {})),
        "job": _job(old["course"]),
        "task_graph": old.get("board"),
        "pending": None if is_begun else old.get("result", {}).get("pending"),
    }
    outcomes = {key: _renamed(outcome, fate="status") for key, outcome in old.get("outcomes", {}).items()}
    return renamed | old | {"outcomes": outcomes, "model_calls": old.get("spent", []) + old.get("model_calls", [])}


def _job(course: dict[str, Any]) -> dict[str, Any]:
    job = dict(course)
    way, about, edits = job.pop("way"), job.pop("about"), job.pop("edits")
    job.pop("proposals", None)
    return job | {
        "strategy": _STRATEGIES.get(way, way),
        "asks": Undo(version=version_named(job["text"])) if way == "rewind" else Ask(about=about),
        "typed": bool(edits) or job["ready"] is not None,
        "reading": {"acts": [Edit(**edit) for edit in edits]} if edits else None,
    }


def upgraded_reports(old: dict[str, Any]) -> dict[str, Any]:
    """They were one channel, by expert, and held a `Request` where there is now a `Trip`."""
    reports = {_REPORTS[name]: entry["report"] | {"fingerprint": entry["input"]} for name, entry in old.items()}
    if analysis := reports.get("analysis"):
        for name in ("understanding", "before"):
            if "request" in (found := analysis.get(name) or {}):
                if rework := found.get("rework"):  # a swap had no slot
                    rework["open_days"] = [*rework.get("open_days", ()), *rework.pop("swapped_days", ())]
                analysis[name] = _renamed(found, request="trip") | {"trip": as_trip(Request(**found["request"]))}
        reports["analysis"] = _renamed(analysis, course="job")
    return reports


def _renamed(fields: dict[str, Any], **names: str) -> dict[str, Any]:
    return {names.get(name, name): value for name, value in fields.items()}

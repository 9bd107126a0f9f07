"""What an expert is, and how one becomes a node."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic_core import to_json

from tripwright.nodes.reports import Report
from tripwright.nodes.state import Json, State
from tripwright.nodes.trace import Tracer
from tripwright.nodes.turn import voice
from tripwright.tools.services import Services

Task = TypeVar("Task")


@dataclass(frozen=True)
class Expert(Generic[Task]):
    yields: type[Report]
    needs: tuple[type[Report], ...]
    prepare: Callable[[State], Task]
    """Makes its input from the reports so far. It runs again only when this input changes."""
    run: Callable[[Task, Services, Tracer], Awaitable[Report]]
    identity: Callable[[Task], Any] = lambda task: task
    """The part of the input that counts as a change."""

    @property
    def name(self) -> str:
        return self.yields.expert

    def fingerprint(self, task: Task) -> str:
        return hashlib.sha256(to_json(self.identity(task))).hexdigest()[:16]

    def is_done(self, state: State) -> bool:
        entry = state.get("reports", {}).get(self.name)
        return entry is not None and entry["input"] == self.fingerprint(self.prepare(state))

    async def node(self, state: State, services: Services) -> Json:
        task, tracer = self.prepare(state), Tracer(voice(state))
        with tracer.step(self.name, "agent") as step:
            report = await self.run(task, services, tracer)
            step.content = report.summary
            if report.failed:
                step.status = "failed"
        entry = {"input": self.fingerprint(task), "report": report.model_dump(mode="json")}
        return {"reports": {self.name: entry}, "trace": tracer.records}

"""Trace records: sent through the graph's stream as they happen, and kept in the state for the result."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, Literal
from uuid import uuid4

from langchain_core.tools import BaseTool
from langgraph.config import get_stream_writer
from pydantic import BaseModel, Field

from tripwright.nodes.state import Json
from tripwright.trip.wording.phrases import Voice

StepType = Literal["supervisor", "agent", "tool"]


class TraceRecord(BaseModel):
    """A step is sent twice under one id: as it starts, and as it ends."""

    id: str = Field(default_factory=lambda: uuid4().hex[:12])
    name: str
    type: StepType
    description: str
    content: str = ""
    status: Literal["running", "done", "failed"] = "running"
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    ms: int | None = None
    parent: str | None = None
    """The id of the agent's step that called this tool."""
    input: Json | None = None


class Tracer:
    """Collects the records of one run of one node."""

    def __init__(self, say: Voice) -> None:
        self.say = say
        self._steps: list[TraceRecord] = []

    @property
    def records(self) -> list[Json]:
        return [step.model_dump(mode="json") for step in self._steps]

    @contextmanager
    def step(self, name: str, type: StepType, input: Json | None = None) -> Iterator[TraceRecord]:
        parent = self._steps[0].id if self._steps else None
        step = TraceRecord(name=name, type=type, description=self.say(f"step_{name}"), parent=parent, input=input)
        self._steps.append(step)
        send, started = get_stream_writer(), time.perf_counter()
        send(step.model_dump(mode="json"))
        try:
            yield step
        except Exception as error:
            step.status, step.content = "failed", str(error)
            raise
        finally:
            step.status = "done" if step.status == "running" else step.status
            step.ms = round(1000 * (time.perf_counter() - started))
            send(step.model_dump(mode="json"))

    async def call(self, tool: BaseTool, **arguments: Any) -> Json:
        with self.step(tool.name, "tool", arguments) as step:
            output: Json = await tool.ainvoke(arguments)
            step.content = json.dumps(output, ensure_ascii=False)
            if output.get("error"):
                step.status = "failed"
        return output

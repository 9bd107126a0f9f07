"""What a turn gives back."""

from typing import Literal

from pydantic import BaseModel

from tripwright.nodes.trace import TraceRecord
from tripwright.trip.city import City
from tripwright.trip.itinerary import Itinerary
from tripwright.trip.request import Request

Status = Literal["planned", "answered", "needs_input", "infeasible", "failed"]


class Pending(BaseModel):
    kind: Literal["question"] = "question"
    question: str
    field: str
    """The request's field that the answer would fill."""
    options: list[City] = []


class Usage(BaseModel):
    model_calls: int = 0
    tokens: int = 0


class Result(BaseModel):
    status: Status
    thread: str = ""
    reply: str
    """Markdown, in the traveller's language."""
    request: Request | None = None
    pending: Pending | None = None
    assumptions: list[str] = []
    warnings: list[str] = []
    bookings: list[str] = []
    """What to book ahead."""
    itinerary: Itinerary | None = None
    trace: list[TraceRecord] = []
    usage: Usage = Usage()

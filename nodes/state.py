"""What the graph keeps. Values are plain JSON, so that a saved thread names no Python class."""

from operator import add, or_
from typing import Annotated, Any, NotRequired, cast

from langchain_core.messages import AnyMessage
from langgraph.graph.message import Messages, add_messages
from typing_extensions import TypedDict  # pydantic, and so Studio, needs this one before Python 3.12

from tripwright.tools.settings import Mode

FORMAT = 1
# The checkpointer rewrites the whole state at every step, so it must not grow with the thread.
KEPT_MESSAGES = 20

Json = dict[str, Any]


def _recent_messages(old: Messages, new: Messages) -> list[AnyMessage]:
    return cast("list[AnyMessage]", add_messages(old, new))[-KEPT_MESSAGES:]


class Input(TypedDict):
    messages: Annotated[list[AnyMessage], _recent_messages]
    mode: NotRequired[Mode | None]
    """Overrides the setting."""


class Output(TypedDict):
    messages: Annotated[list[AnyMessage], _recent_messages]
    result: Json
    """The last turn's `Result`."""


class State(Input, total=False):
    format: int
    reports: Annotated[Json, or_]
    """Each expert's latest `Report`, by its name."""
    result: Json
    plan: Json | None
    """The standing `Version`."""
    versions: int
    """How many the thread has had."""

    # One turn's. The supervisor clears them when a message comes.
    turn: str
    """The id of the message being answered."""
    next: list[str]
    """Where the node that last steered wants to go."""
    caller: str
    """Where experts and tools return to."""
    trace: Annotated[list[Json], add]
    spent: Annotated[list[Json], add]
    """Each model call's `Spending`."""

    # One job's. It outlasts a turn only while it waits for an approval.
    course: Json
    notes: Annotated[list[Json], add]
    calls: list[Json]
    """Each `Call` that is queued."""
    outcomes: Annotated[Json, or_]
    """Each finished call's `Outcome`, by its key."""
    rounds: list[Json]
    """ReAct's."""
    board: Json | None
    """ReWOO's."""
    answer: Json | None

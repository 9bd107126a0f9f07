"""What the graph keeps. Values are plain JSON, so that a saved thread names no Python class."""

from typing import Annotated, Any, cast

from langchain_core.messages import AnyMessage
from langgraph.graph.message import Messages, add_messages
from typing_extensions import TypedDict  # pydantic, and so Studio, needs this one before Python 3.12

FORMAT = 1
# The checkpointer rewrites the whole state at every step, so it must not grow with the thread.
KEPT_MESSAGES = 20

Json = dict[str, Any]


def _recent_messages(old: Messages, new: Messages) -> list[AnyMessage]:
    return cast("list[AnyMessage]", add_messages(old, new))[-KEPT_MESSAGES:]


def _merged(old: Json, new: Json) -> Json:
    return old | new


def _appended(old: list[Json], new: list[Json]) -> list[Json]:
    return old + new


class Input(TypedDict):
    messages: Annotated[list[AnyMessage], _recent_messages]


class Output(Input):
    result: Json
    """The last turn's `Result`."""


class State(Input, total=False):
    format: int
    turn: str
    """The id of the message being answered."""
    next: list[str]
    """The supervisor's choice."""
    reports: Annotated[Json, _merged]
    """Each expert's latest `Report`, by its name."""
    trace: Annotated[list[Json], _appended]
    result: Json

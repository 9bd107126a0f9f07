"""What the graph keeps. Each field is a channel.

Nodes and edges see typed values, since LangGraph validates the state as it hands it over. What they write is stored
as plain JSON, so that a saved thread names no Python class.
"""

from operator import add, or_
from threading import Lock
from typing import Annotated, Any, NotRequired, Self, cast

from cachetools import LRUCache
from langchain_core.messages import AnyMessage, HumanMessage
from langgraph.graph.message import Messages, add_messages
from langgraph.types import Overwrite
from pydantic import BaseModel, Field, ValidatorFunctionWrapHandler, field_validator
from typing_extensions import TypedDict

from tripwright.nodes.calling.calls import Call, Outcome
from tripwright.nodes.experts.reports import Reports
from tripwright.nodes.history.formats import FORMAT, Format1
from tripwright.nodes.history.version import Version
from tripwright.nodes.job import Answer, Job
from tripwright.nodes.react.rounds import Round
from tripwright.nodes.result import Pending
from tripwright.nodes.rewoo.task_graph import TaskGraph
from tripwright.nodes.trace import ModelCall, TraceRecord
from tripwright.tools.settings import Mode
from tripwright.trip.model.names import Language
from tripwright.trip.model.notes import Note
from tripwright.trip.reading.offers import Offer

# The checkpointer rewrites the whole state at every step, so it must not grow with the thread.
KEPT_MESSAGES = 20

Json = dict[str, Any]

_validated, _lock = LRUCache[int, tuple[Json, Any]](48), Lock()


def _recent_messages(old: Messages, new: Messages) -> list[AnyMessage]:
    return cast("list[AnyMessage]", add_messages(old, new))[-KEPT_MESSAGES:]


class Input(TypedDict):  # pydantic, and so Studio, needs typing_extensions' own before Python 3.12
    messages: Annotated[list[AnyMessage], _recent_messages]
    mode: NotRequired[Mode | None]
    """Overrides the setting."""


class Output(TypedDict):
    messages: Annotated[list[AnyMessage], _recent_messages]
    result: Json
    """The last turn's `Result`."""


class State(Reports, Format1):
    """It has a channel for each expert's report too."""

    # The thread's.
    format: int = FORMAT
    messages: Annotated[list[AnyMessage], _recent_messages] = Field(default_factory=list)
    mode: Mode | None = None
    plan: Version | None = None
    """The standing plan."""
    versions: int = 0
    """How many the thread has had."""
    pending: Pending | None = None
    """What the last reply asked."""
    offer: Offer | None = None
    """What the next message may take up."""
    result: Json = Field(default_factory=dict)
    """For the caller. No node reads it."""

    # One turn's.
    turn: str | None = None
    """The id of the message being answered."""
    trace: Annotated[list[TraceRecord], add] = Field(default_factory=list)
    model_calls: Annotated[list[ModelCall], add] = Field(default_factory=list)

    # One job's.
    job: Job = Field(default_factory=Job)
    notes: Annotated[list[Note], add] = Field(default_factory=list)
    calls: list[Call] = Field(default_factory=list)
    outcomes: Annotated[dict[str, Outcome], or_] = Field(default_factory=dict)
    """By the key of their call."""
    rounds: list[Round] = Field(default_factory=list)
    """ReAct's."""
    task_graph: TaskGraph | None = None
    """ReWOO's."""
    answer: Answer | None = None

    _replaces: bool = False

    @field_validator("plan", "draft", "findings", "analysis", mode="wrap")
    @classmethod
    def _validated_once(cls, value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        """Every node and edge is handed the same large values, which nobody changes in place."""
        if not isinstance(value, dict):
            return validate(value)
        with _lock:
            known = _validated.get(id(value))
        known = known or (value, validate(value))  # holding the value keeps its id from being used again
        with _lock:
            _validated[id(value)] = known
        return known[1]

    @property
    def message(self) -> HumanMessage:
        """The traveller's last."""
        found = (message for message in reversed(self.messages) if isinstance(message, HumanMessage))
        return next(found, HumanMessage("", id="none"))

    @property
    def language(self) -> Language:
        """The trip's, once this job has read its message."""
        read = self.analysis and self.analysis.job == self.job.id and not self.analysis.error
        return self.job.reply_in or (self.trip.language if read else self.job.language)

    @property
    def open_calls(self) -> list[Call]:
        return [call for call in self.calls if call.key not in self.outcomes]

    @property
    def awaited(self) -> Call | None:
        """The one call that the traveller is to be asked about."""
        return next((call for call in self.open_calls if call.stage == "unapproved"), None)

    def after(self, update: "Update") -> "State":
        """As it will be once the update is written."""
        given = update.given
        return self.model_copy(
            update=given | {name: _REDUCERS[name](dict(self)[name], given[name]) for name in given.keys() & _REDUCERS}
        )

    @property
    def given(self) -> Json:
        return {name: value for name, value in self if name in self.model_fields_set}

    def replacing(self) -> Self:
        """As an update that replaces what it would otherwise be added to."""
        self._replaces = True
        return self

    def writes(self) -> Json:
        plain = {name: value if name in ("messages", "result") else _plain(value) for name, value in self.given.items()}
        return {name: Overwrite(each) if self._replaces and name in _REDUCERS else each for name, each in plain.items()}


Update = State
"""What a node returns. Only the channels that it was given are written."""


_REDUCERS = {name: field.metadata[0] for name, field in State.model_fields.items() if field.metadata}


def _plain(value: object) -> Any:
    match value:
        case BaseModel():
            return value.model_dump(mode="json", exclude_defaults=True)
        case list():
            return [_plain(each) for each in value]
        case dict():
            return {key: _plain(each) for key, each in value.items()}
    return value

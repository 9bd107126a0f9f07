"""The message that a turn answers, and the language to answer in."""

from langchain_core.messages import HumanMessage

from tripwright.nodes.state import State
from tripwright.trip.names import HAN
from tripwright.trip.wording.phrases import Voice

# A ready request travels in its message, so that it takes the same path as text.
READY_REQUEST = "tripwright_request"


def last_message(state: State) -> HumanMessage:
    found = (message for message in reversed(state.get("messages", [])) if isinstance(message, HumanMessage))
    return next(found, HumanMessage("", id="none"))


def voice(state: State) -> Voice:
    """The request's language; until there is a request, a guess from the message."""
    if entry := state.get("reports", {}).get("analyzer"):
        return Voice(entry["report"]["understanding"]["request"]["language"])
    return Voice("zh" if HAN.search(last_message(state).text) else "en")

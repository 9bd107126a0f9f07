"""Waits for the traveller's answer to a question or to a request for approval."""

from langchain_core.messages import HumanMessage
from langgraph.types import interrupt

from tripwright.nodes.state import Json, State


async def clarify(state: State) -> Json:
    """The question and the partial request are in the state, so a resume and a new message take the same path."""
    answer = interrupt(state["result"]["pending"])
    words = {True: "yes", False: "no"}[answer] if isinstance(answer, bool) else str(answer)
    return {"messages": [HumanMessage(words)]}

"""Waits for the traveller's answer."""

from langchain_core.messages import HumanMessage
from langgraph.types import interrupt

from tripwright.nodes.state import Json, State


async def clarify(state: State) -> Json:
    """The question and the partial request are in the state, so a resume and a new message take the same path."""
    answer = interrupt(state["result"]["pending"])
    return {"messages": [HumanMessage(str(answer))]}

"""The conditional edges."""

from langgraph.graph import END

from tripwright.nodes.state import State


async def after_supervisor(state: State) -> list[str]:
    return state["next"] or ["respond"]


async def after_respond(state: State) -> str:
    """A question is written as a reply first, so that a plain chat shows it, and only then waited on."""
    return "clarify" if state["result"]["pending"] else END

"""Fills a prompt's template. A missing variable is an error."""

import asyncio
from functools import cache
from typing import Any

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage

from tripwright.nodes.state import State
from tripwright.tools.llm.quoting import data
from tripwright.trip.reading.clauses import LABELS

_LANGUAGE_NAMES = {"zh": "Chinese", "en": "English"}
_RECALLED, _RECALLED_LENGTH = 4, 300


@cache
def _environment() -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("tripwright.nodes.prompts", ".")
    environment = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["data"] = data
    return environment


async def prompt(name: str, state: State, question: str | None = None, /, **variables: object) -> list[BaseMessage]:
    """The named instructions, then the words that they are about: by default, the job's message."""
    common = {
        "today": state.job.today,
        "history": _recent_messages(state),
        "plan": _outline(state),
        "is_trip": state.job.kind == "trip",
        "labels": LABELS,
        "language": _LANGUAGE_NAMES[state.language],
    }
    text = await asyncio.to_thread(lambda: _environment().get_template(f"{name}.j2").render(common | variables))
    return [SystemMessage(text), HumanMessage(state.job.text if question is None else question)]


def _recent_messages(state: State) -> list[list[str]]:
    """The start of each of the last few before the job's own."""
    position = next((n for n, message in enumerate(state.messages) if message.id == state.job.id), 0)
    return [[message.type, message.text[:_RECALLED_LENGTH]] for message in state.messages[:position][-_RECALLED:]]


def _outline(state: State) -> list[list[str]] | None:
    """The standing plan: each day's date and stops."""
    days = state.plan.itinerary.days if state.plan else ()
    return [[str(day.date), *(item.name[:40] for item in day.items if item.place)] for day in days] or None

"""Prompts are the template files beside this one. A missing variable is an error."""

import asyncio
import json
from functools import cache
from typing import Any

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage


def data(value: object, longest: int | None = None) -> str:
    """Outside text goes into a prompt as JSON, so that it cannot pass for the prompt's own words."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    return text if longest is None or len(text) <= longest else f"{text[:longest]}… (cut from {len(text)} characters)"


@cache
def _environment() -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader(__name__, ".")
    environment = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["data"] = data
    return environment


async def prompt(name: str, question: str, /, **variables: object) -> list[BaseMessage]:
    """The named instructions, then the words that they are about."""
    text = await asyncio.to_thread(lambda: _environment().get_template(f"{name}.j2").render(variables))
    return [SystemMessage(text), HumanMessage(question)]

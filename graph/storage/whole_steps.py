"""Keeps a stopped node from passing for a finished one."""

from collections.abc import Sequence
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.types import ERROR


class WholeSteps(BaseCheckpointSaver[str]):
    """A node that is cancelled after its update and before its edge is saved with the one and without the other.

    LangGraph would take it as done, and the resumed run would end there. With its error alone, it runs again.
    """

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        await super().aput_writes(config, [each for each in writes if each[0] == ERROR] or writes, task_id, task_path)

"""The model, as one node may use it: within the turn's limits, traced, and with its JSON validated."""

import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from pydantic import BaseModel, ValidationError

from tripwright.nodes.state import Json, State
from tripwright.nodes.trace import ModelCall, Tracer
from tripwright.tools.llm.replies import Completion, ModelError, find_json
from tripwright.tools.services import Services
from tripwright.tools.settings import Agent
from tripwright.trip.errors import reason
from tripwright.trip.model.notes import Note, warning

T = TypeVar("T", bound=BaseModel)

_PROGRESS_EVERY = 0.25  # seconds


class Llm:
    def __init__(self, state: State, services: Services, trace: Tracer, note: Callable[[Note], None]) -> None:
        self.state, self.services, self.trace, self._note = state, services, trace, note
        self.calls: list[ModelCall] = []

    def serves(self, agent: Agent) -> bool:
        """ReWOO's tasks run without a model, even those that are experts."""
        in_rewoo = self.state.job.strategy == "rewoo" and not self.state.answer
        return self.services.model(agent) is not None and not in_rewoo

    async def complete(
        self, agent: Agent, messages: Sequence[BaseMessage], *, most_tokens: int = 1500, **options: Any
    ) -> Completion:
        """Raises ModelError. A reply that was cut off is one, however whole it looks."""
        model, settings = self.services.model(agent), self.services.settings
        if not model:
            raise ModelError("missing")
        name = model.endpoint.model
        spent = [*self.state.model_calls, *self.calls]
        if down := next((each.down for each in spent if each.down and each.model == name), None):
            raise ModelError(down, lasting=True)
        left = settings.max_tokens - sum(each.prompt_tokens + each.completion_tokens for each in spent)
        if len(spent) >= settings.max_model_calls or left <= 0:
            raise ModelError("capped", lasting=True)
        self.calls.append(call := ModelCall(model=name))
        with self.trace.step("model", "tool", {"model": name}) as step:
            shown = time.monotonic()

            def progress(characters: int) -> None:
                nonlocal shown
                if time.monotonic() - shown > _PROGRESS_EVERY:
                    shown, step.content = time.monotonic(), f"{characters}…"
                    self.trace.send(step)

            try:
                reply = await model.complete(messages, most_tokens=min(most_tokens, left), progress=progress, **options)
            except ModelError as error:
                call.down = error.reason if error.lasting else None
                raise
            call.prompt_tokens, call.completion_tokens = reply.prompt_tokens, reply.completion_tokens
            step.content = f"{reply.prompt_tokens} + {reply.completion_tokens} tokens"
            if reply.cut_off:
                raise ModelError("cut_off")
        return reply

    async def extract(
        self,
        agent: Agent,
        schema: type[T],
        messages: list[BaseMessage],
        *,
        most_tokens: int = 1500,
        shown: Json | None = None,
    ) -> T | None:
        """None, with a warning, where the model gives nothing usable. Outside `auto`, it may mend its reply once.

        `shown` is a narrower schema for the server to hold the model to.
        """
        shown = shown or schema.model_json_schema()
        try:
            for _ in range(1 if self.state.job.mode == "auto" else 2):
                reply = await self.complete(agent, messages, most_tokens=most_tokens, schema=shown)
                try:
                    return schema.model_validate(find_json(reply.text))
                except ValidationError as error:
                    complaint = f"That is not the JSON asked for ({reason(error)}). Reply with the JSON only."
                    messages = [*messages, AIMessage(reply.text[:2000] or "…"), HumanMessage(complaint)]
            raise ModelError("unusable")
        except ModelError as error:
            self.warn_of(error)
            return None

    def warn_of(self, error: ModelError) -> None:
        self._note(warning("model_failed", reason=error.reason))

"""What a model said, and the JSON inside it."""

import json
import re
from typing import Any, NamedTuple

import json_repair

from tripwright.trip.errors import TripwrightError

_THINKING = re.compile(r"(?s)^.*</think>|<think>.*$")
_MOST_STARTS = 20
_LONGEST_REPAIR = 20_000


class ModelError(TripwrightError):
    """`reason` is a key of the wording's [model_faults]. No server's text is kept: it may repeat the key."""

    def __init__(self, reason: str, *, lasting: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.lasting = lasting
        """Asking again in this turn would only make the traveller wait."""


class ToolCall(NamedTuple):
    name: str
    args: Any
    """Whatever the model wrote, which may be no object at all."""


class Completion(NamedTuple):
    text: str
    calls: list[ToolCall]
    prompt_tokens: int
    completion_tokens: int
    cut_off: bool


def without_thinking(text: str) -> str:
    return _THINKING.sub("", text).strip()


def find_json(text: str) -> dict[str, Any] | None:
    """The longest JSON object in prose or fences. Repair also completes cut-off JSON, so rule that out first."""
    starts = [found.start() for found in re.finditer(r"\{", text)]
    objects, reached, decoder = [], 0, json.JSONDecoder()
    for start in starts[:_MOST_STARTS]:
        if start < reached:
            continue
        try:
            value, reached = decoder.raw_decode(text, start)
            objects.append((reached - start, value))
        except (ValueError, RecursionError):
            if re.match(r"""\{\s*["']?\w+["']?\s*:""", text[start : start + 80]):  # JSON with a slip in it
                return _repaired(text[start : text.rfind("}") + 1])
    return max(objects, key=lambda found: found[0])[1] if objects else None


def _repaired(text: str) -> dict[str, Any] | None:
    if len(text) > _LONGEST_REPAIR or text.count("{") != text.count("}"):
        return None
    try:
        value = json_repair.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None

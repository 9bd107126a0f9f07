"""A graph of tasks: its references, and what makes one unsound."""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tripwright.nodes.prompts.schemas import Schema

MOST_TASKS, MOST_TOKENS = 40, 4000
# \d+ is greedy, so #E1 is never the start of #E10.
_REFERENCE = re.compile(r"#(E\d+)((?:\.\w+|\[\d+\])*)", re.ASCII)

TaskId = Annotated[str, BeforeValidator(lambda id: "E" + str(id).strip().lstrip("#Ee"))]


class Task(Schema):
    id: TaskId
    name: str = ""
    description: str = ""
    tool: str
    params: dict[str, Any] = Field(default_factory=dict)
    dependencies: list[TaskId] = Field(default_factory=list)

    @property
    def needs(self) -> set[str]:
        """A reference is a dependency, listed or not."""
        return {*self.dependencies, *(found[1] for found in _REFERENCE.finditer(json.dumps(self.params)))}


class WrittenTasks(Schema):
    tasks: list[Task]
    reason: str | None = None


def tasks_schema(parameters: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """From each tool's own schema. It binds a tool to its parameters, but any value may be a reference."""

    def closed(properties: dict[str, Any], required: Sequence[str]) -> dict[str, Any]:
        return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}

    def task(tool: str, own: Mapping[str, Any]) -> dict[str, Any]:
        values = {name: {"anyOf": [spec, reference]} for name, spec in own.get("properties", {}).items()}
        params = closed(values, own.get("required", []))
        params = {"type": "object"} if own.get("additionalProperties") else params
        fields = {"id": id, "tool": {"enum": [tool]}, "params": params}
        return closed(fields | {"dependencies": {"type": "array", "items": id}, "name": text}, list(fields))

    text = {"type": "string"}
    id, reference = text | {"pattern": "^E[0-9]+$"}, text | {"pattern": "^#E[0-9]+[.a-zA-Z0-9_]*$"}
    tasks = {"type": "array", "items": {"anyOf": [task(*each) for each in parameters.items()]}}
    return closed({"tasks": tasks, "reason": text}, ["tasks"])


def substitute(value: Any, outputs: Mapping[str, Any]) -> Any:
    """In one pass, so that a reference inside an output stays text. Raises LookupError for a part that is not there."""
    if isinstance(value, dict):
        return {key: substitute(inner, outputs) for key, inner in value.items()}
    if isinstance(value, list):
        return [substitute(inner, outputs) for inner in value]
    if not isinstance(value, str):
        return value
    whole = _REFERENCE.fullmatch(value.strip())
    if whole and (not whole[2] or isinstance(outputs[whole[1]], dict | list)):
        return _part(whole, outputs)

    def as_text(reference: re.Match[str]) -> str:
        output = outputs[reference[1]]
        if not isinstance(output, dict | list):  # the ".png" of "#E1.png" is no path
            return f"{output}{reference[2]}"
        part = _part(reference, outputs)
        return part if isinstance(part, str) else json.dumps(part, ensure_ascii=False)

    return _REFERENCE.sub(as_text, value)


def _part(reference: re.Match[str], outputs: Mapping[str, Any]) -> Any:
    value = outputs[reference[1]]
    for name in re.findall(r"\w+", reference[2]):
        try:
            value = value[int(name) if isinstance(value, list) else name]
        except (LookupError, TypeError, ValueError):
            raise LookupError(f"{reference[0]}: the output has no {name!r}") from None
    return value


def flaw(tasks: Sequence[Task], tools: Collection[str]) -> str | None:
    ids = Counter(task.id for task in tasks)
    if len(tasks) > MOST_TASKS:
        return f"it has {len(tasks)} tasks, and the limit is {MOST_TASKS}"
    for task in tasks:
        if not re.fullmatch(r"E\d+", task.id):
            return f"the id {task.id!r} is not of the form E1"
        if ids[task.id] > 1:
            return f"the id {task.id} is used twice"
        if task.tool not in tools:
            return f"{task.id} uses {task.tool!r}, which is no tool"
        if missing := task.needs - set(ids):
            return f"{task.id} depends on {min(missing)}, which does not exist"
    try:
        TopologicalSorter({task.id: task.needs for task in tasks}).prepare()
    except CycleError as cycle:
        return f"{' → '.join(cycle.args[1])} is a cycle"
    return None

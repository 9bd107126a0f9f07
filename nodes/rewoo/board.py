"""The tasks of a job, and how far each has come."""

from typing import Any, Literal

from pydantic import BaseModel

from tripwright.nodes.calls import Outcome, outcomes
from tripwright.nodes.prompts import data
from tripwright.nodes.rewoo.tasks import Task
from tripwright.nodes.state import Json, State

Standing = Literal["waiting", "running", "done", "failed"]


class Board(BaseModel):
    tasks: list[Task] = []
    started: dict[str, str] = {}
    """By task, the key of its call."""
    added: list[str] = []
    """The tasks that a replan brought in. One that repeats an action gets its outcome, and does not run."""
    replans: int = 0
    refusal: str | None = None
    """Why the last graph was not taken."""

    @classmethod
    def of(cls, state: State) -> "Board":
        return cls.model_validate(state["board"])

    def results(self, state: State) -> dict[str, Outcome]:
        """By task."""
        known = outcomes(state)
        return {id: known[key] for id, key in self.started.items() if key in known}

    def outputs(self, state: State) -> dict[str, Any]:
        return {id: outcome.output for id, outcome in self.results(state).items() if not outcome.error}

    def standings(self, state: State) -> dict[str, Standing]:
        finished: dict[str, Standing] = {
            id: "failed" if each.error else "done" for id, each in self.results(state).items()
        }
        return {
            task.id: finished.get(task.id, "running" if task.id in self.started else "waiting") for task in self.tasks
        }

    def picture(self, state: State) -> Json:
        """For the trace."""
        standings = self.standings(state)
        return {
            "tasks": [
                {
                    "id": task.id,
                    "name": task.name,
                    "tool": task.tool,
                    "dependencies": sorted(task.needs),
                    "state": standings[task.id],
                }
                for task in self.tasks
            ]
        }

    def progress(self, state: State, longest: int) -> list[str]:
        """For a prompt: one line a task, after one for each failure that was replanned around."""
        results, firsts = self.results(state), {key: id for id, key in reversed(self.started.items())}

        def result(id: str) -> str:
            if id not in results:
                return "not run"
            if results[id].fate and (first := firsts[self.started[id]]) != id:
                return f"not run again: the same call as {first}"
            return data(results[id].gist, longest)

        replaced = [
            f"Failed, and was replaced: {outcome.tool}({data(outcome.args, 400)}) → {data(outcome.gist, longest)}"
            for key, outcome in outcomes(state).items()
            if outcome.error and key not in firsts
        ]
        return replaced + [
            f"{task.id} {task.tool}({data(task.params, 400)}) → {result(task.id)}" for task in self.tasks
        ]

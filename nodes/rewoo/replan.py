"""Mends the graph where it failed. What is finished stays, and what failed is barred."""

from contextlib import suppress

from tripwright.nodes.calling.catalogue import catalogue
from tripwright.nodes.context import Context
from tripwright.nodes.prompts.render import prompt
from tripwright.nodes.rewoo.plan import ask_for_tasks
from tripwright.nodes.rewoo.task_graph import TaskGraph, planned
from tripwright.nodes.rewoo.tasks import Task, flaw, substitute
from tripwright.nodes.state import State, Update
from tripwright.trip.model.notes import warning

_LONGEST_OUTPUT = 600


async def replan(state: State, context: Context) -> Update:
    """Reads: task_graph, outcomes, job, messages, plan. Writes: task_graph."""
    graph = planned(state.task_graph)
    if graph.replans >= context.services.settings.max_replans:
        graph.given_up = True
        return Update(task_graph=graph)
    graph.replans += 1
    barred = [[outcome.tool, outcome.args] for outcome in state.outcomes.values() if outcome.error]
    with context.trace.step("replan", "agent") as step:
        tools, progress = await catalogue(state, context), graph.progress(state.outcomes, _LONGEST_OUTPUT)
        messages = await prompt("replan", state, tools=tools, progress=progress, barred=barred, refusal=graph.refusal)
        written = await ask_for_tasks(messages, tools, context)
        if not written or not written.tasks:
            step.status, graph.given_up = "failed", True
            return Update(task_graph=graph)
        tasks = _mended(graph, written.tasks, state)
        graph.refusal = _retried(tasks, graph, barred, state) or flaw(tasks, [tool.name for tool in tools])
        if graph.refusal:
            step.status, step.content = "failed", graph.refusal
            return Update(task_graph=graph)
        before = {(task.id, task.tool) for task in graph.tasks}
        graph.added += [task.id for task in tasks if (task.id, task.tool) not in before]
        _warn_of_failures(graph, [task for task in tasks if task not in graph.tasks] or written.tasks, state, context)
        graph.tasks, graph.started = tasks, {id: graph.started[id] for id in graph.outputs(state.outcomes)}
        step.input, step.content = (
            graph.picture(state.outcomes),
            ", ".join(f"{task.id} {task.tool}" for task in written.tasks),
        )
    return Update(task_graph=graph)


def _warn_of_failures(graph: TaskGraph, new: list[Task], state: State, context: Context) -> None:
    """What takes a failed task's place may be worse, such as yesterday's copy of the data."""
    for id, outcome in graph.results(state.outcomes).items():
        if outcome.error and not outcome.status:
            instead = [task.tool for task in new if task.id == id] or list(dict.fromkeys(task.tool for task in new))
            context.note(warning("replanned", tool=outcome.title or outcome.tool, error=outcome.error, instead=instead))


def _mended(graph: TaskGraph, new: list[Task], state: State) -> list[Task]:
    """The finished tasks, the new ones, and the waiting ones that can still get what they need."""
    statuses = graph.statuses(state.outcomes)
    finished = [task for task in graph.tasks if statuses[task.id] == "done"]
    # A finished task may be written out again; under its id, another task is a clash for `flaw` to find.
    tasks = finished + [
        n for n in new if not any((n.id, n.tool, n.params) == (f.id, f.tool, f.params) for f in finished)
    ]
    for _ in graph.tasks:
        ids = {task.id for task in tasks}
        tasks += [
            task for task in graph.tasks if statuses[task.id] == "waiting" and task.id not in ids and task.needs <= ids
        ]
    return tasks


def _retried(tasks: list[Task], graph: TaskGraph, barred: list[list[object]], state: State) -> str | None:
    outputs = graph.outputs(state.outcomes)
    for task in tasks:
        params = task.params
        with suppress(LookupError):
            params = substitute(params, outputs)
        if task.id not in outputs and [task.tool, params] in barred:
            return f"{task.id} repeats a call that failed"
    return None

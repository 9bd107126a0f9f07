"""Has the model write the whole graph of tasks, and refuses an unsound one before anything runs."""

from langchain_core.messages import BaseMessage

from tripwright.nodes.calling.answers import partial_answer
from tripwright.nodes.calling.catalogue import Listing, catalogue
from tripwright.nodes.context import Context
from tripwright.nodes.job import Answer
from tripwright.nodes.prompts.render import prompt
from tripwright.nodes.rewoo.task_graph import TaskGraph
from tripwright.nodes.rewoo.tasks import MOST_TASKS, MOST_TOKENS, WrittenTasks, flaw, tasks_schema
from tripwright.nodes.state import State, Update
from tripwright.trip.checking.vetting import vetted_tip


async def plan(state: State, context: Context) -> Update:
    """Reads: job, messages, plan, outcomes. Writes: task_graph, or answer."""
    say = context.say
    with context.trace.step("blueprint", "agent") as step:
        tools = await catalogue(state, context)
        written = await ask_for_tasks(await prompt("plan", state, tools=tools, most=MOST_TASKS), tools, context)
        if not written:
            step.status = "failed"
            return Update(answer=partial_answer(state, context, say("why_model")))
        if not written.tasks:
            step.input = {"tasks": []}
            step.content = say("impossible", reason=vetted_tip(written.reason or "", state.job.text) or "").strip()
            return Update(answer=Answer(text=step.content))
        if refusal := flaw(written.tasks, [tool.name for tool in tools]):
            step.status, step.content = "failed", refusal
            return Update(task_graph=TaskGraph(refusal=refusal))
        graph = TaskGraph(tasks=written.tasks)
        step.input = graph.picture(state.outcomes)
        step.content = ", ".join(f"{task.id} {task.tool}" for task in graph.tasks)
    return Update(task_graph=graph)


async def ask_for_tasks(messages: list[BaseMessage], tools: list[Listing], context: Context) -> WrittenTasks | None:
    shown = tasks_schema({tool.name: tool.parameters for tool in tools})
    return await context.llm.extract("rewoo", WrittenTasks, messages, most_tokens=MOST_TOKENS, shown=shown)

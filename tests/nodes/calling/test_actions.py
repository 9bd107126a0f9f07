"""Code reports what became of each call that needed approval, whatever the model claims."""

import asyncio

import pytest
from langchain_core.tools import tool

from tests.scripted import calls, task

JOB = "Please settle this for me, would you?"
both_ways = pytest.mark.parametrize("mode", ["react", "rewoo"])


@pytest.fixture
def paid():
    return []


@pytest.fixture
def talk(thinking, model, paid):
    """Has the model make the calls one after another, and gives the result of the last message."""

    @tool
    async def pay(to: str) -> str:
        """Pays 30."""
        paid.append(to)
        if to == "slow":
            await asyncio.Event().wait()
        if to in ("full", "cut"):
            raise RuntimeError("sold out") if to == "full" else ConnectionResetError
        return "x" * 2_000_000 if to == "wordy" else "2026070122001412345678901234"

    @tool
    async def balance() -> int:
        """What is left."""
        return 100 - 30 * len(paid)

    pay.metadata = {"readOnlyHint": False}

    def talk(mode, steps, *messages, **settings):
        asked = [("pay", {"to": to}) if to else ("balance", {}) for to in steps]
        tasks = [task(f"E{n + 1}", name, *[f"E{n}"][:n], **args) for n, (name, args) in enumerate(asked)]
        script = {"react": [*map(calls, asked), "All paid."], "plan": {"tasks": tasks}, "solve": "All paid."}
        model.script = script | {"replan": {"tasks": []}} | model.script
        planner = thinking(mode=mode, tools=[pay, balance], **settings)
        return [planner.ask(message, thread="t") for message in messages][-1]

    return talk


def last_prompt(model):
    return "\n".join(message["content"] or "" for message in model.asked()[-1]["messages"])


@both_ways
@pytest.mark.parametrize(("job", "status"), [(JOB, "failed"), ("One day in Paris on 8 July, and pay", "planned")])
def test_a_failed_action_is_told(talk, mode, job, status):
    result = talk(mode, ["full"], job, "yes")
    assert result.status == status
    assert 'pay(to="full") failed: sold out' in result.warnings
    assert "sold out" in result.reply
    assert not result.reply.startswith("All paid")


def test_a_declined_call_is_told_apart_from_its_approved_successor(talk, paid):
    result = talk("react", ["a", "b"], JOB, "no", "yes")
    assert result.warnings == [
        'pay(to="a") was not approved, so it did not run.',
        'pay(to="b") was approved, and ran once.',
    ]


@both_ways
def test_changing_the_subject_still_tells_what_ran(talk, model, mode):
    talk(mode, ["a", "b"], JOB, "yes")
    model.script["route"] = {"route": "trip"}
    result = talk("auto", [], "What time is it?")
    assert result.warnings == [
        'pay(to="a") was approved, and ran once.',
        'pay(to="b") was not approved, so it did not run.',
    ]
    assert talk("auto", [], "What time is it?").warnings == []


@both_ways
@pytest.mark.parametrize("to", ["slow", "cut"])
def test_an_action_with_no_answer_may_have_run_and_is_not_replanned(talk, model, paid, mode, to):
    result = talk(mode, [to], JOB, "yes", tool_timeout=0.5)
    assert result.pending is None
    assert paid == [to]
    assert model.asked("replan") == []
    assert ["may have run" in warning for warning in result.warnings] == [True]


@both_ways
@pytest.mark.parametrize(("to", "seen"), [("a", '"2026070122001412345678901234"'), ("wordy", "output is over")])
def test_an_awkward_output_does_not_undo_an_action(talk, model, mode, to, seen):
    assert talk(mode, [to], JOB, "yes").warnings == [f'pay(to="{to}") was approved, and ran once.']
    assert seen in last_prompt(model)


@both_ways
def test_what_was_read_before_an_action_is_read_again_after_it(talk, model, mode):
    talk(mode, [None, "a", None], JOB, "yes")
    assert last_prompt(model).split()[-1 if mode == "react" else -len(JOB.split()) - 1] == "70"


def test_two_tasks_that_pay_the_same_each_need_a_yes(talk, paid):
    assert talk("rewoo", ["a", "a"], JOB, "yes").pending.tool == "pay"
    assert paid == ["a"]
    result = talk("rewoo", [], "yes")
    assert paid == ["a", "a"]
    assert result.warnings[1] == 'pay(to="a") #2 was approved, and ran once.'


def test_a_replan_does_not_pay_again_under_a_new_id(talk, model, paid):
    model.script["replan"] = {"tasks": [task("E8", "pay", to="a"), task("E9", "balance", "E8")]}
    result = talk("rewoo", ["a", "full"], JOB, "yes", "yes")
    assert result.pending is None
    assert paid == ["a", "full"]
    assert "not run again: the same call as E1" in last_prompt(model)


def test_a_model_that_pays_and_looks_for_ever_pays_once(talk, model, paid):
    result = talk("react", ["a", None] * 9, JOB, "yes")
    assert paid == ["a"]
    assert "repeating" in result.reply
    assert len(model.asked("react")) == 4
    assert "it was not run again" in last_prompt(model)

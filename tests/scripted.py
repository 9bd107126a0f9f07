"""An OpenAI-compatible server that streams scripted replies, over real HTTP."""

import json
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment
from jinja2.nodes import Output, TemplateData

from tests.loopback import HANG, Reply

PROMPTS = Path(__file__).parents[1] / "nodes/prompts"


def _fixed_words(template):
    """The text that a template always gives, whatever its variables."""
    outputs = (node for node in Environment().parse(template.read_text("utf-8")).body if isinstance(node, Output))
    return [part.data.strip() for output in outputs for part in output.nodes if isinstance(part, TemplateData)]


_TEMPLATES = {path.stem: _fixed_words(path) for path in PROMPTS.glob("*.j2")}


def prompt_name(instructions):
    """The template that they were made from, so that rewording a prompt breaks no test."""
    return next((name for name, words in _TEMPLATES.items() if all(each in instructions for each in words)), "other")


class Says(NamedTuple):
    text: str = ""
    calls: tuple = ()
    finish: str | None = "stop"


def calls(*pairs):
    return Says(calls=pairs, finish="tool_calls")


def task(id, tool, *dependencies, **params):
    return {"id": id, "name": tool, "description": tool, "tool": tool, "params": params, "dependencies": dependencies}


def clause(act, words, **values):
    """A value is its words, or its words and what they mean."""
    pairs = {role: said if isinstance(said, tuple) else (said, "") for role, said in values.items()}
    return {
        "words": words,
        "act": act,
        "values": [{"role": role, "words": a, "means": b} for role, (a, b) in pairs.items()],
    }


def tokens(value):
    """A cautious count: one for each Chinese character, and one for every three letters."""
    return len(json.dumps(value, ensure_ascii=False).encode()) // 3


class ScriptedModel:
    """`script` maps a prompt's name, or "*", to a reply, a list of them (the last repeats) or a function.

    "*" stands for any prompt but `extract`, unless that is taken out.
    """

    def __init__(self, server):
        self.server, self.url = server, server.url + "/v1"
        self.script = {"extract": {"clauses": []}, "rank": {"ranking": []}, "advise": {"days": []}}
        self.requests = []
        server.routes["/v1/chat/completions"] = self._reply

    def asked(self, name=None):
        return [body for kind, body in self.requests if name in (None, kind)]

    def _reply(self, call):
        name = prompt_name(call.body["messages"][0]["content"])
        self.requests.append((name, call.body))
        reply = self.script.get("*", self.script.get(name, Reply(418)))
        reply = self.script.get(name, reply) if name == "extract" else reply
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        reply = reply(call.body) if callable(reply) else reply
        if reply is HANG or isinstance(reply, Reply):
            return reply
        says = reply if isinstance(reply, Says) else Says(reply if isinstance(reply, str) else json.dumps(reply))
        return Reply(200, "".join(_events(says, call.body)), {"Content-Type": "text/event-stream"})


def _events(says, body):
    def event(delta=None, finish=None, **more):
        choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
        return f"data: {json.dumps({'id': 'c', 'object': 'chat.completion.chunk', 'choices': choices} | more)}\n\n"

    yield event({"role": "assistant", "content": ""})
    yield from (event({"content": says.text[n : n + 40]}) for n in range(0, len(says.text), 40))
    for index, (name, args) in enumerate(says.calls):
        written = args if isinstance(args, str) else json.dumps(args)
        yield event(
            {"tool_calls": [{"index": index, "id": "same", "function": {"name": name, "arguments": written[:5]}}]}
        )
        yield event({"tool_calls": [{"index": index, "function": {"arguments": written[5:]}}]})
    if says.finish:
        sent, made = tokens([body["messages"], body.get("tools", [])]), tokens(says[:2])
        yield event({}, says.finish)
        yield event(usage={"prompt_tokens": sent, "completion_tokens": made, "total_tokens": sent + made})
        yield "data: [DONE]\n\n"

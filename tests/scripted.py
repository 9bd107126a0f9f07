"""An OpenAI-compatible server that streams scripted replies, over real HTTP."""

import json
from typing import NamedTuple

from tests.loopback import HANG, Reply

# Each prompt is told by how it opens.
_OPENINGS = {
    "route": "You direct a travel assistant",
    "extract": "You read a traveller's message",
    "steps": "You direct a team",
    "rank": "You know ",
    "propose": "You list sights",
    "advise": "You advise",
    "react": "You are a travel assistant",
    "blueprint": "Lay out the whole job",
    "replan": "A job's graph",
    "solve": "Answer the request",
}


class Says(NamedTuple):
    text: str = ""
    calls: tuple = ()
    finish: str | None = "stop"


def calls(*pairs):
    return Says(calls=pairs, finish="tool_calls")


def task(id, tool, *dependencies, **params):
    return {"id": id, "name": tool, "description": tool, "tool": tool, "params": params, "dependencies": dependencies}


def tokens(value):
    """A cautious count: one for each Chinese character, and one for every three letters."""
    return len(json.dumps(value, ensure_ascii=False).encode()) // 3


class ScriptedModel:
    """`script` maps a prompt's name, or "*", to a reply, a list of them (the last repeats) or a function."""

    def __init__(self, server):
        self.server, self.url = server, server.url + "/v1"
        self.script = {"extract": {"facts": []}, "rank": {"ranking": []}, "advise": {"days": []}}
        self.requests = []
        server.routes["/v1/chat/completions"] = self._reply

    def asked(self, name=None):
        return [body for kind, body in self.requests if name in (None, kind)]

    def _reply(self, call):
        opening = call.body["messages"][0]["content"]
        name = next((name for name, start in _OPENINGS.items() if opening.startswith(start)), "other")
        self.requests.append((name, call.body))
        reply = self.script.get("*", self.script.get(name, Reply(418)))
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

"""Writes the turn's result. This is the only way out, and it gives no itinerary that the checker has not passed."""

import json
from collections.abc import Iterable

from langchain_core.messages import AIMessage
from langgraph.config import get_config

from tripwright.nodes.bench import Bench, Spending
from tripwright.nodes.calls import Call, awaited, outcomes
from tripwright.nodes.course import Answer
from tripwright.nodes.fates import fates
from tripwright.nodes.gatekeeper import EXPERTS, current
from tripwright.nodes.reports import Analysis, Draft, Findings, Forecast, Verdict
from tripwright.nodes.result import Pending, Result, Status, Usage
from tripwright.nodes.state import Json
from tripwright.trip.notes import Level, Note
from tripwright.trip.understanding import request_notes
from tripwright.trip.wording.markdown import paragraphs, prose, render
from tripwright.trip.wording.page import describe, lay_out


async def respond(bench: Bench) -> Json:
    state, result = bench.state, Reply(bench).result()
    spent = [Spending.model_validate(each) for each in state["spent"]]
    prompts = sum(each.prompt_tokens for each in spent)
    result.usage = Usage(
        model_calls=len(spent), tokens=prompts + sum(each.completion_tokens for each in spent), prompt_tokens=prompts
    )
    result.thread = str(get_config().get("configurable", {}).get("thread_id", ""))
    return {"result": result.model_dump(mode="json") | {"trace": state["trace"]}, "messages": [AIMessage(result.reply)]}


class Reply:
    def __init__(self, bench: Bench) -> None:
        self.state, self.say = bench.state, bench.say
        self.done = current(self.state)
        self.notes = [Note.model_validate(note) for note in self.state["notes"]] + fates(self.state)
        self.answer = Answer.model_validate(said) if (said := self.state["answer"]) else None

    def result(self) -> Result:
        if call := awaited(self.state):
            return self._approval(call)
        if Analysis.expert not in self.done:
            return self._answered()
        analysis = Analysis.of(self.state)
        found = analysis.understanding
        if analysis.error:
            said = [analysis.error, *self._worded(self.notes, "warning")]
            return Result(status="failed", reply=paragraphs(said), warnings=said)
        if found.questions:
            first = found.questions[0]
            pending = Pending(question=self.say.note(first.note), field=first.field, options=list(first.options))
            result = self._plain("needs_input", paragraphs([pending.question])).model_copy(update={"pending": pending})
        elif not found.understood and not self.answer:
            kept = Draft.saved(self.state) if self.state.get("result", {}).get("itinerary") else None
            result = self._plain("answered", self.say("not_understood"))
            result.itinerary = kept.itinerary if kept else None
        else:
            result = self._trip(analysis)
        return result.model_copy(update={"request": found.request})

    def _worded(self, notes: Iterable[Note], level: Level) -> list[str]:
        return list(dict.fromkeys(self.say.note(note) for note in notes if note.level == level))

    def _plain(self, status: Status, body: str = "", notes: Iterable[Note] = ()) -> Result:
        warnings = self._worded([*notes, *self.notes], "warning")
        return Result(status=status, reply="\n\n".join(filter(None, [body, paragraphs(warnings)])), warnings=warnings)

    def _approval(self, call: Call) -> Result:
        question = self.say("approval", tool=call.title or call.tool)
        pending = Pending(kind="approval", question=question, tool=call.tool, arguments=call.args)
        # Indented, the arguments are a code block that nothing in them can close.
        shown = "\n".join(f"    {line}" for line in json.dumps(call.args, ensure_ascii=False, indent=2).splitlines())
        return self._plain("needs_input", f"{paragraphs([pending.question])}\n\n{shown}").model_copy(
            update={"pending": pending}
        )

    def _words(self, answer: Answer) -> str:
        if answer.by_model:
            return f"{prose(answer.text)}\n\n{self.say('model_wrote')}"
        return paragraphs(answer.text.split("\n\n"))

    def _answered(self) -> Result:
        answer = self.answer or Answer(text="\n\n".join(self._reported()) or self.say("no_answer"))
        return self._plain("failed" if answer.failed else "answered", self._words(answer))

    def _reported(self) -> Iterable[str]:
        """What the experts found, where they were not sent as far as a plan."""
        say = self.say
        if Forecast.expert in self.done:
            request = Analysis.of(self.state).understanding.request
            for day in Forecast.of(self.state).days:
                yield say("weather_on", city=request.city_on(day.date), date=day.date, weather=describe(day, say))
                yield from [say("model_tip", tip=day.advice)] if day.advice else []
        if Findings.expert in self.done:
            yield say("best_sights", places=Findings.of(self.state).best)

    def _trip(self, analysis: Analysis) -> Result:
        state = self.state
        if Findings.expert in self.done and (findings := Findings.of(state)).stops:
            if not findings.outline:
                return self._plain("failed", notes=findings.notes)
            result = self._plain("answered", paragraphs(map(self.say.note, findings.outline)), findings.notes)
            result.warnings.insert(0, self.say.note(findings.outline[0]))
            return result
        if Draft.expert not in self.done:
            return self._answered()
        findings, draft = Findings.of(state), Draft.of(state)
        if not draft.itinerary:
            return self._plain("failed" if draft.failed else "infeasible", notes=[*draft.notes, *findings.notes])
        if (verdict := Verdict.of(state)).violations:
            return self._plain("failed", notes=verdict.notes)
        found, request = analysis.understanding, analysis.understanding.request
        notes = [*findings.notes, *draft.notes, *request_notes(request), *found.notes, *self.notes]
        notes += [*Forecast.of(state).notes, *verdict.notes]
        warnings, assumptions, bookings = (self._worded(notes, level) for level in ("warning", "assumption", "advice"))
        # Beside a plan, the model's own words are kept only for the other work that the job did.
        other_work = any(outcome.tool not in EXPERTS and not outcome.error for outcome in outcomes(state).values())
        remark = self._words(self.answer) if self.answer and self.answer.by_model and other_work else None
        page = render(lay_out(request, draft.itinerary, warnings, assumptions, bookings))
        return Result(
            status="planned",
            reply="\n\n".join(filter(None, [page, remark])),
            itinerary=draft.itinerary,
            warnings=warnings,
            assumptions=assumptions,
            bookings=bookings,
            remark=remark,
        )

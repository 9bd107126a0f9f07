"""Checks the draft. A visit that breaks a rule is barred, and the planner runs again without it."""

import asyncio
from typing import Literal

from tripwright.nodes.context import Context
from tripwright.nodes.experts.expert import Expert
from tripwright.nodes.experts.reports import Verdict, needed
from tripwright.nodes.state import State
from tripwright.trip.checking.check import check
from tripwright.trip.checking.plan import Plan
from tripwright.trip.checking.remarks import remarks
from tripwright.trip.model.notes import warning
from tripwright.trip.reading.hints import Hints
from tripwright.trip.wording.phrases import Voice

MOST_REPAIRS = 2


async def checker(state: State, context: Context) -> Verdict:
    """Reads: analysis, findings, draft, verdict. Writes: verdict."""
    return await asyncio.to_thread(_judge, state, context.say)


async def after_checker(state: State) -> Literal["planner", "supervisor"]:
    """The repair loop. It ends because the checker bars nothing more after `MOST_REPAIRS`."""
    newly_barred = set(needed(state.verdict).barred) - set(needed(state.draft).barred)
    return "planner" if newly_barred else "supervisor"


def _judge(state: State, say: Voice) -> Verdict:
    draft, last = needed(state.draft), state.verdict or Verdict()
    assert draft.itinerary, "a draft without one stops the way here"
    violations, yielded = check(Plan(state.trip, draft.itinerary, needed(state.findings).shortlists, draft.left_out))
    if not violations:
        notes = tuple(remarks(draft.itinerary, state.trip, needed(state.analysis).today, yielded))
        return Verdict(notes=notes, barred=last.barred, repairs=last.repairs, summary=say("did_pass"))
    to_bar = [(v.place, v.day) for v in violations if v.place and v.day and last.repairs < MOST_REPAIRS]
    is_wishes = all(violation.wish for violation in violations)
    unmet = [warning("cannot_grant", wish=violation.wish) for violation in violations if is_wishes]
    return Verdict(
        violations=tuple(violations),
        barred=tuple(dict.fromkeys([*last.barred, *to_bar])),
        repairs=last.repairs + 1,
        notes=(*unmet,) or (warning("check_failed", rules=sorted({violation.rule for violation in violations})),),
        summary=say("did_refuse", rules=[f"{each.rule} {each.subject}".strip() for each in violations[:5]]),
        failed=True,
        stops=True,
    )


CHECKER = Expert(
    checker,
    "Plans a whole trip, checks it and shows it to the traveller. It runs the other experts itself.",
    writes="verdict",
    needs=("planner",),
    inputs=lambda state: (needed(state.draft).fingerprint, needed(state.draft).barred),
    arguments=Hints,
)

"""What a reply holds out, for the next message to take up."""

from typing import Any, cast

from tripwright.nodes.experts.team import done
from tripwright.nodes.result import Result
from tripwright.nodes.state import State
from tripwright.trip.editing.acts import Set
from tripwright.trip.reading.clauses import Clause
from tripwright.trip.reading.offers import Offer, Offered
from tripwright.trip.reading.reading import Reading
from tripwright.trip.requests.basics import Allowance
from tripwright.trip.wording.phrases import in_each


def offered(state: State, result: Result) -> Offer | None:
    if state.answer and state.answer.offer:
        return state.answer.offer
    reading = state.job.reading or Reading()
    if listing := next((edit for edit in reading.edits if edit.action == "alternatives"), None):
        swaps = (
            (each.place, listing.model_copy(update={"action": "swap", "to": each.place.id}))
            for each in result.alternatives
        )
        return Offer(options=tuple(Offered(labels=place.labels, reading=Reading(acts=[swap])) for place, swap in swaps))
    notes = state.draft.notes if state.draft and "planner" in done(state) and result.status == "infeasible" else ()
    if least := next((note.facts["least"] for note in notes if note.key == "too_little"), None):
        # An edit that was refused is forgotten, so it is made again with the new budget.
        refused = reading if state.understanding.planned else Reading()
        amount, currency = cast("list[Any]", least)
        acts = [*refused.acts, Set(allowance=Allowance(amount=amount, currency=currency))]
        option = Offered(labels=in_each("use_budget", budget=least), reading=Reading(acts=acts))
        return Offer(options=(option,), waiting=(*refused.clauses, Clause(act="trip", words="")))
    return None

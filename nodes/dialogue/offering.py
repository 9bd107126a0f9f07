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
from tripwright.trip.wording.phrases import Labels, in_each

MOST_ANSWERS = 12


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


def ready_answers(offer: Offer | None, state: State) -> list[Labels]:
    """Messages that would take the offer up, for a page to show as buttons."""
    if offer and offer.options:
        return [option.labels for option in offer.options]
    if not (offer and offer.question and state.plan):
        return []
    itinerary, key = state.plan.itinerary, offer.question.key
    if key in ("which_day", "not_in_trip"):
        return [in_each("day_number", number=number) for number in range(1, len(itinerary.days) + 1)]
    if key == "which_stop_of":
        return cast("list[Labels]", offer.question.facts["places"])
    if key == "which_stop":
        return [place.labels for day in itinerary.days for place in day.places][:MOST_ANSWERS]
    return [in_each("minutes", minutes=minutes) for minutes in (15, 30, 60)] if key == "how_late" else []

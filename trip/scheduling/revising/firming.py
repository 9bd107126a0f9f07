"""Holds an earlier plan's days as they were, and loosens only those that an edit needs."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from tripwright.trip.model.notes import Note, warning
from tripwright.trip.scheduling.attempt import Attempt
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.comfort import Comfort
from tripwright.trip.transport.journey import Journey


def with_firm_days(briefs: Sequence[Brief], loose: Collection[int] = ()) -> list[Brief]:
    precedent = briefs[0].precedent
    assert precedent, "only an earlier plan has days to hold"
    firm = replace(precedent, firm_days=frozenset(precedent.stops.keys() - set(loose)))
    return [replace(brief, precedent=firm) for brief in briefs]


def _newcomers(briefs: Sequence[Brief]) -> list[tuple[int | None, int | None]]:
    """For each, its day in the earlier plan and the day that it is pinned to."""
    planned = briefs[0].precedent.places if briefs[0].precedent else {}
    wanted = (each for brief in briefs for each in brief.shortlist.wanted.items())
    return [(planned.get(id), day) for id, day in wanted if id not in planned or day not in (None, planned[id])]


def has_newcomers(briefs: Sequence[Brief]) -> bool:
    """Something is wanted that the earlier plan did not have, or not on that day."""
    return bool(_newcomers(briefs))


def undisturbed(briefs: Sequence[Brief], journeys: Sequence[Journey], level: Comfort, effort: int) -> Attempt | None:
    """The edit with every other stop in its place, or at least every other day, if nothing is then lacking."""
    precedent = briefs[0].precedent
    assert precedent, "only an earlier plan has days to hold"
    moved = _newcomers(briefs)
    touched = precedent.thinned_days | {day for days in moved for day in days if day}
    tries = [frozenset(), touched] if not moved else [touched] if all(day for _, day in moved) else []
    for loose in dict.fromkeys(tries):
        attempt = Attempt(with_firm_days(briefs, loose), journeys, level, effort)
        if attempt.affordable and not (any(attempt.shortfall) or attempt.lost or attempt.unmet):
            return attempt
    return None


def tidied(attempt: Attempt, effort: int) -> Attempt:
    """A free search also moves what it need not. This holds as many days as it can, while the result is no worse."""
    precedent = attempt.briefs[0].precedent
    if not precedent or not attempt.works:
        return attempt
    before = {
        (day, stop.site, stop.kind)
        for day, stops in precedent.stops.items()
        for stop in stops
        if stop.named and not stop.in_passing
    }
    after = {(stop.scope.day or 0, stop.place.id, stop.scope.meal or "") for stop in attempt.stops if stop.start}
    in_sights = {day for day, _, kind in before ^ after if kind == "sight"}
    in_meals = {day for day, _, _ in before ^ after}
    was_at = {(day, stop.site, stop.start) for day, stops in precedent.stops.items() for stop in stops}
    in_times = {s.scope.day or 0 for s in attempt.stops if s.start and (s.scope.day, s.place.id, s.start) not in was_at}
    for loose in dict.fromkeys(map(frozenset, (in_sights, in_meals, in_meals | in_times))):
        if loose >= precedent.stops.keys():
            break
        held = Attempt(with_firm_days(attempt.briefs, loose), attempt.journeys, attempt.level, effort)
        no_worse = held.shortfall <= attempt.shortfall and held.lost <= attempt.lost and held.unmet <= attempt.unmet
        if held.affordable and no_worse:
            return held
    return attempt


def unfilled_swaps(attempt: Attempt) -> Iterator[Note]:
    """A swap is refused unless another stop takes the slot, and at no other's cost."""
    precedent = attempt.briefs[0].precedent
    for swap in precedent.swaps if precedent else ():
        assert precedent, "it has swaps"
        planned = precedent.places
        new = (
            s
            for s in attempt.stops
            if (s.scope.day, s.scope.meal) == (swap.day, swap.kind) and s.place.id not in planned
        )
        if not swap.to and (attempt.lost or not any(new)):
            yield warning("no_stand_in" if swap.kind == "sight" else "no_other_table", meal=swap.kind)

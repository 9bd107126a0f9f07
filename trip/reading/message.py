"""Reads one message: the recognisers find, a reader decides, and code resolves."""

from collections.abc import Sequence

from tripwright.trip.editing.acts import Set
from tripwright.trip.model.names import name_key
from tripwright.trip.reading import forms
from tripwright.trip.reading.clauses import Clause, Segment
from tripwright.trip.reading.doubt import decided
from tripwright.trip.reading.model_reading import MOST_CLAUSES, checked, with_a_model
from tripwright.trip.reading.offers import Offer, Offered
from tripwright.trip.reading.reading import Reading
from tripwright.trip.reading.recognisers.finds import finds
from tripwright.trip.reading.recognisers.places import read_places
from tripwright.trip.reading.replies import against, as_answer, picked_city
from tripwright.trip.reading.resolving.resolution import Situation
from tripwright.trip.reading.text import Text
from tripwright.trip.requests.trip import Trip


def read(
    message: str, situation: Situation, offer: Offer | None = None, by_model: Sequence[Clause] = ()
) -> Reading | Offer:
    """An offer that comes back has a question to ask first. `by_model` is a model's reading."""
    text = Text(message)
    if offer and (option := picked(offer, text)):
        return option.reading
    if situation.asked and (city := picked_city(situation.asked.options, text, situation.atlas)):
        return Reading(acts=[Set(destinations=(city,))])
    is_asked = offer or situation.asked or (situation.known and not situation.plan)
    fields, local, prose = _segments(text, "asked" if is_asked else "plan" if situation.plan else "new", situation)
    segments = [*fields, *with_a_model(local, by_model, prose)]
    if offer and (answered := against(offer, segments, text, situation)) is not None:
        return answered
    segments = [as_answer(segment, situation) for segment in segments]
    found = decided(segments, text, situation)
    if by_model:
        found = checked(
            found, by_model[:MOST_CLAUSES], [as_answer(each, situation) for each in (*fields, *local)], text, situation
        )
    if situation.known and isinstance(found, Reading) and _starts_afresh(found, text, situation):
        found = read(message, Situation(situation.today, situation.atlas), None, by_model)
        for reading in [found] if isinstance(found, Reading) else (option.reading for option in found.options):
            reading.afresh = True
    return found


def picked(offer: Offer, text: Text) -> Offered | None:
    """By its own words, as a button sends them."""
    key = name_key(text.folded)
    named = (
        option for n, option in enumerate(offer.options, 1) if key in (str(n), *map(name_key, option.labels.values()))
    )
    return next(named, None)


def _segments(text: Text, context: str, situation: Situation) -> tuple[list[Segment], list[Segment], Text]:
    """A form's fields, the local reader's segments of the rest, and that rest."""
    from tripwright.trip.reading.local import network, tagger  # NumPy is slow to import, and typed acts need none

    found = finds(text, situation.atlas)
    fields = forms.fields(text, found)
    if fields:
        text = forms.prose(text, fields)
        found = finds(text, situation.atlas)
    # The 9/11 Museum is no date.
    names = [
        claim for each in (situation.plan.directories if situation.plan else ()) for claim in read_places(text, each)
    ]
    inside = {at for name in names if any(map(str.isdigit, name.value)) for at in range(name.start, name.end)}
    found = [claim for claim in found if claim.start not in inside]
    return fields, list(tagger.segments(text, found, context, network.shipped())), text


def _starts_afresh(reading: Reading, text: Text, situation: Situation) -> bool:
    """Another destination with a length or a date is a request of its own, unless it only fills the last one's gaps."""
    known, asked = situation.known or Trip(), situation.asked
    given, cities = reading.fields & {"start_date", "days"}, reading.given("destinations") or ()
    is_going = any(clause.act == "trip" and clause.all("to") for clause in reading.clauses)
    if (
        not given
        or not is_going
        or not (cities or reading.questions)
        or (known.destinations and text.has("intent.revises"))
    ):
        return False
    if asked and asked.field == "destinations":
        return any(reading.given(name) != dict(known)[name] for name in given - set(known.assumed))
    return set(cities).isdisjoint(known.destinations)

"""What ReAct or ReWOO has worked out with its tools. It counts only for what the message leaves open."""

from datetime import date

from pydantic import BaseModel

from tripwright.trip.editing.acts import Set
from tripwright.trip.model.notes import assumption
from tripwright.trip.reading.atlas import Atlas
from tripwright.trip.reading.reading import Reading
from tripwright.trip.reading.recognisers.cities import look_up, namesakes
from tripwright.trip.requests.basics import MOST_DAYS, MOST_YEARS_AHEAD


class Hints(BaseModel):
    """Only for what the message leaves open."""

    destination: str | None = None
    start_date: date | None = None
    days: int | None = None


def with_hints(reading: Reading, hints: Hints, today: date, atlas: Atlas) -> Reading:
    """Which Springfield is the traveller's to say, but a job's own finding may settle "Rome or Athens"."""
    reading = reading.model_copy(deep=True)
    open_questions = [
        q for q in reading.questions if q.note.key not in ("where", "unknown_city", "which_of", "which_in_region")
    ]
    stated = reading.fields | {question.field for question in open_questions}
    towns, named = (
        look_up(hints.destination[:60], atlas) if hints.destination else [],
        reading.given("destinations") or (),
    )
    found: dict[str, object] = {}
    if towns and not namesakes(towns) and ("destinations" not in stated or (named[1:] and towns[0].city in named)):
        found["destinations"], reading.questions = (towns[0].city,), open_questions
    # A model that knows no date gives today's.
    if (
        hints.start_date
        and today < hints.start_date <= date(today.year + MOST_YEARS_AHEAD, 1, 1)
        and "start_date" not in stated
    ):
        found["start_date"] = hints.start_date
    if hints.days and 1 <= hints.days <= MOST_DAYS and "days" not in stated:
        found["days"] = hints.days
    reading.acts += [Set.model_validate(found)] if found else []
    reading.notes += [assumption("model_chose", field=field, value=value) for field, value in found.items()]
    return reading

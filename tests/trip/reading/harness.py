"""Reads a message as the analyzer would, and flattens the result for comparing."""

from datetime import date

from tripwright.tools.guides.atlas import LocalAtlas
from tripwright.trip.editing.understanding import situation, understand
from tripwright.trip.reading.message import read
from tripwright.trip.reading.reading import Reading
from tripwright.trip.requests.request import as_request

TODAY = date(2026, 7, 1)  # a Wednesday
ATLAS = LocalAtlas()


class DoubtError(Exception):
    """The message was not read, but asked about."""


def conversation(*messages, today=TODAY):
    found = None
    for message in messages:
        reading = read(message, situation(found, today, ATLAS))
        if not isinstance(reading, Reading):
            raise DoubtError(reading.question)
        found = understand(message, reading, found, today, ATLAS)
    return found


def facts(*messages, today=TODAY):
    found = conversation(*messages, today=today)
    request = as_request(found.trip)
    return request.model_dump(mode="json") | {
        "to": [city.name_en for city in request.destinations],
        "from": request.origin and request.origin.name_en,
        "budget": request.budget and (request.budget.amount, request.budget.currency),
        "asks": found.questions[0].note.key if found.questions else None,
        "unread": [clause for note in found.notes if note.key == "unread" for clause in note.facts["clauses"]],
    }


def reads(message, **expected):
    found = facts(message)
    assert {name: found[name] for name in expected} == expected

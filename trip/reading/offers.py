"""What the last reply asked or offered. The next message is read against it."""

from tripwright.trip.model.base import Frozen
from tripwright.trip.model.notes import Note
from tripwright.trip.reading.clauses import Clause
from tripwright.trip.reading.reading import Reading


class Offered(Frozen):
    labels: dict[str, str]
    """By language."""
    reading: Reading
    """What choosing it does."""


class Offer(Frozen):
    question: Note | None = None
    """Where there is one, nothing changes until it is answered."""
    options: tuple[Offered, ...] = ()
    waiting: tuple[Clause, ...] = ()
    """The clauses of a message that lacks a value."""
    open: int = -1
    """Which of them a bare answer completes."""

"""What each expert yields."""

from datetime import date
from typing import ClassVar, Self

from tripwright.nodes.state import State
from tripwright.trip.checking import Violation
from tripwright.trip.itinerary import Itinerary
from tripwright.trip.names import Frozen
from tripwright.trip.notes import Note
from tripwright.trip.shortlist import Shortlist
from tripwright.trip.understanding import Understanding
from tripwright.trip.weather import Weather


class Report(Frozen):
    expert: ClassVar[str]

    summary: str = ""
    notes: tuple[Note, ...] = ()
    failed: bool = False
    """Shown as failed, and tried again on the next turn."""
    stops: bool = False
    """Those who need this report have nothing to go on."""

    @classmethod
    def saved(cls, state: State) -> Self | None:
        entry = state.get("reports", {}).get(cls.expert)
        return cls.model_validate(entry["report"]) if entry else None

    @classmethod
    def of(cls, state: State) -> Self:
        return cls.model_validate(state["reports"][cls.expert]["report"])


class Analysis(Report):
    expert = "analyzer"

    understanding: Understanding = Understanding()
    today: date
    late_start: int = 0
    """For a trip that starts today, the minute of the day that it already is there."""
    error: str | None = None


class Forecast(Report):
    expert = "weather"

    days: tuple[Weather, ...]


class Findings(Report):
    expert = "scout"

    shortlist: Shortlist | None = None


class Draft(Report):
    expert = "planner"

    itinerary: Itinerary | None = None
    left_out: tuple[str, ...] = ()
    """The must-sees that the notes explain away."""


class Verdict(Report):
    expert = "checker"

    violations: tuple[Violation, ...] = ()
    barred: tuple[tuple[str, date], ...] = ()
    """The visits that the planner must do without."""
    repairs: int = 0

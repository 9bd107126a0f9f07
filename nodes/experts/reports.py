"""What each expert yields."""

from datetime import date
from typing import Any, TypeVar

from pydantic import BaseModel, Field

from tripwright.trip.checking.check import Violation
from tripwright.trip.destinations.suggestions import Suggestion
from tripwright.trip.editing.rework import Rework
from tripwright.trip.editing.understanding import Understanding
from tripwright.trip.model.base import Frozen
from tripwright.trip.model.city import City
from tripwright.trip.model.itinerary import Alternative, Itinerary
from tripwright.trip.model.names import Named
from tripwright.trip.model.notes import Note
from tripwright.trip.model.weather import Weather
from tripwright.trip.requests.trip import Trip
from tripwright.trip.selection.shortlist import Shortlist
from tripwright.trip.wording.phrases import Voice


class Report(Frozen):
    fingerprint: str = ""
    """Of what it was made from. Its expert runs again only when that changes."""
    summary: str = ""
    notes: tuple[Note, ...] = ()
    failed: bool = False
    """Shown as failed, and tried again on the next turn."""
    stops: bool = False
    """Those who need this report have nothing to go on."""

    def gist(self, say: Voice) -> dict[str, Any]:
        """What a model is told of it."""
        warnings = [say.note(note) for note in self.notes if note.level == "warning"]
        return {"summary": self.summary} | ({"warnings": warnings} if warnings else {})

    def amendments(self, reports: "Reports") -> dict[str, "Report"]:
        """The other reports that it changes, by channel."""
        return {}


R = TypeVar("R", bound=Report)


class Analysis(Report):
    understanding: Understanding = Understanding()
    job: str
    """The id of the job whose message it read."""
    before: Understanding | None = None
    """What the job started from, should it read its message again."""
    today: date
    late_start: int = 0
    """For a trip that starts today, the minute of the day that it already is there."""
    error: str | None = None
    suggestions: tuple[Suggestion, ...] = ()

    def gist(self, say: Voice) -> dict[str, Any]:
        trip, questions = self.understanding.trip, self.understanding.questions
        if questions:
            asked = {"summary": self.summary, "question_for_the_traveller": say.note(questions[0].note)}
            return asked | ({"suggestions": [each.line(say) for each in self.suggestions]} if self.suggestions else {})
        facts = trip.model_dump(mode="json", include={"start_date", "days", "travellers", "budget"})
        return super().gist(say) | facts | {"city": next((city.label("en") for city in trip.destinations), None)}


class RouteChoice(Report):
    cities: tuple[City, ...]
    reasons: tuple[Note, ...] = ()
    settled: Trip | None = Field(default=None, exclude=True)
    """The trip with its route, which is kept in the analysis."""

    def gist(self, say: Voice) -> dict[str, Any]:
        return super().gist(say) | {"why": [say.note(note) for note in self.reasons]}

    def amendments(self, reports: "Reports") -> dict[str, Report]:
        """Days that have moved to other cities are planned afresh."""
        afresh = {"planned": False, "rework": Rework()} if self.cities != reports.trip.destinations else {}
        understanding = reports.understanding.model_copy(update={"trip": self.settled} | afresh)
        return {"analysis": needed(reports.analysis).model_copy(update={"understanding": understanding})}


class Forecast(Report):
    days: tuple[Weather, ...]

    def gist(self, say: Voice) -> dict[str, Any]:
        return super().gist(say) | {"days": [day.model_dump(mode="json", exclude_none=True) for day in self.days]}


class Findings(Report):
    shortlists: tuple[Shortlist, ...] = ()
    """One for each destination."""
    names: tuple[tuple[str, ...], ...] = ()
    """For each destination, the sights that only a geocoder knows."""
    proposed: bool = False
    """A model named them, in its order of merit."""
    best: tuple[Named, ...] = ()
    outline: tuple[Note, ...] = ()
    """In place of a plan, where nothing confirms the model's names."""

    def gist(self, say: Voice) -> dict[str, Any]:
        return super().gist(say) | {"best": [place.label(say.language) for place in self.best]}


class Draft(Report):
    itinerary: Itinerary | None = None
    left_out: tuple[str, ...] = ()
    """The must-sees that the notes explain away."""
    level: str | None = None
    picks: dict[str, str | None] | None = None
    """The model's ranking, with its tips, kept so that a repair does not ask again."""
    barred: tuple[tuple[str, date], ...] = ()
    """The visits that it was planned without."""
    alternatives: tuple[Alternative, ...] = ()
    """In place of an itinerary, where only those were asked for."""

    def gist(self, say: Voice) -> dict[str, Any]:
        days = self.itinerary.days if self.itinerary else ()
        return super().gist(say) | {
            "days": {str(day.date): [item.label(say.language) for item, _ in day.sights] for day in days}
        }


class Verdict(Report):
    violations: tuple[Violation, ...] = ()
    barred: tuple[tuple[str, date], ...] = ()
    """The visits that the planner must do without."""
    repairs: int = 0


class Reports(BaseModel):
    """Each expert's latest."""

    analysis: Analysis | None = None
    routing: RouteChoice | None = None
    forecast: Forecast | None = None
    findings: Findings | None = None
    draft: Draft | None = None
    verdict: Verdict | None = None

    @property
    def all_reports(self) -> dict[str, Any]:
        """By channel."""
        return {name: getattr(self, name) for name in _CHANNELS}

    @property
    def understanding(self) -> Understanding:
        return self.analysis.understanding if self.analysis else Understanding()

    @property
    def trip(self) -> Trip:
        return self.understanding.trip


_CHANNELS = tuple(Reports.model_fields)


def needed(report: R | None) -> R:
    assert report, "an expert runs only once those that it needs have"
    return report

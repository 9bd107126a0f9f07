"""Which days and hours a clause means."""

from datetime import date, time

from tripwright.trip.model.choices import MainMeal
from tripwright.trip.reading.clauses import Clause, Value
from tripwright.trip.reading.recognisers.clocks import Hours, clocks_of, part_of, pm_before
from tripwright.trip.reading.recognisers.days import dated_days, numbered_days
from tripwright.trip.reading.resolving.resolution import IncompleteError, Resolution
from tripwright.trip.reading.text import Text
from tripwright.trip.requests.basics import MOST_DAYS, USUAL_DAYS

_DATED = ("ticket", "table", "event", "hotel", "friends", "outward", "onward", "return")  # they may lie outside a trip


def _with_its_part(day: Value, clause: Clause) -> Value:
    """ "The first" is a date, and "the first morning" is not."""
    joined = (day.words + gap + part.words for part in clause.all("part") for gap in ("", " "))
    words = next((each for each in joined if each in clause.words and numbered_days(Text(each), 1)), day.words)
    return day.model_copy(update={"words": words})


class Dating(Resolution):
    @property
    def dates(self) -> list[date]:
        is_dated = self.trip.has_sound_dates and (self.plan or "start_date" not in self.trip.assumed)
        return self.trip.dates if is_dated else []

    @property
    def todays(self) -> list[int]:
        """The day of the trip that it is now, if any."""
        today = self.plan.today if self.plan else None
        return [self.trip.day_number(today)] if today in self.dates and today else []

    def days_in(self, text: Text) -> list[int]:
        last = min(self.trip.days or USUAL_DAYS, MOST_DAYS)
        if numbered := numbered_days(text, last):
            return numbered
        if text.has("days.next") or text.has("days.same"):
            return [day + text.has("days.next") for day in self.last_days[-1:] or self.todays]
        dated = dated_days(text, self.plan.today if self.plan else self.today, self.dates) if self.dates else []
        if text.folded.isdigit() and int(text.folded) <= last:
            return [int(text.folded)]
        return [self.trip.day_number(day) for day in dated]

    def days(self, clause: Clause, role: str = "day") -> list[int]:
        """Empty where it names none, or all."""
        values = [value for value in clause.all(role) if not self.quoted(value.words).has("days.every")]
        found = [day for value in values for day in self.read(_with_its_part(value, clause), self.days_in) or ()]
        if values and not found:
            unknown = [value.words for value in values if not self.quoted(value.words).has("days.same")]
            if unknown and self.plan:
                raise IncompleteError("which_day")
            self.unused += unknown  # a weekday, with no dates to find it in
        is_outside = self.dates and clause.act not in _DATED and not all(0 < day <= len(self.dates) for day in found)
        if is_outside and not any(numbered_days(self.quoted(value.words), 1) for value in values):
            raise IncompleteError("not_in_trip", said=values[-1].words, first=self.dates[0], last=self.dates[-1])
        if not values and role == "day" and (part := clause.one("part")) and self.todays:
            found = [day for day in self.days_in(self.quoted(part.words)) if day in self.todays]  # "tonight"
        if not (values or found) and role == "day" and self.last_days:
            words = self.quoted(clause.words)
            found = [self.last_days[-1] + (key == "next") for key in ("next", "same") if words.has(f"days.{key}")][:1]
        self.last_days = found or self.last_days
        return list(dict.fromkeys(found))

    def days_meant(self, clause: Clause) -> list[int]:
        """For what can only be said of particular days: its own, those spoken of just before, or today."""
        return self.days(clause) or self.last_days or self.todays

    def part(self, clause: Clause) -> Hours | None:
        parts = [self.read(value, part_of) for value in clause.all("part")]
        spans = list(filter(None, parts or [part_of(self.quoted(value.words)) for value in clause.all("day", "day2")]))
        return (min(span[0] for span in spans), max(span[1] for span in spans)) if spans else None

    def clock(self, clause: Clause, *roles: str, since: int = 6) -> time | None:
        """An hour before `since` is after noon, unless the words or the clause's part of the day say otherwise."""
        part, meal = self.part(clause), self.meal(clause)
        since = pm_before(part) if part else {"lunch": 10, "dinner": 12}.get(meal or "", since)
        values = clause.all(*roles)  # of "was at ten, now at two" the last counts, but an event runs from its first
        clocks = self.need(
            next(iter(values if clause.act == "event" else reversed(values)), None), lambda text: clocks_of(text, since)
        )
        return clocks[-1 if roles[0] in ("before", "arrives_by") else 0] if clocks else None

    def meal(self, clause: Clause) -> MainMeal | None:
        meals = self.read(clause.one("meal"), lambda text: text.meanings("meal")) or []
        return meals[0] if meals in (["lunch"], ["dinner"]) else None

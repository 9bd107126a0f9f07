"""What is wrong with a written itinerary. What cannot be known is listed as unchecked, and never as right."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import Literal, NamedTuple

from pydantic import BaseModel

from tripwright.trip.audit.written import WrittenDay, WrittenStop, WrittenTrip
from tripwright.trip.geo import km
from tripwright.trip.guide import Guide
from tripwright.trip.hours import entry_spans, minute_of, open_spans
from tripwright.trip.legs import Hop
from tripwright.trip.place import Place
from tripwright.trip.reading.resolver import resolve
from tripwright.trip.reading.text import Text
from tripwright.trip.reading.wishes import read_places
from tripwright.trip.wording.markdown import bullets, escape
from tripwright.trip.wording.page import clock_spans
from tripwright.trip.wording.phrases import Voice

AT_BEST = 0.6  # of our cautious estimate of a leg; less than that is called impossible
GRACE = 5  # minutes, since few write down the walk next door
_FAR_KM, _FASTEST_KM_A_MINUTE = 150, 12


class Finding(BaseModel):
    kind: Literal["closed", "leg", "sum", "budget", "unknown_place", "unknown_hours"]
    message: str
    day: date | None = None
    place: str | None = None


class Audit(BaseModel):
    ok: bool
    """No problem was found in what could be checked."""
    checked: int
    """How many stops were matched to a known place."""
    problems: list[Finding]
    unchecked: list[Finding]
    reply: str
    """Markdown."""


class Visit(NamedTuple):
    place: Place
    guide: Guide
    start: datetime
    end: datetime
    enters: bool
    """False where it is only seen from outside."""


def locate(name: str, guides: Sequence[Guide]) -> tuple[Place, Guide] | None:
    """The place that a stop is called, or else the first that it mentions."""
    text = Text(name)
    for guide in guides:
        if found := guide.directory.find(name):
            return found[0], guide
    mentions = [(claim, guide) for guide in guides for claim in resolve(read_places(text, guide.directory), text)]
    for claim, guide in sorted(mentions, key=lambda each: (each[0].start, -each[0].end)):
        if found := guide.directory.find(claim.value):
            return found[0], guide
    return next(((found[0], guide) for guide in guides if (found := guide.directory.find(name, loosely=True))), None)


class Auditor:
    def __init__(self, trip: WrittenTrip, guides: Sequence[Guide], say: Voice) -> None:
        self.trip, self.guides, self.say = trip, guides, say
        self.unchecked: list[Finding] = []

    def audit(self) -> Audit:
        say, days = self.say, [list(self._visits(day)) for day in self.trip.days]
        visits = [visit for day in days for visit in day]
        problems = [finding for visit in visits for finding in self._door(visit)]
        problems += [finding for day in days for pair in pairwise(day) for finding in self._leg(*pair)]
        problems = [*sorted(problems, key=lambda finding: finding.day or date.max), *self._sums()]
        verdict = "audit_problems" if problems else "audit_clean" if visits else "audit_nothing"
        blocks = [say(verdict, count=len(problems), checked=len(visits)), bullets(each.message for each in problems)]
        if self.unchecked:
            blocks += [say("audit_unchecked"), bullets(each.message for each in self.unchecked)]
        if sources := list(dict.fromkeys(part for visit in visits for part in visit.place.source.split(" + "))):
            blocks.append(escape(say("source_places", sources=sources)))
        reply = "\n\n".join(filter(None, blocks))
        return Audit(ok=not problems, checked=len(visits), problems=problems, unchecked=self.unchecked, reply=reply)

    def _finding(self, kind: str, key: str, day: date | None, place: Place | str | None, **facts: object) -> Finding:
        message = self.say(f"audit_{key}", date=day, place=place, **facts)
        name = place.label(self.say.language) if isinstance(place, Place) else place
        return Finding.model_validate({"kind": kind, "message": message, "day": day, "place": name})

    def _visits(self, day: WrittenDay) -> Iterator[Visit]:
        guides = sorted(self.guides, key=lambda guide: not (day.city and guide.directory.is_city(day.city)))
        last = None
        for stop in day.stops:
            text = Text(stop.name)
            is_meal = stop.kind in ("breakfast", "lunch", "dinner") or text.lexicon.occurs("audit.meal", text.folded)
            if stop.kind in ("train", "flight", "free", "stay") or text.lexicon.occurs("audit.no_visit", text.folded):
                continue
            if not (found := locate(stop.name, guides)):
                if not is_meal:
                    self.unchecked.append(self._finding("unknown_place", "unknown_place", day.date, stop.name))
                continue
            place, guide = found
            if (is_meal and place.kind != "food") or place.kind in ("stay", "station"):
                continue  # "lunch near the Louvre" says too little of where
            guides = [guide, *(other for other in guides if other is not guide)]
            start = datetime.combine(day.date, stop.start.replace(tzinfo=None), guide.city.zone)
            start += timedelta(last is not None and start.hour < 5 and last.hour >= 17)  # past midnight
            last = start
            yield Visit(
                place, guide, start, start + _length(stop), not text.lexicon.occurs("audit.outside", text.folded)
            )

    def _door(self, visit: Visit) -> Iterator[Finding]:
        place, day, minute = visit.place, visit.start.date(), minute_of(visit.start)
        if not visit.enters:
            return
        if (spans := open_spans(place, day, visit.guide.city)) is None:
            self.unchecked.append(self._finding("unknown_hours", "unknown_hours", day, place))
            return
        eve = open_spans(place, day - timedelta(1), visit.guide.city) or ()
        opened = [*spans, *((first - 1440, last - 1440) for first, last in eve)]
        minutes = (visit.end - visit.start) // timedelta(minutes=1)
        when = f"{visit.start:%H:%M}" + (f"–{visit.end:%H:%M}" if minutes else "")
        if not any(first <= minute < last and minute + minutes <= last for first, last in opened):
            key = "outside_hours" if spans else "closed"
            yield self._finding("closed", key, day, place, time=when, hours=clock_spans(spans))
        elif minute > (last := max((b for a, b in entry_spans(place, spans, 0) if a <= minute), default=1440)):
            yield self._finding("closed", "last_entry", day, place, time=when, last=clock_spans([(last,)]))

    def _leg(self, a: Visit, b: Visit) -> Iterator[Finding]:
        gap = round((b.start.timestamp() - a.end.timestamp()) / 60)
        hop = Hop(a.place, b.place, a.guide.city, waters=a.guide.waters)
        usual = 0 if hop.same_spot else min(hop.minutes("walk"), hop.minutes("transit"), hop.minutes("taxi"))
        if a.guide is not b.guide or hop.km > _FAR_KM:
            usual = min(usual, 100 + round(hop.km / _FASTEST_KM_A_MINUTE))
        if gap < 0:
            yield self._finding("leg", "overlap", b.start.date(), b.place, before=a.place, time=f"{b.start:%H:%M}")
        elif gap + GRACE < usual * AT_BEST:
            facts = {"before": a.place, "gap": gap, "minutes": usual, "km": round(km(a.place, b.place), 1)}
            yield self._finding("leg", "leg", b.start.date(), b.place, **facts)

    def _sums(self) -> Iterator[Finding]:
        trip, by_day = self.trip, []
        for day in trip.days:
            costs = [day.extras, *(stop.cost for stop in day.stops), *(stop.leg.cost for stop in day.stops if stop.leg)]
            yield from self._sum("day_sum", day.date, day.total, costs)
            by_day.append(sum(filter(None, costs)) if day.total is None else day.total)
        parts = trip.breakdown if trip.breakdown[1:] else [*by_day, *trip.breakdown]
        yield from self._sum("sum", None, trip.total, parts)
        spent = max(trip.total or 0, sum(filter(None, parts)))
        if trip.budget is not None and spent > trip.budget + 0.005:
            yield self._finding("budget", "budget", None, None, sum=_figure(spent), budget=_figure(trip.budget))

    def _sum(
        self, key: str, day: date | None, stated: float | None, parts: Sequence[float | None]
    ) -> Iterator[Finding]:
        """A total may be rounded to a whole number."""
        if stated is not None and any(parts) and abs((true := sum(filter(None, parts))) - stated) > 0.51:
            yield self._finding("sum", key, day, None, sum=_figure(true), total=_figure(stated))


def _length(stop: WrittenStop) -> timedelta:
    return timedelta(minutes=(minute_of(stop.end) - minute_of(stop.start)) % 1440 if stop.end else 0)


def _figure(amount: float) -> str:
    return f"{amount:,.2f}".removesuffix(".00")

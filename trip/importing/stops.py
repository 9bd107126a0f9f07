"""Gathers each day's stops from its lines, and settles what one line cannot: repeats, cities and shared times."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import time
from itertools import pairwise, product
from typing import get_args

from tripwright.trip.importing.line_reader import SHORT_LINE, Knowledge, LineReader
from tripwright.trip.importing.outline import DayOutline, ModelVerdict, Outline, ReadStop, TextLine
from tripwright.trip.importing.scraps import WrittenHours, after_noon, read_hours, scrap
from tripwright.trip.importing.written import MOST_STOPS
from tripwright.trip.model.choices import Vehicle
from tripwright.trip.model.guide import Guide
from tripwright.trip.model.hours import minute_of
from tripwright.trip.model.names import name_key

_NO_STOP = (*get_args(Vehicle), "free", "stay")


class StopFinder:
    def __init__(
        self,
        outline: Outline,
        guides: Sequence[Guide],
        is_town: Callable[[str], bool],
        said: Mapping[TextLine, list[ModelVerdict]],
    ) -> None:
        self.outline, self.guides, self.is_town, self.said = outline, list(guides), is_town, said

    def find(self) -> None:
        """Fills in each day's stops. One that a paragraph mentions belongs to the day that lists it."""
        days = self.outline.days
        for day in days:
            day.stops = _once_each(self._of_day(day))[:MOST_STOPS]
        _into_town(days, self.guides)
        listed = {stop.place.id for stop in self.outline.stops if stop.place and stop.is_listed}
        for day in days:
            day.stops = [stop for stop in day.stops if stop.is_listed or not stop.place or stop.place.id not in listed]

    def _of_day(self, day: DayOutline) -> list[ReadStop]:
        named = [each for each in self.guides if any(key in name_key(day.title.words) for key in each.city.keys)]
        self._prefer(None if named[1:] else next(iter(named), None))
        title = list(self._of_lines([day.title]))
        body = list(self._of_lines(day.lines))
        listed = [stop for stop in body if stop.is_listed and stop.is_named]
        is_summary = listed[1:] or any(stop.start and not stop.roughly for stop in body)
        is_told = any(stop.start for stop in title) or (
            day.title.style != "heading" and len(day.title.words) > SHORT_LINE
        )
        is_slogan = day.title.style == "heading" or (body and "→" not in day.title.words)
        title = [stop for stop in title if stop.place or not is_slogan or is_told]
        if day.title.style == "heading" and "→" not in day.title.words:
            title = [] if body else title
        stops = [*(title if is_told or not is_summary else ()), *body]
        return _in_the_evening(_in_one_city(stops))

    def _prefer(self, first: Guide | None) -> None:
        self.guides.sort(key=lambda guide: guide is not first)

    def _of_lines(self, lines: Sequence[TextLine]) -> Iterator[ReadStop]:
        hours: WrittenHours | None = None  # from a line of its own, for those that follow
        last: tuple[TextLine, ReadStop] | None = None
        is_aside = is_timed_item = False
        for line in lines:
            text = scrap(line.words, self.outline.is_chinese)
            self._prefer(next((each for each in self.guides if line.city and each.directory.is_city(line.city)), None))
            clocks = [each for each in read_hours(text) if not text.before("audit.remark", each.span[0])]
            if label := text.after("audit.label", 0):
                if last and clocks and label["time"] and (not last[1].start or last[1].roughly):
                    clocks[0].give_to(last[1])
                continue
            if line.style == "item" and not line.goes_on:
                is_timed_item = any(not c.roughly and c.span[0] < 4 and text.folded[c.span[1] + 2 :] for c in clocks)
            is_aside = line.style == "aside" or text.has("audit.aside") or (is_aside and line.goes_on)
            if (is_aside and line not in self.said) or line.kind in _NO_STOP or text.has("audit.errand"):
                continue
            if line.style == "prose" and line.depth and is_timed_item:  # the rest of that item
                continue
            is_timed = bool(clocks) and (clocks[0].span[0] < 6 or not clocks[0].roughly)
            is_remark = last is not None and line.depth > last[0].depth and text.has("audit.no_place")
            is_under = last is not None and (not is_timed or is_remark) and _is_under(line, last[0])
            known = Knowledge(self.guides, self.is_town, self.said.get(line, ()), self.outline.is_lower_case)
            stops = LineReader(known, line, text, clocks, is_under=is_under).stops()
            if clocks and clocks[0].roughly:
                hours = clocks[0]
            elif clocks:
                hours = clocks[0] if not stops and len(text.folded) - clocks[0].span[1] < 3 else None
            for stop in stops:
                if hours and not stop.start:
                    hours.give_to(stop)
                    hours = hours if hours.roughly else None
                self._prefer(stop.guide)
                last = (line, stop) if stop.is_listed and not is_under else last
                yield stop


def _is_under(line: TextLine, above: TextLine) -> bool:
    """It tells more of the stop above."""
    if above.style == "heading":
        return line.style != "heading"
    is_rest = line.goes_on and line.style == "item"
    return (
        is_rest
        or (line.depth > above.depth and "→" not in line.words[:2])
        or (above.style, line.style) == ("item", "prose")
    )


def _into_town(days: Sequence[DayOutline], guides: Sequence[Guide]) -> None:
    """Osaka's guide has Kyoto's sights as days out. They are Kyoto's, unless the day comes back to Osaka."""
    for day, guide in product(days, guides):
        homes = [stop.guide for stop in day.stops if stop.place and not stop.place.reach_minutes]
        for stop in (
            s for s in day.stops if s.place and s.place.reach_minutes and all(s.guide is not h for h in homes)
        ):
            for place in (each for each in guide.directory.find(stop.words)[:1] if not each.reach_minutes):
                stop.place, stop.guide = place, guide


def _in_one_city(stops: list[ReadStop]) -> list[ReadStop]:
    """Of two cities' places that have one name, it is that of the next stop's city."""
    guided = [stop for stop in stops if stop.guide]
    for stop, after in pairwise(guided):
        if after.guide and after.guide is not stop.guide and (found := after.guide.directory.find(stop.words)):
            stop.place, stop.guide = found[0], after.guide
    return stops


def _in_the_evening(stops: list[ReadStop]) -> list[ReadStop]:
    """After the afternoon, "7:30" is in the evening."""
    latest = time()
    for stop in stops:
        if not stop.start or stop.roughly:
            continue
        is_late = minute_of(latest) - minute_of(stop.start) > 120 or stop.meal == "dinner"
        if is_late and not stop.is_sure and stop.start.hour < 12:
            stop.start, stop.end = after_noon(stop.start), stop.end and after_noon(stop.end)
        latest = stop.start
    return stops


def _once_each(stops: list[ReadStop]) -> list[ReadStop]:
    """Of several mentions of a place, the first that has a time, or else the first. Two times are two visits."""
    kept: list[ReadStop] = []
    for stop in stops:
        twin = next((each for each in kept if _is_same(each, stop)), None)
        is_timed, was_timed = (bool(each and each.start and not each.roughly) for each in (stop, twin))
        if twin and is_timed and not was_timed:
            kept.remove(twin)
        if not twin or is_timed:
            kept.append(stop)
    return kept


def _is_same(a: ReadStop, b: ReadStop) -> bool:
    """A guide may have one row for two stops that are listed apart, as a temple and the street to it."""
    first, second = name_key(a.words), name_key(b.words)
    is_one_place = a.place is not None and a.place is b.place
    return first == second or (
        is_one_place and (first in second or second in first or not (a.is_listed and b.is_listed))
    )

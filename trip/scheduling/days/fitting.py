"""Fits a day round its anchors: an earlier start, a quicker leg, a meal moved aside. What cannot fit is a clash."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from tripwright.trip.model.choices import MEALTIMES
from tripwright.trip.model.hours import Span
from tripwright.trip.model.notes import Note, warning
from tripwright.trip.model.place import Place
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.days.anchors import Anchor, dawn_anchors, held_anchors
from tripwright.trip.scheduling.days.frames import (
    BAGS,
    BREAKFAST_HOURS,
    BREAKFAST_MINUTES,
    DAY_STARTS,
    EARLIEST_BEDTIME,
    SLEEP,
    TRANSIT_RUNS,
    Frame,
    leg_time,
    starting_at,
)
from tripwright.trip.scheduling.days.pace import LUNCH, MEAL_MINUTES, SLOTS, rhythm
from tripwright.trip.scheduling.days.windows import GRID, on_grid
from tripwright.trip.transport.legs import Transport

EARLIEST_WITH_BREAKFAST = BREAKFAST_HOURS[0] + BREAKFAST_MINUTES
LATEST_BREAKFAST = 9 * 60 + 30
LUNCH_INSIDE = (11 * 60 + 30, 14 * 60)  # a visit that spans this has lunch in it
UNREACHABLE = 10_000  # minutes


class Gap(NamedTuple):
    since: int
    until: int
    travel: int


class Fitter:
    def __init__(self, brief: Brief, transport: Transport) -> None:
        self.brief, self.transport = brief, transport
        self.hurried: set[tuple[str, str]] = set()
        self.clashes: list[Note] = []

    def fit(self, frames: list[Frame]) -> list[Frame]:
        brief, by_date = self.brief, {frame.date: frame for frame in frames}
        anchors = held_anchors(brief)
        self.clashes += [warning("not_in_town", **a.facts, city=brief.city) for a in anchors if a.date not in by_date]
        taken = {anchor.date for anchor in anchors if anchor.start < 10 * 60}
        # The first morning comes last, as it needs a bed for the night before.
        mornings = [f.date for f in (*frames[1:], frames[0]) if _is_free_at_dawn(f) and f.date not in taken]
        anchors += dawn_anchors(brief, mornings)
        fitted = []
        for frame in frames:
            own = sorted((anchor for anchor in anchors if anchor.date == frame.date), key=lambda anchor: anchor.start)
            own = self._moving_house(frame, own) + own
            fitted.append(self._fit(frame, own) if own else frame)
        for n in range(len(fitted) - 1):
            fitted[n : n + 2] = self._with_sleep(*fitted[n : n + 2])
        return fitted

    def _moving_house(self, frame: Frame, anchors: list[Anchor]) -> list[Anchor]:
        """The bags go to the next hotel first thing, unless something is booked by then."""
        if frame.start.id == frame.end.id or frame.transfers or not frame.is_open:
            return []
        start = max(frame.leave, rhythm(self.brief.trip).leave + 15) + self._minutes(frame.start, frame.end)
        is_free = start < 13 * 60 and all(anchor.start >= start + 120 for anchor in anchors)
        return [Anchor("free", frame.end, frame.date, start, start + BAGS)] if is_free else []

    def _minutes(self, a: Place, b: Place, most: float = inf) -> int:
        """It is hurried if the usual way takes more than `most`."""
        for hurried in (self.hurried, {(a.id, b.id)}):
            leg = replace(self.transport, hurried=frozenset(hurried)).leg(self.brief.hop(a, b))
            minutes = leg_time(leg) if not leg or self.transport.allows(leg.mode, leg.minutes) else UNREACHABLE
            self.hurried |= hurried
            if minutes <= most:
                break
        return minutes

    def _fit(self, frame: Frame, anchors: list[Anchor]) -> Frame:
        here, now, gaps = frame.start, frame.leave if not frame.is_open else 0, list[Gap]()
        for n, anchor in enumerate(anchors):
            there = anchor.place or frame.start
            at_night = anchor.start - anchor.early < TRANSIT_RUNS[0] + 45
            travel = self._minutes(here, there, 0 if at_night else anchor.start - anchor.early - now)
            if (spare := anchor.start - now - travel) < 0:
                self.clashes.append(self._clash(anchors[n - 1] if n else None, anchor, frame))
                return frame
            anchors[n] = anchor = anchor._replace(early=min(anchor.early, spare))
            gaps.append(Gap(now, anchor.start - anchor.early, travel))
            here, now = there, anchor.end
        at_night = now > TRANSIT_RUNS[1]
        travel = self._minutes(here, frame.end, 0 if at_night else frame.back - now if frame.departure else inf)
        if travel == UNREACHABLE or (frame.departure and now + travel > frame.back):
            self.clashes.append(warning("clash_departure", **anchors[-1].facts))
            return frame
        back, leave = max(frame.back, now + travel), min(frame.leave, gaps[0].until - gaps[0].travel)
        gaps = [gaps[0]._replace(since=leave), *gaps[1:], Gap(now, back, travel)]
        breakfast = frame.breakfast and leave >= EARLIEST_WITH_BREAKFAST
        if frame.breakfast and not breakfast:
            done = max(anchors[0].end, BREAKFAST_HOURS[0]) + BREAKFAST_MINUTES
            if done <= min(LATEST_BREAKFAST + BREAKFAST_MINUTES, gaps[1].until - gaps[1].travel):
                anchors[0], gaps[1] = anchors[0]._replace(meal="breakfast"), gaps[1]._replace(since=done)
        mealtimes = self._mealtimes(frame, anchors, gaps)
        return replace(frame, leave=leave, back=back, breakfast=breakfast, mealtimes=mealtimes, anchors=tuple(anchors))

    def _mealtimes(self, frame: Frame, anchors: list[Anchor], gaps: list[Gap]) -> dict[int, Span]:
        """A meal keeps its usual hours if it can, and else moves as little as it must. It may find no room."""
        found = {}
        for slot, (first, last) in frame.mealtimes.items():
            if any(anchor.kind == SLOTS[slot] for anchor in anchors):
                continue
            long = [n for n, a in enumerate(anchors) if a.start <= LUNCH_INSIDE[0] and a.end >= LUNCH_INSIDE[1]]
            if slot == LUNCH and long and anchors[long[0]].kind == "sight" and not anchors[long[0]].meal:
                anchors[long[0]] = anchors[long[0]]._replace(meal="lunch")
                continue
            minutes, (earliest, latest) = MEAL_MINUTES[slot], MEALTIMES[SLOTS[slot]]
            options = [
                (max(first - start, start - last, 0), n, start, before)
                for n, gap in enumerate(gaps)
                for before, lead in ((True, 0), (False, gap.travel))
                if (lo := max(on_grid(gap.since + lead), earliest))
                <= (hi := min((gap.until - minutes - gap.travel + lead) // GRID * GRID, latest))
                for start in [min(max(first, lo), hi)]
            ]
            is_fed = any(a.kind == "event" and a.start <= first and a.end >= last for a in anchors)  # such as a wedding
            if options and not (is_fed and min(options)[0] > 45):
                _, n, start, before = min(options)
                gaps[n] = Gap(start + minutes, gaps[n].until, gaps[n].travel * before)
                # Some leeway, so that a restaurant a short way off will do too.
                found[slot] = (
                    max(earliest, min(first, start - 30 * (start < first))),
                    min(latest, max(last, start + 30)),
                )
        return found

    def _clash(self, before: Anchor | None, anchor: Anchor, frame: Frame) -> Note:
        if before:
            return warning("clash", **anchor.facts, other=before.title, other_time=before.facts["time"])
        return warning("clash_arrival" if frame.arrival else "clash_reach", **anchor.facts)

    def _with_sleep(self, day: Frame, morrow: Frame) -> tuple[Frame, Frame]:
        """An early anchor ends the evening before sooner, and a late one starts the next day later."""
        last = day.anchors[-1] if day.anchors else None
        home = last.end + self._minutes(last.place or day.start, day.end) if last else day.leave
        wakes = morrow.leave - BREAKFAST_MINUTES * morrow.breakfast + 1440
        if morrow.anchors and wakes - SLEEP < day.back:
            day = replace(day, back=max(min(day.back, max(wakes - SLEEP, EARLIEST_BEDTIME)), home))
        if last and home + SLEEP > wakes and not (morrow.anchors or morrow.departure):
            rested = on_grid(home + SLEEP - 1440)
            morrow = starting_at(morrow, rested + BREAKFAST_MINUTES, breakfast=rested <= BREAKFAST_HOURS[1])
        elif last and home > wakes:
            self.clashes.append(warning("clash_morning", **last.facts))
        return day, morrow


def _is_free_at_dawn(frame: Frame) -> bool:
    return frame.is_open and frame.leave <= DAY_STARTS and (not frame.departure or frame.back >= 10 * 60)

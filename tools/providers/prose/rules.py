"""Rules of opening hours, and their writing in OpenStreetMap's syntax."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import time

from tripwright.tools.providers.prose.clocks import clock_span
from tripwright.trip.model.hours import Span

WEEK = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_FIXED_HOLIDAYS = {"元旦": "Jan 01", "劳动": "May 01-May 05", "五一": "May 01-May 05", "国庆": "Oct 01-Oct 07"}


@dataclass
class Rule:
    dates: list[str] = field(default_factory=list)
    days: set[int] = field(default_factory=set)
    nth: list[int] = field(default_factory=list)
    """Which of those days in a month; -1 is the last."""
    holidays: list[str] = field(default_factory=list)
    """By name, or PH for all of them."""
    season: bool = False
    spans: list[Span] = field(default_factory=list)
    closed: bool = False
    unsure: bool = False
    """Something else holds on these days."""
    listing: bool = False
    """The word for closed came first, and its days follow."""
    last: int | None = None

    @property
    def complete(self) -> bool:
        return bool(self.spans) or self.unsure or (self.closed and not self.listing)

    @property
    def is_open(self) -> bool:
        return bool(self.spans) and not self.unsure

    @property
    def selector(self) -> str:
        nth = f"[{','.join(map(str, self.nth))}]" if self.nth else ""
        return f"{','.join(self.dates)} {_weekdays(self.days)}{nth}".strip()

    @property
    def times(self) -> str:
        spans = ",".join(map(clock_span, self.spans))
        return "unknown" if self.unsure else spans or "off"


def joined(rules: list[Rule]) -> list[Rule]:
    """A later rule overrides an earlier one in OpenStreetMap's syntax, where in prose it adds to it."""
    found: dict[object, Rule] = {}
    for rule in rules:
        rule.unsure |= bool(rule.holidays) and not (rule.selector or rule.spans or rule.closed)
        if (bool(rule.spans) == rule.closed and not rule.unsure) or (rule.season and not rule.dates):
            raise ValueError("days without hours, hours and a closure at once, or a season without dates")
        if (not rule.spans and not (rule.selector or rule.holidays)) or (rule.nth and len(rule.days) != 1):
            raise ValueError("closed, without saying when")
        first = found.setdefault((rule.selector, *rule.holidays, rule.closed, rule.unsure), rule)
        first.spans, first.last = sorted({*first.spans, *rule.spans}), first.last or rule.last
        if any(a[1] > b[0] for a, b in zip(first.spans, first.spans[1:], strict=False)):
            raise ValueError("two accounts of the same days")
    return list(found.values())


def syntax(rules: list[Rule], open_on_holidays: bool) -> Iterator[str]:
    """From the general to the particular, since the last rule that fits a day decides it."""
    regular = [rule for rule in rules if rule.selector or not rule.holidays]
    if not (usual := {rule.times for rule in regular if rule.spans}):
        raise ValueError("no opening hours")
    doubted = {day for rule in regular if not (rule.is_open or rule.dates or rule.nth) for day in rule.days}
    if all(doubted >= (rule.days or set(range(7))) for rule in regular if rule.is_open):
        raise ValueError("no day is left whose hours are sure")
    week = {day for rule in regular if rule.spans and not rule.dates for day in rule.days or range(7)}
    for rule in sorted(regular, key=lambda r: (r.closed, r.unsure, bool(r.dates), bool(r.days))):
        if rule.spans and rule.dates and not rule.days and len(week) < 7:  # a season's hours open no further days
            rule.days = week
        yield f"{rule.selector} {rule.times}".strip()
    # The lunar holidays cannot be named. To leave one out is safe only if it keeps the usual hours.
    lunar = {r.times for r in rules if set(r.holidays) - {"PH", *_FIXED_HOLIDAYS} and usual != {r.times}}
    stated = {rule.times for rule in rules if "PH" in rule.holidays}
    if lunar - stated or len(stated) > 1 or (open_on_holidays and len(stated or usual) > 1):
        yield "PH unknown"
    elif stated or open_on_holidays:
        yield f"PH {min(stated or usual)}"
    for rule in rules:
        if fixed := [_FIXED_HOLIDAYS[name] for name in rule.holidays if name in _FIXED_HOLIDAYS]:
            yield f"{','.join(fixed)} {rule.times}"


def last_entry(rules: list[Rule]) -> time | int | None:
    """One time where all the days close alike; else the longest gap before closing."""
    closings = {rule.spans[-1][1] for rule in rules if rule.spans}
    gaps = [
        (rule.last, closes)
        for rule in rules
        for opens, closes in rule.spans
        if rule.last and opens < rule.last < closes
    ]
    if not gaps:
        return None
    is_one = len(closings) == 1 and all(len(rule.spans) < 2 for rule in rules)
    return time(*divmod(min(gaps)[0], 60)) if is_one else max(closes - last for last, closes in gaps)


def _weekdays(days: set[int]) -> str:
    runs = re.finditer("x+", "".join("x" if day in days else " " for day in range(7)))
    return ",".join("-".join(dict.fromkeys((WEEK[run.start()], WEEK[run.end() - 1]))) for run in runs)

"""Questions, notes, and what is said of the day under way."""

from datetime import time, timedelta
from difflib import SequenceMatcher
from typing import Literal, get_args

from tripwright.trip.editing.acts import Ask, Jot, Set, Strike, Undo
from tripwright.trip.editing.memory import Fact
from tripwright.trip.model.choices import AdviceTopic
from tripwright.trip.model.names import HAN, name_key
from tripwright.trip.reading.clauses import Clause
from tripwright.trip.reading.commands import version_named
from tripwright.trip.reading.reading import Lookup
from tripwright.trip.reading.recognisers.cities import cities_named
from tripwright.trip.reading.recognisers.clocks import minutes_of
from tripwright.trip.reading.recognisers.dates import whens_of
from tripwright.trip.reading.recognisers.length import read_lengths
from tripwright.trip.reading.recognisers.numbers import count_of, nth_of
from tripwright.trip.reading.resolving.money import currency_of
from tripwright.trip.reading.resolving.resolution import UnusableError, or_none
from tripwright.trip.reading.resolving.resolver import Resolver
from tripwright.trip.reading.resolving.route import cities_in, city_of

MOST_CITIES = 10
LATE_START = 14  # the hour until which being at the hotel means that the day has not begun


def ask_about(r: Resolver, clause: Clause) -> None:
    about = "season" if clause.act == "when_to_go" else clause.act.removeprefix("ask_")
    if about == "thanks" and r.acts_said - {"thanks", "story", "yes", "no"}:
        return
    if about == "cost" and clause.all("bed", "meal") and not clause.all("place"):
        about = "stay" if clause.all("bed") else "meals"
    city = city_of(r, clause.one("city", "to"))
    if about == "season" and not city:  # a region goes by its best-known city
        city = next((each for value in clause.all("to") for each in cities_in(r, value) if r.atlas.profile(each)), None)
    names = [*r.names(clause, "place", "near", "station"), *(v.words for v in clause.all("city") if not city)]
    if not names and about in ("hours", "place", "why", "way", "booking") and not clause.all("day"):
        names = r.subjects(clause)
    # What is asked of an airport or an area is answered for the city.
    place = next((name for name in names if r.find(name) or about not in get_args(AdviceTopic)), None)
    days = [day for value in clause.all("day") for day in r.days_in(r.quoted(value.words)) if day > 0]
    fields = {"about": about, "place": place, "city": city and city.name, "currency": currency_of(r, clause)}
    r.do(*(Ask.model_validate({**fields, "day": day, "at": r.clock(clause, "at")}) for day in or_none(days[:3])))


def look(r: Resolver, clause: Clause) -> None:
    """In such a question every well-known town counts: 北京时间 is about Beijing."""
    if clause.act == "ask_time" and r.plan and (asked := r.quoted(clause.words)).meanings("mode"):  # of a journey
        return r.do(Ask(about="plan", day=len(r.dates) if asked.has("cities.homeward") else None))
    cities = cities_named(clause.words, r.atlas)[:MOST_CITIES]
    words = r.quoted(" ".join(value.words for value in clause.all("day", "start")))
    days = (
        [r.dates[0] + timedelta(day - 1) for day in r.days_in(words)]
        if r.dates and set(cities) <= set(r.trip.destinations)
        else []
    )
    whens = whens_of(words) if not days and words.shown else []
    days = days or sorted(day for when in whens for day in when.readings(r.today)[:1])
    length = max((claim.value.days for claim in read_lengths(r.quoted(clause.words))), default=None)
    count = (
        (days[-1] - days[0]).days + 1 if days[1:] else 2 if any("weekend" in when.parts for when in whens) else length
    )
    about: Literal["time", "weather"] = "time" if clause.act == "ask_time" else "weather"
    r.reading.lookups.append(Lookup(about=about, cities=tuple(cities), start=next(iter(days), None), days=count))
    return None


def undo(r: Resolver, clause: Clause) -> None:
    number = (
        r.situation.versions
        if clause.act == "redo"
        else version_named(clause.words) or r.read(clause.one("nth"), count_of)
    )
    r.do(Undo(version=number or None))


def language(r: Resolver, clause: Clause) -> None:
    r.do(Set(language="en" if clause.act == "in_english" else "zh"))
    r.reading.language_asked = True


def lives(r: Resolver, clause: Clause) -> None:
    if (city := city_of(r, clause.one("from"))) and city == r.trip.origin:
        r.learn(clause, Fact(kind="home", value=city.name, city=city))


def note(r: Resolver, clause: Clause) -> None:
    """From where its text starts to the end of the clause, so that no word of it is lost."""
    value = clause.one("text")
    start = max(clause.words.find(value.words), 0) if value else 0
    is_last = not value or len(clause.words) - start - len(value.words) < 4 or clause.all("text")[1:]
    words = clause.words[start:] if is_last or not value else value.words
    r.do(Jot(act="note", text=words.strip(" ,.;，。；")[:500]))


def maybe(r: Resolver, clause: Clause) -> None:
    if not (names := r.subjects(clause)):
        raise UnusableError
    r.do(*(Jot(act="maybe", text=name) for name in names))


def strike(r: Resolver, clause: Clause) -> None:
    """The entry that has most of its words, or else the one at its place in the only list that has any."""
    trip, said = r.trip, name_key(" ".join(value.words for value in clause.all("text", "place", "paid")))
    lists = {
        "notes": trip.notes,
        "maybes": trip.maybes,
        "spent": [f"{each.amount:g} {each.what}" for each in trip.spent],
    }
    shared = {
        (name, nth): SequenceMatcher(a=said, b=name_key(entry)).find_longest_match().size
        for name, entries in lists.items()
        for nth, entry in enumerate(entries, 1)
    }
    if shared and max(shared.values()) >= (2 if HAN.search(said) or said.isdigit() else 4):
        name, nth = max(shared, key=shared.__getitem__)
    elif not said and len(names := {name for name, _ in shared}) == 1:
        name, nth = names.pop(), r.need(clause.one("nth"), nth_of) or -1
    else:
        raise UnusableError
    r.do(Strike.model_validate({"list": name, "nth": nth}))


def on_the_road(r: Resolver, clause: Clause) -> None:
    """The time that any of its clauses tells holds for them all."""
    told = next((each for each in r.of("here", "late", "done", "skipped", "ask_next") if each.all("at")), clause)
    now = {"earliest": r.clock(told, "at", since=7), "day": next(iter(r.days(clause)), None)}
    names = r.names(clause, "place", "near")
    if clause.act == "here":
        at_hotel = bool(clause.all("bed"))
        clock = now["earliest"] or (r.plan.now.time() if r.plan and r.plan.now else None)
        late = at_hotel and (bool(r.of("late")) or (isinstance(clock, time) and clock.hour < LATE_START))
        r.edit(
            "here",
            place=None if at_hotel else next(iter(names), None),
            part="stay" if at_hotel else None,
            late=late,
            **now,
        )
    elif clause.act == "late" and not r.of("here"):
        minutes = r.read(clause.one("by"), minutes_of)
        r.edit("delay" if minutes or not now["earliest"] else "here", by=minutes or 0, **now)
    elif clause.act == "done":
        r.edit("done", place=next(iter(names), None), **now)
    elif clause.act == "skipped":
        for name in or_none(names):
            day = now["day"] or (None if name else next(iter(r.todays), None))
            r.edit("skipped", place=name, part=None if name else r.meal(clause), **now | {"day": day})

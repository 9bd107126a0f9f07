"""Reads one message into typed changes to a request."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from itertools import pairwise

from tripwright.trip.changes import Change, add, put, remove
from tripwright.trip.city import City
from tripwright.trip.editing import Standing
from tripwright.trip.edits import Edit
from tripwright.trip.geo import km
from tripwright.trip.languages import LANGUAGES
from tripwright.trip.notes import Note, assumption, warning
from tripwright.trip.place import Place
from tripwright.trip.questions import Question, ask
from tripwright.trip.reading.amounts import read_amounts, settle_amounts
from tripwright.trip.reading.atlas import Atlas
from tripwright.trip.reading.cities import read_cities
from tripwright.trip.reading.dates import read_dates, settle_dates
from tripwright.trip.reading.edits import EditReader
from tripwright.trip.reading.journeys import journey_notes, read_journeys, read_timings, settle_journeys
from tripwright.trip.reading.lasting import lasting
from tripwright.trip.reading.length import read_lengths, settle_length
from tripwright.trip.reading.party import read_party, settle_party
from tripwright.trip.reading.resolver import resolve, unread, untaken
from tripwright.trip.reading.route import (
    Route,
    by_landmark,
    city_of,
    pick,
    revised_route,
    rivals,
    settle_route,
    where_to,
    which_city,
)
from tripwright.trip.reading.text import Claim, Text
from tripwright.trip.reading.wishes import pinned_day, read_asked, read_labels, read_places, read_wishes
from tripwright.trip.request import MOST_TRAVELLERS, Allowance, Pin, Request
from tripwright.trip.traveller import Fact

_INGREDIENTS = ("spicy", "pork", "beef", "lamb", "seafood")
_MOST_UNREAD = 6


@dataclass
class Reading:
    changes: list[Change] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    learned: list[tuple[Fact, bool]] = field(default_factory=list)
    """Each lasting fact, and whether it holds or has ceased to."""
    language_asked: bool = False
    revises: bool = False
    """It is worded as a change to the trip in hand."""
    untaken: str = ""
    """The folded message, with all that was understood blanked out."""

    @property
    def fields(self) -> set[str]:
        return {change.field for change in self.changes} - ({"language"} if not self.language_asked else set())


def read(
    message: str,
    today: date,
    atlas: Atlas,
    known: Request | None,
    asked: Question | None = None,
    plan: Standing | None = None,
) -> Reading:
    """`known` is the thread's request so far, and `asked` the question that this message may answer."""
    text, reading = Text(message), Reading()
    facts = [*read_dates(text), *read_lengths(text), *read_party(text), *read_amounts(text), *read_wishes(text)]
    if asked and (bare := _bare_answer(text, asked)):
        return Reading([bare])
    # "Paris in 3 days" is a length, unless another one is given.
    if sum(claim.kind == "length" for claim in facts) < 2:
        facts = [claim for claim in facts if not (claim.kind == "date" and claim.value.is_loose)]

    located = resolve([*facts, *read_cities(text, atlas)], text)
    current = known.destinations[0] if known and known.destinations else None
    route = settle_route(located, text, atlas, current)
    chosen = pick(asked.options, located, text, atlas) if asked and asked.options else None
    cities = [chosen] if chosen else _destinations(route, located, text, atlas, current, reading)
    reading.revises = text.lexicon.occurs("edits.revises", text.folded)
    shares: tuple[int, ...] = ()
    if known and (onward := revised_route(known, route, located, text)):
        cities, shares, reading.revises = *onward, True
    if cities:
        reading.changes.append(put("destinations", cities))

    # Only now is it known whose places to look for.
    city = cities[0] if cities else current
    guides = filter(None, map(atlas.guide, cities or (known.destinations if known else ())))
    directories = [guide.directory for guide in guides]
    plan = plan if plan and (not cities or set(cities) & set(plan.request.destinations)) else None
    directories += plan.directories[:1] if plan else []
    towns = [*route.used, *(claim for claim in located if claim.kind == "region")]
    labels = [claim for directory in directories for claim in read_labels(text, directory)]
    facts = [*(claim for claim in labels if claim.kind == "amenity"), *facts, *labels]
    facts += [*read_journeys(text, route.used), *(_read_revisions(text) if known else ())]
    timings = [*read_timings(text, directories, has_origin=bool(route.origin or (known and known.origin)))]
    named = [*timings, *(claim for directory in directories for claim in read_places(text, directory))]
    wanted = read_asked(text, directories, resolve([*towns, *named, *facts], text)) if city else ()
    claims = resolve([*route.used, *named, *wanted, *facts, *towns], text)
    if plan:
        reader = EditReader(text, claims, plan)
        claims, reading.edits = sorted(reader.claims, key=lambda claim: claim.start), reader.edits

    def standing(kind: str) -> list[Claim]:
        return [claim for claim in claims if claim.kind == kind and not claim.superseded]

    def of(kind: str) -> list[Claim]:
        return [claim for claim in standing(kind) if claim.labelled] or standing(kind)

    _when(
        reading,
        standing("date"),
        of("length"),
        route,
        text,
        today,
        known.start_date if known else None,
    )
    if shares:
        reading.edits = [edit for edit in reading.edits if edit.action != "add_days"]
        reading.changes += [put("days", sum(shares)), put("days_by_city", shares)]
    travellers, company = settle_party(of("party"), text)
    money, unused = settle_amounts(standing("money"), text, city.currency if city else None)
    if isinstance(allowance := money.get("allowance"), Allowance) and not allowance.currency and known and known.budget:
        money["allowance"] = allowance.model_copy(update={"currency": known.budget.currency})
    reading.changes += [
        put(name, value) for name, value in {"travellers": travellers, **money}.items() if value is not None
    ]
    reading.changes += [add("company", need) for need in sorted(company)]
    if known and (modes := [c.value for c in standing("transport") if not c.negated]) and known.transport:
        reading.changes.append(put("transport", list(dict.fromkeys(modes))))  # "by taxi instead"
    if any(
        text.lexicon.occurs("flags.company.limited_mobility", text.folded[c.start : c.end])
        for c in claims
        if c.kind != "company"
    ):
        reading.changes.append(add("company", "limited_mobility"))  # 坐轮椅的老人 is one claim
    wishes = [(claim, [*_wish(claim, text)]) for claim in claims]
    reading.changes += [change for _, changes in wishes for change in changes]
    homes = [(claim, list[Change]()) for claim in located if claim.kind == "city"]
    reading.learned += lasting(
        [*homes, *wishes], text, partial(_locate, cities or list(known.destinations if known else ()), atlas, plan)
    )
    reading.changes += settle_journeys(claims, route, text)
    reading.notes += journey_notes(claims, route, text)
    ends = {"origin": route.origin, "return_to": route.home}
    reading.changes += [put(name, city_of(claim)) for name, claim in ends.items() if claim]
    for claim in standing("people_a_room"):
        party = travellers or (known.travellers if known else 1)
        reading.changes.append(put("rooms", min(-(-party // claim.value), MOST_TRAVELLERS) or 1))
    if weather := {
        name: value for claim in standing("weather") if not claim.negated for name, value in claim.value.items()
    }:
        reading.changes.append(put("weather", weather))
    reading.untaken = untaken([claim for claim in claims if claim not in unused], text)
    # A bare answer, such as "Chengdu", does not change the language of the conversation.
    if asked_for := standing("language"):
        reading.changes.append(put("language", asked_for[-1].value))
        reading.language_asked = True
    elif text.language and not (
        known and len(text.folded.split()) < 3 and len(claims) < 2 and (asked or text.language == "en")
    ):
        reading.changes.append(put("language", text.language))
    if not chosen and (missed := unread(reading.untaken, text)):
        reading.notes.append(warning("unread", clauses=[clause[:80] for clause in missed[:_MOST_UNREAD]]))
    return reading


def _read_revisions(text: Text) -> Iterator[Claim]:
    """What can only be said of a request that is already there."""
    for language in LANGUAGES:
        yield from (Claim("language", language, *match.span()) for match in text.find(f"edits.language.{language}"))
    yield from (Claim("no_budget", None, *match.span()) for match in text.find("edits.no_budget"))
    yield from (Claim("style", "thrifty", *match.span()) for match in text.find("edits.cheaper"))


def _locate(cities: list[City], atlas: Atlas, plan: Standing | None, name: str) -> tuple[Place, City] | None:
    guides = filter(None, map(atlas.guide, cities))
    places = [
        *filter(None, [plan.find(name) if plan else None]),
        *(p for g in guides for p in g.directory.find(name, loosely=True)),
    ]
    return (places[0], min(cities, key=lambda city: km(city, places[0]))) if places and cities else None


def _bare_answer(text: Text, asked: Question) -> Change | None:
    if asked.field in ("days", "travellers") and text.folded.isascii() and text.folded.isdigit():
        return put(asked.field, int(text.folded[:9]))
    return None


def _destinations(
    route: Route, located: list[Claim], text: Text, atlas: Atlas, current: City | None, reading: Reading
) -> list[City]:
    sure = route.destinations and route.destinations[0].value.strength >= 4
    if not sure and not current and (city := by_landmark(text, atlas)):
        return [city]
    if route.destinations and (options := rivals(route.destinations[0].value.towns)):
        reading.questions.append(which_city(options))
        return []
    if any(text.joins("cities.either", *pair) for pair in pairwise(route.destinations)):
        reading.questions.append(ask("destinations", "which_of", route.cities, choices=route.cities))
        return []
    guide = atlas.guide(current) if current else None
    if not route.destinations and (question := where_to(located, text, atlas)):
        name = str(question.note.facts.get("name", ""))
        is_trip = not current or any(claim.kind in ("length", "date") for claim in located)
        if is_trip and not (guide and name and guide.directory.find(name)):
            reading.questions.append(question)
    return route.cities


def _when(
    reading: Reading,
    dates: list[Claim],
    lengths: list[Claim],
    route: Route,
    text: Text,
    today: date,
    known_start: date | None,
) -> None:
    start, end, weekend, labelled, note, question = settle_dates(dates, text, today)
    days, by_city = settle_length(lengths, route.destinations, text)
    if end and not start:
        start = end - timedelta(min(days, 366) - 1) if days else known_start or today + timedelta(1)
    if start and end and not (lengths and lengths[0].labelled and not labelled):
        spanned = (end - start).days + 1
        if days and days != spanned:
            reading.notes.append(assumption("dates_win", said=days, days=spanned))
        days, by_city = spanned, by_city if days == spanned else ()
    elif weekend and days is None:
        days = 1 if start and start.weekday() == 6 else 2
    if start:
        reading.changes.append(put("start_date", start))
    if days is not None:
        reading.changes += [put("days", days), put("days_by_city", by_city)]
    reading.notes += filter(None, [note])
    reading.questions += filter(None, [question])


def _wish(claim: Claim, text: Text) -> Iterator[Change]:
    value, no = claim.value, claim.negated
    match claim.kind:
        case "place" if not no and text.before("places.stay_before", claim.start):
            yield put("stay_near", value)
        case "hotel":
            yield add("skip", value) if no else put("stay_near", value)
        case "amenity":
            yield (remove if no else add)("amenities", value)
        case "beds":
            yield put("beds", 3 - value if no else value)
        case "place":
            yield from (add("skip" if no else "must_see", value), remove("must_see" if no else "skip", value))
            if not no and (day := pinned_day(claim, text)):
                yield add("pins", Pin(place=value, day=day))
        case "topic" if no and value in _INGREDIENTS:
            yield add("diet", f"no_{value}")
        case "topic" if value in _INGREDIENTS and text.before("memory.can_eat", claim.start):
            yield remove("diet", f"no_{value}")
        case "no_budget":
            yield from (put("allowance", None), put("budget", None))
        case "topic":
            yield from (add("avoid" if no else "interests", value), remove("interests" if no else "avoid", value))
        case "transport" if no:
            yield put("transport", [mode for mode in ("transit", "taxi") if mode != value])
        case "diet" if no:
            yield remove("diet", value)
        case "transport" | "diet" | "company":
            yield add(claim.kind, value)
        case "pace" | "style" if not no:
            yield put(claim.kind, value)
        case "allergy":
            yield add("allergies", value)
        case "rooms" if value and value <= MOST_TRAVELLERS:
            yield put("rooms", value)

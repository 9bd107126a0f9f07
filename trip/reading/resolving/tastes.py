"""Kinds of sight, dishes and diets."""

from datetime import time
from functools import partial
from itertools import product
from typing import Any, get_args

from tripwright.trip.editing.acts import removing
from tripwright.trip.editing.memory import Fact
from tripwright.trip.model.choices import JourneyMode, TravelMode
from tripwright.trip.model.names import HAN, name_key
from tripwright.trip.reading.clauses import Clause, Value
from tripwright.trip.reading.recognisers.numbers import count_of
from tripwright.trip.reading.recognisers.places import amenities_of, topics_of
from tripwright.trip.reading.resolving.resolution import UnusableError, or_none
from tripwright.trip.reading.resolving.resolver import Resolver
from tripwright.trip.reading.text import Claim, Text, longest
from tripwright.trip.requests.basics import MOST_DAYS
from tripwright.trip.selection.topics import TOPICS, is_about, kinds
from tripwright.trip.selection.topics import topics as touched_on
from tripwright.trip.wishes.counts import Count, Every
from tripwright.trip.wishes.days import DayHours, FreeTime, Indoors, LightDay
from tripwright.trip.wishes.food import Allergy, KeepDiet
from tripwright.trip.wishes.hotel import Amenity
from tripwright.trip.wishes.places import Skip
from tripwright.trip.wishes.tastes import INGREDIENTS, NOT_A_PLACE, Avoid, Interest
from tripwright.trip.wishes.travel import GetAbout, TravelBy
from tripwright.trip.wishes.wish import Wish


def is_only_topic(r: Resolver, text: Text) -> bool:
    """ "The museums" is, and "Moon Crater Park" is not."""
    spans = longest(Claim("topic", topic, *span) for topic, span in text.lexicon.words_in("topics", text.folded))
    return sum(span.end - span.start for span in spans) > 0.6 * len(text.folded) > 0


def _topics(r: Resolver, text: Text) -> list[str]:
    """A dish that the guide's restaurants are known for counts, though no vocabulary has it."""
    known = topics_of(text, r.directories)
    if known:
        return known
    words = text.folded if HAN.search(text.folded) else text.folded.removesuffix("s")
    is_served = len(words) > 1 and any(is_about(words, place) for guide in r.guides for place in guide.of_kind("food"))
    return [words] if is_served else []


def topics_said(r: Resolver, clause: Clause) -> list[str]:
    return r.each(clause.all("topic"), partial(_topics, r))


def _apart(r: Resolver, clause: Clause) -> tuple[list[str], list[str]]:
    """The kinds, and the places that were spoken of as kinds, such as the pandas."""
    values = clause.all("topic") or [Value(role="topic", words=clause.words)]
    places = {value: name for value in values if (name := _place_meant(r, clause, value))}
    topics = r.each((value for value in values if value not in places), partial(_topics, r))
    return [topic for topic in topics if topic != "sight"], list(places.values())


def _place_meant(r: Resolver, clause: Clause, value: Value) -> str | None:
    """A restaurant only by its very name, since a dish is a part of many."""
    if is_only_topic(r, r.quoted(value.words)):  # unless the guide calls just one show by that word, as 音乐剧
        shows = [place for each in r.directories for place in each.written(name_key(value.words))]
        return shows[0].name if clause.act == "like" and {place.category for place in shows} == {"show"} else None
    if value.means and is_only_topic(r, Text(value.means)):
        return None
    name = next(iter(r.names(clause.model_copy(update={"values": (value,)}), "topic")), "")
    place = r.find(name)
    return (
        name
        if place and (place.kind == "sight" or (place.kind == "food" and r.find(name, loosely=False) and len(name) > 4))
        else None
    )


def _scopes(r: Resolver, clause: Clause) -> list[dict[str, Any]]:
    return [{"city": r.city_scope(clause), "day": day, "meal": r.meal(clause)} for day in or_none(r.days(clause))]


def like(r: Resolver, clause: Clause, topics: list[str] | None = None) -> list[str]:
    """Gives those of its kinds that are really places."""
    topics, places = (topics, []) if topics else _apart(r, clause)
    part, meal = r.part(clause), r.meal(clause)
    for topic, scope in product(topics, _scopes(r, clause)):
        is_known = topic in TOPICS or any(topic in touched_on(place) for guide in r.guides for place in guide.places)
        if r.plan and scope["day"] and topic != "food":
            r.edit("add", topic=topic, day=scope["day"], part=meal, earliest=part and part[0], latest=part and part[1])
        elif (any(scope.values()) and topic != "food") or not is_known:
            r.wish(Count(topic=topic, least=1, strength="prefer", **scope))
        else:
            is_lacking = (
                r.plan and topic not in NOT_A_PLACE and not any(topic in kinds(p) for p in r.plan.itinerary.places)
            )
            is_there = any(topic in kinds(place) for guide in r.guides for place in guide.places)
            r.wish(
                Interest(topic=topic),
                *([Count(topic=topic, least=1, strength="prefer")] if is_lacking and is_there else []),
            )
    return places


def avoid(r: Resolver, clause: Clause, topics: list[str] | None = None) -> None:
    said = [r.quoted(value.words) for value in clause.all("topic")]
    if r.plan and r.says("skip", "place") and said and not any(is_only_topic(r, text) for text in said):
        r.unused.append(clause.words)  # "modern art" is the reason for that one stop, and not all art
        return
    topics, places = (topics, []) if topics else _apart(r, clause)
    r.wish(*(Skip(place=name) for name in places))
    for topic, scope in product(topics, _scopes(r, clause)):
        if topic in INGREDIENTS:
            _keep_diet(r, clause, f"no_{topic}", scope)
        else:
            r.wish(Avoid(topic=topic, **scope))


def count(r: Resolver, clause: Clause) -> None:
    """With no number, "at most" is one fewer than the plan has, and "at least" one more."""
    given, bound = r.read(clause.one("count"), count_of), "least" if clause.act == "at_least" else "most"
    is_daily = any(r.quoted(value.words).has("days.every") for value in clause.all("day"))
    scopes = (
        [{"day": day} for day in range(1, min(r.trip.days or 0, MOST_DAYS) + 1)] if is_daily else _scopes(r, clause)
    )
    if not (clause.all("topic") or r.last_topics):
        raise UnusableError
    for topic, scope in product(topics_said(r, clause) if clause.all("topic") else r.last_topics[:1], scopes):
        now = sum(is_about(topic, place) for place in r.plan.itinerary.places) if r.plan else 0
        number = given if given is not None else now + 1 if bound == "least" else max(now - 1, 1)
        r.wish(Count.model_validate({"topic": topic, bound: number, **scope}))


def each_day(r: Resolver, clause: Clause) -> None:
    if not clause.all("topic"):
        raise UnusableError
    part, meal = r.part(clause), r.meal(clause)
    r.wish(
        *(
            Every(topic=topic, meal=meal, evening=bool(part and part[0] >= time(17) and not meal))
            for topic in topics_said(r, clause)
        )
    )


def _keep_diet(r: Resolver, clause: Clause, diet: str, scope: dict[str, Any] | None = None) -> None:
    r.wish(KeepDiet.model_validate({"diet": diet, **(scope or {})}))
    if not any((scope or {}).values()):
        r.learn(clause, Fact(kind="diet", value=diet))


def diet(r: Resolver, clause: Clause) -> None:
    for value in clause.all("topic") or [Value(role="topic", words=clause.words)]:
        diets = r.read(value, lambda text: text.meanings("diet")) or []
        for each in diets:
            _keep_diet(r, clause, each)
        if not diets:
            r.wish(*(Avoid(topic=topic) for topic in r.each([value], partial(_topics, r))))


def allergy(r: Resolver, clause: Clause) -> None:
    if not clause.all("topic"):
        raise UnusableError
    for value in clause.all("topic"):
        food = r.quoted(value.words)
        for each in food.meanings("diet"):
            _keep_diet(r, clause, each)
        r.wish(Allergy(food=food.folded[:60]))
        r.learn(clause, Fact(kind="allergy", value=food.folded[:60]))


def lift(r: Resolver, clause: Clause) -> None:
    """Takes back each wish that the values point at."""
    said = [r.quoted(value.words) for value in clause.all("topic", "feature", "mode")] or [r.quoted(clause.words)]
    diets, days = [diet for text in said for diet in text.meanings("diet")], r.days(clause)
    words = {word for text in said for word in (text.folded, *_topics(r, text), *amenities_of(text, r.directories))}
    modes = {mode for text in said for mode in text.meanings("mode")}

    def is_meant(wish: Wish) -> bool:
        match wish:
            case Avoid() | Interest() | Count() | Every():
                return wish.topic in words
            case Amenity():
                return wish.amenity in words
            case KeepDiet():
                return wish.diet in diets
            case Allergy():
                return wish.food in words
            case GetAbout():
                return not modes.isdisjoint(get_args(TravelMode))
            case TravelBy():
                return not modes.isdisjoint(get_args(JourneyMode))
        return isinstance(wish, FreeTime | DayHours | LightDay | Indoors) and wish.day in days

    earlier = r.situation.known.wishes if r.situation.known else ()
    gone = list(dict.fromkeys([*filter(is_meant, earlier), *(KeepDiet(diet=diet) for diet in diets)]))
    if not gone and r.plan and not (modes and r.of("refuse")):
        raise UnusableError
    r.do(*map(removing, gone))
    for diet in diets:
        r.learn(clause, Fact(kind="diet", value=diet), holds=False)

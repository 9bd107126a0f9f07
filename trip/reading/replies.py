"""Reads a reply against what was just asked or offered."""

from collections.abc import Sequence

from tripwright.trip.editing.acts import Ask
from tripwright.trip.model.city import City
from tripwright.trip.model.names import name_key
from tripwright.trip.model.notes import warning
from tripwright.trip.reading.atlas import Atlas
from tripwright.trip.reading.clauses import ROLES, Clause, Guess, Segment, Value, excerpt
from tripwright.trip.reading.commands import assent, version_named
from tripwright.trip.reading.doubt import decided
from tripwright.trip.reading.offers import Offer, Offered
from tripwright.trip.reading.reading import Reading
from tripwright.trip.reading.recognisers.numbers import nth_of
from tripwright.trip.reading.resolving.resolution import Situation
from tripwright.trip.reading.text import Text

# What a value of an answer becomes in a clause that has no such role.
_AKIN = {
    "to": ("place", "near"),
    "place": ("near", "to"),
    "near": ("place",),
    "start": ("day",),
    "day": ("start",),
    "days": ("by", "length"),
    "budget": ("paid", "price"),
    "at": ("arrives", "after"),
    "by": ("days", "length", "budget"),
    "nth": ("day",),
}
_ASKED = {"destinations": "to", "start_date": "start", "days": "days", "travellers": "total", "stay_near": "near"}


def against(offer: Offer, segments: list[Segment], text: Text, situation: Situation) -> Reading | Offer | None:
    """None where the reply takes up nothing of the offer, and is a message of its own."""
    clauses = [
        clause for segment in segments for clause in segment.guesses[0].clauses if clause.act not in ("story", "thanks")
    ]
    acts, values = {clause.act for clause in clauses}, [value for clause in clauses for value in clause.values]
    # To undo a message that was only asked about is to take it back.
    withdrawn = acts == {"undo"} and offer.question and not version_named(text.shown)
    if acts == {"no"} or withdrawn or assent(text.shown) is False:
        return Reading(acts=[Ask(about="unchanged")])
    if option := _taken_up(offer, clauses, text):
        # Whatever else the reply asks for is done too, or named.
        rest = [clause for clause in clauses if clause.act not in ("yes", "answer") and not _names(clause, option)]
        more = decided([Segment(0, 0, [Guess(tuple(rest), 1)])], text, situation) if rest else Reading()
        if isinstance(more, Offer):
            more = Reading(notes=[warning("unread", clauses=[excerpt(clause.words) for clause in rest])])
        reading = option.reading
        return reading.model_copy(update={"acts": [*reading.acts, *more.acts], "notes": [*reading.notes, *more.notes]})
    is_bare = acts <= {"answer", "yes"} or sum(len(value.words) for value in values) >= 0.6 * len(text.shown)
    if not offer.waiting or not values or not (is_bare or acts <= {"answer", "yes", offer.waiting[offer.open].act}):
        return None
    waiting = list(offer.waiting)
    waiting[offer.open] = _completed(waiting[offer.open], values, offer)
    words = Text(" ".join(dict.fromkeys(clause.words for clause in waiting)), text)
    return decided([Segment(0, 0, [Guess(tuple(waiting), 1)])], words, situation)


def _taken_up(offer: Offer, clauses: list[Clause], text: Text) -> Offered | None:
    """By a yes, by its place in the list, or by its name."""
    answers = [value for clause in clauses if clause.act == "answer" for value in clause.values]
    nth = next((nth_of(Text(value.words)) for value in answers if value.role == "nth"), None)
    if offer.options and nth and nth <= len(offer.options):
        return offer.options[nth - (nth > 0)]
    if not offer.question and (named := [each for each in offer.options if any(_names(c, each) for c in clauses)]):
        return named[0]
    has_sum = any(clause.all("budget") for clause in clauses)
    is_yes = assent(text.shown) or (any(clause.act == "yes" for clause in clauses) and not answers and not has_sum)
    return offer.options[0] if offer.options and is_yes else None


def _names(clause: Clause, option: Offered) -> bool:
    keys = [name_key(value.words) for value in clause.all("place", "place2", "to")]
    is_named = any(key and key in name_key(label) for key in keys for label in option.labels.values())
    return is_named and clause.act in ("answer", "see", "swap", "keep")


def _completed(clause: Clause, values: list[Value], offer: Offer) -> Clause:
    act, key = clause.act, offer.question.key if offer.question else None
    act = "trip" if key == "what_budget" and all(value.role == "budget" for value in values) else act
    taken: list[Value] = []
    for value in values:
        roles = [role for role in (value.role, *_AKIN.get(value.role, ())) if role in ROLES[act]]
        if key in ("which_day", "not_in_trip") and act in ("move", "swap_days") and (clause.all("place", "day")):
            roles = ["day2"]
        elif act == "layover" and value.role == "at" and not clause.all("arrives") and not taken:
            roles = ["arrives"]
        taken += [value.model_copy(update={"role": role}) for role in roles[:1]]
    kept = (value for value in clause.values if key == "layover_times" or all(value.role != new.role for new in taken))
    return Clause(act=act, words=clause.words, values=(*kept, *taken))


def as_answer(segment: Segment, situation: Situation) -> Segment:
    """A bare value is one of the trip's basics: the one that was asked for, if any was."""

    def stated(clause: Clause) -> Clause:
        role = _ASKED.get(situation.asked.field) if situation.asked else None
        is_bare = clause.act == "answer" or (
            role and len(clause.values) == 1 and 2 * len(clause.values[0].words) > len(clause.words)
        )
        if not is_bare or (clause.act != "answer" and role not in ("to", "near") and not clause.words.isdigit()):
            return clause
        values = clause.values or (Value(role=role or "", words=clause.words),)
        if (
            role
            and len(values) == 1
            and (values[0].words.isdigit() or values[0].role in ("", "place", "to", "near", "day", "city"))
        ):
            values = (values[0].model_copy(update={"role": role}),)
        act = "stay_near" if role == "near" else "trip"
        fitting = tuple(value for value in values if value.role in ROLES[act])
        return Clause(act=act, words=clause.words, values=fitting) if fitting else clause

    guesses = [guess._replace(clauses=tuple(map(stated, guess.clauses))) for guess in segment.guesses]
    return segment._replace(guesses=guesses)


def picked_city(options: Sequence[City], text: Text, atlas: Atlas) -> City | None:
    """The answer to a question with cities to choose from: "Illinois", or "the second"."""
    if (
        options
        and text.lexicon.is_all("numbers.choice", text.folded)
        and 0 < (nth := nth_of(text) or 0) <= len(options)
    ):
        return options[nth - 1]
    if len({city.name for city in options}) != 1:
        return None
    said = {key for _, _, key in text.phrases}
    regions = list(filter(None, map(atlas.region, said)))
    for option in options:
        towns = [town for key in option.keys for town in atlas.towns(key) if town.city == option]
        is_named = option.region and not said.isdisjoint(map(name_key, option.region.labels.values()))
        if is_named or any(
            town.admin1.lower() in said or any(region.holds(town) for region in regions) for town in towns
        ):
            return option
    return None

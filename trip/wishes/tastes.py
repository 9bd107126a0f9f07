"""What the party likes and dislikes, by kind of place."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import TYPE_CHECKING, Literal

from tripwright.trip.model.guide import Dish
from tripwright.trip.model.notes import Note, advice, warning
from tripwright.trip.model.place import Place
from tripwright.trip.selection.topics import is_about, kinds, topics
from tripwright.trip.selection.weights import APPEAL
from tripwright.trip.wishes.wish import Boost, SamePlace, Scope, ScopedWish, Strength, Wish

if TYPE_CHECKING:
    from tripwright.trip.checking.plan import Plan
    from tripwright.trip.model.itinerary import Item
    from tripwright.trip.selection.selection import Selection


OF_THE_KIND = Boost(APPEAL.kind_factor, APPEAL.kind_bonus)
RELATED = Boost(APPEAL.related_factor, APPEAL.related_bonus)
FAMOUS, LITTLE_KNOWN, FAMOUS_RANK = Boost(0.2, 0), Boost(1, APPEAL.kind_bonus), 10
INGREDIENTS = ("spicy", "pork", "beef", "lamb", "seafood")
NOT_A_PLACE = frozenset({"food", *INGREDIENTS})


class Interest(Wish):
    """A topic, or one of the guide's own categories or tags. The plan should have one such place at least."""

    kind: Literal["interest"] = "interest"
    strength: Strength = "prefer"
    topic: str
    subject = "places"

    def replaces(self, earlier: Wish, same: SamePlace) -> bool:
        return isinstance(earlier, Interest | Avoid) and earlier.topic == self.topic

    def boost(self, sight: Place) -> Boost | None:
        return OF_THE_KIND if self.topic in kinds(sight) else RELATED if self.topic in topics(sight) else None

    def check(self, plan: "Plan") -> Iterator["Item | None"]:
        if self.topic not in NOT_A_PLACE and not any(self.topic in topics(place) for place in plan.itinerary.places):
            yield None

    def yielded(self, plan: "Plan", items: Sequence["Item"]) -> Note:
        return warning("interests_missed", topics=[self.topic])

    def added(self) -> Note:
        return advice("changed_interests", values=[self.topic])


class Avoid(ScopedWish):
    """A kind of sight, a cuisine or a dish."""

    kind: Literal["avoid"] = "avoid"
    topic: str
    subject = "places"

    def replaces(self, earlier: Wish, same: SamePlace) -> bool:
        wants_it = isinstance(earlier, Interest) or dict(earlier)["kind"] in ("count", "every")
        is_covered = self.covers(Scope()) or self.shares_scope(earlier)
        return earlier == self or (wants_it and dict(earlier)["topic"] == self.topic and is_covered)

    def admits(self, place: Place) -> bool:
        return not is_about(self.topic, place)

    def serves(self, dish: Dish) -> bool:
        return not is_about(self.topic, dish)

    def added(self) -> Note:
        return advice("changed_avoid", values=[self.topic])


class LesserKnown(Wish):
    """Places off the usual round, in place of the famous ones."""

    kind: Literal["lesser_known"] = "lesser_known"
    strength: Strength = "prefer"

    subject = "places"

    def boost(self, sight: Place) -> Boost | None:
        return FAMOUS if _is_famous(sight) else LITTLE_KNOWN if (sight.rank or inf) > 2 * FAMOUS_RANK else None

    def select(self, selection: "Selection") -> None:
        """In a guide of a few sights, the famous ones are all there is."""
        if len(sights := selection.guide.of_kind("sight")) > 3 * FAMOUS_RANK:
            selection.passed_over.update(place.id for place in sights if _is_famous(place))

    def check(self, plan: "Plan") -> Iterator["Item | None"]:
        if any(_is_famous(place) for day in plan.itinerary.days for place in day.places if place.id not in plan.wanted):
            yield None


def _is_famous(sight: Place) -> bool:
    return (sight.rank or inf) <= FAMOUS_RANK


TasteWish = Interest | Avoid | LesserKnown

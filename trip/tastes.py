"""How well a place suits a traveller."""

from collections.abc import Collection
from functools import lru_cache

from tripwright.trip.languages import VOCABULARIES
from tripwright.trip.names import HAN, fold
from tripwright.trip.place import Place
from tripwright.trip.request import Diet, Request

_IMPLIED = {
    "gallery": ("art",),
    "garden": ("park",),
    "hiking": ("nature",),
    "temple": ("history",),
    "theme_park": ("kids",),
    "zoo": ("kids",),
    "viewpoint": ("photo",),
    "vegan": ("vegetarian",),
    "sichuan": ("spicy",),
    "hunan": ("spicy",),
    "hotpot": ("spicy",),
    "food_street": ("snacks",),
}
_WORDS = [
    (topic, word) for table in VOCABULARIES.values() for topic, words in table["topics"].items() for word in words
]


@lru_cache(maxsize=5000)
def _topics(labels: tuple[str, ...]) -> frozenset[str]:
    folded = [fold(label) for label in labels]
    found = {*folded}
    for label in folded:
        found.update(topic for topic, word in _WORDS if (word in label if HAN.match(word) else word == label))
    return frozenset(found.union(*(_IMPLIED.get(topic, ()) for topic in found)))


def topics(place: Place) -> frozenset[str]:
    """What a place is about, whichever language its guide uses."""
    return _topics((place.category or "", *place.tags))


def feeds(tags: Collection[str], diets: Collection[Diet]) -> bool:
    def suits(diet: Diet) -> bool:
        if diet == "no_spicy" and "mild" in tags:
            return True
        return diet.removeprefix("no_") not in tags if diet.startswith("no_") else diet in tags

    return all(map(suits, diets))


def is_unwanted(place: Place, request: Request) -> bool:
    about = topics(place)
    if place.kind == "food" and not feeds(about, request.diet):
        return True
    return not about.isdisjoint(request.avoid) or ("strenuous" in about and "limited_mobility" in request.company)


def appeal(place: Place, standing: int, request: Request) -> float:
    """A sight's worth. It falls steeply with standing, so that ten minor stops do not beat one great one."""
    about = topics(place)
    worth: float = 220 / (standing + 0.5) ** 0.75
    if not about.isdisjoint(request.interests):
        worth = 1.5 * worth + 22
    elif "kids" in about and "children" in request.company:
        worth = 1.3 * worth + 20
    elif "niche" in about:
        worth *= 0.3
    if "strenuous" in about and request.company:
        worth *= 0.75
    return float(worth * (place.usual_minutes / 120) ** 0.5)

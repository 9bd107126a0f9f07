"""Builds a guide from the open sources. Any one of them is enough, and each fills the others' blanks."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import NamedTuple, TypeVar

from tripwright.tools.guides.usual_prices import bare_guide
from tripwright.tools.providers.matching import distinct, is_same
from tripwright.tools.providers.open_data.amenities import food, is_food, is_stay, stations, stays, with_metro
from tripwright.tools.providers.open_data.articles import Article, Spot
from tripwright.tools.providers.open_data.element import Element
from tripwright.tools.providers.open_data.overpass import Overpass
from tripwright.tools.providers.open_data.sights import category, guessed_fame, sights
from tripwright.tools.providers.open_data.wikidata import Entity, Wikidata
from tripwright.tools.providers.open_data.wikivoyage import Wikivoyage
from tripwright.tools.runtime.http import Http, OfflineError, ServiceError
from tripwright.tools.settings import Settings
from tripwright.trip.model.choices import AdviceTopic
from tripwright.trip.model.city import CHINESE_SPEAKING, City
from tripwright.trip.model.guide import Guide, Tip
from tripwright.trip.model.names import name_key
from tripwright.trip.model.place import Kind, Place

T = TypeVar("T")

MOST_SIGHTS, MOST_FOOD, MOST_STAYS = 300, 500, 150

Progress = Callable[[str], AbstractContextManager[object]]
"""Given a source's name, spans the wait for it. The source's error passes through it."""


def unseen(source: str) -> AbstractContextManager[object]:
    return nullcontext()


class Built(NamedTuple):
    guide: Guide | None
    faults: list[ServiceError]


class OpenData:
    def __init__(self, settings: Settings, http: Http) -> None:
        self.overpass, self.wikidata = Overpass(settings, http), Wikidata(settings, http)
        self.wikivoyage = Wikivoyage(settings.wikivoyage_url, "en", http)
        self._chinese = Wikivoyage(settings.wikivoyage_zh_url, "zh", http)

    def sources(self, city: City, *, map_only: bool = False) -> list[str]:
        """Those that would be asked. Offline, there may be none."""
        urls = {"openstreetmap": self.overpass.url}
        if not map_only:
            urls |= {"wikidata": self.wikidata.query_url, "wikivoyage": self.wikivoyage.url}
            urls |= {"wikivoyage_zh": self._chinese.url} if city.country in CHINESE_SPEAKING else {}
        return [source for source, url in urls.items() if self.overpass.http.reaches(url)]

    async def guide(self, city: City, progress: Progress = unseen, *, map_only: bool = False) -> Built:
        """A source's fault is in the result."""
        faults, asked = list[ServiceError](), self.sources(city, map_only=map_only)

        async def ask(source: str, question: Callable[[City], Awaitable[list[T]]]) -> list[T]:
            if source not in asked:
                return []
            try:
                with progress(source):
                    return await question(city)
            except ServiceError as error:
                faults.append(error)
                return []

        mapped, known, english, chinese = await asyncio.gather(
            ask("openstreetmap", self.overpass.elements),
            ask("wikidata", self.wikidata.elements),
            ask("wikivoyage", self.wikivoyage.articles),
            ask("wikivoyage_zh", self._chinese.articles),
        )
        articles = [*chinese, *english]
        elements = await asyncio.to_thread(_gathered, mapped, articles, known, city)
        candidates = await asyncio.to_thread(_candidates, elements)
        entities: dict[str, Entity] = {}
        try:
            async for batch in self.wikidata.entities([e.item for e in candidates if e.item and not e["sitelinks"]]):
                entities |= batch
        except OfflineError:
            pass
        except ServiceError as error:  # the ranking is only rougher
            faults.append(error)
        if not (places := await asyncio.to_thread(_places, elements, candidates, entities, city)):
            return Built(None, faults)
        sources = dict.fromkeys(source for element in elements for source in element.sources)
        guide = await asyncio.to_thread(bare_guide, city, places, " + ".join(sources))
        return Built(replace(guide, advice=_advice(articles)), faults)


def _gathered(mapped: list[Element], articles: list[Article], known: list[Element], city: City) -> list[Element]:
    """Each thing once. The map has the best positions and hours, so its account comes first."""
    from tripwright.tools.providers.open_data import listings  # its patterns are slow to compile

    spots = {key: Spot(each.lat, each.lon) for each in (*known, *mapped) for key in _keys(each)}
    found = list(mapped)
    places = [each.place(_kind(each)) for each in found]
    by_item = {each.item: n for n, each in enumerate(found) if each.item and _kind(each) == "sight"}
    for element in (*listings.elements(articles, city, spots), *known):
        place = element.place(_kind(element))
        twins = (n for n, other in enumerate(places) if is_same(place, other, by_name=True))
        if (twin := by_item[element.item] if element.item in by_item else next(twins, None)) is None:
            twin = len(found)
            found.append(element)
            places.append(place)
        found[twin] = found[twin].joined(element)
        by_item |= {element.item: twin} if element.item and place.kind == "sight" else {}
    return [element for element in found if not element.is_shut]


def _keys(element: Element) -> Iterator[str]:
    """A short name, such as Odeon, may be anything's."""
    names = (name_key(element[tag]) for tag in ("name", "name:en", "name:zh"))
    yield from filter(None, [element.item, *(name for name in names if len(name.encode()) > 7)])


def _kind(element: Element) -> Kind:
    is_station = element["railway"] == "station" or element.has("aeroway")
    return "food" if is_food(element) else "stay" if is_stay(element) else "station" if is_station else "sight"


def _candidates(elements: Sequence[Element]) -> list[Element]:
    """The likeliest sights, few enough to compare each with all the others."""
    found = [element for element in elements if not is_food(element) and not is_stay(element) and category(element)]
    return sorted(found, key=lambda each: (-guessed_fame(each) - each.acclaim, each.id))[: 3 * MOST_SIGHTS]


def _places(
    elements: Sequence[Element], candidates: Sequence[Element], entities: Mapping[str, Entity], city: City
) -> list[Place]:
    def informed(element: Element) -> Element:
        if not (entity := entities.get(element.item or "")):
            return element
        return replace(element, tags=entity.names | element.tags | {"sitelinks": str(entity.sitelinks)})

    return [
        *with_metro(distinct(sights(list(map(informed, candidates)), city)[:MOST_SIGHTS]), elements),
        *distinct(food(elements, city)[:MOST_FOOD]),
        *distinct(stays(elements, city)[:MOST_STAYS]),
        *distinct(stations(elements, city)),
    ]


def _advice(articles: Iterable[Article]) -> dict[AdviceTopic, Tip]:
    texts: dict[AdviceTopic, dict[str, str]] = {}
    for article in (article for article in articles if not article.is_district):
        for topic, text in article.advice.items():
            texts.setdefault(topic, {})[article.language] = f"{text} — {article.source}"
    return {topic: Tip(**each) for topic, each in texts.items()}

"""Wikivoyage: finds a city's article, and those of its districts."""

import asyncio
from collections.abc import Sequence
from typing import Any

from tripwright.tools.providers.open_data.articles import Article, read_article
from tripwright.tools.runtime.http import Http, Service, ServiceError
from tripwright.trip.model.city import City
from tripwright.trip.model.geo import km
from tripwright.trip.model.names import ASIDE, Language, name_key

SERVICE = Service("Wikivoyage", spacing=0.1, strict=True, timeout=20)
KEPT = 30 * 24 * 3600
MOST_DISTRICTS = 25
SAME_CITY_KM = 60
_QUERY = {"action": "query", "format": "json", "formatversion": "2"}


class Wikivoyage:
    def __init__(self, url: str, language: Language, http: Http) -> None:
        self.url, self.language, self.http = url, language, http

    async def articles(self, city: City) -> list[Article]:
        """The city's own first. Empty if it has none."""
        name = city.label(self.language)
        found = await self._about(city, [name])
        if not found or found.is_region:  # the name is a namesake's, an island's, or that of a list of them
            titles = await self._titles_near(city)
            found = await self._about(city, [title for title in titles if title != name]) or found
        if not found:
            return []
        return [found, *await self._read(found.districts[:MOST_DISTRICTS], found.title)]

    async def ping(self) -> None:
        await self.http.get(SERVICE, self.url, _QUERY | {"meta": "siteinfo"}, lambda body: body["query"])

    async def _about(self, city: City, titles: Sequence[str]) -> Article | None:
        articles = await self._read(titles)
        return next((each for each in articles if each.spots and _is_near(each, city)), None)

    async def _titles_near(self, city: City) -> list[str]:
        where = {"list": "geosearch", "gscoord": f"{city.lat:.4f}|{city.lon:.4f}", "gsradius": "10000", "gslimit": "50"}
        titles = await self.http.get(SERVICE, self.url, _QUERY | where, _titles, keep=KEPT)
        keys = {key + suffix for key in city.keys for suffix in ("", "city", "town", "市")}
        return [title for title in titles if name_key(ASIDE.sub("", title)) in keys][:3]

    async def _read(self, titles: Sequence[str], city: str | None = None) -> list[Article]:
        if not titles:
            return []
        asked = {"prop": "revisions", "rvprop": "content", "rvslots": "main", "redirects": "1"}
        asked |= {"converttitles": "1", "titles": "|".join(titles)}
        pages = await self.http.get(SERVICE, self.url, _QUERY | asked, _pages, keep=KEPT)
        return await asyncio.to_thread(
            lambda: [read_article(title, text, self.language, bool(city)) for title, text in pages if title != city]
        )


def _is_near(article: Article, city: City) -> bool:
    return any(km(spot, city) <= SAME_CITY_KM for spot in article.spots)


def _answer(body: Any) -> Any:
    if "error" in body:
        raise ServiceError(f"{SERVICE.name} refused the request")
    return body["query"]


def _titles(body: Any) -> list[str]:
    return [str(page["title"]) for page in _answer(body)["geosearch"]]


def _pages(body: Any) -> list[tuple[str, str]]:
    pages = (page for page in _answer(body)["pages"] if page.get("revisions"))
    return [(str(page["title"]), str(page["revisions"][0]["slots"]["main"]["content"])) for page in pages]

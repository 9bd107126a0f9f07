"""Wikivoyage's listings as elements: what each is, and what it says of its hours and its price."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tripwright.tools.providers.open_data.articles import Article, Listed, Spot
from tripwright.tools.providers.open_data.element import Element
from tripwright.tools.providers.prose.hours import read_hours
from tripwright.tools.providers.prose.prices import read_price
from tripwright.trip.model.city import CHINESE_SPEAKING, City
from tripwright.trip.model.geo import km
from tripwright.trip.model.names import HAN, Named, fold, name_key
from tripwright.trip.model.place import Kind

FARTHEST_KM = 60
LONGEST_NOTE = 200

# By the words of its name, or else of its first sentence. The first that fits decides.
_SIGHTS = {
    "tourism=aquarium": "aquarium|海洋馆|水族馆",
    "tourism=zoo": r"\bzoo\b|monkey park|动物园",
    "tourism=theme_park": "(?:theme|amusement|water) park|乐园",
    "tourism=museum": "museu|museo|musee|gallery|exhibition|博物[馆院]|美术馆|纪念馆|民艺馆|民芸馆",
    "amenity=marketplace": r"market|bazaar|\bsouk|[夜集朝]市|市场",
    "historic=castle": r"castle|palace|\bfort(?:ress)?\b|citadel|government building|城堡|宫$",
    "historic=archaeological_site": r"ruins|archaeological|acropolis|ancient|grottoe?s|caves|遗址|窟$|古城|[陵墓]$",
    "amenity=place_of_worship": r"church|cathedral|basilica|chapel|mosque|synagogue|temple|shrine|monastery|abbey"
    r"|-(?:ji|dera)\b|[寺庙观]$|教堂|神社",
    "leisure=garden": "garden|植物园|庭园",
    "leisure=park": r"\bpark\b|公园",
    "natural=beach": r"beach|waterfall|\blake\b|\btrail\b|walking course|[滩湾湖岛]$|瀑布|[风旅][景游]区$",
    "place=quarter": r"old (?:town|city)|quarter|district|street|\blanes\b|[街巷]$|街区",
    "place=square": r"square|plaza|piazza|广场",
    "tourism=viewpoint": "viewpoint|lookout|observation|观景",
}
_FOODS = {
    "ice_cream": "gelat|ice cream|dessert|crepe", "cafe": r"\bcafe\b|coffee|咖啡", "sushi": "sushi|寿司",
    "ramen": "ramen", "noodles": "noodle|soba|udon|面馆", "seafood": "sea ?food|海鲜", "pizza": "pizz",
    "steak": r"steak|\bbeef\b", "hotpot": "hot ?pot|火锅", "local": r"traditional|\blocal\b|老字号|特色",
}  # fmt: skip
_LISTED = {"area": 2.5, "see": 1}  # in doublings of fame
_STARS = {"budget|经济|廉价|预算": "2", "mid|中": "3", "splurge|luxury|豪华|高": "5"}
_NOT_NOW = re.compile(
    r"(?:temporarily|permanently|currently) closed|closed (?:for|until|since)|has closed|[已暂]停|已关闭"
)
_EVENT = re.compile(r"festival|matsuri|marathon|\btours?\b|\bclass(?:es)?\b|rental|cinema|stadium|\bclub\b|节$")
_PRAISE = re.compile("main attraction|must-see|world heritage|unesco|famous|worth a visit|世界(?:文化)?遗产|著名|必去")
_NO_AREA = re.compile(r"budget|mid|splurge|other|else|further|^by |museum|park|temple|church|shrine|landmark|\band\b")


def elements(articles: Sequence[Article], city: City, spots: Mapping[str, Spot]) -> Iterator[Element]:
    """`spots` are other sources' positions, by Wikidata's id or by `name_key`, for listings that have none."""
    opening = fold(" ".join(article.opening for article in articles if not article.is_district))
    for article in articles:
        for listing in article.listings:
            fields, kind = listing.fields, _kind(listing)
            name, content = fields["name"].strip('"')[:255], fields.get("content", "")
            spot = listing.spot or spots.get(fields.get("wikidata", "")) or spots.get(name_key(name))
            is_shut = _NOT_NOW.search(fold(f"{fields.get('hours', '')} {content[:LONGEST_NOTE]}"))
            if not kind or not spot or km(spot, city) > FARTHEST_KM or is_shut:
                continue
            hours = read_hours(fields.get("hours", ""))
            tags = _names(name, fields.get("alt", ""), article, city) | kind[1]
            tags |= {"wikidata": fields.get("wikidata", ""), "opening_hours": hours.hours or ""}
            facts = _facts(listing, kind[0], article, city) | {"last_entry": hours.last_entry}
            acclaim = _LISTED.get(listing.type, 0.3) * (1 if content else 0.4) + min(len(content.encode()) / 400, 1)
            acclaim += 0.7 * bool(_PRAISE.search(fold(content))) + 0.7 * (fold(name) in opening)
            yield Element(
                f"wikivoyage/{name_key(article.title)}/{kind[0]}/{name}",
                *spot,
                {key: value for key, value in tags.items() if value},
                (article.source,),
                {key: value for key, value in facts.items() if value is not None},
                acclaim + 0.3 * bool(fields.get("image")),
            )


def _kind(listing: Listed) -> tuple[Kind, dict[str, str]] | None:
    names = fold(listing.fields["name"]), fold(listing.fields.get("alt", ""))
    content = fold(listing.fields.get("content", ""))
    match listing.type:
        case "area" if re.search(_SIGHTS["historic=archaeological_site"], names[0]):
            return "sight", {"historic": "archaeological_site", "encloses": "yes"}
        case "area" if re.search(_SIGHTS["place=quarter"], names[0]):
            return "sight", {"place": "quarter"}
        case "see" | "do" | "buy":
            texts = (*names, content[:120]) if listing.type == "see" else names
            tag = next((tag for text in texts for tag, words in _SIGHTS.items() if re.search(words, text)), None)
            if listing.type != "see" and (not tag or _EVENT.search(names[0])):
                return None
            if listing.type == "buy" and (tag != "amenity=marketplace" or "supermarket" in names[0] + content):
                return None
            key, _, value = (
                tag or ("tourism=attraction" if content or listing.fields.get("price") else "tourism=yes")
            ).partition("=")
            return "sight", {key: value}
        case "eat":
            found = [each for text in (*names, content) for each, words in _FOODS.items() if re.search(words, text)]
            cuisines = list(dict.fromkeys(found))
            diet = {"diet:vegetarian": "yes"} if re.search("vegetarian|vegan|素[食斋菜]", names[0] + content) else {}
            is_dessert = cuisines[:1] == ["ice_cream"]
            return None if is_dessert else ("food", {"amenity": "restaurant", "cuisine": ";".join(cuisines[:3])} | diet)
        case "sleep":
            stars = next((stars for words, stars in _STARS.items() if re.match(words, fold(listing.heading))), "")
            is_hostel = re.search("hostel|青年旅", names[0] + content[:120])
            return "stay", {"tourism": "hostel" if is_hostel else "hotel", "stars": stars}
        case "go" if re.search("airport|机场$", names[0]):
            code = re.search(r"\b[A-Z]{3}\b", listing.fields.get("alt", ""))
            return ("station", {"aeroway": "aerodrome", "iata": code[0]}) if code else None
        case "go" if listing.heading.lower() == "by train":
            return "station", {"railway": "station"}
    return None


def _names(name: str, alt: str, article: Article, city: City) -> dict[str, str]:
    """In China and Japan, `alt` starts with the name that is on the signs."""
    others = [each.strip() for each in re.split("[,;，、]", alt) if 1 < len(each.strip()) < 60]
    others = [each for each in others if not re.match("pronounced|also|formerly", each)]
    local = re.match(r"[\u3040-\u30ff\u3400-\u9fff]{2,}", others[0]) if others and not HAN.search(name) else None
    tags = {"name": local[0] if local else name, f"name:{article.language}": name, "alt_name": ";".join(others)}
    return tags | ({"name:zh": local[0]} if local and city.country in CHINESE_SPEAKING else {})


def _facts(listing: Listed, kind: Kind, article: Article, city: City) -> dict[str, Any]:
    price = read_price(listing.fields.get("price", ""), kind, city.currency)
    note = re.match(
        r"[A-Z\u3400-\u9fff].{15,}?(?:(?<![A-Z][a-z])[.!](?= |$)|[。！])", listing.fields.get("content", "")
    )
    area = article.title.partition("/")[2] if article.is_district else ""
    if not area and kind == "sight" and not _NO_AREA.search(listing.heading.lower()):
        area = listing.heading
    return {
        **(price._asdict() if kind != "station" else {}),
        f"note_{article.language}": note[0] if note and len(note[0]) <= LONGEST_NOTE else None,
        "area": Named(name=area[:100]) if area else None,
    }

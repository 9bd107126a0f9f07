"""Amap's points of interest as places. Most of what a search returns is not one."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from tripwright.tools.providers.amap.client import SOURCE, position, text
from tripwright.tools.providers.categories import food_facts, sight_facts
from tripwright.trip.model.place import Kind, Place

# By the start of the type code; the first that fits is taken. 110209 is a photo spot.
_TYPES: dict[str, tuple[Kind, str] | None] = {
    "110209": None, "110102": ("sight", "zoo"), "110103": ("sight", "garden"), "110104": ("sight", "zoo"),
    "110105": ("sight", "landmark"), "110106": None, "1101": ("sight", "park"), "110204": ("sight", "history"),
    "110205": ("sight", "temple"), "110206": ("sight", "temple"), "110207": ("sight", "temple"),
    "110208": ("sight", "nature"), "11": ("sight", "landmark"),
    "1401": ("sight", "museum"), "1404": ("sight", "gallery"), "1406": ("sight", "museum"), "1407": ("sight", "museum"),
    "080501": ("sight", "theme_park"), "0610": ("sight", "street"),
    "0503": None, "0505": ("food", "cafe"), "0506": ("food", "cafe"), "0507": None, "0508": ("food", "bakery"),
    "0509": None, "05": ("food", "restaurant"),
    "100101": ("stay", "luxury"), "100102": ("stay", "luxury"), "100105": ("stay", "budget"),
    "1002": ("stay", "budget"), "10": ("stay", "comfort"),
    "150104": ("station", "airport"), "150200": ("station", "railway"),
}  # fmt: skip
# Lakes, mountains and islands: not what a search for sights returns, but found by name.
_NATURE: dict[str, tuple[Kind, str] | None] = {"1902": ("sight", "nature")}
# The type code says only "sight" for most; the name says more.
_BY_NAME = {
    "museum": "博物[馆院]|纪念馆|科技馆", "gallery": "美术馆|艺术馆", "zoo": "动物园|动物世界|海洋馆|水族馆|熊猫",
    "theme_park": "乐园|欢乐谷|影城|海洋世界", "town": "古镇|古城|古村", "street": "[街巷路坊]$|街区|巷子|胡同",
    "temple": "[寺庙观庵]$|教堂", "garden": "植物园", "park": "公园$", "history": "故居|遗址|[陵祠宫府]$|城墙|长城",
    "nature": "[山湖沟峡谷岛湾]$|瀑布|湿地|森林|风景名胜区",
}  # fmt: skip
_FOODS = {
    "hotpot": "火锅|串串|涮", "duck": "烤鸭", "barbecue": "烧烤|烤肉", "seafood": "海鲜", "noodles": "面馆|面条|拉面",
    "sichuan": "川菜|四川菜", "hunan": "湘菜|湖南菜", "cantonese": "粤菜|广东菜|早茶", "japanese": "日本料理",
    "korean": "韩国料理", "snacks": "小吃", "halal": "清真", "vegetarian": "素食|素菜|素斋", "local": "老字号|地方风味",
}  # fmt: skip
_NO_PLACE = re.compile(
    "停车|游客(?:服务)?中心|服务中心|服务[区处台]|售票|票务|检票|打卡|拍照|机位|[出入]口|进站|出站|厕所|卫生间|洗手间"
    "|公交站|地铁站|管理处|管委会|办公|咨询|寄存|候车|航站楼|货运|暂停|停业|已关闭|建设中|装修中|不对外"
    r"|..[-(（]?(?:[东西南北]{1,2}\d?|[正侧后大]|\d+号)门[)）]?$"
)
_LEVELS = {"110201": 3, "110202": 2, "110203": 1}  # world heritage, national, provincial


class Poi(NamedTuple):
    place: Place
    merit: float
    """From its grade and its rating."""
    is_part: bool
    """Named as a part of another: 故宫博物院-午门. A `parent` alone says little, as a real museum may have one."""


def read_pois(body: Any, *, nature: bool = False) -> list[Poi]:
    pois = []
    for fields in body.get("pois") or []:
        with suppress(ValueError):  # one without a position
            pois.append(_poi(fields, nature))
    return [poi for poi in pois if poi]


def _poi(fields: Any, nature: bool) -> Poi | None:
    name, id, codes = text(fields, "name"), text(fields, "id"), text(fields, "typecode").split("|")
    types = _TYPES | _NATURE if nature else _TYPES
    typed = [next((types[start] for start in types if code.startswith(start)), None) for code in codes]
    if not (name and id and typed[0]) or _NO_PLACE.search(name):
        return None
    (kind, category), business = typed[0], fields.get("business") or fields.get("biz_ext")
    labels = " ".join((name, text(fields, "type"), text(fields, "keytag"), text(business, "keytag")))
    level = max(3 * ("5A" in labels), 2 * ("4A" in labels), *(_LEVELS.get(code, 0) for code in codes))
    facts: dict[str, Any] = {"category": category}
    if kind == "sight":
        bare = re.sub("(?:旅游|风)?景区$", "", name)
        if category in ("landmark", "park"):
            category = next((found for found, words in _BY_NAME.items() if re.search(words, bare)), category)
        # A graded sight is more than a look from the street, whatever its kind.
        facts = sight_facts("history" if category == "landmark" and level else category, greatness=level >= 2)
    elif kind == "food":
        found = [topic for topic, words in _FOODS.items() if re.search(words, labels)]
        diets = [topic for topic in found if topic in ("halal", "vegetarian", "local")]
        cuisines = [topic for topic in found if topic not in diets] if category == "restaurant" else [category]
        # `cost` is what people spend a head, which is no ticket and no room.
        facts = food_facts(cuisines, diets) | {"price": _number(text(business, "cost")) or None}
    if kind in ("sight", "food"):
        from tripwright.tools.providers.prose.hours import read_hours  # its patterns are slow to compile

        # Today's hours say nothing of other days, so they do not stand in for the week's.
        facts |= read_hours(text(business, "opentime_week", "opentime2"))._asdict()
    lat, lon = position(text(fields.get("navi") or fields, "entr_location") or text(fields, "location"))
    aliases = tuple(filter(None, (text(business, "alias") or text(fields, "alias")).split("|")))
    place = Place(id=f"amap/{id}", name=name, kind=kind, lat=lat, lon=lon, source=SOURCE, aliases=aliases, **facts)
    rating = _number(text(business, "rating")) or 3.8
    return Poi(place, level + 2 * (rating - 4), kind == "sight" and bool(text(fields, "parent")) and "-" in name)


def _number(figure: str) -> float:
    return float(figure) if re.fullmatch(r"\d+(?:\.\d+)?", figure) else 0

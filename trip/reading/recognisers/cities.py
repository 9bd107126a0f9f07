"""Towns and regions."""

import re
from collections.abc import Iterator

from tripwright.trip.model.city import City
from tripwright.trip.model.names import HAN, name_key
from tripwright.trip.reading.atlas import Atlas, Town
from tripwright.trip.reading.text import Claim, Text, longest

RIVAL_SHARE = 0.25  # a namesake with this share of the population makes a name ambiguous
_STATE_CODE = re.compile(r",? ([A-Z]{2})\b(?!\$)")


def read_cities(text: Text, atlas: Atlas) -> Iterator[Claim]:
    """Every name of a town, with the towns that have it, and of a region. Thousands of them are also words."""
    regions = [Claim("region", region, start, end) for start, end, key in text.phrases if (region := atlas.region(key))]
    ends = {region.end: region for region in reversed(regions)}
    starts = {region.start: region for region in regions}
    for start, end, key in text.phrases:
        if not (towns := atlas.towns(key)):
            continue
        beside = [*(starts.get(end + gap) for gap in range(5)), *(ends.get(start - gap) for gap in range(2))]
        if narrowed := _narrow(towns, start, end, list(filter(None, beside)), text):
            yield Claim("city", *narrowed)
        elif towns[0].famous or not atlas.region(key):
            yield Claim("city", towns, start, end)
    yield from regions


def _narrow(
    towns: list[Town], start: int, end: int, regions: list[Claim], text: Text
) -> tuple[list[Town], int, int] | None:
    """Paris, Texas; 浙江台州; Portland, ME."""
    for region in sorted(regions, key=lambda region: region.start - region.end):
        follows = region.start >= end and text.folded[end : region.start] in (",", ", ", " ", " (", "(", " in ")
        precedes = region.end <= start and text.folded[region.end : start] in ("", "省", "的", "州")
        if (follows or precedes) and (inside := [town for town in towns if region.value.holds(town)]):
            return inside, min(start, region.start), max(end, region.end)
    code = _STATE_CODE.match(text.shown, end)
    if code and text.is_capitalised(start) and not text.shown.isupper():
        inside = [town for town in towns if code[1] in (town.admin1, town.city.country)]
        return (inside, start, code.end()) if inside else None
    return None


def look_up(name: str, atlas: Atlas) -> list[Town]:
    """The towns that a bare name can mean, such as 成都市 or "Paris, Texas"."""
    if towns := atlas.towns(name_key(name)) or atlas.towns(name_key(name).removesuffix("市")):
        return towns
    text = Text(name)
    whole = (claim for claim in read_cities(text, atlas) if claim.end - claim.start == len(text.folded))
    return next((claim.value for claim in whole if claim.kind == "city"), [])


def is_likely_name(claim: Claim, text: Text) -> bool:
    """Whether it is more than a word that some town also has."""
    written = text.folded[claim.start : claim.end]
    if HAN.match(written):
        return True
    is_one_word = claim.kind == "city" and all(name.isalpha() for name in claim.value[0].city.labels.values())
    if is_one_word and text.lexicon.is_all("text.grammar", written.partition(" ")[2]):  # "Green by" is not Greenby
        return False
    is_word = len(written) < 4 or text.lexicon.is_all("cities.everyday", written)
    is_famous = claim.kind == "region" or claim.value[0].famous
    return (is_famous and not is_word) or (text.is_capitalised(claim.start) and (is_famous or not is_word))


def cities_named(message: str, atlas: Atlas) -> list[City]:
    """The well-known ones, or else the first."""
    text = Text(message)
    claims = longest(claim for claim in read_cities(text, atlas) if is_likely_name(claim, text))
    towns: list[Town] = [claim.value[0] for claim in claims if claim.kind == "city"]
    return list(dict.fromkeys(town.city for town in [town for town in towns if town.famous] or towns[:1]))


def namesakes(towns: list[Town]) -> list[City]:
    """Those to choose from, or none where one is clearly meant."""
    close = [town.city for town in towns if town.population >= RIVAL_SHARE * towns[0].population]
    return close[:4] if len(close) > 1 and not towns[0].famous else []

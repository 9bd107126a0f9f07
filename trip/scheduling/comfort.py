"""How well the party lives: the level that the budget buys, and the place to sleep."""

from math import log
from statistics import mean
from typing import NamedTuple

from tripwright.trip.geo import km
from tripwright.trip.legs import Transport
from tripwright.trip.place import Place
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.wording.phrases import named


class Comfort(NamedTuple):
    """Prices are in typical meals, so that one table serves every currency."""

    stay: float  # where the room's price lies among the guide's, from 0 to 1
    meal: float
    hour: float  # what one person would pay to save an hour
    thrift: float  # the prize given up for each typical meal spent


# The least that a trip can cost, and the most that can be seen for little more.
BAREST = Comfort(0, 0, 0, 2000)
FRUGAL = Comfort(0, 0, 0, 4)
LEVELS = {
    "luxury": Comfort(0.9, 3, 5, 0),
    "treat": Comfort(0.8, 1.4, 1.2, 0),
    "comfortable": Comfort(0.5, 1.6, 1.6, 0),
    "standard": Comfort(0.45, 1.1, 0.6, 0.2),
    "modest": Comfort(0.15, 0.9, 0.3, 1),
    "thrifty": Comfort(0, 0.5, 0.05, 4),
}


def affordable_levels(brief: Brief) -> list[Comfort]:
    """The levels to try, the best first. A stated style is the ceiling."""
    names = list(LEVELS)
    ceiling = brief.request.style or ("standard" if brief.limit is None else "luxury")
    levels = [LEVELS[name] for name in names[names.index(ceiling) :]]
    return [level for level in levels if brief.limit is None or _estimate(brief, level) <= brief.limit] or levels[-1:]


def _estimate(brief: Brief, level: Comfort) -> float:
    request, meals, days = brief.request, brief.guide.meals, len(brief.request.dates)
    sights = {place.id: place for place in (*brief.wanted, *brief.sights[: 3 * days])}.values()
    tickets = sum((place.price or 0) + 2 * (place.reach_price or 0) for place in sights)
    daily = meals.breakfast + 2 * level.meal * meals.typical + 4 * brief.guide.fares.transit
    taxis = 0.5 * level.hour * meals.typical
    room = (choose_base(brief, level).price or 0) * request.room_count
    return request.travellers * (tickets + days * (daily + taxis)) + room * (days - 1)


def transport(brief: Brief, level: Comfort) -> Transport:
    request = brief.request
    hour = level.hour * (2.5 if request.company else 1) * (3 if "limited_mobility" in request.company else 1)
    return Transport(request, brief.guide.fares, hour * brief.guide.meals.typical * request.travellers / 60)


def choose_base(brief: Brief, level: Comfort) -> Place:
    """Where each day starts and ends: a place to stay or, with none needed or known, a spot in town."""
    guide, request = brief.guide, brief.request
    near = guide.by_id.get(brief.shortlist.stay_near or "")
    stays = [stay for stay in guide.of_kind("stay") if stay.id not in brief.shortlist.skipped]
    if len(request.dates) == 1 or not stays:
        return _spot(brief, near)
    if near and near.kind == "stay" and near.name == request.stay_near:
        return near
    if near:
        stays = _within(stays, near, max(1.0, min(km(stay, near) for stay in stays) + 0.3))
    for place in brief.wanted if request.transport == ("walk",) else ():
        stays = _within(stays, place, 2.5)
    stays = [stay for stay in stays if stay.price is not None] or stays
    prices = sorted(stay.price or 0 for stay in stays)
    target = prices[int(level.stay * (len(prices) - 1))]
    if request.night_price is not None:
        most = max(brief.local(request.night_price), prices[0])
        stays = [stay for stay in stays if (stay.price or 0) <= most]
        target = most if level.stay > LEVELS["modest"].stay else min(target, most)
    if level in (BAREST, FRUGAL):
        stays = [stay for stay in stays if (stay.price or 0) == prices[0]]
    favourites = [*brief.wanted, *brief.sights[: 3 * len(request.dates)]]

    def drawback(stay: Place) -> float:
        distance = mean(min(km(stay, place), km(guide.city, place) + 5, 25) for place in favourites or [stay])
        return distance + 6 * abs(log(((stay.price or 0) + 1) / (target + 1)))

    return min(stays, key=drawback)


def _within(stays: list[Place], place: Place, reach: float) -> list[Place]:
    return [stay for stay in stays if km(stay, place) <= reach] or stays


def _spot(brief: Brief, near: Place | None) -> Place:
    city = brief.guide.city
    # A day on foot starts at its first must-see, not a long walk away in the centre.
    on_foot = brief.wanted[:1] if brief.request.transport == ("walk",) else []
    where = near or next(iter(on_foot), None)
    names = (
        named("spot_near", brief.request.language, area=where.area or where)
        if where
        else named("spot_centre", brief.request.language, city=city)
    )
    return Place(id="base", kind="stay", lat=(where or city).lat, lon=(where or city).lon, **names)

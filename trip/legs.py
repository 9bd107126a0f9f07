"""Cautious estimates of getting across town, and the choice of mode."""

from dataclasses import dataclass
from math import ceil

from tripwright.trip.city import City
from tripwright.trip.geo import km
from tripwright.trip.guide import Fares
from tripwright.trip.itinerary import Leg
from tripwright.trip.place import Place
from tripwright.trip.request import Mode, Request

ROAD_FACTOR = 1.3  # streets are longer than the straight line
SAME_SPOT_KM = 0.02
TAXI_SEATS = 4
LONGEST_WALK = 50  # minutes, for those who only walk
SHORT_WALK = 15  # minutes; anyone walks this rather than ride

# Minutes to get going, minutes a straight kilometre in town, and beyond the first ten.
_PACES: dict[Mode, tuple[float, float, float]] = {"walk": (0, 17, 17), "transit": (13, 3, 2.1), "taxi": (6, 2.5, 1.55)}


def _day_trip(a: Place, b: Place, centre: City) -> tuple[Place, Place] | None:
    """The far end and the town end, if this is the way to a day trip that the guide has timed."""
    for far, town in ((a, b), (b, a)):
        if far.reach_minutes and not town.reach_minutes and km(town, centre) < km(town, far):
            return far, town
    return None


def leg_minutes(mode: Mode, a: Place, b: Place, centre: City) -> int:
    if mode == "transit" and (ends := _day_trip(a, b, centre)):
        return ceil((ends[0].reach_minutes or 0) + 2 * max(0, km(ends[1], centre) - 4))
    distance, (start, near, far) = km(a, b), _PACES[mode]
    return max(1, ceil(start + near * min(distance, 10) + far * max(0, distance - 10)))


def longest_walk(request: Request) -> int:
    if request.transport == ("walk",):
        return LONGEST_WALK
    if request.company:
        return 12
    return SHORT_WALK if request.transport and "walk" not in request.transport else 22


@dataclass(frozen=True)
class Transport:
    request: Request
    centre: City
    fares: Fares
    minute_price: float
    """What the party would pay to save a minute."""

    def leg(self, a: Place, b: Place) -> Leg | None:
        """None for the same spot. Too long a walk is still returned: see `allows`."""
        if km(a, b) < SAME_SPOT_KM:
            return None
        mode, minutes, cost = self.choose(a, b)
        return Leg(mode=mode, minutes=minutes, cost=cost, km=round(km(a, b) * ROAD_FACTOR, 1))

    def allows(self, mode: Mode, minutes: int) -> bool:
        return mode != "walk" or minutes <= longest_walk(self.request)

    def choose(self, a: Place, b: Place) -> tuple[Mode, int, float]:
        walk = leg_minutes("walk", a, b, self.centre)
        modes: tuple[Mode, ...] = self.request.transport or ("transit", "taxi")
        if self.allows("walk", walk) or modes == ("walk",):
            return "walk", walk, 0
        rides = [(m, leg_minutes(m, a, b, self.centre), self._fare(m, a, b)) for m in modes if m != "walk"]
        # Stairs and changes make a minute on the metro weigh more than one in a car.
        return min(rides, key=lambda r: r[2] + self.minute_price * r[1] * (1.25 if r[0] == "transit" else 1))

    def _fare(self, mode: Mode, a: Place, b: Place) -> float:
        road, people = km(a, b) * ROAD_FACTOR, self.request.travellers
        if mode == "taxi":
            return ceil(self.fares.taxi + self.fares.taxi_per_km * road) * ceil(people / TAXI_SEATS)
        ends = _day_trip(a, b, self.centre)
        if ends and ends[0].reach_price is not None:
            return round(ends[0].reach_price * people, 2)
        by_distance = self.fares.transit_per_km * road
        return round((self.fares.transit + round(by_distance)) * people, 2)

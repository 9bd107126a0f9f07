"""How long the way between two places of a city takes: a routing service's figure, or a cautious estimate."""

from collections.abc import Mapping, Sequence
from math import ceil

from tripwright.trip.model.choices import Conveyance, TravelMode
from tripwright.trip.model.city import City
from tripwright.trip.model.geo import km
from tripwright.trip.model.guide import Fares, Water
from tripwright.trip.model.place import Place
from tripwright.trip.transport.measure import Measure

ROAD_FACTOR = 1.3  # streets are longer than the straight line
SAME_SPOT_KM = 0.02
UNPLACED_KM = 0.8  # taken for the way to a stop whose position is unknown
NEAR_BOAT = 40  # minutes to wait for a short crossing, and make it
NO_WAY = 1440  # minutes

# Minutes to get going, minutes a straight kilometre in town, and beyond the first ten.
_PACES: dict[TravelMode, tuple[float, float, float]] = {
    "walk": (0, 17, 17),
    "transit": (13, 3, 2.1),
    "taxi": (6, 2.5, 1.55),
}
_BY_BOAT = (13, 6, 4)
_OVER_WATER: dict[TravelMode, int] = {"walk": 120, "transit": 3, "taxi": 6}  # minutes to a bridge or a tunnel
# A taxi takes the same roads, so it needs this share of the time that the guide gives.
_SAME_ROAD: dict[Conveyance | None, float] = {"car": 1, "shuttle": 0.8, "bus": 0.65}

Measures = Mapping[tuple[str, str, TravelMode], Measure]  # by the ids of the two ends


class Hop:
    """Without `waters` and `fares`, its estimates are the lowest that any guide's would be."""

    def __init__(
        self,
        a: Place,
        b: Place,
        centre: City,
        measures: Measures | None = None,
        waters: Sequence[Water] = (),
        fares: Fares | None = None,
    ) -> None:
        a = a.exit if a.exit and a.id != b.id else a
        self.a, self.b, self.city, self._measures, self._waters, self._fares = a, b, centre, measures, waters, fares
        self.km, self.is_mapped = km(a, b), not (a.is_placeholder or b.is_placeholder)
        if not self.is_mapped:
            is_unplaced = a.id != b.id and any(each.is_placeholder and each.is_own_stop for each in (a, b))
            self.km = max(0 if a.is_own_car or b.is_own_car else self.km, UNPLACED_KM if is_unplaced else 0)
        self.same_spot = self.km < SAME_SPOT_KM
        self.by_boat = "ferry" in (a.reach_by, b.reach_by) and a.island != b.island
        self.day_trip: Place | None = None
        """The far end, if this is the way out of town that the guide has timed."""
        self.reach_price: float | None = None
        for far, town in ((a, b), (b, a)):
            if not far.reach_minutes or town.reach_minutes:
                continue
            if (from_centre := km(town, centre)) < self.km or self.by_boat:
                self.day_trip, self.reach_price = far, far.reach_price
                self._reach = far.reach_minutes + 2 * max(0, from_centre - 4)
        if self.by_boat and a.reach_minutes and b.reach_minutes and fares and fares.transit_by != "ferry":
            self.day_trip, self._reach = a if a.island else b, a.reach_minutes + b.reach_minutes  # through the centre
            self.reach_price = (a.reach_price or 0) + (b.reach_price or 0)
        if self.by_boat and self.day_trip and 2 * self.km < min(km(a, centre), km(b, centre)):  # from the shore nearby
            self._reach = min(self._reach, NEAR_BOAT + 2 * self.km)

    @property
    def road_km(self) -> float:
        return self.km * ROAD_FACTOR

    @property
    def is_transfer(self) -> bool:
        """Even those who only walk ride to and from a station."""
        return "station" in (self.a.kind, self.b.kind)

    @property
    def conveyance(self) -> Conveyance | None:
        if self.by_boat:
            return "ferry"
        return self.day_trip.reach_by if self.day_trip else self._fares.transit_by if self._fares else None

    def measure(self, mode: TravelMode) -> Measure | None:
        return self._measures.get((self.a.id, self.b.id, mode)) if self._measures else None

    def minutes(self, mode: TravelMode) -> int:
        if self.by_boat and mode != "transit":
            return NO_WAY
        if self._measures and (measure := self.measure(mode)):
            return max(1, measure.minutes)
        if mode == "transit" and self.day_trip:
            return ceil(self._reach)
        start, near, far = self._pace(mode)
        if self._waters and self.km < 4 and any(water.divides(self.a, self.b) for water in self._waters):
            start += _OVER_WATER[mode]
        minutes = start + near * self.km if self.km <= 10 else start + near * 10 + far * (self.km - 10)
        if self.day_trip:
            minutes = max(minutes, self._reach * _SAME_ROAD.get(self.day_trip.reach_by, 0))
        return ceil(minutes) or 1

    def _pace(self, mode: TravelMode) -> tuple[float, float, float]:
        (start, near, far), fares = _PACES[mode], self._fares
        if not fares or mode == "walk":
            return start, near, far
        if mode == "transit" and fares.transit_by == "ferry":
            return _BY_BOAT
        if not fares.road_speed or (mode == "transit" and fares.good_transit):  # a metro is in no traffic
            return start, near, far
        slow = 60 * ROAD_FACTOR / fares.road_speed
        return start, max(near, slow), max(far, slow)

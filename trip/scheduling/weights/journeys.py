"""What a train or a flight costs beyond its fare. A useful minute is one in town in the middle of the day."""

from typing import NamedTuple


class JourneyWeights(NamedTuple):
    """Hardship is in useful minutes, which the worth of an hour turns into money."""

    fringe_worth: float = 0.5
    """Useful minutes in a minute of early morning or evening; higher leaves earlier and returns later."""
    on_board: float = 0.2
    """Useful minutes lost for each minute on board; higher prefers fast services."""
    unsocial: float = 0.9
    """Useful minutes lost for each minute of an early start or a late end; higher keeps kinder hours."""
    uncivil: float = 500
    """Useful minutes lost to any journey at dawn or into the night; higher pays more to avoid one."""
    station_meal: int = 150
    """Minutes in town that a dinner at the station is taken to cost; higher leaves before dinner or after it."""
    night_on_board: float = 240
    """Useful minutes lost for each night on board; higher avoids sleepers."""
    shortest_stay: int = 100
    """Useful minutes that any city needs, for one sight; higher pays more for time there."""
    must_see_margin: int = 50
    """Useful minutes that a must-see needs beyond its visit; higher leaves more time for each."""
    usual_days: float = 3
    """Days of a trip on which an hour has its stated worth; higher makes every trip's hours dearer."""
    shortness_power: float = 0.5
    """Power by which an hour matters more on a shorter trip; higher makes the length count more."""
    least_hour_factor: float = 0.7
    """Factor on an hour's worth on the longest trips; higher pays more for time on them."""
    least_minute_price: float = 1e-4
    """Money that a minute is always worth, to split equal fares; higher lets it outweigh a fare."""
    written_stop: float = 900
    """Minutes for each stop of an imported itinerary that a journey would cut off; higher keeps more on their day."""
    kept_bonus: float = 1e6
    """Money credited to a ride that the earlier plan had; higher changes it less readily."""
    headline: float = 400
    """Minutes charged where a stop leaves no time for its best-known sight; higher travels at worse hours for it."""
    scenic: float = 2
    """Minutes gained for each minute of a drive that stops at sights; higher gives up more time in town for them."""
    unknown_fare_penalty: float = 1e4
    """Money charged to a ride with no fare; higher prefers those with one."""


class HourWorths(NamedTuple):
    """What one person would pay for an hour in town, in typical meals, when choosing journeys."""

    lavish: float = 3
    """The most, for a comfortable or luxury trip; higher buys better times on those."""
    standard: float = 1.2
    """The most for a standard trip, and the worth after an edit; higher buys better times."""
    modest: float = 0.5
    """The worth where the above would not leave a modest stay; higher moves money from town to fares."""
    thrifty: float = 0.2
    """The most for a thrifty trip; higher buys better times on it."""
    least: float = 0.05
    """The last worth tried before the cheapest fares; higher falls back on those sooner."""


JOURNEYS = JourneyWeights()
HOUR_WORTH = HourWorths()

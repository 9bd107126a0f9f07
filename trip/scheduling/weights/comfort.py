"""How the budget is turned into a level of comfort and a hotel."""

from typing import NamedTuple


class HotelWeights(NamedTuple):
    """A hotel is judged by its mean distance from the best sights, in kilometres."""

    price_miss_km: float = 6
    """Kilometres added for each unit of log price off the level's aim; higher puts price before place."""
    first_area_km: float = 1.5
    """Kilometres added outside the area that the guide puts first; higher follows its advice further."""
    same_price: float = 0.15
    """Log price off the aim within which a planned hotel is kept at a new level; higher moves less often."""
    same_area_km: float = 0.8
    """Kilometres within which a listed area serves for the one asked for; higher accepts farther ones."""


class SpendingWeights(NamedTuple):
    """The rough cost of a stay, which picks the level, and what time on the way is worth."""

    days_on_journeys: float = 0.6
    """Days of spending in town that the journeys save; higher picks a dearer level."""
    sights_a_day: float = 3
    """Tickets assumed for each day; higher picks a plainer level."""
    rides_a_day: float = 4
    """Transit fares assumed for each day; higher picks a plainer level."""
    taxi_hours_a_day: float = 0.5
    """Hours a day assumed to be saved by paying for taxis; higher picks a plainer level."""
    company_hour_factor: float = 2.5
    """Factor on an hour's worth with children, elders or limited mobility; higher takes more taxis."""
    mobility_hour_factor: float = 3
    """A further factor with limited mobility; higher takes more taxis still."""
    taxi_saving: int = 25
    """Minutes that a taxi must save before an able party leaves a good metro; higher takes fewer taxis."""
    pinched_meals: float = 2
    """Typical meals a person below which what is left counts as nothing; higher economises sooner."""


HOTEL = HotelWeights()
SPENDING = SpendingWeights()

"""A city's places, from its guide and from the live services."""

from tripwright.tools.places.survey import Places, Survey
from tripwright.tools.usual_prices import bare_guide

__all__ = ["Places", "Survey", "bare_guide"]

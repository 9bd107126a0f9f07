"""Amounts and exchange rates."""

from datetime import date
from typing import Annotated

from pydantic import Field

from tripwright.trip.names import Frozen

Currency = Annotated[str, Field(pattern="^[A-Z]{3}$")]
Amount = Annotated[float, Field(ge=0)]


class Rate(Frozen):
    """One `base` buys `value` of `quote`."""

    base: Currency
    quote: Currency
    value: float
    on: date
    approximate: bool = False

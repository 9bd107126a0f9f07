"""Where a trip goes or starts."""

from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, StringConstraints

from tripwright.trip.model.geo import Latitude, Longitude, km
from tripwright.trip.model.money import Currency
from tripwright.trip.model.names import Named, name_key

CHINESE_SPEAKING = ("CN", "HK", "MO", "TW")


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone such as Asia/Shanghai") from None
    return name


class City(Named):
    lat: Latitude
    lon: Longitude
    country: Annotated[str, StringConstraints(pattern="^[A-Za-z]{2}$", to_upper=True)]
    timezone: Annotated[str, AfterValidator(_known_zone)]
    currency: Currency
    region: Named | None = None
    """The state, province or country, to tell namesakes apart."""
    subdivision: str | None = None
    """The ISO 3166-2 code, without the country, of a state that has public holidays of its own."""

    def __eq__(self, other: object) -> bool:
        """A trip may have been stored before its city's subdivision was known."""
        return isinstance(other, City) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.name, self.lat, self.lon, self.timezone, self.currency

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def keys(self) -> set[str]:
        return {name_key(name).removesuffix("市") for name in (self.name, self.name_en, self.name_zh) if name}

    def is_same(self, other: "City") -> bool:
        """Sources differ on where a city's centre is, and on what they call it."""
        return km(self, other) < (60 if self.keys & other.keys else 3)

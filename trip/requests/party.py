"""Who travels."""

from math import ceil
from typing import Annotated

from pydantic import Field

from tripwright.trip.model.base import Frozen

Age = Annotated[int, Field(ge=0, le=120)]
TEENAGER = 13  # from this age a child walks, eats and sleeps like an adult
INFANT = 3  # below it, a child needs no bed and no plate
USUAL_CHILD = 8  # the age that sights must suit where none is given


class Party(Frozen):
    adults: int = Field(default=0, ge=0, le=1000)
    children: tuple[Annotated[int, Field(ge=0, le=17)] | None, ...] = Field(default=(), max_length=1000)
    """The age of each; None where it was not given."""
    elders: tuple[Age | None, ...] = Field(default=(), max_length=1000)
    """Likewise. They are not counted in `adults`."""

    @property
    def size(self) -> int:
        return self.adults + len(self.children) + len(self.elders)

    @property
    def young(self) -> list[int]:
        """The ages of those who are not yet teenagers."""
        ages = (USUAL_CHILD if age is None else age for age in self.children)
        return [age for age in ages if age < TEENAGER]

    @property
    def diners(self) -> float:
        """In adults' portions. As with tickets, a child whose age is unknown counts in full."""
        ages = (age for age in self.children if age is not None and age < TEENAGER)
        return self.size - sum(1 if age < INFANT else 0.5 for age in ages) or 1

    @property
    def rooms(self) -> int:
        """A room takes two, and a young child beside them."""
        sleepers = self.size - sum(age < INFANT for age in self.young)
        return max(ceil((self.size - len(self.young)) / 2), ceil(sleepers / 3), 1)

    def resized(self, size: int) -> "Party | None":
        """Whoever joins or leaves is taken for an adult. None where that cannot be."""
        adults = self.adults + size - self.size
        return self.model_copy(update={"adults": adults}) if adults >= 0 and size > len(self.children) else None

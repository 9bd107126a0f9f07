"""Team orienteering with time windows, on plain numbers. Nothing here knows of places or dates."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

Matrix = Sequence[Sequence[float]]

NONE = -1


@dataclass(slots=True, eq=False)  # never changed, but a frozen one takes far longer to make
class Visit:
    """One way to spend time at a site on one tour. A site with a better and a worse hour has two."""

    site: int
    opens: float
    closes: float  # the latest start
    minutes: float
    prize: float
    group: int = NONE  # a solution holds at most one visit of a group
    cost: float = 0
    effort: float = 0
    slot: int = NONE  # the meal that this visit provides
    flavour: int = NONE  # repeating a flavour costs `Problem.repeat_price`
    theme: int = NONE  # each theme that a solution has earns `Problem.theme_prize`, once
    filler: bool = False  # there only to fill its slot, never chosen for its prize
    beside: bool = False  # offered only to a tour that already passes its site
    required: bool = False  # a tour of required visits alone may pass its effort cap
    makeshift: bool = False
    kept: bool = False  # as an earlier solution had it
    fixed: bool = False  # one of `Tour.fixed`
    yields: bool = False  # it goes against a preference, which its prize reflects
    quotas: tuple[int, ...] = ()  # those that it counts towards
    tie: int = NONE
    leader: int = NONE  # the site that a tour should pass before this visit
    bond: float = 0  # what it loses of its prize if not
    patience: float = inf  # a longer wait for it is idle time
    turn: int = 0  # if not 0, it should come after the visits that have a lower one

    def __post_init__(self) -> None:
        """Python adds two floats faster than a float and an int."""
        self.opens, self.closes, self.minutes = float(self.opens), float(self.closes), float(self.minutes)
        self.cost, self.effort = float(self.cost), float(self.effort)


@dataclass(frozen=True, slots=True)
class Tour:
    start: int
    end: int
    leave: float
    back: float
    visits: Sequence[Visit]
    slots: Sequence[int] = ()  # each must be filled exactly once
    effort: float = inf
    idle_from: float = inf  # waiting before this time is no gap: the tour just leaves later
    fixed: Sequence[Visit] = ()  # in order; every solution has them
    span: float = inf  # from the start of its first visit to the end of its last, fillers aside
    patience: float = inf  # for the wait at its end
    longest_fast: float = inf  # between the starts of two slots; any more counts as idle time
    idle_until: float = inf  # the wait for a visit that opens this late is no gap, and never idle
    longest_stretch: float = inf  # of visits with no slot between


@dataclass(frozen=True, slots=True)
class Problem:
    """Maximise prizes less tolls and the prices below, within the windows and the budget."""

    tours: Sequence[Tour]
    travel: Matrix
    toll: Matrix
    fare: Matrix
    budget: float = inf
    unfilled_price: float = 1e9  # a slot with no visit
    empty_price: float = 0  # a tour with fillers alone
    crowding_price: float = 0  # times effort squared, which evens the tours out
    gap_price: float = 0  # times a wait squared
    repeat_price: float = 0
    theme_prize: float = 0
    most_makeshift: float = inf
    makeshift_price: float = 0  # for each makeshift visit beyond the most
    idle_price: float = 0  # for each minute of idle time
    strain_price: float = 0  # for each minute beyond a tour's longest stretch
    overtime_price: float = 1e4  # a tour that passes its span
    quotas: Sequence[tuple[float, float]] = ()  # the least and the most visits of each
    quota_price: float = 0  # for each visit too few, and twice that for each too many
    ties: Sequence[int] = ()  # the visits of a tie belong within so many neighbouring tours
    tie_price: float = 0  # a tie that is broken
    order_price: float = 0  # two visits of a tour that are out of turn

"""What an earlier plan is worth, in points."""

from typing import NamedTuple


class KeepingWeights(NamedTuple):
    """The stops above all, and then their times."""

    sight_prize: float = 130
    """Points for a sight that the earlier plan had; higher drops fewer."""
    fondness: float = 2
    """Times its own prize that such a sight also earns; higher makes room by dropping minor ones."""
    outing_prize: float = 3
    """Points for each minute of such a sight beyond three hours; higher keeps the sight that a day is for."""
    moved_penalty: float = 80
    """Points off such a sight on another day; higher moves fewer."""
    same_meal_prize: float = 10
    """Points for the same meal, and off another day's restaurant; higher changes fewer meals."""
    same_time_prize: float = 35
    """Points for a stop at its old time; higher shifts fewer times."""
    meal_time_share: float = 0.2
    """Share of that for a meal; higher keeps a restaurant even when its sights have moved."""
    restyled_share: float = 0.15
    """Share of the same meal's points after a change of style; higher changes fewer meals."""
    stand_in_prize: float = 110
    """Points for the one sight that replaces a swapped one or fills a day; higher makes it surer."""
    slot_leeway: int = 45
    """Minutes by which it may start outside the old one's slot; higher finds more, at other hours."""


KEEPING = KeepingWeights()


class FollowingWeights(NamedTuple):
    """For an imported itinerary. Each outweighs the planner's own tastes."""

    day_prize: float = 20_000
    """Points for a stop on its day."""
    unknown_share: float = 0.5
    """Share of that for a place that no guide has; lower moves these first."""
    order_penalty: float = 2000
    """Points off for a stop that comes out of turn."""
    shut_out_prize: float = 3500
    """Points for a stop on another day, if it meets a closed door on its own; higher disturbs that day more for it."""
    crowded_out_prize: float = 900
    """The same, if its own day only has no room."""
    time_prize: float = 500
    """Points for a stop at its time."""
    near_time_prize: float = 300
    """Points for one within the leeway of it, or in its part of the day."""
    leeway: int = 45
    """Minutes."""
    length_prize: float = 150
    """Points for one that also lasts as long as was written."""


FOLLOWING = FollowingWeights()

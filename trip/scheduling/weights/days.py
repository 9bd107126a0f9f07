"""What makes a good day: short legs, an even load, and each sight at a good hour."""

from typing import NamedTuple


class LegWeights(NamedTuple):
    """The toll of going between two sites. Distance counts even by taxi, or days would zigzag."""

    near_km: float = 3
    """Kilometres of a leg that pay the near toll; higher keeps a day in a tighter area."""
    near_toll: float = 3
    """Points for each of those kilometres; higher keeps stops within a walk."""
    town_km: float = 12
    """Kilometres of a leg that pay the town toll; higher makes the outskirts dearer."""
    town_toll: float = 0.5
    """Points for each of those kilometres; higher crosses town less."""
    tiring_toll: float = 0.12
    """Points for each minute that tires; higher prefers quick legs."""
    day_trip_minutes: float = 45
    """Minutes of a day trip's ride that tire; higher makes far day trips rarer."""
    minute_toll: float = 0.04
    """More points for every minute, with no cap; higher shortens even a day trip's ride."""
    long_leg_minutes: int = 60
    """Minutes beyond which a leg that is no day trip pays the toll below; higher crosses an island more."""
    long_leg_toll: float = 0.7
    """Points for each of those minutes; higher keeps a day in one part of it."""
    sequel_prize: float = 18
    """Points for going on to the sight that follows this one; higher keeps such pairs together."""
    mixed_day_toll: float = 20
    """Points for a stop in town before a day trip, or a long one after; higher keeps that day clear."""
    two_trips_toll: float = 80
    """Points for going from one day trip to another on the far side of town; higher gives each a day."""
    lone_toll: float = 8
    """Points off a sequel without the sight before it that day; higher keeps such pairs on one day."""
    lone_day_trip_toll: float = 50
    """The same out of town; higher makes no second journey there."""
    whole_day_trip_prize: float = 45
    """Points for each sequel on a day trip; higher sees all of it before going back."""
    asked_day_trip_factor: float = 4
    """Factor on that where the day trip was asked for; higher gives up more in town for it."""
    longest_chain: int = 5
    """Sequels that are traced back to a day trip's first stop; higher allows longer chains."""
    longest_pair: int = 480
    """Minutes of a sight and its sequel beyond which they need not share a day; higher binds more."""
    short_stop_minutes: int = 90
    """Minutes of the longest sight that may follow a day trip free; higher allows longer ones."""


class DayWeights(NamedTuple):
    """A day's load, and where its spare time goes."""

    empty_penalty: float = 1e5
    """Points off a day with no sight; higher gives up more to put one in."""
    crowding_penalty: float = 9
    """Points off a day at the pace's full effort, by the square; higher evens the days out."""
    gap_penalty: float = 6
    """Points off a wait of `gap_minutes`, by the square; higher closes gaps."""
    gap_minutes: int = 120
    """Minutes of the wait that costs that much; higher tolerates longer waits."""
    patience: int = 100
    """Minutes of waiting beyond which a party is idle; higher leaves longer breaks."""
    dinner_patience: int = 140
    """The same before dinner, when a rest is welcome; higher ends the afternoon sooner."""
    longest_fast: int = 7 * 60 + 15
    """Minutes from lunch to dinner beyond which each counts as an idle one; higher allows later dinners."""
    idle_penalty: float = 0.8
    """Points off each idle minute; higher fills breaks with more minor sights."""
    strain_penalty: float = 2.5
    """Points off each minute of sights beyond the party's longest stretch; higher breaks more pairs with a meal."""
    full_minutes: int = 13 * 60
    """Minutes in town that allow the pace's full effort; higher lightens days of travel."""
    least_effort_share: float = 0.5
    """Share of that effort that the shortest day allows; higher fills days of travel more."""
    idle_daylight: int = 4 * 60
    """Minutes of daylight from which a day with no sight is a shortfall; higher excuses more."""
    event_effort: float = 0.5
    """Effort for each minute of the traveller's own event by day; higher puts fewer sights round it."""
    meal_delay: int = 30
    """Minutes into the local mealtime at which a meal is best started; higher eats later."""
    most_delay_before_sight: int = 30
    """Minutes that a stop may be put off with a sight next; higher costs more daylight."""
    linger_factor: float = 1.34
    """Factor on its usual minutes up to which a sight fills a wait; higher leaves fewer breaks."""


class HourWeights(NamedTuple):
    """The share of a sight's prize that is left at a poor hour or lost to the weather."""

    least_required_share: float = 0.1
    """Share that a must-see keeps at the worst hour; higher minds that hour less."""
    late_day_trip_share: float = 0.85
    """Share for a day trip begun after the morning; higher allows later starts."""
    evening_sight_by_day_share: float = 0.7
    """Share for an evening sight before the evening; higher allows it by day."""
    before_dusk_share: float = 0.85
    """Share for an evening sight before dusk, on top of that; higher waits less for sunset."""
    late_indoors_share: float = 0.85
    """Share for a daytime indoor sight in the evening; higher puts more of them after dinner."""
    off_season_share: float = 0.4
    """Share on a day outside its season, where another day is inside; higher minds the day less."""
    rain_loss: float = 0.6
    """Share lost outdoors in rain; higher moves more of a wet day indoors."""
    storm_loss: float = 0.8
    """Share lost outdoors in severe weather; higher shelters more."""
    heat_loss: float = 0.4
    """Share lost outdoors in the heat of the day; higher keeps midday indoors."""
    frail_heat_loss: float = 0.75
    """The same with children or elders; higher keeps them indoors more."""
    cold_beach_share: float = 0.3
    """Share for a beach on a cold day; higher goes there anyway."""
    unknown_exposure: float = 0.4
    """Share of those losses for a sight not known to be in or out; higher treats it as outdoors."""
    most_grace_minutes: int = 30
    """Minutes of a visit that bad weather may overlap at no loss; higher cuts it finer."""
    grace_parts: int = 3
    """That overlap is also at most one part in this many of the visit; higher allows less."""


LEGS = LegWeights()
DAY = DayWeights()
HOURS = HourWeights()

"""What a sight or a meal earns, in points."""

from typing import NamedTuple


class SightWeights(NamedTuple):
    """How a sight's appeal becomes its prize."""

    required_prize: float = 1e7
    """Points for a sight or restaurant asked for by name; higher gives up more to fit it in."""
    least_required_appeal: float = 60
    """Points that a must-see counts as at least; higher makes its best day and hour matter more."""
    theme_prize: float = 320
    """Points for each interest that the plan meets, once; higher goes further to meet them all."""
    quota_prize: float = 1500
    """Points off for each stop that a wished-for count lacks; higher goes further to reach it."""
    yield_penalty: float = 400
    """Points off a must-see at an hour that a preference rules out; higher moves more to avoid it."""
    second_ticket_penalty: float = 500
    """Points off where a shared ticket would be bought twice; higher moves more to avoid it."""
    long_stay_days: int = 4
    """Days beyond which a stay is long; higher puts off the bonus below."""
    long_stay_bonus: float = 0.4
    """Points added to every sight for each day beyond those; higher crosses town for minor sights."""
    day_trip_factor_a_day: float = 0.45
    """Factor on a day trip's appeal for each day of the stay; higher leaves town on shorter stays."""
    most_day_trip_factor: float = 1.6
    """The cap on that factor; higher gives a long stay more day trips."""
    top_sights: int = 3
    """How many of the best sights are the reason for coming; higher gives more day trips the factor below."""
    top_day_trip_factor: float = 1.5
    """Factor on a day trip that is one of those; higher makes it surer."""
    sooner_factor: float = 0.97
    """Factor on each of those for each day after the second; higher more often leaves the best for last."""
    altitude_share_a_day: float = 0.34
    """Share of its appeal that a sight at altitude gains with each day of the stay; higher goes up sooner."""
    luggage_day_factor: float = 0.85
    """Factor on a day trip on the first or last day; higher minds the luggage less."""
    shorten_from: int = 150
    """Usual minutes from which an optional sight may be cut short; higher cuts fewer."""
    short_length: float = 0.8
    """Share of its usual minutes that a short visit takes; higher saves less time."""
    short_prize: float = 0.85
    """Share of the prize that a short visit earns; higher cuts more visits short."""
    barest_share: float = 0.01
    """Share of the prize that counts on the barest trip; higher lets that trip spend more."""


class MealWeights(NamedTuple):
    """What a restaurant earns over a meal at no named place."""

    named_prize: float = 9
    """Points for any restaurant; higher makes longer detours to one."""
    fame_prize: float = 3
    """More points for the guide's first restaurant; higher favours the well known."""
    fame_decay: float = 0.4
    """Power of the rank that divides those points; higher keeps them for the first few."""
    unranked_rank: int = 30
    """The rank assumed where there is none; higher makes such a place less attractive."""
    local_prize: float = 2.5
    """Points for local cooking; higher picks it more often."""
    food_lover_share: float = 0.5
    """Share added to the points above with an interest in food; higher goes further for a table."""
    diet_share: float = 0.5
    """Share added to them with a diet; higher goes further for a place known to cater for it."""
    interest_prize: float = 8
    """Points for a restaurant that matches an interest; higher repeats that kind more."""
    unneeded_diet_penalty: float = 6
    """Points off a vegetarian, vegan or halal place unasked for, or a fine one with children; higher avoids it more."""
    lunch_price_factor: float = 0.8
    """Factor on the level's meal price that lunch aims at; higher buys dearer lunches."""
    dinner_price_factor: float = 1.2
    """The same for dinner; higher buys dearer dinners."""
    too_dear_penalty: float = 3.5
    """Points off for each unit of log price above that aim; higher avoids dear places."""
    too_cheap_penalty: float = 1.2
    """Points off for each unit of log price below it; higher avoids cheap places."""
    lavish_level: float = 1.3
    """Typical meals from which a level minds a cheap place more than a dear one; higher spares more levels."""
    unknown_hours_penalty: float = 1
    """Points off where the hours are unknown; higher prefers places known to be open."""
    unknown_price_penalty: float = 2
    """Points off where the price is unknown; higher prefers places with one."""
    repeat_penalty: float = 2.5
    """Points off for each pair of meals of one cuisine; higher varies the food."""
    simplest_penalty: float = 2
    """Points off the simplest unnamed meal against the usual one; higher saves on food later."""
    unnamed_penalty: float = 12
    """Points off a meal at no named place; higher makes longer detours to a restaurant."""
    unnamed_in_plenty_penalty: float = 150
    """The same in a guide with plenty of restaurants; higher gives up more sights for one."""
    plenty_in_guide: int = 60
    """Restaurants in a guide from which unnamed meals are capped; higher caps them in fewer cities."""
    plenty_shortlisted: int = 8
    """Shortlisted restaurants that the cap also needs; higher lifts it for more diets."""
    meals_per_makeshift: int = 3
    """Under the cap, one meal in this many may be unnamed; higher names more restaurants."""
    makeshift_penalty: float = 3000
    """Points off each unnamed meal beyond the cap; higher gives up more to keep to it."""


SIGHTS = SightWeights()
MEALS = MealWeights()

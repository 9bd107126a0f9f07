"""How the search moves. Shares and chances are from 0 to 1; points are the problem's prizes."""

from typing import NamedTuple


class SearchParams(NamedTuple):
    """The annealing, then how a move ruins, then how it recreates."""

    start_temperature: float = 0.55
    """Share of a typical prize; higher accepts worse solutions early on."""
    end_temperature: float = 0.08
    """Share of a typical prize; higher settles less at the end."""
    returns: int = 4
    """Times that the second half of a search goes back to the best solution; higher strays less from it."""
    squeeze_chance: float = 0.3
    """Chance of rebuilding around a lacking required visit; higher tries harder to fit it."""
    most_squeezed_tours: int = 2
    """Tours that such a move may clear; higher makes more room."""
    restore_chance: float = 0.15
    """Chance of putting an earlier solution's tours back; higher stays nearer to it."""
    most_restored_tours: int = 3
    """Tours that such a move may put back; higher undoes more at once."""
    whole_tour_chance: float = 0.1
    """Chance that a move clears a whole tour; higher takes larger steps."""
    swap_chance: float = 0.3
    """Chance that two tours exchange what is cleared; higher tries visits on more tours."""
    more_tours: float = 2.4
    """Bound on the random count of further tours that lose a string; higher ruins more of them."""
    longest_string: int = 5
    """Visits in the longest run that is removed; higher ruins more of a tour."""
    stray_chance: float = 0.3
    """Chance that a string is taken anywhere, not near the last; higher scatters the ruin."""
    by_nearness_below: float = 0.4
    """Chance of trying groups by nearness to a dropped visit; higher rebuilds in the same area."""
    by_rate_below: float = 0.55
    """That chance plus the chance of trying them by prize a minute; higher favours short visits."""
    travel_factor: float = 2
    """Times that the travel to a group counts in its nearness; higher favours the closest."""
    prize_power: float = 1.5
    """Power of a group's prize in that order; higher tries the great ones first more surely."""
    most_noise_floor: float = 0.6
    """Bound on the fixed part of each group's random factor; higher shuffles the order less."""
    theme_first_chance: float = 0.5
    """Chance of trying lacking themes first; higher meets them sooner."""
    early_groups: int = 4
    """Bound on the random count of groups that go in before fillers; higher leaves those less room."""
    bold_chance: float = 0.5
    """Chance that those go in even at a loss; higher opens up far parts of the map more often."""
    other_tours: int = 3
    """Untouched tours that are offered the dropped visits; higher rehomes more, more slowly."""
    time_price: float = 0.004
    """Points a minute when two insertions are compared; higher prefers the one that takes less time."""
    fillers_a_site: int = 3
    """Fillers tried beside each site of a route; higher chooses better, more slowly."""
    filler_toll_factor: float = 1.5
    """Times that its toll counts in picking those; higher prefers near fillers to good ones."""
    sequel_chance: float = 0.8
    """Chance that a visit's sequels go in straight after it; higher keeps more day trips whole."""
    blink_chance: float = 0.15
    """Chance of passing over a filler once one is found; higher varies them more."""


DEFAULT_PARAMS = SearchParams()

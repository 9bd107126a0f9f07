"""How long the scheduler searches."""

from typing import NamedTuple


class SearchEffort(NamedTuple):
    """An iteration is one of the search's moves."""

    iterations_a_day: int = 190
    """Iterations for each day of a new plan; higher finds better plans, more slowly."""
    probes_a_day: int = 100
    """Iterations a day to find whether something fits at all; higher misses fewer fits."""
    barest_a_day: int = 200
    """Iterations a day for the barest trip; higher names a lower least budget."""
    edit_divisor: int = 3
    """Divides the iterations where an earlier plan is kept; higher makes edits quicker and rougher."""
    newcomer_divisor: int = 2
    """The same where a new or pinned sight must be fitted in; higher is quicker and rougher."""
    least_days: float = 2
    """Days that the shortest stay counts as; higher searches day trips for longer."""
    base_days: float = 4
    """Days that a long stay counts as before the part below; higher searches long stays for longer."""
    long_stay_divisor: float = 2.4
    """Divides a long stay's days, the later of which have only minor sights; higher searches less."""
    breadth: int = 30
    """Sights that one move tries; higher makes each move better and slower."""


EFFORT = SearchEffort()

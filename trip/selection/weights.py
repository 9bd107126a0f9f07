"""What makes a sight appeal. Appeal is in points, the scale of all the scheduler's prizes."""

from typing import NamedTuple


class AppealWeights(NamedTuple):
    """A sight's worth by its standing in the guide, its length and the party's tastes."""

    top_prize: float = 220
    """Points that the standing divides; higher makes sights count more against legs and meals."""
    standing_offset: float = 0.5
    """Places added to each standing; higher narrows the lead of the first few."""
    standing_decay: float = 0.75
    """Power of the standing that divides the prize; higher prefers one great sight to many minor."""
    niche_factor: float = 0.3
    """Factor on a niche sight that matches no wish; higher shows more of them."""
    theme_park_factor: float = 0.4
    """Factor on a theme park with no child along and no wish for one; higher gives it a day more often."""
    strenuous_factor: float = 0.75
    """Factor on a strenuous sight with children or elders along; higher spares them less."""
    reasons_to_come: int = 2
    """How many of the best sights have that factor; higher climbs more of them."""
    lesser_strenuous_factor: float = 0.15
    """The factor on any other strenuous one; higher spares them less."""
    usual_minutes: int = 120
    """Minutes of a visit that earns just its worth; higher lowers every prize."""
    least_minutes: int = 45
    """Minutes that the shortest visit counts as; higher favours quick stops."""
    length_power: float = 0.5
    """Power of its length by which a visit earns more; higher favours long visits."""
    kind_factor: float = 1.5
    """Factor on a sight of a kind that is liked; higher favours the famous ones of the kind."""
    kind_bonus: float = 22
    """Points added to such a sight; higher brings in minor ones too."""
    related_factor: float = 1.4
    """Factor on a sight that only touches on an interest; higher favours the famous ones of those."""
    related_bonus: float = 14
    """Points added to such a sight; higher brings in minor ones too."""
    children_factor: float = 1.3
    """Factor on a children's sight with children along; higher favours the famous ones of those."""
    children_bonus: float = 20
    """Points added to such a sight; higher brings in minor ones too."""
    season_factor: float = 1.3
    """Factor on a sight in its season; higher favours the famous ones of those."""
    season_prize: float = 48
    """Points that such a sight earns at least, and half that out of town; higher brings in every blossom and fair."""
    first_of_a_kind: float = 40
    """Points for the best-known sight of each interest; higher prefers it to a handier one."""
    unlisted_kept: float = 10
    """Points for an earlier plan's sight that is off the shortlist; higher drops it less readily."""


APPEAL = AppealWeights()

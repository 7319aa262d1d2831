"""A creature's size, space and reach as it grows and shrinks."""

from functools import lru_cache
from typing import NamedTuple

from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.sheet import SIZES, SPACE_FEET, TALL_REACH, Size

SMALL_RACE = "of a Small race"
"""The flag of racial traits that make a character Small."""


class Build(NamedTuple):
    size: Size
    size_rank: int
    """Size categories above Medium."""
    space_feet: float
    side: int
    """Squares along one edge of its space."""
    reach: int
    """Natural reach in feet."""


@lru_cache(maxsize=256)
def build(usual: Size, grown: int, space: float | None, reach: int | None) -> Build:
    """From a sheet's size, space and reach, and the categories by which it has grown."""
    index = max(0, min(SIZES.index(usual) + grown, len(SIZES) - 1))
    size = SIZES[index]
    feet = (space if size == usual else None) or SPACE_FEET[size]
    printed = TALL_REACH[usual] if reach is None else reach
    reach = max(0, printed + TALL_REACH[size] - TALL_REACH[usual])
    return Build(
        size, index - SIZES.index("medium"), feet, max(1, int(feet // FEET_PER_SQUARE)), reach
    )

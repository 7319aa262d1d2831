"""The squares within so many feet of a space, by chunk."""

from collections import defaultdict
from functools import lru_cache

from tracker.grid.chunks import ROW, SIDE, Region
from tracker.grid.squares import FEET_PER_SQUARE, Space, columns_within

Facing = tuple[int, int]
"""One of the eight ways, as a step."""


@lru_cache(maxsize=1024)
def disc(space: Space, feet: int, facing: Facing | None = None) -> Region:
    """With `facing`, only the quarter that lies that way. Callers must not alter it."""
    (x, y, side), radius = space, feet // FEET_PER_SQUARE
    region: Region = defaultdict(int)
    for row in range(max(0, y - radius), y + side + radius) if feet else ():
        down = max(0, row - y - side + 1) + min(0, row - y)
        across = columns_within(radius, abs(down))
        west, east = _in_cone(-across, across, down, facing) if facing else (-across, across)
        first = max(0, x + west + (side - 1) * (west > 0))
        last = x + east + (side - 1) * (east >= 0)
        if west <= east and first <= last:
            bits = (2 << last) - (1 << first)
            for column in range(first // SIDE, last // SIDE + 1):
                region[column, row // SIDE] |= (bits >> column * SIDE & ROW) << row % SIDE * SIDE
    return dict(region)


def _in_cone(west: int, east: int, down: int, facing: Facing) -> tuple[int, int]:
    """What a cone leaves of one row's run of columns."""
    dx, dy = facing
    if down * dy < 0:
        return 1, 0
    if not dx:
        return max(west, -abs(down)), min(east, abs(down))
    nearest = 0 if dy else abs(down)
    return (max(west, nearest), east) if dx > 0 else (west, min(east, -nearest))

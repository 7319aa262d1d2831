"""What steps cost, and a table of them for a search.

Costs are counted in halves of a square: 2 straight and 3 diagonally, doubled for each hindrance.
Rounding a total down gives the 5-10-5 rule, and an odd total means the next diagonal costs 10 ft.
"""

from collections.abc import Callable
from functools import cache

from tracker.grid.clearance import Box, forget
from tracker.grid.links import DIRECTIONS
from tracker.grid.squares import FEET_PER_SQUARE

Exits = dict[tuple[int, int], int]
"""The cost in halves of each step that can be taken, by its direction."""


def feet_and_parity(halves: int) -> tuple[int, bool]:
    return halves // 2 * FEET_PER_SQUARE, halves % 2 == 1


def halves_in(feet: int) -> int:
    """The highest cost that rounds down to so many feet."""
    return feet // FEET_PER_SQUARE * 2 + 1


def halves_across(columns: int, rows: int) -> int:
    """The cost of an offset over open ground."""
    columns, rows = abs(columns), abs(rows)
    return 2 * columns + rows if columns > rows else 2 * rows + columns


@cache
def plain_exits(ways: int) -> Exits:
    return {way: 3 if all(way) else 2 for n, way in enumerate(DIRECTIONS) if ways >> n & 1}


Steps = tuple[tuple[int, int], ...]


class StepTable(dict[int, Steps]):
    """By position, `y * row + x`, each step's change of position and cost. It fills when read."""

    def __init__(self, width: int, exits: Callable[[int, int], Exits]) -> None:
        self.row = width + 2
        self._exits = exits
        self._shared: dict[tuple[object, ...], Steps] = {}

    def __missing__(self, at: int) -> Steps:
        exits = self._exits(at % self.row, at // self.row)
        key = (*exits, *exits.values())
        steps = self._shared.get(key)
        if steps is None:
            steps = tuple((dy * self.row + dx, halves) for (dx, dy), halves in exits.items())
            self._shared[key] = steps
        self[at] = steps
        return steps

    def forget(self, box: Box, side: int) -> None:
        forget(self, box, side, lambda x, y: y * self.row + x)

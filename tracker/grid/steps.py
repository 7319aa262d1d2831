"""What steps cost, and a table of them for a search.

Costs are counted in halves of a square: 2 straight and 3 diagonally, doubled for each hindrance.
Rounding a total down gives the 5-10-5 rule, and an odd total means the next diagonal costs 10 ft.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache

from tracker.grid.clearance import EVERY_WAY, Box, bearing_on, forget
from tracker.grid.links import DIRECTIONS
from tracker.grid.patch import block, places, row_for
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
Sources = dict[tuple[int, int], int]
"""By a step's change of position and cost, a bit for each position that it can be taken from."""


def sources_of(steps: Mapping[int, Steps]) -> Sources:
    alike: defaultdict[Steps, int] = defaultdict(int)
    for at, each in steps.items():
        alike[each] |= 1 << at
    found: Sources = defaultdict(int)
    for each, positions in alike.items():
        for step in each:
            found[step] |= positions
    return found


class StepTable(dict[int, Steps]):
    """By position, `y * row + x`, each step's change of position and cost. It fills when read.

    For a flood it holds the same as `sources`, of the positions that are `known`.
    """

    def __init__(self, width: int, exits: Callable[[int, int], Exits]) -> None:
        self.row = row_for(width)
        self._exits = exits
        self._shared: dict[tuple[object, ...], Steps] = {}
        self._every_way = self._steps(plain_exits(EVERY_WAY))
        self.sources: Sources = defaultdict(int)
        self.known = self.surveyed = self.plain = 0
        """Of the positions that have been `surveyed`, the `plain` have nothing near them."""

    def __missing__(self, at: int) -> Steps:
        plain = self.plain >> at & 1
        steps = self._every_way if plain else self._steps(self._exits(*divmod(at, self.row)[::-1]))
        self[at] = steps
        return steps

    def _steps(self, exits: Exits) -> Steps:
        key = (*exits, *exits.values())
        steps = self._shared.get(key)
        if steps is None:
            steps = tuple((dy * self.row + dx, halves) for (dx, dy), halves in exits.items())
            self._shared[key] = steps
        return steps

    def note_plain(self, surveyed: int, plain: int) -> None:
        self.surveyed |= surveyed
        self.plain |= plain
        self.known |= plain
        for step in self._every_way:
            self.sources[step] |= plain

    def learn(self, positions: int, first: int) -> Sources:
        """The steps from some positions, whose bits are counted from the `first`."""
        found = sources_of({at: self[first + at] for at in places(positions)})
        self.known |= positions << first
        for step, bits in found.items():
            self.sources[step] |= bits << first
        return found

    def forget(self, box: Box, side: int) -> None:
        forget(self, box, side, lambda x, y: y * self.row + x)
        if self.surveyed:
            kept = ~block(self.row, *bearing_on(box, side))
            self.known, self.plain = self.known & kept, self.plain & kept
            self.surveyed &= kept
            for step in self.sources:
                self.sources[step] &= kept

"""Where walls leave room for a creature of each size, worked out when first asked.

A big creature that straddles a wall is squeezing. It then stands in its *cores*: the blocks of
half its width inside its space that are joined to the first such block from the top left. Only
cores move, so a creature cannot enter a wall on one side and leave it on the other.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from typing import Any, TypeVar

from tracker.grid.barriers import Barriers
from tracker.grid.links import DIRECTIONS, is_linked
from tracker.grid.squares import Space, Square

Box = tuple[int, int, int, int]
"""Left, top, right and bottom squares, all included."""

Key = TypeVar("Key")

EVERY_WAY = 0xFF
_BODIES_KEPT = 512


def bearing_on(box: Box, side: int) -> Box:
    """The positions of a creature this wide whose steps a change in a box may alter."""
    margin = 2 * side + 1
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def forget(known: dict[Key, Any], box: Box, side: int, key: Callable[[int, int], Key]) -> None:
    """Drop what a change in a box may have altered of the steps of a creature this wide."""
    left, top, right, bottom = bearing_on(box, side)
    columns, rows = range(left, right + 1), range(top, bottom + 1)
    if len(known) < len(columns) * len(rows):
        known.clear()
    else:
        for x, y in product(columns, rows):
            known.pop(key(x, y), None)


@cache
def _inner_ways(side: int) -> list[tuple[int, int, int]]:
    """For each square of a block, the directions that stay inside the block."""
    span = range(side)
    return [
        (
            x,
            y,
            sum(
                1 << n for n, (dx, dy) in enumerate(DIRECTIONS) if x + dx in span and y + dy in span
            ),
        )
        for y in span
        for x in span
    ]


class Clearance:
    def __init__(self, walls: Barriers) -> None:
        self._walls, self._any_within = walls.by_square, walls.any_within
        self._links: dict[tuple[int, int], int] = {}
        self._blocks: dict[int, dict[tuple[int, int], int | None]] = {}
        self._cores: dict[int, dict[tuple[int, int], frozenset[tuple[int, int]]]] = {}
        self._fitting: dict[int, dict[tuple[int, int], bool]] = {}
        self._bodies = lru_cache(_BODIES_KEPT)(self._body)

    def forget(self, box: Box) -> None:
        self._bodies.cache_clear()
        for by_side in ({1: self._links}, self._blocks, self._cores, self._fitting):
            for side in by_side:
                forget(by_side[side], box, side, lambda x, y: (x, y))

    def links(self, x: int, y: int) -> int:
        """The directions in which walls let a one-square creature leave a square."""
        ways = self._links.get((x, y))
        if ways is not None:
            return ways
        here, ways = (x, y) in self._walls, 0
        for n, (dx, dy) in enumerate(DIRECTIONS):
            clear = not (here or (x + dx, y + dy) in self._walls)
            ways |= (clear or self.is_open(x, y, n)) << n
        self._links[x, y] = ways
        return ways

    def is_open(self, x: int, y: int, way: int) -> bool:
        """One of a square's `links`."""
        dx, dy = DIRECTIONS[way]
        if (back := self._links.get((x + dx, y + dy))) is not None:
            return bool(back >> (way + 4) % 8 & 1)
        near = {*self._walls.get((x, y), ()), *self._walls.get((x + dx, y + dy), ())}
        return not near or is_linked(x, y, dx, dy, near)

    def is_whole(self, space: Space) -> bool:
        """Whether no wall runs through the space."""
        return space.side == 1 or not self._walls or self._block_ways(*space) is not None

    def body(self, space: Space) -> list[Square]:
        """The squares that a creature really stands in: all its space, unless it squeezes.

        Callers must not alter the list.
        """
        return space.squares() if space.side == 1 else self._bodies(space)

    def _body(self, space: Space) -> list[Square]:
        if self.is_whole(space):
            return space.squares()
        half = (space.side + 1) // 2
        cores = [Space(space.x + x, space.y + y, half) for x, y in self._cores_of(space)]
        return sorted({square for core in cores for square in core.squares()}) or [space.corner]

    def fits(self, space: Space) -> bool:
        """Whether a creature may step here. It squeezes only where the place is too narrow."""
        if self.is_whole(space):
            return True
        known = self._fitting.setdefault(space.side, {})
        if (corner := space[:2]) not in known:
            known[corner] = self._must_squeeze(space)
        return known[corner]

    def _must_squeeze(self, space: Space) -> bool:
        cores = self._cores_of(space)
        if not cores:
            return False
        spare = space.side // 2
        xs, ys = zip(*cores, strict=True)
        return all(
            self._block_ways(space.x + x, space.y + y, space.side) is None
            for x in range(max(xs) - spare, min(xs) + 1)
            for y in range(max(ys) - spare, min(ys) + 1)
        )

    def is_open_round(self, space: Space) -> bool:
        """True only where no wall comes near the space or a step from it."""
        x, y, side = space
        return not self._any_within(x - 2, y - 2, x + side + 1, y + side + 1)

    def ways(self, space: Space) -> int:
        """The directions in which walls let a creature step."""
        if not self._walls:
            return EVERY_WAY
        x, y, side = space
        if side == 1:
            return self.links(x, y)
        if self.is_open_round(space):
            return EVERY_WAY
        whole = self._block_ways(x, y, side)
        half = (side + 1) // 2
        if whole is None and not self._cores_of(space):
            return self.links(x, y)
        # One that the GM has walled in may work its way out through places that it does not fit.
        stuck = not self.fits(space)
        ways = 0
        for n, (dx, dy) in enumerate(DIRECTIONS):
            if whole is not None and self._block_ways(x + dx, y + dy, side) is not None:
                ways |= whole & 1 << n
            elif self.fits(there := Space(x + dx, y + dy, side)) or stuck:
                for cx, cy in self._cores_of(space) & self._cores_of(there):
                    ways |= (self._block_ways(x + cx, y + cy, half) or 0) & 1 << n
        return ways

    def _block_ways(self, x: int, y: int, side: int) -> int | None:
        """The directions open to every square of a block, or None if a wall runs through it."""
        known = self._blocks.setdefault(side, {})
        if (x, y) not in known:
            ways, linked = EVERY_WAY, self._links.get
            for dx, dy, inner in _inner_ways(side):
                links = linked((x + dx, y + dy)) or self.links(x + dx, y + dy)
                if links & inner != inner:
                    known[x, y] = None
                    return None
                ways &= links
            known[x, y] = ways
        return known[x, y]

    def _cores_of(self, space: Space) -> frozenset[tuple[int, int]]:
        """The cores' offsets from the top left of the space."""
        known = self._cores.setdefault(space.side, {})
        corner = space[:2]
        if corner not in known:
            half, span = (space.side + 1) // 2, range(space.side // 2 + 1)
            blocks = {
                (x, y): ways
                for y in span
                for x in span
                if (ways := self._block_ways(space.x + x, space.y + y, half)) is not None
            }
            joined = list(blocks)[:1]
            for x, y in joined:
                for n, (dx, dy) in enumerate(DIRECTIONS):
                    core = x + dx, y + dy
                    if blocks[x, y] >> n & 1 and core in blocks and core not in joined:
                        joined.append(core)
            known[corner] = frozenset(joined)
        return known[corner]

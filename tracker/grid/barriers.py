"""Wall segments, indexed by the squares that they pass."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterator
from math import floor

from tracker.grid.segments import Point, Segment
from tracker.grid.squares import Space

_FEW = 6
MARGIN = 0.25
"""A segment is listed under every square that it comes this near."""


def _columns_along(start: Point, end: Point, margin: float) -> list[tuple[int, int, int]]:
    """The columns that a line comes within `margin` of, each with its first and last such row."""
    (ax, ay), (bx, by) = (start, end) if start <= end else (end, start)
    columns = range(floor(ax - margin), floor(bx + margin) + 1)
    if bx - ax <= 1e-9:
        first, last = floor(min(ay, by) - margin), floor(max(ay, by) + margin)
        return [(x, first, last) for x in columns]
    slope, found = (by - ay) / (bx - ax), []
    for x in columns:
        left, right = x - margin, x + 1 + margin
        top = ay + slope * (left - ax) if left > ax else ay
        bottom = ay + slope * ((right if right < bx else bx) - ax)
        if top > bottom:
            top, bottom = bottom, top
        found.append((x, floor(top - margin), floor(bottom + margin)))
    return found


def squares_along(start: Point, end: Point, margin: float) -> list[tuple[int, int]]:
    """The squares that a line comes within `margin` of."""
    columns = _columns_along(start, end, margin)
    return [(x, y) for x, first, last in columns for y in range(first, last + 1)]


class Barriers:
    """A bag of segments. The same segment may be in it twice, as a door drawn over a wall is."""

    def __init__(self) -> None:
        self.by_square: dict[tuple[int, int], list[Segment]] = {}
        self._rows: defaultdict[int, list[int]] = defaultdict(list)
        """By column, the rows that list any, in order."""

    def __bool__(self) -> bool:
        return bool(self.by_square)

    def add(self, wall: Segment) -> None:
        for square in squares_along(wall[:2], wall[2:], MARGIN):
            if square in self.by_square:
                self.by_square[square].append(wall)
            else:
                self.by_square[square] = [wall]
                insort(self._rows[square[0]], square[1])

    def remove(self, wall: Segment) -> None:
        for square in squares_along(wall[:2], wall[2:], MARGIN):
            self.by_square[square].remove(wall)
            if not self.by_square[square]:
                del self.by_square[square]
                self._rows[square[0]].remove(square[1])

    def along(self, start: Point, end: Point, margin: float = 0.0) -> list[Segment]:
        """Every segment within `margin` of a line, and perhaps a few more."""
        return self._listed(_columns_along(start, end, margin)) if self.by_square else []

    def within(self, left: int, top: int, right: int, bottom: int) -> list[Segment]:
        """Every segment in a block of squares, and perhaps a few more."""
        return self._listed([(x, top, bottom) for x in range(left, right + 1)])

    def any_within(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether `within` would find any."""
        for x in range(left, right + 1):
            if (rows := self._rows.get(x)) and bisect_left(rows, top) < bisect_right(rows, bottom):
                return True
        return False

    def squares_within(self, left: int, top: int, right: int, bottom: int) -> list[tuple[int, int]]:
        """Those of a block of squares that list any segment."""
        return [
            (x, y)
            for x in range(left, right + 1)
            if (rows := self._rows.get(x))
            for y in rows[bisect_left(rows, top) : bisect_right(rows, bottom)]
        ]

    def _listed(self, columns: list[tuple[int, int, int]]) -> list[Segment]:
        found: list[Segment] = []
        for x, first, last in columns:
            if rows := self._rows.get(x):
                for y in rows[bisect_left(rows, first) : bisect_right(rows, last)]:
                    found += self.by_square[x, y]
        return list(dict.fromkeys(found)) if found else found

    def between(self, a: Space, b: Space) -> list[Segment]:
        """Every segment that a line from one space to the other could touch, and few more."""
        walls = self.along(a.centre, b.centre, max(a.side, b.side) / 2)
        if len(walls) < _FEW:
            return walls
        for nx, ny, most in _hull(a, b):
            walls = [
                w for w in walls if w[0] * nx + w[1] * ny <= most or w[2] * nx + w[3] * ny <= most
            ]
        return walls


def _hull(a: Space, b: Space) -> Iterator[tuple[int, int, float]]:
    """Half planes that hold both spaces: how far they reach in each of some directions."""
    ends = [[(x, y), (x + side, y), (x + side, y + side), (x, y + side)] for x, y, side in (a, b)]
    normals = {(1, 0), (-1, 0), (0, 1), (0, -1)}
    for (ax, ay), (bx, by) in zip(*ends, strict=True):
        normals |= {(by - ay, ax - bx), (ay - by, bx - ax)}
    for nx, ny in normals:
        # Of a square's corners, the one that lies farthest that way.
        most = max(x * nx + y * ny + side * (max(nx, 0) + max(ny, 0)) for x, y, side in (a, b))
        yield nx, ny, most + 1e-3

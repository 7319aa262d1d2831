"""The dots that a brush covers, where a square is several dots wide."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, dist, floor, sqrt

from tracker.grid.segments import Point

Span = tuple[int, int, int]
"""A row of dots, its first and the one after its last."""


def curve(points: Sequence[Point], step: float) -> list[Point]:
    """A smooth line through the points (Catmull-Rom), as points about `step` apart."""
    padded, found = [points[0], *points, points[-1]], [points[0]]
    for index, (start, end) in enumerate(pairwise(points)):
        before, after = padded[index], padded[index + 3]
        count = max(1, ceil(dist(start, end) / step))
        for t in (n / count for n in range(1, count + 1)):
            x, y = (
                b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
                for a, b, c, d in zip(before, start, end, after, strict=True)
            )
            found.append((x, y))
    return found


def swept(points: Sequence[Point], width: float, fine: int) -> Iterator[Span]:
    """What a round brush covers along a curve. Points and width are in squares."""
    radius = width * fine / 2
    growing: dict[int, list[int]] = {}
    for x, y in curve(points, max(0.5 / fine, width / 12)):
        x, y = x * fine - 0.5, y * fine
        for row in range(ceil(y - radius - 0.5), floor(y + radius - 0.5) + 1):
            half = sqrt(abs(radius**2 - (row + 0.5 - y) ** 2))
            first, end, span = ceil(x - half), floor(x + half) + 1, growing.get(row)
            if span and first <= span[1] and end >= span[0]:
                if first < span[0]:
                    span[0] = first
                if end > span[1]:
                    span[1] = end
            elif first < end:
                if span:
                    yield row, span[0], span[1]
                growing[row] = [first, end]
    yield from ((row, first, end) for row, (first, end) in growing.items())

"""Cutting wall segments into stretches, and joining them again."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, ceil, dist, floor, hypot, pi

from tracker.grid.segments import Point, Segment, clipped

Cutter = Callable[[Segment], tuple[float, float] | None]
"""The stretch of a segment to take out, as shares of its length."""

NEAR = 0.15
"""A wall this close to a line lies along it. Real maps' walls are a little off the grid."""
_SLIVER = 1e-6
_TOUCH = 0.02


def _shares(whole: Segment, part: Segment | None) -> tuple[float, float] | None:
    if part is None or dist(part[:2], part[2:]) < _SLIVER:
        return None
    length = dist(whole[:2], whole[2:])
    return dist(whole[:2], part[:2]) / length, dist(whole[:2], part[2:]) / length


def in_box(left: float, top: float, right: float, bottom: float) -> Cutter:
    return lambda wall: _shares(wall, clipped(wall, left, top, right, bottom))


def in_circle(centre: Point, radius: float) -> Cutter:
    def cutter(wall: Segment) -> tuple[float, float] | None:
        (ax, ay, bx, by), length = wall, dist(wall[:2], wall[2:])
        if length < _SLIVER:
            return None
        ahead = ((centre[0] - ax) * (bx - ax) + (centre[1] - ay) * (by - ay)) / length
        half = max(0, radius**2 - dist(centre, (ax, ay)) ** 2 + ahead**2) ** 0.5
        first, last = max(0, ahead - half), min(length, ahead + half)
        return (first / length, last / length) if last - first > _SLIVER else None

    return cutter


def along(start: Point, end: Point) -> Cutter:
    """What runs with a line, kinks and all, and not what only crosses it."""
    length = dist(start, end)
    ux, uy = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def turned(x: float, y: float) -> Point:
        x, y = x - start[0], y - start[1]
        return x * ux + y * uy, y * ux - x * uy

    left, right = min(start[0], end[0]) - 2 * NEAR, max(start[0], end[0]) + 2 * NEAR
    top, bottom = min(start[1], end[1]) - 2 * NEAR, max(start[1], end[1]) + 2 * NEAR

    def cutter(wall: Segment) -> tuple[float, float] | None:
        ax, ay, bx, by = wall
        if ax < left > bx or ax > right < bx or ay < top > by or ay > bottom < by:
            return None
        ax, ay, bx, by = seen = (*turned(ax, ay), *turned(bx, by))
        kink = max(abs(ay), abs(by)) < NEAR and _SLIVER < (ax + bx) / 2 < length - _SLIVER
        if abs(by - ay) > abs(bx - ax) / 2 and not kink:
            return None
        part = clipped(seen, 0, -NEAR, length, NEAR)
        # One that enters or leaves by the band's side is slanting across the line.
        if part is None or max(abs(part[1]), abs(part[3])) > NEAR - _SLIVER:
            return None
        return _shares(seen, part)

    return cutter


def _at(start: Point, end: Point, share: float) -> Point:
    x, y = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
    return round(x, 11) + 0.0, round(y, 11) + 0.0


def cut(points: Sequence[Point], cutter: Cutter, *, keep: bool = False) -> list[tuple[Point, ...]]:
    """The runs of a line that are left, or with `keep` those that the cutter takes."""
    runs: list[list[Point]] = []
    for start, end in pairwise(points):
        if start == end:
            continue
        taken = cutter((*start, *end))
        if keep:
            stretches = [taken] if taken else []
        else:
            stretches = [(0.0, taken[0]), (taken[1], 1.0)] if taken else [(0.0, 1.0)]
        for first, last in stretches:
            if (last - first) * dist(start, end) < _SLIVER:
                continue
            a = start if first < 1e-12 else _at(start, end, first)
            b = end if last > 1 - 1e-12 else _at(start, end, last)
            if runs and runs[-1][-1] == a:
                runs[-1].append(b)
            else:
                runs.append([a, b])
    return [tuple(run) for run in runs]


def fused(walls: Iterable[Segment]) -> Iterator[Segment]:
    """The longest straight segments that the walls make, however they were drawn or cut."""
    lines: defaultdict[tuple[float, float], list[tuple[float, float, Point, Point]]]
    lines = defaultdict(list)
    for ax, ay, bx, by in walls:
        if (length := hypot(bx - ax, by - ay)) < _SLIVER:
            continue
        if not -pi / 3 < atan2(by - ay, bx - ax) <= 2 * pi / 3:
            ax, ay, bx, by = bx, by, ax, ay
        ux, uy = (bx - ax) / length, (by - ay) / length
        line = tidy(atan2(uy, ux), 5), tidy(ay * ux - ax * uy, 3)
        lines[line].append((ax * ux + ay * uy, bx * ux + by * uy, (ax, ay), (bx, by)))
    for stretches in lines.values():
        (_, reached, start, end), *rest = sorted(stretches)
        for first, last, a, b in rest:
            if first > reached + 1e-4:
                yield (*start, *end)
                start = a
            if last > reached:
                reached, end = last, b
        yield (*start, *end)


def tidy(number: float, digits: int) -> float:
    """Rounded so that arithmetic's noise cannot tip a number that lies half way."""
    return round(number + 0.123 * 10.0**-digits, digits) + 0.0


def seen_parts(wall: Segment, seen: Callable[[int, int], bool]) -> Iterator[tuple[Point, Point]]:
    """The stretches of a segment that lie in or along a seen square."""
    run: tuple[Point, Point] | None = None
    for start, end, one, other in _by_square(wall):
        if seen(*one) or (other != one and seen(*other)):
            run = run[0] if run else start, end
        elif run:
            yield run
            run = None
    if run:
        yield run


@lru_cache(maxsize=2048)
def _by_square(wall: Segment) -> list[tuple[Point, Point, tuple[int, int], tuple[int, int]]]:
    """The stretches between grid lines, each with the squares on its two sides."""
    x, y, dx, dy = wall[0], wall[1], wall[2] - wall[0], wall[3] - wall[1]
    cuts = {0.0, 1.0}
    for origin, step in ((x, dx), (y, dy)):
        low, high = sorted((origin, origin + step))
        cuts.update(round((line - origin) / step, 9) for line in range(floor(low) + 1, ceil(high)))
    length = hypot(dx, dy) or 1
    ax, ay = -dy / length * _TOUCH, dx / length * _TOUCH
    found = []
    for a, b in pairwise(sorted(cuts)):
        mx, my = x + dx * (a + b) / 2, y + dy * (a + b) / 2
        sides = (floor(mx + ax), floor(my + ay)), (floor(mx - ax), floor(my - ay))
        found.append(((x + dx * a, y + dy * a), (x + dx * b, y + dy * b), *sides))
    return found

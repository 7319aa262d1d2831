"""Cover from walls, low obstacles and creatures."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from math import floor
from typing import Literal, NamedTuple

from tracker.grid.areas import origin_point
from tracker.grid.ground import Ground
from tracker.grid.outlook import any_clear
from tracker.grid.segments import Point, Segment, clipped, cuts, first_hit, nearest_point
from tracker.grid.squares import Space, Square, feet_across, feet_between
from tracker.grid.standing import corners, inner_corners, middle, outline

CoverKind = Literal["none", "soft", "cover", "total"]

_KINDS: tuple[CoverKind, ...] = ("none", "soft", "cover", "total")
_LOW_OBSTACLE_FEET = 30
_GRAZE = 1e-6

_Corner = tuple[Point, Square | None]
"""With its square where an obstacle touches that, since the side of the obstacle then matters."""


class Line(NamedTuple):
    start: Point
    end: Point
    blocked: bool


class Cover(NamedTuple):
    kind: CoverKind
    lines: tuple[Line, ...]
    """From the corner that decides it to the four corners of a square of the target."""


def cover(
    ground: Ground, attacker: Space, target: Space, bodies: Iterable[Space] = (), *, melee: bool
) -> Cover:
    """The target's cover, from the squares and the corner that suit the attacker best.

    Bodies that share a square with either of the two are ignored, so they may be among them.
    """
    adjacent = melee and max(attacker.gap(target)) <= 1
    between = () if adjacent else tuple(_bodies_between(attacker, target, bodies))
    found: Cover = ground.recall(_cover, attacker, target, between, adjacent)
    return found


def _cover(
    ground: Ground, attacker: Space, target: Space, between: Sequence[Space], adjacent: bool
) -> Cover:
    width = max(attacker.side, target.side) / 2
    walls = ground.solid.along(attacker.centre, target.centre, width)
    lows = ground.low.along(attacker.centre, target.centre, width)
    pairs = sorted(
        ((one, other) for one in ground.body(attacker) for other in ground.body(target)),
        key=lambda pair: (pair[0].x - pair[1].x) ** 2 + (pair[0].y - pair[1].y) ** 2,
    )
    if walls and not ground.line_of_effect(attacker, target):
        start, ends = middle(*pairs[0][0]), corners(pairs[0][1], walls)
        return Cover("total", tuple(Line(start, end, True) for end in ends))

    lines_past = cache(partial(_Lines, bodies=between))

    def choices() -> Iterator[Cover]:
        for one, other in pairs:
            obstacles = walls + _sheltering(lows, middle(*one), other)
            if adjacent:
                yield _across_a_border(one, other, obstacles)
            else:
                yield from lines_past(tuple(obstacles)).from_each_corner(one, other)

    return _least(choices())


def area_cover(ground: Ground, origin: Square, target: Space, caster: Space | None = None) -> Cover:
    """Cover from an area's origin, which is the top-left corner of a square. Bodies give none."""
    start = origin_point(ground, origin, caster)
    walls = ground.solid.along(start, target.centre, target.side / 2)
    lows = ground.low.along(start, target.centre, target.side / 2)

    def of_square(square: Square) -> Cover:
        obstacles = walls + _sheltering(lows, start, square)
        found = _from_point(start, inner_corners(square, obstacles), obstacles)
        if any_clear([start], outline(square, walls), walls):
            return found
        return found._replace(kind="total")

    return _least(map(of_square, ground.body(target)))


def _least(choices: Iterable[Cover]) -> Cover:
    seen = []
    for choice in choices:
        if choice.kind == "none":
            return choice
        seen.append(choice)
    return min(seen, key=lambda each: (_KINDS.index(each.kind), _blocked_lines(each)))


def _blocked_lines(found: Cover) -> int:
    return sum(line.blocked for line in found.lines)


def _from_point(start: Point, ends: list[Point], obstacles: Sequence[Segment]) -> Cover:
    lines = tuple(Line(start, end, first_hit(start, end, obstacles) is not None) for end in ends)
    return Cover("cover" if any(line.blocked for line in lines) else "none", lines)


def _across_a_border(one: Square, other: Square, obstacles: Sequence[Segment]) -> Cover:
    """Between neighbours any blocked line gives cover, so the worst corner decides."""
    ends = inner_corners(other, obstacles)
    starts = inner_corners(one, obstacles)
    return max((_from_point(start, ends, obstacles) for start in starts), key=_blocked_lines)


class _Lines:
    """Lines from corner to corner past some obstacles. Neighbouring squares share most of them."""

    def __init__(self, obstacles: Sequence[Segment], bodies: Sequence[Space]) -> None:
        self._obstacles, self._bodies = obstacles, bodies
        self._corners: dict[Square, list[_Corner]] = {}
        self._lines: dict[tuple[_Corner, _Corner], tuple[Line, int]] = {}
        self._best = len(_KINDS), 0

    def from_each_corner(self, one: Square, other: Square) -> Iterator[Cover]:
        """A corner is given up as soon as it is no better than one that went before."""
        ends = self._corners_of(other)
        for start in self._corners_of(one):
            lines, worst, blocked = [], 0, 0
            for end in ends:
                line, rank = self._line(start, end, one, other)
                lines.append(line)
                worst, blocked = max(worst, rank), blocked + line.blocked
                if (worst, blocked) >= self._best:
                    break
            else:
                self._best = worst, blocked
                yield Cover(_KINDS[worst], tuple(lines))

    def _corners_of(self, square: Square) -> list[_Corner]:
        if square not in self._corners:
            x, y = square
            box = x - _GRAZE, y - _GRAZE, x + 1 + _GRAZE, y + 1 + _GRAZE
            side = square if any(clipped(each, *box) for each in self._obstacles) else None
            self._corners[square] = [(point, side) for point in corners(square, self._obstacles)]
        return self._corners[square]

    def _line(self, near: _Corner, far: _Corner, one: Square, other: Square) -> tuple[Line, int]:
        """With the rank of the cover that it gives."""
        start, end = near[0], far[0]
        if start == end or (near, far) not in self._lines:
            hard = cuts(start, end, (middle(*one), middle(*other)), self._obstacles)
            blocked = hard or any(_passes_through(start, end, body) for body in self._bodies)
            self._lines[near, far] = Line(start, end, blocked), hard + blocked
        return self._lines[near, far]


def _passes_through(start: Point, end: Point, body: Space, margin: float = -_GRAZE) -> bool:
    x, y, side = body
    box = x - margin, y - margin, x + side + margin, y + side + margin
    return clipped((*start, *end), *box) is not None


def _bodies_between(attacker: Space, target: Space, bodies: Iterable[Space]) -> list[Space]:
    width = max(attacker.side, target.side) / 2
    start, end = attacker.centre, target.centre
    left, right = min(start[0], end[0]) - width, max(start[0], end[0]) + width
    top, bottom = min(start[1], end[1]) - width, max(start[1], end[1]) + width
    return [
        body
        for body in bodies
        if left - body.side < body.x < right
        and top - body.side < body.y < bottom
        and _passes_through(start, end, body, width)
        and feet_between(body, attacker)
        and feet_between(body, target)
    ]


def _sheltering(lows: list[Segment], attacker: Point, target: Square) -> list[Segment]:
    """The low obstacles that are near enough to the target, and no nearer to the attacker."""
    return [
        low
        for low in lows
        if _feet_to(low, middle(*target)) <= min(_LOW_OBSTACLE_FEET, _feet_to(low, attacker))
    ]


def _feet_to(low: Segment, point: Point) -> int:
    """Counted in squares, of which the one beside the obstacle is the first."""
    x, y = nearest_point(low, point)
    return feet_across(floor(abs(x - point[0]) + 0.51), floor(abs(y - point[1]) + 0.51))

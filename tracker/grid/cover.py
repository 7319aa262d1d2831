"""Cover from walls, low obstacles and creatures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from math import floor
from typing import Literal, NamedTuple

from msgspec import Struct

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
_ONLY_CLEAR = 0, 1

_Corner = tuple[Point, Square | None]
"""With its square where an obstacle touches that, since the side of the obstacle then matters."""


class Line(Struct, frozen=True):
    start: Point
    end: Point
    blocked: bool


class Cover(NamedTuple):
    kind: CoverKind
    lines: tuple[Line, ...]
    """From the corner that decides it to the four corners of a square of the target."""


class _Question(NamedTuple):
    attacker: Space
    target: Space
    between: tuple[Space, ...]
    adjacent: bool


def cover(
    ground: Ground, attacker: Space, target: Space, bodies: Iterable[Space] = (), *, melee: bool
) -> Cover:
    """The target's cover, from the squares and the corner that suit the attacker best.

    Bodies that share a square with either of the two are ignored, so they may be among them.
    """
    found: Cover = ground.recall(_cover, _question(attacker, target, bodies, melee))
    return found


def is_exposed(ground: Ground, attacker: Space, target: Space, bodies: Iterable[Space]) -> bool:
    """Whether the target has no cover in melee, which is quicker to tell than how much it has."""
    found: bool = ground.recall(_is_exposed, _question(attacker, target, bodies, True))
    return found


def _question(attacker: Space, target: Space, bodies: Iterable[Space], melee: bool) -> _Question:
    adjacent = melee and max(attacker.gap(target)) <= 1
    between = () if adjacent else tuple(_bodies_between(attacker, target, bodies))
    return _Question(attacker, target, between, adjacent)


def _cover(ground: Ground, asked: _Question) -> Cover:
    if ground.line_of_effect(asked.attacker, asked.target):
        return _least(_choices(ground, asked, to_beat=(len(_KINDS), 0)))
    one, other = _pairs(ground, asked)[0]
    ends = corners(other, ground.walls_at(other))
    return Cover("total", tuple(Line(middle(*one), end, True) for end in ends))


def _is_exposed(ground: Ground, asked: _Question) -> bool:
    return ground.line_of_effect(asked.attacker, asked.target) and any(
        choice.kind == "none" for choice in _choices(ground, asked, to_beat=_ONLY_CLEAR)
    )


def _pairs(ground: Ground, asked: _Question) -> list[tuple[Square, Square]]:
    """Each square of the attacker with each of the target, the nearest first."""
    return sorted(
        product(ground.body(asked.attacker), ground.body(asked.target)),
        key=lambda pair: (pair[0][0] - pair[1][0]) ** 2 + (pair[0][1] - pair[1][1]) ** 2,
    )


def _choices(ground: Ground, asked: _Question, to_beat: tuple[int, int]) -> Iterator[Cover]:
    attacker, target, between, adjacent = asked
    walls, lows = ground.solid.between(attacker, target), ground.low.between(attacker, target)
    lines_past = cache(lambda low: _Lines([*walls, *low], between, to_beat))
    for one, other in _pairs(ground, asked):
        sheltering = _sheltering(lows, middle(*one), other) if lows else ()
        if adjacent:
            yield _across_a_border(one, other, [*walls, *sheltering])
        else:
            yield from lines_past(tuple(sheltering)).from_each_corner(one, other)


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

    def __init__(
        self, obstacles: list[Segment], bodies: Sequence[Space], to_beat: tuple[int, int]
    ) -> None:
        """`to_beat` is the rank of a kind of cover, and a number of blocked lines."""
        self._obstacles, self._bodies, self._best = obstacles, bodies, to_beat
        self._corners: dict[Square, list[_Corner]] = {}
        self._ranks: defaultdict[_Corner, dict[_Corner, int]] = defaultdict(dict)
        self._tried: defaultdict[Square, set[_Corner]] = defaultdict(set)

    def from_each_corner(self, one: Square, other: Square) -> Iterator[Cover]:
        """A corner is given up as soon as it is no better than one that went before."""
        ends, tried = self._corners_of(other), self._tried[other]
        for start in self._corners_of(one):
            if start in tried:
                continue
            tried.add(start)
            known = self._ranks[start]
            ranks = [known.get(end, 0) for end in ends]
            score = max(ranks), 4 - ranks.count(0)
            for index, end in enumerate(ends):
                if score >= self._best:
                    break
                if end not in known and (rank := self._rank(start, end, one, other)):
                    ranks[index], score = rank, (max(rank, score[0]), score[1] + 1)
            if score < self._best:
                self._best = score
                lines = (
                    Line(start[0], end, n > 0) for (end, _), n in zip(ends, ranks, strict=True)
                )
                yield Cover(_KINDS[score[0]], tuple(lines))

    def _corners_of(self, square: Square) -> list[_Corner]:
        if square not in self._corners:
            x, y = square
            box = x - _GRAZE, y - _GRAZE, x + 1 + _GRAZE, y + 1 + _GRAZE
            touching = [each for each in self._obstacles if clipped(each, *box)]
            side = square if touching else None
            self._corners[square] = [(point, side) for point in corners(square, touching)]
        return self._corners[square]

    def _rank(self, near: _Corner, far: _Corner, one: Square, other: Square) -> int:
        """That of the cover which a line gives."""
        start, end = near[0], far[0]
        rank = int(_passes_through(start, end, self._bodies))
        # Once only a clear line will do, one that a body blocks need not be tried on the walls.
        if self._obstacles and not (rank and self._best <= _ONLY_CLEAR):
            homes = middle(*one), middle(*other)
            rank = 2 if cuts(start, end, homes, self._obstacles) else rank
        if start != end:  # What a corner sees of itself depends on the squares.
            self._ranks[near][far] = rank
        return rank


def _passes_through(
    start: Point, end: Point, bodies: Iterable[Space], margin: float = -_GRAZE
) -> bool:
    """A line misses a square only if it lies clear of it across, down or sideways to itself."""
    dx, dy = (end[0] - start[0]) / 2, (end[1] - start[1]) / 2
    mx, my, across, down = start[0] + dx, start[1] + dy, abs(dx), abs(dy)
    for left, top, side in bodies:
        x, y, half = left + side / 2 - mx, top + side / 2 - my, side / 2 + margin
        if (
            abs(x * dy - y * dx) <= half * (across + down)
            and abs(x) <= half + across
            and abs(y) <= half + down
        ):
            return True
    return False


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
        and _passes_through(start, end, [body], width)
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

"""The squares that a burst, spread, cone or line covers.

An area starts at a grid intersection, given as the square whose top-left corner it is. If that
lies on a wall, the area starts on the `caster`'s side, or else on the named square's.
"""

from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush
from itertools import repeat
from math import hypot

from tracker.grid.fan import Fan
from tracker.grid.ground import Ground
from tracker.grid.segments import Point, clipped, first_hit
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, columns_within, square_at
from tracker.grid.standing import grid_corners, inner_corners, middle
from tracker.grid.steps import halves_across, halves_in, plain_exits

_OFF_THE_WALL = 0.001


def origin_point(ground: Ground, origin: Square, caster: Space | None = None) -> Point:
    """A point at the origin that is clear of any wall through it."""
    for square in ground.body(caster) if caster else ():
        if origin in (own := grid_corners(square)):
            return inner_corners(square, ground.walls_at(square))[own.index(origin)]
    x, y = middle(*(caster.corner if caster else origin))
    share = _OFF_THE_WALL / hypot(x - origin.x, y - origin.y)
    return origin.x + (x - origin.x) * share, origin.y + (y - origin.y) * share


def burst(ground: Ground, origin: Square, feet: int, caster: Space | None = None) -> set[Square]:
    """The squares whose far edge is in range and that have no total cover from the origin."""
    return _exposed(ground, origin, caster, _disc(ground, origin, feet))


def spread(ground: Ground, origin: Square, feet: int, caster: Space | None = None) -> set[Square]:
    """A burst that also turns corners, counting the distance that it travels."""
    direct = burst(ground, origin, feet, caster)
    if direct.issuperset(_disc(ground, origin, feet)):
        return direct
    queue = [
        (halves_across(_outward(square.x - origin.x), _outward(square.y - origin.y)), square)
        for square in direct
    ]
    heapify(queue)
    most = halves_in(feet)
    filled: set[Square] = set()
    while queue:
        cost, square = heappop(queue)
        if square in filled:
            continue
        filled.add(square)
        ground.breathe()
        for (dx, dy), halves in plain_exits(ground.clearance.ways(Space(*square))).items():
            there = Space(square.x + dx, square.y + dy)
            if cost + halves <= most and there.corner not in filled and ground.contains(there):
                heappush(queue, (cost + halves, there.corner))
    return filled


def cone(
    ground: Ground,
    origin: Square,
    direction: tuple[int, int],
    feet: int,
    caster: Space | None = None,
) -> set[Square]:
    """A quarter circle in one of the eight directions, such as (1, 0) for east."""
    dx, dy = direction

    def is_inside(square: Square) -> bool:
        i, j = _outward(square.x - origin.x), _outward(square.y - origin.y)
        if dx and dy:
            return i * dx > 0 and j * dy > 0
        return i * dx + j * dy >= abs(i * dy + j * dx)

    return _exposed(ground, origin, caster, filter(is_inside, _disc(ground, origin, feet)))


def line(
    ground: Ground, origin: Square, toward: Point, feet: int, caster: Space | None = None
) -> set[Square]:
    """The squares that a line through `toward` crosses or touches, up to the first wall."""
    run, rise = toward[0] - origin.x, toward[1] - origin.y
    if not (run or rise):
        return set()
    stretch = (feet / FEET_PER_SQUARE + 1) / max(abs(run), abs(rise))
    start = origin_point(ground, origin, caster)
    end = start[0] + run * stretch, start[1] + rise * stretch
    hit = first_hit(start, end, ground.solid.along(start, end))
    stretch *= 1.0 if hit is None else hit
    ray = origin.x, origin.y, origin.x + run * stretch, origin.y + rise * stretch
    squares = (
        square
        for square in _disc(ground, origin, feet)
        if _outward(square.x - origin.x) * run >= 0
        and _outward(square.y - origin.y) * rise >= 0
        and clipped(ray, square.x - 1e-9, square.y - 1e-9, square.x + 1 + 1e-9, square.y + 1 + 1e-9)
    )
    return _exposed(ground, origin, caster, squares)


def corner_toward(caster: Space, toward: Point) -> Square:
    """The intersection on the caster's border that is nearest a point: where a cone starts."""
    x, y, side = caster
    border = [
        Square(x + dx, y + dy)
        for dy in range(side + 1)
        for dx in range(side + 1)
        if dx in (0, side) or dy in (0, side)
    ]
    return min(border, key=lambda corner: hypot(corner.x - toward[0], corner.y - toward[1]))


def _outward(offset: int) -> int:
    """Columns and rows are numbered from 1 on one side of the origin and from -1 on the other."""
    return offset + (offset >= 0)


def _disc(ground: Ground, origin: Square, feet: int) -> Iterator[Square]:
    radius = feet // FEET_PER_SQUARE
    for y in range(max(0, origin.y - radius), min(ground.height, origin.y + radius)):
        across = columns_within(radius, abs(_outward(y - origin.y)))
        columns = range(max(0, origin.x - across), min(ground.width, origin.x + across))
        yield from map(square_at, zip(columns, repeat(y)))


def _exposed(
    ground: Ground, origin: Square, caster: Space | None, squares: Iterable[Square]
) -> set[Square]:
    start, waiting = origin_point(ground, origin, caster), list(squares)
    xs, ys = zip(origin, *waiting, strict=True)
    if not (walls := ground.solid.within(min(xs) - 1, min(ys) - 1, max(xs), max(ys))):
        return set(waiting)
    reaches, exposed = Fan(start, walls).reaches, set()
    for square in waiting:
        ground.breathe()
        if reaches(middle(*square)) or any(map(reaches, ground.outline(square)[1:])):
            exposed.add(square)
    return exposed

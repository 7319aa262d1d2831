"""Melee reach, flanking, and the way back from a foe."""

from functools import cache, lru_cache
from itertools import product
from math import hypot

from tracker.grid.links import DIRECTIONS
from tracker.grid.patch import Patch
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_across, square_at


@lru_cache(maxsize=2048)
def reaches(a: Space, b: Space, far_feet: int, beyond_feet: int = 0, rise_feet: int = 0) -> bool:
    """Whether `a` reaches any square of `b`, which is `rise_feet` above or below it.

    A reach weapon strikes only beyond its wielder's natural reach, `beyond_feet`.
    """
    levels = -(-abs(rise_feet) // FEET_PER_SQUARE)
    if not _within(*a.gap(b), levels, far_feet):
        return False
    return not beyond_feet or any(
        _in_band(*a.gap(Space(*square)), levels, far_feet, beyond_feet) for square in b.squares()
    )


def squares_in_reach(space: Space, far_feet: int, beyond_feet: int = 0) -> list[Square]:
    """The squares in reach other than the creature's own. Some may be off the map."""
    offsets = _offsets_in_reach(space.side, far_feet, beyond_feet)
    return [square_at((space.x + dx, space.y + dy)) for dx, dy in offsets]


@lru_cache(maxsize=2048)
def flank(a: Space, b: Space, target: Space) -> bool:
    """Whether a line between centres of their squares crosses opposite borders of the target."""
    x, y, wide = target
    return _flank(a.x - x, a.y - y, a.side, b.x - x, b.y - y, b.side, wide)


def _flank(ax: int, ay: int, a_side: int, bx: int, by: int, b_side: int, side: int) -> bool:
    """For a target at (0, 0)."""
    return (
        _left_and_right(ax, ay, a_side, bx, by, b_side, side)
        or _left_and_right(bx, by, b_side, ax, ay, a_side, side)
        or _left_and_right(ay, ax, a_side, by, bx, b_side, side)
        or _left_and_right(by, bx, b_side, ay, ax, a_side, side)
    )


@lru_cache(maxsize=512)
def places_opposite(row: int, partner: Space | None, target: Space, side: int, far: int) -> Patch:
    """The top-left squares within `far` of a target that `flank` it with a partner, or all."""
    x, y, wide = target
    offset = partner and Space(partner.x - x, partner.y - y, partner.side)
    return Patch.of(row, ((x + dx, y + dy) for dx, dy in _opposite(offset, wide, side, far)))


@lru_cache(maxsize=512)
def _opposite(partner: Space | None, wide: int, side: int, far: int) -> list[tuple[int, int]]:
    """For a target at (0, 0)."""
    span = range(1 - far - side, wide + far)
    return [
        (x, y) for x, y in product(span, span) if not partner or _flank(x, y, side, *partner, wide)
    ]


def away_from(source: Space, target: Space) -> list[tuple[int, int]]:
    """The direction nearest the line from centre to centre; all eight if the centres meet."""
    run, rise = (to - start for start, to in zip(source.centre, target.centre, strict=True))
    along = {(dx, dy): (dx * run + dy * rise) / hypot(dx, dy) for dx, dy in DIRECTIONS}
    best = max(along.values())
    return [way for way, length in along.items() if length > best - 1e-9]


def _within(columns: int, rows: int, levels: int, feet: int) -> bool:
    if feet == 2 * FEET_PER_SQUARE:  # it takes in the second diagonal
        return max(columns, rows, levels) <= 2
    return feet_across(feet_across(columns, rows) // FEET_PER_SQUARE, levels) <= feet


def _in_band(columns: int, rows: int, levels: int, far_feet: int, beyond_feet: int) -> bool:
    offset = columns, rows, levels
    return _within(*offset, far_feet) and not _within(*offset, beyond_feet)


@cache
def _offsets_in_reach(side: int, far_feet: int, beyond_feet: int) -> list[tuple[int, int]]:
    own, squares = Space(0, 0, side), far_feet // FEET_PER_SQUARE
    span = range(-squares, side + squares)
    return [
        (x, y)
        for y in span
        for x in span
        if _in_band(*own.gap(Space(x, y)), 0, far_feet, beyond_feet)
    ]


def _left_and_right(
    ax: int, ay: int, a_side: int, bx: int, by: int, b_side: int, side: int
) -> bool:
    """Whether a line from `a` crosses the left and right borders of a box at (0, 0) to `b`.

    Corners count. Doubled, every centre and border is a whole number.
    """
    if ax >= 0 or bx + b_side <= side:
        return False
    if min(ay, by) >= side or max(ay + a_side, by + b_side) <= 0:
        return False
    wide, columns = 2 * side, _centres(max(side, bx), bx + b_side)
    top, bottom = 2 * by + 1, 2 * (by + b_side) - 1
    for x, y in product(_centres(ax, min(0, ax + a_side)), _centres(ay, ay + a_side)):
        # The lines that get through run between two corners, this far to the right.
        to_top, to_bottom = wide - x if y > 0 else -x, wide - x if y < wide else -x
        if -y * to_bottom > (wide - y) * to_top:
            continue
        for to_x in columns:
            first = max(top, y - y * (to_x - x) // to_top)
            last = min(bottom, y + (wide - y) * (to_x - x) // to_bottom)
            if first | 1 <= last:
                return True
    return False


def _centres(first: int, end: int) -> range:
    return range(2 * first + 1, 2 * end, 2)

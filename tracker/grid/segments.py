"""Straight lines against wall segments, in units of squares."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import atan2, hypot, tau

Point = tuple[float, float]
Segment = tuple[float, float, float, float]
"""x and y of one end, then of the other."""

_TOUCH = 1e-9
_LEFT, _RIGHT, _BOTH = 1, 2, 3


def first_hit(start: Point, end: Point, walls: Iterable[Segment]) -> float | None:
    """How far along the line, from 0 to 1, it first meets a wall. Joints are tight."""
    x, y = start
    dx, dy = end[0] - x, end[1] - y
    first = None
    for ax, ay, bx, by in walls:
        a = dx * (ay - y) - dy * (ax - x)
        b = dx * (by - y) - dy * (bx - x)
        if a * b <= 0 and a != b:
            along = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / (b - a)
            if 0 <= along <= 1 and (first is None or along < first):
                first = along
    return first


def clipped(wall: Segment, left: float, top: float, right: float, bottom: float) -> Segment | None:
    """The part of a wall that lies in a box or on its edge."""
    ax, ay, bx, by = wall
    if (
        (ax < left and bx < left)
        or (ax > right and bx > right)
        or (ay < top and by < top)
        or (ay > bottom and by > bottom)
    ):
        return None
    dx, dy = bx - ax, by - ay
    enter, leave = 0.0, 1.0
    for start, run, low, high in ((ax, dx, left, right), (ay, dy, top, bottom)):
        if run:
            one, other = (low - start) / run, (high - start) / run
            if one > other:
                one, other = other, one
            enter, leave = one if one > enter else enter, other if other < leave else leave
    if enter > leave:
        return None
    return ax + dx * enter, ay + dy * enter, ax + dx * leave, ay + dy * leave


def nearest_point(wall: Segment, point: Point) -> Point:
    ax, ay, bx, by = wall
    dx, dy = bx - ax, by - ay
    along = ((point[0] - ax) * dx + (point[1] - ay) * dy) / (dx * dx + dy * dy)
    along = min(1.0, max(0.0, along))
    return ax + dx * along, ay + dy * along


def cuts(start: Point, end: Point, homes: tuple[Point, Point], walls: Sequence[Segment]) -> bool:
    """Whether walls cut a line between two corners. Grazing a wall or its end is clear.

    A corner may lie on a wall, so `homes` gives a point on the proper side of each.
    """
    if start == end:
        end = homes[1]
    x, y = start
    length = hypot(end[0] - x, end[1] - y)
    if length < _TOUCH:
        return False
    dx, dy = (end[0] - x) / length, (end[1] - y) / length

    def seen_along(px: float, py: float) -> Point:
        return (px - x) * dx + (py - y) * dy, (py - y) * dx - (px - x) * dy

    # Each stretch of the line that a wall touches, and the sides on which it bars the way past.
    contacts: list[tuple[float, float, int]] = []
    for ax, ay, bx, by in walls:
        a_off, b_off = (ay - y) * dx - (ax - x) * dy, (by - y) * dx - (bx - x) * dy
        if (a_off > _TOUCH and b_off > _TOUCH) or (a_off < -_TOUCH and b_off < -_TOUCH):
            continue
        a, b = (ax - x) * dx + (ay - y) * dy, (bx - x) * dx + (by - y) * dy
        a_on, b_on = abs(a_off) < _TOUCH, abs(b_off) < _TOUCH
        if a_on and b_on:
            if max(a, b) > 0 and min(a, b) < length:
                contacts.append((min(a, b), max(a, b), 0))
            at = [tip for tip in (0.0, length) if min(a, b) - _TOUCH < tip < max(a, b) + _TOUCH]
        elif a_on or b_on:
            at = [a if a_on else b]
        elif a_off * b_off < 0:
            at = [a + (b - a) * a_off / (a_off - b_off)]
            if 2 * _TOUCH < at[0] < length - 2 * _TOUCH:
                return True
        else:
            continue
        for along in at:
            if abs(along) < _TOUCH:
                sides = _barred_round([(a, a_off), (b, b_off)], seen_along(*homes[0]))
            elif abs(along - length) < _TOUCH:
                home, home_off = seen_along(*homes[1])
                tips = [(length - a, a_off), (length - b, b_off)]
                sides = _barred_round(tips, (length - home, home_off))
            elif 0 < along < length:
                sides = _LEFT * (max(a_off, b_off) > _TOUCH) + _RIGHT * (
                    min(a_off, b_off) < -_TOUCH
                )
            else:
                continue
            if sides == _BOTH:
                return True
            contacts.append((along, along, sides))
    return bool(contacts) and _barred_on_both_sides(contacts)


def _barred_round(tips: list[Point], home: Point) -> int:
    """The ways round a corner at (0, 0), from the x axis to home, that a wall through it bars."""
    turn = atan2(home[1], home[0]) % tau
    sides = 0
    for along, off in tips:
        if abs(off) > _TOUCH or along < -_TOUCH:
            sides |= _LEFT if atan2(off, along) % tau < turn else _RIGHT
    return sides


def _barred_on_both_sides(contacts: list[tuple[float, float, int]]) -> bool:
    reached, barred = float("-inf"), 0
    for start, end, sides in sorted(contacts):
        barred = sides if start > reached + _TOUCH else barred | sides
        if barred == _BOTH:
            return True
        reached = max(reached, end)
    return False


def sections(path: Iterable[Point]) -> Iterator[tuple[Point, Point]]:
    """A wall in pieces of about 5 ft."""
    for (x, y), (far_x, far_y) in pairwise(path):
        steps = max(1, round(max(abs(far_x - x), abs(far_y - y))))
        shares = (step / steps for step in range(steps + 1))
        yield from pairwise((x + (far_x - x) * s, y + (far_y - y) * s) for s in shares)

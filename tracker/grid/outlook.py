"""Whether any line from some points gets past the walls to one of a creature's many points."""

from collections.abc import Iterable, Sequence
from math import inf

from tracker.grid.segments import Point, Segment, clipped, first_hit

_MANY_POINTS = 20


class Outlook:
    """The points and the walls, to be asked about one square after another.

    A wall that has stopped a line is tried first for the next, which it most likely stops too.
    """

    def __init__(self, points: Sequence[Point], walls: Iterable[Segment]) -> None:
        self._points, self._walls = points, list(walls)
        self._outside: list[Segment] = []
        if len(points) >= _MANY_POINTS:
            xs, ys = zip(*points, strict=True)
            self._box = min(xs), min(ys), max(xs), max(ys)
            self._outside = [wall for wall in self._walls if not clipped(wall, *self._box)]

    def sees_any(self, eyes: Iterable[Point]) -> bool:
        return any(not self._is_walled_off(*eye) and self._sees(*eye) for eye in eyes)

    def _sees(self, x: float, y: float) -> bool:
        """A wall that hides one point rules out all that lie in its shadow."""
        walls, points = self._walls, self._points
        while points:
            px, py = points[-1]
            px, py = px - x, py - y
            for wall in walls:
                ax, ay, bx, by = wall
                ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
                a, b = px * ay - py * ax, px * by - py * bx
                if a * b <= 0 and a != b and 0 <= (ax * by - ay * bx) / (b - a) <= 1:
                    break
            else:
                return True
            _promote(walls, wall)
            span = ax * by - ay * bx
            points = [
                (px, py)
                for px, py in points
                if (a := (px - x) * ay - (py - y) * ax) * (b := (px - x) * by - (py - y) * bx) > 0
                or a == b
                or not 0 <= span / (b - a) <= 1
            ]
        return False

    def _is_walled_off(self, x: float, y: float) -> bool:
        """Whether walls hide the whole box that the points lie in, which spares trying each.

        A ray turns across the box, each time to the far end of a wall that stops it short.
        """
        walls = self._outside
        if not walls:
            return False
        left, top, right, bottom = self._box
        left, top, right, bottom = left - x, top - y, right - x, bottom - y
        if left <= 0 <= right and top <= 0 <= bottom:
            return False
        # The two corners that the box is seen between.
        rx = right if top > 0 or (bottom >= 0 > right) else left
        ry = top if left > 0 or (right >= 0 and top > 0) else bottom
        lx = right if bottom < 0 or (top <= 0 and right < 0) else left
        ly = bottom if left > 0 or (right >= 0 > bottom) else top
        while rx * ly - ry * lx >= 0:
            entry = max(
                (left if rx > 0 else right) / rx if rx else -inf,
                (top if ry > 0 else bottom) / ry if ry else -inf,
            )
            for wall in walls:
                ax, ay, bx, by = wall
                ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
                a, b = rx * ay - ry * ax, rx * by - ry * bx
                if (a <= 0 < b or b <= 0 < a) and 0 < (ax * by - ay * bx) / (b - a) < entry:
                    break
            else:
                return False
            _promote(walls, wall)
            rx, ry = (bx, by) if b > 0 else (ax, ay)
        return True


def _promote(walls: list[Segment], wall: Segment) -> None:
    walls.remove(wall)
    walls.insert(0, wall)


def any_clear(starts: Sequence[Point], ends: Sequence[Point], walls: Sequence[Segment]) -> bool:
    """Whether any line from a start to an end meets no wall."""
    few, many = sorted((starts, ends), key=len)
    if few and first_hit(few[0], many[0], walls) is None:
        return True
    return Outlook(many, walls).sees_any(few)

"""Lines from one point to many, each tried only on the walls that lie its way."""

from collections.abc import Collection
from math import atan2, dist, isqrt, pi, tau

from tracker.grid.segments import Point, Segment, nearest_point

_SLACK = 1e-6


class Fan:
    """The walls round a point, by sector and nearest first."""

    def __init__(self, start: Point, walls: Collection[Segment]) -> None:
        self._start, count = start, 8 * (1 + isqrt(len(walls)))
        self._scale = count / tau
        self._sectors: list[list[tuple[float, ...]]] = [[] for _ in range(count)]
        x, y = start
        for near, (ax, ay, bx, by) in sorted(
            (dist(start, nearest_point(wall, start)) - _SLACK, wall) for wall in walls
        ):
            entry = (
                near,
                ax - x,
                ay - y,
                bx - x,
                by - y,
                (ax - x) * (by - ay) - (ay - y) * (bx - ax),
            )
            first, last = sorted((atan2(ay - y, ax - x), atan2(by - y, bx - x)))
            if near <= 0:
                first, last = -pi, pi
            elif last - first > pi:
                first, last = last, first + tau
            for sector in range(self._sector(first - _SLACK), self._sector(last + _SLACK) + 1):
                self._sectors[sector % count].append(entry)

    def _sector(self, bearing: float) -> int:
        return int((bearing + tau) * self._scale)

    def reaches(self, point: Point) -> bool:
        """Whether the line to a point meets no wall, as `first_hit` judges that."""
        dx, dy = point[0] - self._start[0], point[1] - self._start[1]
        sector = self._sectors[self._sector(atan2(dy, dx)) % len(self._sectors)]
        far = dist(point, self._start)
        for near, ax, ay, bx, by, span in sector:
            if near > far:
                break
            a, b = dx * ay - dy * ax, dx * by - dy * bx
            if a * b <= 0 and a != b and 0 <= span / (b - a) <= 1:
                return False
        return True

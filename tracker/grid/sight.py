"""The squares that viewers can see, for fog of war."""

from functools import lru_cache
from itertools import product
from math import pi, tau
from typing import TYPE_CHECKING, Any

from tracker.grid.chunks import SIDE, Region, chunk_of
from tracker.grid.ground import Ground
from tracker.grid.segments import Point
from tracker.grid.squares import FEET_PER_SQUARE, Space
from tracker.grid.standing import MIDDLE_X, MIDDLE_Y, inner_corners, middle

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Floats = NDArray[np.floating[Any]]
    Mask = NDArray[np.bool_]

_NEAREST_WALLS = 32
_MOST_PAIRS = 1_000_000
_SLACK = 1e-9


def region_seen(ground: Ground, viewer: Space, feet: int) -> Region:
    """What a viewer sees within so many feet, by chunk.

    It looks from its middle and leans to each of its corners. It sees a square when it sees that
    square's middle, so it always has a line of sight to whoever stands there.
    """
    import numpy as np

    (x, y, side), radius = viewer, min(feet // FEET_PER_SQUARE, ground.width + ground.height)
    left, right = max(0, x - radius), min(ground.width, x + side + radius)
    top, bottom = max(0, y - radius), min(ground.height, y + side + radius)
    if left >= right or top >= bottom:
        return {}
    across, down = _gaps(left - x, right - x, side), _gaps(top - y, bottom - y, side)[:, np.newaxis]
    ys, xs = np.nonzero(np.maximum(across, down) + np.minimum(across, down) // 2 <= radius)
    (first_column, first_row), (last_column, last_row) = (
        chunk_of(left, top),
        chunk_of(right - 1, bottom - 1),
    )
    rows, columns = last_row - first_row + 1, last_column - first_column + 1
    seen = np.zeros((rows * SIDE, columns * SIDE), dtype=np.bool_)
    window = seen[top % SIDE :, left % SIDE :]
    window[ys, xs] = True
    walls = _walls_in(
        ground, min(left, x), min(top, y), max(right, x + side), max(bottom, y + side)
    )
    if len(walls):
        straight, *leaning = _eyes(ground, viewer)
        for eyes in ([straight], leaning):
            if len(xs):
                hidden = _shadowed(eyes, xs + (left + MIDDLE_X), ys + (top + MIDDLE_Y), walls)
                xs, ys = xs[hidden], ys[hidden]
        window[ys, xs] = False
    packed = np.packbits(seen, axis=1, bitorder="little").reshape(rows, SIDE, columns, -1)
    return {
        (first_column + column, first_row + row): bits
        for row, column in product(range(rows), range(columns))
        if (bits := int.from_bytes(packed[row, :, column].tobytes(), "little"))
    }


@lru_cache(maxsize=64)
def _gaps(first: int, end: int, side: int) -> "NDArray[np.int_]":
    """How far each of some columns or rows is from a space that starts at 0."""
    import numpy as np

    places = np.arange(first, end)
    return np.maximum(0, np.maximum(-places, places - side + 1))


def _walls_in(ground: Ground, left: int, top: int, right: int, bottom: int) -> "Floats":
    import numpy as np

    walls = np.frombuffer(ground.opaque.floats).reshape(-1, 4)
    if left > 0 or right < ground.width:
        ax, bx = walls[:, 0], walls[:, 2]
        walls = walls[(np.maximum(ax, bx) >= left) & (np.minimum(ax, bx) <= right)]
    ay, by = walls[:, 1], walls[:, 3]
    return walls[(np.maximum(ay, by) >= top) & (np.minimum(ay, by) <= bottom)]


def _eyes(ground: Ground, viewer: Space) -> list[Point]:
    body = ground.body(viewer)
    if len(body) == 1:
        return ground.outline(body[0])
    eyes = [middle(*body[len(body) // 2])]
    for n, (dx, dy) in enumerate(((-1, -1), (1, -1), (1, 1), (-1, 1))):
        _, square = max((dx * square.x + dy * square.y, square) for square in body)
        eyes.append(inner_corners(square, ground.walls_at(square))[n])
    return eyes


def _shadowed(eyes: list[Point], px: "Floats", py: "Floats", walls: "Floats") -> "Mask":
    """Which points are hidden from every one of some eyes.

    With the points in order of bearing, each wall need only try the run that its ends span.
    Among many walls the nearest go first, and leave few points for the rest. Each eye has its own
    copy of the points and the walls, and a stretch of bearings that is clear of the others'.
    """
    import numpy as np

    places = np.array([eye * 2 for eye in eyes]).T[:, :, np.newaxis]
    laps = np.arange(len(eyes))[:, np.newaxis] * (2 * tau)
    ax, ay, bx, by = walls.T[:, np.newaxis] - places
    area = ax * by - ay * bx
    one, other = np.arctan2(ay, ax), np.arctan2(by, bx)
    turning = area > 0
    first, last = np.where(turning, one, other) - _SLACK, np.where(turning, other, one) + _SLACK
    # A wall that lies across the half turn is tried on both sides of it.
    wraps = last < first - pi / 2
    twice = wraps.ravel().nonzero()[0]
    first, last = (first + laps).ravel(), (last + laps + wraps * tau).ravel()
    first = np.concatenate((first, first[twice] - tau))
    last = np.concatenate((last, last[twice] - tau))
    # A point p is behind a wall when its product with this normal is more than 1.
    area[area == 0] = np.inf
    each = np.concatenate((np.arange(area.size), twice))
    nx, ny = ((by - ay) / area).ravel()[each], ((ax - bx) / area).ravel()[each]

    px, py = px - places[0], py - places[1]
    bearings = (np.arctan2(py, px) + laps).ravel()
    px, py, lit = px.ravel(), py.ravel(), bearings.argsort()
    waiting = (np.abs(ax + bx) + np.abs(ay + by)).ravel()[each].argsort()
    shadowed, size = np.zeros(len(px), dtype=np.bool_), _NEAREST_WALLS * len(eyes)
    while len(waiting) and len(lit):
        around, batch = bearings[lit], waiting[:size]
        starts = around.searchsorted(first[batch])
        counts = around.searchsorted(last[batch]) - starts
        ends = counts.cumsum()
        taken = max(1, int(ends.searchsorted(_MOST_PAIRS)))
        batch, waiting = waiting[:taken], waiting[taken:]
        starts, counts, ends = starts[:taken], counts[:taken], ends[:taken]
        points = lit[np.arange(ends[-1]) + (starts + counts - ends).repeat(counts)]
        depth = px[points] * nx[batch].repeat(counts) + py[points] * ny[batch].repeat(counts)
        shadowed[points[depth >= 1]] = True
        lit = lit[~shadowed[lit]]
        size *= 16
    from_all: Mask = np.logical_and.reduce(shadowed.reshape(len(eyes), -1))
    return from_all

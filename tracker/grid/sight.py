"""The squares that viewers can see, for fog of war.

An eye sweeps the rows below it and then those above, keeping the runs of directions that no wall
has closed yet. A direction is a slope, in columns to a row.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from math import ceil, copysign, inf

from tracker.grid.chunks import ROW, SIDE, Region
from tracker.grid.ground import Ground
from tracker.grid.segments import Point, Segment
from tracker.grid.squares import FEET_PER_SQUARE, Space, columns_within
from tracker.grid.standing import MIDDLE_X, MIDDLE_Y, inner_corners, middle
from tracker.grid.strips import Strips

_SLACK = 1e-9
"""A shadow is so much wider on each side, and no line slips between two walls that nearly meet."""
_HAIR = 1e-11
"""An eye is raised so far, and the row that it is level with then lies below it."""

Spans = dict[int, tuple[int, int]]
"""By row, the first column in range and the one after the last."""


def region_seen(ground: Ground, viewer: Space, feet: int) -> Region:
    """What a viewer sees within so many feet, by chunk.

    It looks from its middle and leans to each of its corners. It sees a square when it sees that
    square's middle, so it always has a line of sight to whoever stands there.
    """
    spans = _spans(ground, viewer, min(feet // FEET_PER_SQUARE, ground.width + ground.height))
    columns = (1 << ground.width) - 1
    hidden = {
        row: (1 << end) - (1 << first) & columns if row < ground.height else 0
        for row, (first, end) in spans.items()
    }
    whole = dict(hidden)
    for x, y in _eyes(ground, viewer):
        for way in (1, -1):
            _sweep(ground.opaque, x, y - _HAIR, way, spans, hidden)
        if not any(hidden.values()):
            break
    region: Region = defaultdict(int)
    for row, (first, end) in spans.items():
        seen, (y, down) = whole[row] ^ hidden[row], divmod(row, SIDE)
        for x in range(first // SIDE, (end - 1) // SIDE + 1) if seen else ():
            if bits := seen >> x * SIDE & ROW:
                region[x, y] |= bits << down * SIDE
    return dict(region)


def _spans(ground: Ground, viewer: Space, radius: int) -> Spans:
    """They go past the map's edge only as far as a viewer that is beyond it."""
    (x, y, side), spans = viewer, {}
    width, height = max(ground.width, x + side), max(ground.height, y + side)
    for row in range(max(0, y - radius), min(height, y + side + radius)):
        across = columns_within(radius, max(0, y - row, row - y - side + 1))
        spans[row] = max(0, x - across), min(width, x + side + across)
    return spans


def _eyes(ground: Ground, viewer: Space) -> list[Point]:
    body = ground.body(viewer)
    if len(body) == 1:
        return ground.outline(body[0])
    eyes = [middle(*body[len(body) // 2])]
    for n, (dx, dy) in enumerate(((-1, -1), (1, -1), (1, 1), (-1, 1))):
        _, square = max((dx * square.x + dy * square.y, square) for square in body)
        eyes.append(inner_corners(square, ground.walls_at(square))[n])
    return eyes


def _sweep(
    walls: Strips, x: float, y: float, way: int, spans: Spans, hidden: dict[int, int]
) -> None:
    """Clear from `hidden` what an eye sees of the rows that lie one way."""
    row = ceil(y - MIDDLE_Y) - (way < 0)
    y, column = y * way, x - MIDDLE_X
    edges, near = [-inf, inf], 0.0  # where each open run begins and ends
    while edges and row in spans:
        far, (first, end) = (row + MIDDLE_Y) * way - y, spans[row]
        # No row is wider than the one before, so a line that has left the range is done with.
        if edges[0] < (least := (first - 0.5 - column) / far):
            n = bisect_right(edges, least)
            edges[:n] = (least,) * (n & 1)
        if edges and edges[-1] > (most := (end - 0.5 - column) / far):
            n = bisect_left(edges, most)
            edges[n:] = (most,) * (n & 1)
        if not edges:
            return
        pieces, lefts, reaches = walls[row, way]
        if pieces:
            least, most = edges[0], edges[-1]
            start = bisect_left(reaches, x + least * (far if least < 0 else near) - _SLACK)
            stop = bisect_right(lefts, x + most * (far if most > 0 else near) + _SLACK)
            for ax, ay, bx, by in pieces[start:stop] if near else _below(pieces[start:stop], x, y):
                least, most = (ax - x) / (ay - y), (bx - x) / (by - y)
                if least < most:
                    least, most = least - _SLACK, most + _SLACK
                else:
                    least, most = most - _SLACK, least + _SLACK
                start, stop = bisect_left(edges, least), bisect_right(edges, most)
                if start & 1:
                    edges[start:stop] = (least, most) if stop & 1 else (least,)
                elif start < stop:
                    edges[start:stop] = (most,) * (stop & 1)
        if unseen := hidden[row]:
            closed = -1
            for slope in edges:
                closed ^= -1 << ceil(column + slope * far)
            hidden[row] = unseen & closed
        row, near = row + way, far


def _below(pieces: list[Segment], x: float, y: float) -> Iterator[Segment]:
    """The parts that lie below an eye. One that passes beside it shades all the way out."""
    for ax, ay, bx, by in pieces:
        if ay > y:
            yield ax, ay, bx, by
        elif by > y:
            yield copysign(inf, ax + (bx - ax) * (y - ay) / (by - ay) - x), by, bx, by

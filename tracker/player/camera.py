"""Where the players' map looks: at all of the fight that they can see, or as much as is legible."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.canvas.map_canvas import MapCanvas
from tracker.display.scene import Space
from tracker.display.view import Camera

SCALES = (64, 56, 48, 42, 36, 32, 28)
"""Pixels to a square. Any smaller, and a token's marks are lost in video."""
SMALLEST = SCALES[-1]
_WHOLE_BOARD = 36
"""A board that fits at this scale is shown whole, and the camera never moves."""
_MARGIN = 0.5
_ROOM_TO_MOVE = 1.5
"""Squares round the fight, so that the next few moves need no new framing."""


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def bounds_of(spaces: Sequence[Space]) -> Bounds:
    return Bounds(
        min(x for x, _, _ in spaces),
        min(y for _, y, _ in spaces),
        max(x + side for x, _, side in spaces),
        max(y + side for _, y, side in spaces),
    )


def in_view(canvas: MapCanvas, camera: Camera) -> Bounds:
    across, down = canvas.squares_in_view(camera.scale)
    x, y = camera.x, camera.y
    return Bounds(x - across / 2, y - down / 2, x + across / 2, y + down / 2)


def _shows(canvas: MapCanvas, camera: Camera, wanted: Bounds) -> bool:
    view, slack = in_view(canvas, camera), 0.05
    across = view.left - slack <= wanted.left and wanted.right <= view.right + slack
    return across and view.top - slack <= wanted.top and wanted.bottom <= view.bottom + slack


def _grown(canvas: MapCanvas, bounds: Bounds, by: float) -> Bounds:
    (left, top, right, bottom), board = bounds, canvas.scene.board
    far = min(board.columns, right + by), min(board.rows, bottom + by)
    return Bounds(max(0, left - by), max(0, top - by), *far)


def _scale_for(canvas: MapCanvas, bounds: Bounds) -> float:
    across, down = bounds.right - bounds.left, bounds.bottom - bounds.top
    return canvas.scale_to_show(max(1, across), max(1, down))


def framing(
    canvas: MapCanvas, focus: Sequence[Space], fight: Sequence[Space], present: Camera | None
) -> Camera:
    """The `present` camera is kept while it does nearly as well as a new one would.

    If the whole fight does not fit, it shows the `focus`, of which the first matters most, and
    as many of the nearest creatures as it can.
    """
    board = canvas.scene.board
    whole = canvas.scale_to_show(max(1, board.columns), max(1, board.rows))
    if board.fog and whole >= SMALLEST and (seen := canvas.scene.fog.extent()):
        # What is unexplored is only black, so the room goes to the rest.
        known = _grown(canvas, Bounds(*seen), _MARGIN)
        near = next((each for each in SCALES[1:] if each <= _scale_for(canvas, known)), 0)
        if near > max(whole, _WHOLE_BOARD):
            x, y = (known.left + known.right) / 2, (known.top + known.bottom) / 2
            return legible(canvas, Camera(x, y, near))
    if whole >= _WHOLE_BOARD or not (focus or fight):
        scale = min(max(whole, SMALLEST), SCALES[0])
        return Camera(board.columns / 2, board.rows / 2, scale)
    wanted = _most_that_fits(canvas, focus, fight)
    roomy = _scale_for(canvas, _grown(canvas, wanted, _ROOM_TO_MOVE))
    scale = next((each for each in SCALES[1:] if each <= roomy), SMALLEST)
    if present and present.scale >= scale * 0.7 and _shows(canvas, present, wanted):
        return present
    if present and present.scale >= scale * 0.85 and present.scale <= roomy:
        scale = int(present.scale)
    x, y = (wanted.left + wanted.right) / 2, (wanted.top + wanted.bottom) / 2
    return legible(canvas, Camera(x, y, max(scale, whole)))


def _most_that_fits(canvas: MapCanvas, focus: Sequence[Space], fight: Sequence[Space]) -> Bounds:
    across, down = canvas.squares_in_view(SMALLEST)
    everything = _grown(canvas, bounds_of([*focus, *fight]), _MARGIN)
    if everything.right - everything.left <= across and everything.bottom - everything.top <= down:
        return everything
    x0, y0, _ = first = (*focus, *fight)[0]
    # The first keeps some ground round it, so that whoever acts is never on the edge.
    left, top, right, bottom = _grown(canvas, bounds_of([first]), min(2, across / 6, down / 6))
    near = [each for each in fight if abs(each[0] - x0) < across and abs(each[1] - y0) < down]
    near.sort(key=lambda each: (max(abs(each[0] - x0) / across, abs(each[1] - y0) / down), each))
    for x, y, side in (*focus, *near):
        wider = min(left, x), min(top, y), max(right, x + side), max(bottom, y + side)
        if wider[2] - wider[0] <= across and wider[3] - wider[1] <= down:
            left, top, right, bottom = wider
    return Bounds(left, top, right, bottom)


def legible(canvas: MapCanvas, camera: Camera) -> Camera:
    """A camera brought near enough for the players to read, and kept on the board."""
    board, scale = canvas.scene.board, max(camera.scale, SMALLEST)
    across, down = canvas.squares_in_view(scale)
    return Camera(
        _on_board(camera.x, across, board.columns), _on_board(camera.y, down, board.rows), scale
    )


def _on_board(middle: float, span: float, length: int) -> float:
    return length / 2 if length <= span else min(max(middle, span / 2), length - span / 2)

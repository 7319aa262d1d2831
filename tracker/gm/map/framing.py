"""Brings the GM's map near enough to the creatures for their labels to be read."""

from tracker.display.view import Camera
from tracker.gm.kit.desk import Desk
from tracker.model.creature import Creature
from tracker.model.encounter import Board

_FARTHEST, _LEGIBLE, _NEAREST = 24, 30, 56  # pixels to a square
_MARGIN = 5


def fit_the_fight(desk: Desk) -> None:
    """Everyone if they are legible so, or else those around the current creature."""
    view, places = desk.map, [each.at for each in desk.fight.all(Creature) if each.at]
    if not places:
        view.fit()
        return
    xs, ys = zip(*places, strict=True)
    scale = view.scale_to_show(max(xs) - min(xs) + _MARGIN, max(ys) - min(ys) + _MARGIN)
    x, y = (min(xs) + max(xs) + 1) / 2, (min(ys) + max(ys) + 1) / 2
    at = desk.fight.creature(desk.current).at if desk.current else None
    if at and scale < _FARTHEST:
        x, y = at.x + 0.5, at.y + 0.5
    scale, board = min(max(scale, _FARTHEST), _NEAREST), desk.fight.one(Board)
    across, down = view.squares_in_view(scale)
    view.set_camera(Camera(_inside(x, across, board.width), _inside(y, down, board.height), scale))


def _inside(middle: float, span: float, size: int) -> float:
    """The nearest middle from which no room is wasted beyond the map's edge."""
    return size / 2 if span >= size else min(max(middle, span / 2), size - span / 2)


def frame_the_fight(desk: Desk) -> None:
    """For one that is opened while under way, where the whole map would be too small."""
    if desk.current and desk.map.camera.scale < _LEGIBLE:
        fit_the_fight(desk)

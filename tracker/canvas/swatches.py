"""Small pictures of each brush and prop, drawn as the map draws them."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap

from tracker.canvas.dots import Dots
from tracker.canvas.ink import Ink, Look
from tracker.canvas.paint import draw_paint
from tracker.canvas.props import draw_props, draw_relief
from tracker.canvas.theme import MARKS
from tracker.display.scene import FINE, Board, Paint, Prop, Square

_MIDDLE = 1, 1


def swatch(size: int, ratio: float, letter: str, on_it: str = "") -> QPixmap:
    """A kind of ground, with a prop, `rubble`, `undergrowth` or `raised` on it."""
    side = round(size * ratio)
    cell = round(side * {"tree": 0.55, "woods": 0.36, "raised": 0.6}.get(on_it, 1))
    there: dict[str, tuple[Square, ...]] = {on_it: (_MIDDLE,)}
    raised = tuple((square, 20) for square in there.get("raised", ()))
    rows = (letter * 3 * FINE,) * 3 * FINE
    paint = Paint((0, 0), rows, there.get("rubble", ()), there.get("undergrowth", ()), raised)
    props = [Prop(_MIDDLE, on_it)] if on_it not in ("", "rubble", "undergrowth", "raised") else []
    if on_it == "woods":
        props = [Prop(square, "tree") for square in ((0, 0), (2, 1), (0, 2))]
    result, squares = QPixmap(side, side), QRect(0, 0, 3, 3)
    result.fill(QColor(MARKS.ground))
    with QPainter(result) as painter:
        painter.translate(*[round(side / 2 - cell * 1.5)] * 2)
        ink = Ink(painter, Look(cell, ratio, MARKS, False), QRectF(0, 0, 3 * cell, 3 * cell))
        draw_paint(ink, Dots([paint], squares, Board(3, 3), None))
        draw_relief(ink, [paint], squares)
        draw_props(ink, props)
    result.setDevicePixelRatio(ratio)
    return result

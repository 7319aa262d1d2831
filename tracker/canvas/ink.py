"""The strokes that everything on a map is made of, in device pixels from the corner of A1."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from tracker.canvas.icons import draw_icon
from tracker.canvas.sprites import sprite
from tracker.canvas.text import CENTRE, draw_text, elided, text_width
from tracker.canvas.theme import Colours, faded
from tracker.display.scene import Point, Space

DASHED, DOTTED = (2.0, 2.2), (0.01, 2.2)
FLAT, SQUARE, ROUND = Qt.PenCapStyle.FlatCap, Qt.PenCapStyle.SquareCap, Qt.PenCapStyle.RoundCap
PLAYERS_TEXT = 18
_SOLID, _ROUND_JOIN = Qt.PenStyle.SolidLine, Qt.PenJoinStyle.RoundJoin


class Look(NamedTuple):
    """All that decides how a scene appears. Whole pixels to a square leave no seams."""

    cell: int  # device pixels to a square
    ratio: float  # device pixels to a logical one
    colours: Colours
    players: bool

    @property
    def scale(self) -> float:
        return self.cell / self.ratio

    @property
    def detailed(self) -> bool:
        """Whether a square has room for words and small marks."""
        return self.scale >= 20

    @property
    def text(self) -> int:
        """The size of the words that belong to a square."""
        size = PLAYERS_TEXT if self.players else min(15, max(9, self.scale * 0.235))
        return round(size * self.ratio)

    def line(self, width: float) -> float:
        """A line's width, which thins as the map shrinks."""
        return max(1, width * self.ratio * min(1, self.scale / 40) * (1.2 if self.players else 1))


class Ink:
    def __init__(self, painter: QPainter, look: Look, bounds: QRectF) -> None:
        self.painter, self.look, self.bounds = painter, look, bounds
        self.cell, self.colours = look.cell, look.colours
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def at(self, point: Point) -> QPointF:
        return QPointF(point[0] * self.cell, point[1] * self.cell)

    def box(self, space: Space, inset: float = 0) -> QRectF:
        x, y, side = space
        size = (side - 2 * inset) * self.cell
        return QRectF((x + inset) * self.cell, (y + inset) * self.cell, size, size)

    def sprite(
        self, key: Hashable, width: int, height: int, draw: Callable[["Ink"], None]
    ) -> QPixmap:
        """A drawing that is made once for its key."""

        def make(painter: QPainter) -> None:
            draw(Ink(painter, self.look, QRectF(0, 0, width, height)))

        return sprite((key, self.look), width, height, make)

    def stamp(
        self, key: Hashable, box: tuple[int, int, int, int], draw: Callable[["Ink"], None]
    ) -> None:
        """Copy a sprite into a box. It is drawn from the box's corner."""
        x, y, width, height = box
        self.painter.drawPixmap(x, y, self.sprite(key, width, height, draw))

    def stamp_about(
        self, centre: QPointF, radius: float, key: Hashable, draw: Callable[["Ink", QPointF], None]
    ) -> None:
        """Copy a sprite that is drawn about a point, which goes to the nearest pixel."""
        half = math.ceil(radius) + 3
        box = round(centre.x()) - half, round(centre.y()) - half, 2 * half, 2 * half
        self.stamp(key, box, lambda ink: draw(ink, QPointF(half, half)))

    def pen(
        self,
        colour: str | QColor,
        width: float,
        dashes: tuple[float, ...] = (),
        cap: Qt.PenCapStyle = ROUND,
    ) -> QPen:
        """Qt draws single lines with flat or square ends twenty times as fast as with round."""
        pen = QPen(QColor(colour), self.look.line(width), _SOLID, cap, _ROUND_JOIN)
        if dashes:
            pen.setDashPattern(dashes)
        return pen

    def polyline(self, points: Iterable[QPointF], pen: QPen) -> None:
        self.painter.setPen(pen)
        self.painter.drawPolyline(list(points))

    def lines(self, lines: list[QLineF], pen: QPen) -> None:
        self.painter.setPen(pen)
        self.painter.drawLines(lines)

    def shape(self, path: QPainterPath, fill: str | QColor | None, pen: QPen | None = None) -> None:
        if fill is not None:
            self.painter.fillPath(path, QColor(fill))
        if pen is not None:
            self.painter.strokePath(path, pen)

    def badge(self, centre: QPointF, size: float, icon: str, colour: str) -> None:
        """An icon on a coloured disc."""

        def draw(ink: Ink, centre: QPointF) -> None:
            ink.shape(disc(centre, size / 2), colour, ink.pen(ink.colours.plate, 1))
            draw_icon(ink.painter, icon, centre, size * 0.62, ink.colours.on_tone)

        self.stamp_about(centre, size / 2, (icon, size, colour), draw)

    def arrow(self, line: QLineF, pen: QPen) -> None:
        if line.length() < 1:
            return
        size = min(pen.widthF() * 4, line.length())
        back = (line.p1() - line.p2()) * (size / line.length())
        wing = QPointF(-back.y(), back.x()) * 0.5
        base = line.p2() + back
        self.polyline((line.p1(), base), pen)
        self.shape(polygon((line.p2(), base + wing, base - wing)), pen.color())

    def plate(
        self, centre: QPointF, text: str, widest: float, colour: str = "", size: int = 0
    ) -> None:
        """A name on a small backing."""
        if text and self.look.detailed:
            size = size or self.look.text
            text = elided(text, widest, size, True)
            width, height = round(text_width(text, size, True) + size * 0.5), round(size * 1.2)
            self.stamp(
                ("plate", text, size, colour),
                (round(centre.x() - width / 2), round(centre.y() - height / 2), width, height),
                lambda ink: ink._words(ink.bounds, size * 0.28, text, size, colour),
            )

    def pill(self, beside: QRectF, text: str) -> None:
        """A caption to the right of something, or to its left, and always within view."""
        if not text or not self.bounds.intersects(beside):
            return
        size = round((PLAYERS_TEXT if self.look.players else 12) * self.look.ratio)
        text = elided(text, self.bounds.width() - 2 * size, size, True)
        width, height = text_width(text, size, True) + size * 1.8, size + 12 * self.look.ratio
        left = beside.right() + 2
        if left + width > self.bounds.right():
            left = max(self.bounds.left(), beside.left() - 2 - width)
        top = beside.center().y() - height / 2
        top = max(self.bounds.top(), min(top, self.bounds.bottom() - height))
        self._words(QRectF(left, top, width, height), height / 2, text, size, "")

    def _words(self, box: QRectF, radius: float, text: str, size: int, colour: str) -> None:
        self.shape(rounded(box, radius), faded(self.colours.plate, 0.94))
        draw_text(self.painter, box, text, size, colour or self.colours.text, True, CENTRE)


def centred(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def rounded(box: QRectF, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(box, radius, radius)
    return path


def disc(centre: QPointF, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(centre, radius, radius)
    return path


def polygon(points: Iterable[QPointF]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF(list(points)))
    path.closeSubpath()
    return path


def diamond(centre: QPointF, radius: float) -> QPainterPath:
    corners = ((0, -1), (1, 0), (0, 1), (-1, 0))
    return polygon(centre + QPointF(x, y) * radius for x, y in corners)


def between(start: QRectF, end: QRectF, reach: float = 0.44) -> QLineF:
    """The line from the rim of one box to the rim of another, aimed at their centres."""
    step = end.center() - start.center()
    # Between a circle's rim and a square's, since tokens come in both shapes.
    distance = (math.hypot(step.x(), step.y()) + max(abs(step.x()), abs(step.y()))) / 2
    if distance <= reach * (start.width() + end.width()):
        return QLineF(start.center(), end.center())
    step *= reach / distance
    return QLineF(start.center() + step * start.width(), end.center() - step * end.width())

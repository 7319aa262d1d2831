"""The strokes that everything on a map is made of, in device pixels from the corner of A1."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QPixmap,
    QPolygonF,
    QRegion,
)

from tracker.canvas.icons import draw_icon, placed
from tracker.canvas.sprites import sprite
from tracker.canvas.text import CENTRE, draw_text, elided, text_width
from tracker.canvas.theme import CASING, WHITE, Colours, faded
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
        size = PLAYERS_TEXT if self.players else min(15, max(11, self.scale * 0.3))
        return round(size * self.ratio)

    @property
    def caption(self) -> int:
        """The size of names and captions, which does not follow the zoom."""
        return round((PLAYERS_TEXT if self.players else 13) * self.ratio)

    @property
    def overhang(self) -> float:
        """How far a label or a thick line can stick out of its item, in squares."""
        return 0.75 + 14 / self.scale

    def pixels_near(self, extent: tuple[float, float, float, float]) -> QRect:
        """Those that an item may draw on, given its left, top, right and bottom in squares."""
        (left, top, right, bottom), cell, more = extent, self.cell, self.overhang
        across, down = right - left + 2 * more, bottom - top + 2 * more
        return QRect(
            int((left - more) * cell),
            int((top - more) * cell),
            int(across * cell),
            int(down * cell),
        )

    def line(self, width: float) -> float:
        """A line's width, which thins as the map shrinks."""
        scaled = width * self.ratio * min(1, self.scale / 40)
        if self.players and self.detailed:  # Thinner lines do not survive a video call.
            return max(2 * self.ratio, scaled * 1.1)
        return max(1, scaled)


class Measures:
    """Where things lie within some bounds, and how thick their lines are."""

    def __init__(self, look: Look, bounds: QRectF) -> None:
        self.look, self.bounds, self.cell = look, bounds, look.cell

    def at(self, point: Point) -> QPointF:
        return QPointF(point[0] * self.cell, point[1] * self.cell)

    def box(self, space: Space, inset: float = 0) -> QRectF:
        x, y, side = space
        size = (side - 2 * inset) * self.cell
        return QRectF((x + inset) * self.cell, (y + inset) * self.cell, size, size)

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

    def pill_size(self, text: str) -> tuple[int, int]:
        size = self.look.caption
        wide = min(text_width(text, size, True) + size * 1.2, self.bounds.width())
        return max(1, math.ceil(wide)), round(size * 1.6)


class Ink(Measures):
    def __init__(
        self, painter: QPainter, look: Look, bounds: QRectF, due: QRegion | None = None
    ) -> None:
        """If only part of the bounds is `due` to be repainted, the painter is clipped to it."""
        super().__init__(look, bounds)
        self.painter, self.colours, self.due = painter, look.colours, due
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def is_due(self, box: QRect) -> bool:
        return self.due is None or self.due.intersects(box)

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

    def cased(
        self, path: QPainterPath, colour: str, width: float, dashes: tuple[float, ...] = ()
    ) -> None:
        """A line with a dark edge, which holds on any picture."""
        pen = self.pen(colour, width, dashes)
        self.painter.strokePath(path, self._casing(pen.widthF()))
        if dashes:
            # A painter would place the dashes by how much of the view is being repainted.
            self.painter.fillPath(QPainterPathStroker(pen).createStroke(path), pen.color())
        else:
            self.painter.strokePath(path, pen)

    def solid(self, path: QPainterPath, colour: str) -> None:
        """A filled shape with a dark edge."""
        self.painter.strokePath(path, self._casing(0))
        self.painter.fillPath(path, QColor(colour))

    def _casing(self, round_: float) -> QPen:
        return QPen(QColor(CASING), round_ + self.look.line(3), _SOLID, ROUND, _ROUND_JOIN)

    def badge(self, centre: QPointF, size: float, icon: str, colour: str) -> None:
        """An icon on a coloured disc."""

        def draw(ink: Ink, centre: QPointF) -> None:
            ink.solid(disc(centre, size / 2), colour)
            draw_icon(ink.painter, icon, centre, size * 0.68, CASING)

        self.stamp_about(centre, size / 2 + 2, (icon, size, colour), draw)

    def emblem(self, centre: QPointF, size: float, icon: str, colour: str) -> None:
        """An icon by itself, with a dark edge."""

        def draw(ink: Ink, centre: QPointF) -> None:
            ink.solid(placed(icon, centre, size), colour)

        self.stamp_about(centre, size / 2 + 2, ("emblem", icon, size, colour), draw)

    def arrowhead(self, line: QLineF, colour: str, size: float) -> None:
        """At the end of a line, pointing along it."""
        if line.length() > 0:
            back = (line.p1() - line.p2()) * (size / line.length())
            base, wing = line.p2() + back, QPointF(-back.y(), back.x()) * 0.55
            self.solid(polygon((line.p2(), base + wing, base - wing)), colour)

    def arrow(self, line: QLineF, colour: str, width: float) -> None:
        if line.length() < 1:
            return
        size = min(self.look.line(width) * 3.6, line.length())
        self.cased(through((line.p1(), line.pointAt(1 - size / line.length()))), colour, width)
        self.arrowhead(line, colour, size)

    def plate(
        self, centre: QPointF, text: str, widest: float, colour: str = "", size: int = 0
    ) -> None:
        """A name on a small dark backing."""
        if text and self.look.detailed:
            size = size or self.look.text
            text = elided(text, widest, size, True)
            width, height = round(text_width(text, size, True) + size * 0.7), round(size * 1.3)

            def draw(ink: Ink) -> None:
                ink.shape(rounded(ink.bounds, size * 0.4), faded(CASING, 0.92))
                draw_text(ink.painter, ink.bounds, text, size, colour or WHITE, True, CENTRE)

            left, top = round(centre.x() - width / 2), round(centre.y() - height / 2)
            self.stamp(("plate", text, size, colour), (left, top, width, height), draw)

    def pill(self, box: tuple[int, int, int, int], text: str, colour: str = WHITE) -> None:
        """Dark words on a bright capsule."""

        def draw(ink: Ink) -> None:
            edge, size = ink.look.line(1.5), ink.look.caption
            inner = ink.bounds.adjusted(edge, edge, -edge, -edge)
            ink.solid(rounded(inner, inner.height() / 2), colour)
            draw_text(ink.painter, inner, text, size, CASING, True, CENTRE)

        self.stamp(("pill", text, colour), box, draw)


def through(points: Iterable[QPointF]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF(list(points)))
    return path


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
    path = through(points)
    path.closeSubpath()
    return path


def between(start: QRectF, end: QRectF, reach: float = 0.44) -> QLineF:
    """The line from the rim of one box to the rim of another, aimed at their centres."""
    step = end.center() - start.center()
    # Between a circle's rim and a square's, since tokens come in both shapes.
    distance = (math.hypot(step.x(), step.y()) + max(abs(step.x()), abs(step.y()))) / 2
    if distance <= reach * (start.width() + end.width()):
        return QLineF(start.center(), end.center())
    step *= reach / distance
    return QLineF(start.center() + step * start.width(), end.center() - step * end.width())

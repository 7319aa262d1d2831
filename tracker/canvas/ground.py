"""Draws all that lies beneath the creatures: the ground, and the walls and marks that are on it."""

from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen

from tracker.canvas.fog import FogMask
from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import DASHED, Ink, rounded
from tracker.canvas.regions import fill_squares
from tracker.canvas.scene import LABEL_SQUARES, Part, Scene
from tracker.canvas.theme import MARKS, faded
from tracker.canvas.walls import draw_walls
from tracker.display.scene import Area, Door, Label, Marker, Terrain, Wall

_MARKERS = {
    "trap": "mdi6.alert-octagram",
    "prize": "mdi6.key-variant",
    "place": "mdi6.flag-variant",
}


def draw_ground(ink: Ink, scene: Scene, parts: list[Part]) -> None:
    """The picture, grid, terrain and areas, which the fog is laid over."""
    board, bounds, cell = scene.board, ink.bounds, ink.cell
    squares = QRectF(bounds.topLeft() / cell, bounds.size() / cell).toAlignedRect()
    squares &= QRect(0, 0, board.columns, board.rows)
    ink.painter.setClipRect(QRect(squares.topLeft() * cell, squares.size() * cell))
    _draw_board(ink, scene, squares)
    for part in parts:
        if isinstance(part.item, Terrain):
            hatch = _hatch(ink.colours.gold, max(4, round(cell / 5)), ink.look.line(1.8))
            fill_squares(ink, part.item.squares, hatch)
    for part in parts:
        if isinstance(part.item, Area):
            _draw_area(ink, part.item, _veil(ink, scene))


def _veil(ink: Ink, scene: Scene) -> FogMask | None:
    """For players, nothing under unseen fog is drawn, not even a part that would stick out."""
    return scene.fog if scene.board.fog and ink.look.players else None


def draw_fixtures(ink: Ink, scene: Scene, parts: list[Part]) -> None:
    """Walls, doors, markers and labels, which lie over the fog."""
    board, cell, veil = scene.board, ink.cell, _veil(ink, scene)
    items = [part.item for part in parts]
    walls = [item for item in items if isinstance(item, Wall)]
    doors = [item for item in items if isinstance(item, Door)]
    draw_walls(ink, walls, doors, veil, cased=bool(board.picture))
    for item in items:
        if isinstance(item, Marker) and (not veil or veil.seen(*item.square)):
            _draw_marker(ink, item)
        elif isinstance(item, Label) and (not veil or veil.seen(*item.at)):
            colour = MARKS.muted if item.hidden else MARKS.text
            ink.plate(ink.at(item.at), item.text, cell * LABEL_SQUARES, colour)


def _draw_board(ink: Ink, scene: Scene, squares: QRect) -> None:
    painter, board, picture, cell = ink.painter, scene.board, scene.picture, ink.cell
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    area = ink.bounds.toRect()
    painter.fillRect(area, QColor(ink.colours.ground))
    grid = faded(ink.colours.text, 0.07 if ink.look.players else 0.1)
    if picture and picture.levels:
        size = QSizeF(picture.size) * (cell / board.pixels_per_square)
        picture.draw(painter, QRectF(ink.at(board.offset), size))
        grid = faded("#000000", 0.28)
    if board.grid and ink.look.scale >= 7:
        width = max(1, int(ink.look.ratio)) * (2 if ink.look.players else 1)
        for x in range(squares.left(), squares.right() + 1):
            painter.fillRect(x * cell, area.top(), width, area.height(), grid)
        for y in range(squares.top(), squares.bottom() + 1):
            painter.fillRect(area.left(), y * cell, area.width(), width, grid)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@lru_cache(maxsize=8)
def _hatch(colour: str, period: int, width: float) -> QBrush:
    image = QImage(period, period, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(faded(colour, 0.26), min(width, period / 4)))
        for shift in (0, period, 2 * period):
            painter.drawLine(QLineF(shift + period, -period, shift - 2 * period, 2 * period))
    return QBrush(image)


def _draw_area(ink: Ink, area: Area, veil: FogMask | None) -> None:
    squares = tuple(s for s in area.squares if veil.seen(*s)) if veil else area.squares
    if not squares:
        return
    colour = MARKS.tone(area.tone)
    fill_squares(ink, squares, faded(colour, 0.2))
    top = min(y for _, y in squares)
    columns = sorted(x for x, y in squares if y == top)
    middle = (columns[(len(columns) - 1) // 2] + columns[len(columns) // 2] + 1) / 2
    widest = ink.cell * min(LABEL_SQUARES, len(columns) + 2)
    ink.plate(ink.at((middle, top + 0.25)), area.name, widest, colour)


def _draw_marker(ink: Ink, marker: Marker) -> None:
    tones = {"trap": MARKS.danger, "prize": MARKS.gold, "place": MARKS.teal}
    colour = MARKS.muted if marker.spent else tones[marker.kind]
    box = ink.box((*marker.square, 1), 0.09)
    edge = ink.pen(colour, 1.4, DASHED if marker.hidden else ())
    backing = faded(MARKS.plate, 0.3 if marker.hidden else 0.7)
    ink.shape(rounded(box, ink.cell * 0.12), backing, edge)
    lift = QPointF(0, ink.cell * 0.06 if marker.text else 0)
    draw_icon(ink.painter, _MARKERS[marker.kind], box.center() - lift, ink.cell * 0.45, colour)
    ink.plate(
        QPointF(box.center().x(), box.bottom() - ink.look.text * 0.3),
        marker.text,
        ink.cell * 2.5,
        colour,
    )


def draw_underfoot(ink: Ink, marker: Marker) -> None:
    """The marker in small. It is square and hollow, where a holder's badge is round and filled."""
    square, size, gold = ink.box((*marker.square, 1)), ink.cell * 0.38, MARKS.gold
    box = QRectF(square.left() + 2, square.top() + ink.cell * 0.2, size, size)
    edge = ink.pen(gold, 1.4, DASHED if marker.hidden else ())
    ink.shape(rounded(box, size * 0.2), MARKS.plate, edge)
    draw_icon(ink.painter, _MARKERS[marker.kind], box.center(), size * 0.75, gold)

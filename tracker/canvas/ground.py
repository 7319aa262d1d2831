"""Draws all that lies beneath the creatures: the ground, and the walls and marks that are on it."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from tracker.canvas.fog import FogMask
from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import DASHED, Ink, rounded
from tracker.canvas.regions import fill_squares, hatch
from tracker.canvas.scene import LABEL_SQUARES, Part, Scene
from tracker.canvas.theme import MARKS, faded
from tracker.canvas.walls import draw_walls
from tracker.canvas.zones import draw_magic_wall, draw_zones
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
            fill_squares(ink, part.item.squares, hatch(ink, "#d9a02b", 0.4, -1))
    draw_zones(ink, [p.item for p in parts if isinstance(p.item, Area)], _veil(ink, scene))


def _veil(ink: Ink, scene: Scene) -> FogMask | None:
    """For players, nothing under unseen fog is drawn, not even a part that would stick out."""
    return scene.fog if scene.board.fog and ink.look.players else None


def draw_fixtures(ink: Ink, scene: Scene, parts: list[Part]) -> None:
    """Walls, doors, markers and labels, which lie over the fog."""
    board, cell, veil = scene.board, ink.cell, _veil(ink, scene)
    items = [part.item for part in parts]
    walls = [item for item in items if isinstance(item, Wall) and not item.look]
    doors = [item for item in items if isinstance(item, Door)]
    draw_walls(ink, walls, doors, veil, cased=bool(board.picture))
    for item in items:
        if isinstance(item, Wall) and item.look:
            draw_magic_wall(ink, item)
        elif isinstance(item, Marker) and (not veil or veil.seen(*item.square)):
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

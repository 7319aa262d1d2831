"""Draws all that lies beneath the creatures: the ground, and the walls and marks that are on it."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from tracker.canvas.dots import Dots
from tracker.canvas.fog import FogMask
from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import DASHED, Ink, rounded, through
from tracker.canvas.paint import draw_paint, is_bare, is_covered
from tracker.canvas.patches import pixels_of
from tracker.canvas.props import draw_props, draw_relief
from tracker.canvas.regions import fill_squares, hatch
from tracker.canvas.scene import LABEL_SQUARES, Part, Scene
from tracker.canvas.theme import CASING, MARKS, WHITE, faded
from tracker.canvas.walls import draw_walls
from tracker.canvas.zones import draw_magic_wall, draw_zones
from tracker.display.scene import Area, Door, Drawing, Label, Marker, Paint, Prop, Terrain, Wall

_INKS = {"red": MARKS.danger, "gold": MARKS.gold, "green": MARKS.good, "blue": MARKS.accent}
_MARKERS = {
    "trap": "mdi6.alert-octagram",
    "prize": "mdi6.key-variant",
    "place": "mdi6.flag-variant",
    "presence": "mdi6.help",
}


def draw_ground(ink: Ink, scene: Scene, parts: list[Part], squares: QRect, run: int) -> None:
    """The picture, grid, paint, props and areas of some squares, which the fog is laid over.

    The picture is drawn in columns of `run` squares.
    """
    board, items = scene.board, [part.item for part in parts]
    chunks = [item for item in items if isinstance(item, Paint)]
    dots = Dots(chunks, squares, board, _veil(ink, scene)) if chunks else None
    if dots and is_covered(dots) and not board.picture:
        _draw_with_grid(ink, scene, dots, squares)
    else:
        _draw_board(ink, scene, squares, run)
        if dots and not is_bare(dots):
            _lay_paint(ink, scene, dots, squares)
    draw_relief(ink, chunks, squares)
    draw_props(ink, [item for item in items if isinstance(item, Prop)])
    for item in items:
        if isinstance(item, Terrain):
            fill_squares(ink, item.squares, hatch(ink, "#d9a02b", 0.4, -1))
        elif isinstance(item, Drawing):
            _draw_pen(ink, item)
    draw_zones(ink, [item for item in items if isinstance(item, Area)], _veil(ink, scene))


def _veil(ink: Ink, scene: Scene) -> FogMask | None:
    """For players, nothing under unseen fog is drawn, not even a part that would stick out."""
    return scene.fog if scene.board.fog and ink.look.players else None


def draw_fixtures(ink: Ink, scene: Scene, parts: list[Part]) -> None:
    """Walls, doors, markers and labels, which lie over the fog."""
    cell, veil = ink.cell, _veil(ink, scene)
    items = [part.item for part in parts]
    walls = [item for item in items if isinstance(item, Wall) and not item.look]
    doors = [item for item in items if isinstance(item, Door)]
    draw_walls(ink, walls, doors, veil)
    for item in items:
        if isinstance(item, Wall) and item.look:
            draw_magic_wall(ink, item)
        elif isinstance(item, Marker) and (
            not veil or item.kind == "presence" or veil.seen(*item.square)
        ):
            _draw_marker(ink, item)
        elif isinstance(item, Label) and (not veil or veil.seen(*item.at)):
            colour = MARKS.muted if item.hidden else MARKS.text
            ink.plate(ink.at(item.at), item.text, cell * LABEL_SQUARES, colour)


def _draw_board(ink: Ink, scene: Scene, squares: QRect, run: int) -> None:
    painter, board, picture, cell = ink.painter, scene.board, scene.picture, ink.cell
    painter.fillRect(pixels_of(squares, cell), QColor(ink.colours.ground))
    grid = faded(ink.colours.text, 0.07 if ink.look.players else 0.1)
    if picture and picture.levels:
        size = QSizeF(picture.size) * (cell / board.pixels_per_square)
        painter.save()
        for left in range(squares.left(), squares.right() + 1, run):
            painter.setClipRect(pixels_of(QRect(left, squares.top(), run, squares.height()), cell))
            picture.draw(painter, QRectF(ink.at(board.offset), size))
        painter.restore()
        grid = faded("#000000", 0.28)
    if board.grid:
        _draw_grid(ink, squares, grid)


def _draw_grid(ink: Ink, squares: QRect, colour: QColor) -> None:
    look, painter = ink.look, ink.painter
    if look.scale >= 7:
        width = max(1, int(look.ratio)) * (2 if look.players else 1)
        painter.save()
        painter.translate(squares.topLeft() * look.cell)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawRects(_grid(squares.width(), squares.height(), look.cell, width))
        painter.restore()


@lru_cache(maxsize=32)
def _grid(columns: int, rows: int, cell: int, width: int) -> list[QRectF]:
    upright = [QRectF(x * cell, 0, width, rows * cell) for x in range(columns)]
    return upright + [QRectF(0, y * cell, columns * cell, width) for y in range(rows)]


def _draw_with_grid(ink: Ink, scene: Scene, dots: Dots, squares: QRect) -> None:
    draw_paint(ink, dots)
    if scene.board.grid:
        if not is_covered(dots):
            ink.painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        _draw_grid(ink, squares, faded("#000000", 0.11 if ink.look.players else 0.17))


def _lay_paint(ink: Ink, scene: Scene, dots: Dots, squares: QRect) -> None:
    """Over a picture it is a tint, so that it can mark the picture's own river or ice."""
    pixels = pixels_of(squares, ink.cell)
    paint = QImage(pixels.size(), QImage.Format.Format_ARGB32_Premultiplied)
    paint.fill(0)
    with QPainter(paint) as painter:
        painter.translate(-pixels.topLeft())
        _draw_with_grid(Ink(painter, ink.look, ink.bounds), scene, dots, squares)
    ink.painter.setOpacity(0.5 if scene.board.picture else 1)
    ink.painter.drawImage(pixels.topLeft(), paint)
    ink.painter.setOpacity(1)


def _draw_pen(ink: Ink, drawing: Drawing) -> None:
    path = QPainterPath()
    for run in drawing.runs:
        path.addPath(through(map(ink.at, run)))
    if drawing.colour == "black":
        ink.shape(path, None, ink.pen(faded(WHITE, 0.5), 6))
        ink.shape(path, None, ink.pen(CASING, 3.5))
    else:
        ink.cased(path, _INKS.get(drawing.colour, WHITE), 3)


def _draw_marker(ink: Ink, marker: Marker) -> None:
    tones = {"trap": MARKS.danger, "prize": MARKS.gold, "place": MARKS.teal}
    colour = MARKS.muted if marker.spent else tones.get(marker.kind, MARKS.text)
    box = ink.box((*marker.square, 1), 0.09)
    edge = ink.pen(colour, 1.4, DASHED if marker.hidden or marker.kind == "presence" else ())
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

"""Light and darkness over the ground: a shade for each square, and a glow round each light."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRadialGradient

from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import Ink, disc
from tracker.canvas.sprites import sprite
from tracker.canvas.theme import faded
from tracker.display import scene
from tracker.display.scene import Board, Lamp, Shadows

_TINTS = {
    scene.BRIGHT: ("#000000", 0.0, 0.0),
    scene.FIRELIT: ("#ff9d3c", 0.1, 0.1),
    scene.MOONLIT: ("#0a1436", 0.42, 0.34),
    scene.SHADOWY: ("#0d0b16", 0.42, 0.32),
    scene.DARKVISION: ("#1b1f28", 0.66, 0.5),
    scene.DARK: ("#04050c", 0.9, 0.62),
}
"""A colour, and how thick it lies for players and for the GM."""
_ICONS = {"flame": ("mdi6.fire", "#ffab40"), "spell": ("mdi6.star-four-points", "#fff3c4")}
_DOTS = 2
"""To a square's side before smoothing, so that light fades over half a square."""


class ShadeMask:
    """The shade of each square of a board, one byte to a square."""

    def __init__(self, board: Board, chunks: Iterable[Shadows] = ()) -> None:
        self._board, self._chunks = board, 0
        self._cells = bytearray(board.light.encode()) * (board.columns * board.rows)
        for chunk in chunks:
            self.write(chunk)

    def write(self, chunk: Shadows, erase: bool = False) -> None:
        (x, top), board = chunk.corner, self._board
        self._chunks += -1 if erase else 1
        for y, row in enumerate(chunk.rows[: max(0, board.rows - top)], top):
            part, start = row[: max(0, board.columns - x)], y * board.columns + x
            cells = board.light * len(part) if erase else part
            self._cells[start : start + len(part)] = cells.encode()

    @property
    def clear(self) -> bool:
        """Whether all of the board is bright."""
        return not self._chunks and self._board.light == scene.BRIGHT

    def draw(self, ink: Ink, *, thick: bool, soft: bool = True) -> None:
        board, cell, painter = self._board, ink.cell, ink.painter
        if self.clear:
            return
        view = QRectF(ink.bounds.topLeft() / cell, ink.bounds.size() / cell).toAlignedRect()
        view = view.adjusted(-1, -1, 1, 1) & QRect(0, 0, board.columns, board.rows)
        if view.isEmpty():
            return
        cells, table = bytes(self._cells), [0] * 128
        for shade, (colour, for_players, for_gm) in _TINTS.items():
            table[ord(shade)] = faded(colour, for_players if thick else for_gm).rgba()
        whole = QImage(
            cells, board.columns, board.rows, board.columns, QImage.Format.Format_Indexed8
        )
        image = whole.copy(view)
        image.setColorTable(table)
        image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, soft)
        target = QRect(view.topLeft() * cell, view.size() * cell)
        painter.drawImage(target, image.scaled(view.size() * _DOTS))
        painter.restore()


def draw_light(ink: Ink, board: Board, mask: ShadeMask, lamps: Iterable[Lamp]) -> None:
    """The dark lies over the glows, so little of one shows beyond a wall."""
    cell, painter, placed = ink.cell, ink.painter, []
    for lamp in sorted(lamps, key=lambda each: (each.space, each.radius, each.icon)):
        centre, radius = ink.box(lamp.space).center(), max(lamp.radius, 1) * cell
        corner = QPointF(radius, radius)
        if ink.bounds.intersects(QRectF(centre - corner, centre + corner)):
            placed.append((lamp, centre, radius))
    if placed:
        painter.save()
        painter.setClipRect(
            QRect(0, 0, board.columns * cell, board.rows * cell), Qt.ClipOperation.IntersectClip
        )
        for _, centre, radius in placed:
            _draw_glow(ink, centre, radius)
        painter.restore()
    mask.draw(ink, thick=ink.look.players)
    for lamp, centre, _ in placed:
        if lamp.icon:
            icon, colour = _ICONS[lamp.icon]
            ink.shape(disc(centre, cell * 0.24), "#27170f")
            draw_icon(painter, icon, centre, cell * 0.42, colour)


def _draw_glow(ink: Ink, centre: QPointF, radius: int) -> None:
    def draw(painter: QPainter) -> None:
        gradient = QRadialGradient(radius, radius, radius)
        for at, alpha in ((0, 0.36), (0.45, 0.14), (1, 0)):
            gradient.setColorAt(at, faded("#ffa53c", alpha))
        painter.fillRect(0, 0, 2 * radius, 2 * radius, gradient)

    glow = sprite(("glow", radius), 2 * radius, 2 * radius, draw)
    ink.painter.drawPixmap((centre - QPointF(radius, radius)).toPoint(), glow)

"""Light and darkness over the ground: a shade for each square, and a glow round each light."""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QImage, QPainter, QPixmap, QRadialGradient

from tracker.canvas.enlarging import draw_enlarged
from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import Ink, disc
from tracker.canvas.patches import pixels_of, squares_under
from tracker.canvas.sprites import sprite
from tracker.canvas.theme import faded
from tracker.display import scene
from tracker.display.scene import Board, Lamp, Shadows

_TINTS = {
    scene.BRIGHT: ("#000000", 0.0, 0.0),
    scene.FIRELIT: ("#3a1c08", 0.24, 0.18),
    scene.MOONLIT: ("#08112f", 0.58, 0.46),
    scene.SHADOWY: ("#0d0b16", 0.5, 0.38),
    scene.DARKVISION: ("#1b1f28", 0.66, 0.5),
    scene.DARK: ("#04050c", 0.9, 0.62),
}
"""A colour, and how thick it lies for players and for the GM."""
_LIT = [0xFFFFFFFF * (chr(code) in (scene.BRIGHT, scene.FIRELIT)) for code in range(128)]
_ICONS = {"flame": ("mdi6.fire", "#ffab40"), "spell": ("mdi6.star-four-points", "#fff3c4")}
_INDEXED = QImage.Format.Format_Indexed8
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

    def row(self, y: int, left: int, right: int) -> str:
        start = y * self._board.columns
        return self._cells[start + left : start + right].decode()

    def draw(self, ink: Ink, *, thick: bool, soft: bool = True, lamps: Sequence[Lamp] = ()) -> None:
        """Shades and glows are mixed in a small image, so that the map is blended only once."""
        board, cell, painter = self._board, ink.cell, ink.painter
        whole, bounds = QRect(0, 0, board.columns, board.rows), ink.bounds.toAlignedRect()
        squares = squares_under(bounds, cell).adjusted(-1, -1, 1, 1) & whole
        glowing = [lamp for lamp in lamps if lamp.radius]
        if squares.isEmpty() or (self.clear and not glowing):
            return
        cells = QImage(self._cells, board.columns, board.rows, board.columns, _INDEXED)
        shades = cells.copy(squares).scaled(squares.size() * _DOTS)
        image = _coloured(shades, _tints(thick))
        if glowing:
            with QPainter(image) as mixing:
                mixing.drawImage(0, 0, _glows(glowing, squares, _coloured(shades, _LIT)))
        pixels = pixels_of(squares, cell)
        if not soft:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.drawImage(pixels, image)
            painter.restore()
        elif not (part := pixels & bounds).isEmpty():
            draw_enlarged(painter, image, pixels, part)


@cache
def _tints(thick: bool) -> list[int]:
    table = [0] * 128
    for shade, (colour, for_players, for_gm) in _TINTS.items():
        table[ord(shade)] = faded(colour, for_players if thick else for_gm).rgba()
    return table


def _coloured(shades: QImage, table: list[int]) -> QImage:
    shades.setColorTable(table)
    return shades.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _glows(lamps: Sequence[Lamp], view: QRect, lit: QImage) -> QImage:
    """They show only on squares that are `lit`, so walls stop them."""
    image = QImage(lit.size(), lit.format())
    image.fill(0)
    with QPainter(image) as painter:
        for lamp in lamps:
            (x, y, side), radius = lamp.space, (lamp.radius + 1) * _DOTS
            left, top = ((n + side / 2) * _DOTS - radius for n in (x - view.x(), y - view.y()))
            painter.drawPixmap(round(left), round(top), _glow(radius))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, lit)
    return image


def _glow(radius: int) -> QPixmap:
    def draw(painter: QPainter) -> None:
        gradient = QRadialGradient(radius, radius, radius)
        for at, alpha in ((0, 0.44), (0.4, 0.17), (1, 0)):
            gradient.setColorAt(at, faded("#ffab45", alpha))
        painter.fillRect(0, 0, 2 * radius, 2 * radius, gradient)

    return sprite(("glow", radius), 2 * radius, 2 * radius, draw)


def lit_by(lamp: Lamp) -> QRect:
    """The squares whose look it can change."""
    (x, y, side), far = lamp.space, lamp.radius + 2
    return QRect(x - far, y - far, side + 2 * far, side + 2 * far)


def draw_light(ink: Ink, mask: ShadeMask, lamps: Iterable[Lamp]) -> None:
    squares = squares_under(ink.bounds.toAlignedRect(), ink.cell)
    near = sorted(
        (lamp for lamp in lamps if squares.intersects(lit_by(lamp))),
        key=lambda each: (each.space, each.radius, each.icon),
    )
    mask.draw(ink, thick=ink.look.players, lamps=near)
    for lamp in near:
        if lamp.icon:
            centre, draw = ink.box(lamp.space).center(), partial(_draw_lamp, *_ICONS[lamp.icon])
            ink.stamp_about(centre, ink.cell * 0.24, ("lamp", lamp.icon), draw)


def _draw_lamp(icon: str, colour: str, ink: Ink, centre: QPointF) -> None:
    ink.shape(disc(centre, ink.cell * 0.24), "#27170f")
    draw_icon(ink.painter, icon, centre, ink.cell * 0.42, colour)

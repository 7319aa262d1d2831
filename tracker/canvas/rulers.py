"""Draws the letters and numbers along the edges of a map."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QRegion

from tracker.canvas.ink import PLAYERS_TEXT, Look
from tracker.canvas.text import CENTRE, draw_text, text_width
from tracker.display.scene import Board, Square
from tracker.grid.squares import column_name

RULERS_SPILL = 16
"""The most pixels by which a label reaches onto the board."""


def ruler_sizes(players: bool) -> tuple[int, int]:
    """The width of the left ruler and the height of the top one."""
    return (38, 30) if players else (26, 20)


class Rulers:
    """For a map that fills `area` with A1's corner at `origin`. They hug the board."""

    def __init__(self, look: Look, area: QRect, origin: QPoint, board: Board) -> None:
        self._look, self._area, self._origin, self._board = look, area, origin, board
        self._size = size = round((PLAYERS_TEXT if look.players else 11.5) * look.ratio)
        self._widest = widest = _widest(board.columns, size) + 2
        width, height = (round(side * look.ratio) for side in ruler_sizes(look.players))
        top, left = max(area.top(), origin.y()) - height, max(area.left(), origin.x()) - width
        self._letters = QRectF(origin.x() + look.cell / 2 - widest, top, 2 * widest, height)
        self._number = QRectF(left - 2, origin.y() + look.cell / 2 - size, width + 4, 2 * size)

    def boxes_of(self, square: Square) -> tuple[QRectF, QRectF]:
        """Where its column's letters and its row's number are."""
        (x, y), cell = square, self._look.cell
        return self._letters.translated(x * cell, 0), self._number.translated(0, y * cell)

    def draw(self, painter: QPainter, marked: Square | None, due: QRegion | None = None) -> None:
        area, origin, board, size = self._area, self._origin, self._board, self._size
        cell, colours = self._look.cell, self._look.colours
        background = QColor(colours.window)
        painter.fillRect(0, 0, area.right() + 1, area.top(), background)
        painter.fillRect(0, 0, area.left(), area.bottom() + 1, background)

        def label(first: QRectF, x: int, y: int, text: str, lit: bool) -> None:
            colour = colours.accent if lit else colours.muted
            draw_text(
                painter, first.translated(x * cell, y * cell), text, size, colour, lit, CENTRE
            )

        def is_due(first: QRect, x: int, y: int) -> bool:
            return due is None or due.intersects(first.translated(x * cell, y * cell))

        column, row = marked or (-1, -1)
        letters, number = self._letters.toAlignedRect(), self._number.toAlignedRect()
        for x in _ticks(board.columns, cell, self._widest, origin.x(), area.left(), area.right()):
            if is_due(letters, x, 0):
                label(self._letters, x, 0, column_name(x), x == column)
        for y in _ticks(board.rows, cell, size * 1.3, origin.y(), area.top(), area.bottom()):
            if is_due(number, 0, y):
                label(self._number, 0, y, str(y + 1), y == row)


@lru_cache(maxsize=16)
def _widest(columns: int, size: int) -> float:
    return max(text_width(column_name(x), size) for x in range(max(1, columns)))


@lru_cache(maxsize=8)
def _ticks(count: int, cell: int, room: float, origin: int, start: int, end: int) -> list[int]:
    """The squares in view that have room for a label."""
    step = next((step for step in (1, 2, 5, 10, 20, 50) if step * cell >= room), 100)
    first = max(0, (start - origin) // cell // step) * step + step - 1
    indexes = range(first, min(count, (end - origin) // cell + 1), step)
    middles = ((index, origin + (index + 0.5) * cell) for index in indexes)
    return [index for index, at in middles if start + room / 4 <= at <= end - room / 4]

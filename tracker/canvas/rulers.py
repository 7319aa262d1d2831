"""Draws the letters and numbers along the edges of a map."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QPainter

from tracker.canvas.ink import PLAYERS_TEXT, Look
from tracker.canvas.text import CENTRE, draw_text, text_width
from tracker.display.scene import Board, Square
from tracker.grid.squares import column_name

RULERS_SPILL = 16
"""The most pixels by which a label reaches onto the board."""


def ruler_sizes(players: bool) -> tuple[int, int]:
    """The width of the left ruler and the height of the top one."""
    return (38, 30) if players else (26, 20)


def draw_rulers(
    painter: QPainter, look: Look, board: Board, area: QRect, origin: QPoint, marked: Square | None
) -> None:
    """Label a map that fills `area` with A1's corner at `origin`. The rulers hug the board."""
    cell, colours = look.cell, look.colours
    size = round((PLAYERS_TEXT if look.players else 11.5) * look.ratio)
    width, height = (round(side * look.ratio) for side in ruler_sizes(look.players))
    background = QColor(colours.window)
    painter.fillRect(0, 0, area.right() + 1, area.top(), background)
    painter.fillRect(0, 0, area.left(), area.bottom() + 1, background)
    top, left = max(area.top(), origin.y()) - height, max(area.left(), origin.x()) - width

    def label(box: QRectF, text: str, lit: bool) -> None:
        draw_text(painter, box, text, size, colours.accent if lit else colours.muted, lit, CENTRE)

    widest = _widest(board.columns, size) + 2
    for x, at in _ticks(board.columns, cell, widest, origin.x(), area.left(), area.right()):
        box = QRectF(at - widest, top, 2 * widest, height)
        label(box, column_name(x), marked is not None and marked[0] == x)
    for y, at in _ticks(board.rows, cell, size * 1.3, origin.y(), area.top(), area.bottom()):
        box = QRectF(left - 2, at - size, width + 4, 2 * size)
        label(box, str(y + 1), marked is not None and marked[1] == y)


@lru_cache(maxsize=16)
def _widest(columns: int, size: int) -> float:
    return max(text_width(column_name(x), size) for x in range(max(1, columns)))


def _ticks(
    count: int, cell: int, room: float, origin: int, start: int, end: int
) -> list[tuple[int, float]]:
    """The squares in view that have room for a label, and the middle of each."""
    step = next((step for step in (1, 2, 5, 10, 20, 50) if step * cell >= room), 100)
    first = max(0, (start - origin) // cell // step) * step + step - 1
    indexes = range(first, min(count, (end - origin) // cell + 1), step)
    middles = ((index, origin + (index + 0.5) * cell) for index in indexes)
    return [(index, at) for index, at in middles if start + room / 4 <= at <= end - room / 4]

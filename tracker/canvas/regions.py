"""Turns a set of squares into a few rectangles and an outline, which are quick to draw."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from tracker.canvas.ink import Ink
from tracker.display.scene import Square

Squares = frozenset[Square] | tuple[Square, ...]


def fill_squares(ink: Ink, squares: Squares, fill: QColor | QBrush, edge: QPen | None) -> None:
    blocks, outline = _region(squares)
    fill_blocks(ink, blocks, fill, (edge, outline) if edge else None)


def fill_blocks(
    ink: Ink,
    blocks: list[QRectF],
    fill: QColor | QBrush,
    outline: tuple[QPen, list[QLineF]] | None = None,
) -> None:
    """They are measured in squares, and no edge is blended."""
    if not blocks:
        return
    painter = ink.painter
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.scale(ink.cell, ink.cell)
    brush = QBrush(fill)
    if isinstance(fill, QBrush):
        brush.setTransform(brush.transform().scale(1 / ink.cell, 1 / ink.cell))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawRects(blocks)
    if outline:
        edge, lines = outline
        edge.setWidthF(round(edge.widthF()) / ink.cell)
        edge.setCapStyle(Qt.PenCapStyle.SquareCap)
        painter.setPen(edge)
        painter.drawLines(lines)
    painter.restore()


@lru_cache(maxsize=48)
def _region(squares: Collection[Square]) -> tuple[list[QRectF], list[QLineF]]:
    left = min((x for x, _ in squares), default=0)
    rows: defaultdict[int, int] = defaultdict(int)
    for x, y in squares:
        rows[y] |= 1 << x - left
    blocks, lines = [], []
    since: dict[int, int] = {}  # the row at which each upright edge began
    for y in sorted({*rows, *(y + 1 for y in rows)}):
        row, above = rows.get(y, 0), rows.get(y - 1, 0)
        edges = _edges(row)
        runs = zip(edges[::2], edges[1::2], strict=True)
        blocks += [QRectF(left + first, y, end - first, 1) for first, end in runs]
        level = _edges(row ^ above)
        runs = zip(level[::2], level[1::2], strict=True)
        lines += [QLineF(left + first, y, left + end, y) for first, end in runs]
        lines += [QLineF(left + x, top, left + x, y) for x, top in since.items() if x not in edges]
        since = {x: since.get(x, y) for x in edges}
    return blocks, lines


def _edges(bits: int) -> list[int]:
    """Where each run of ones starts and ends."""
    changes, found = bits ^ bits << 1, []
    while changes:
        lowest = changes & -changes
        found.append(lowest.bit_length() - 1)
        changes ^= lowest
    return found

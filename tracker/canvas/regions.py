"""Turns a set of squares into a few rectangles and an outline, which are quick to draw."""

from collections import defaultdict
from functools import lru_cache, reduce
from operator import itemgetter, or_
from typing import cast

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QPainter, QPen

from tracker.canvas.ink import SQUARE, Ink, Measures
from tracker.canvas.theme import CASING, faded
from tracker.display.overlays import Squares
from tracker.grid.patch import Patch

_Edge = tuple[bool, int, int, int, int]
"""A straight stretch of an outline: whether it is upright, its line, its start and its end, and 1
if the inside lies to its right or below it, else -1."""
_Window = tuple[int, int, int, int]
"""The left, top, right and bottom, in squares."""
_SMOOTH = QPainter.RenderHint.Antialiasing
_WIDE = 256
"""Pixels. Qt fills with a wide pattern three times as fast as with a narrow one."""


def fill_squares(ink: Ink, squares: Squares, fill: QColor | QBrush | QGradient) -> None:
    fill_blocks(ink, _blocks(squares, _in_view(ink)), fill)


def fill_blocks(ink: Ink, blocks: list[QRectF], fill: QColor | QBrush | QGradient) -> None:
    """They are measured in squares, and no edge is blended."""
    if not blocks:
        return
    painter = ink.painter
    painter.save()
    painter.setRenderHint(_SMOOTH, False)
    painter.scale(ink.cell, ink.cell)
    brush = QBrush(fill)
    if isinstance(fill, QBrush):
        brush.setTransform(brush.transform().scale(1 / ink.cell, 1 / ink.cell))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawRects(blocks)
    painter.restore()


def outline_squares(
    ink: Ink,
    squares: Squares,
    colour: str,
    inset: float = 0,
    dashed: bool = False,
    holes: bool = True,
) -> None:
    """A bright line with a dark edge, `inset` by so many of its own widths.

    Without `holes` it passes over each lone square or two by two, where a creature usually stands.
    """
    width, painter = round(ink.look.line(2.6 if ink.look.players else 2.2)), ink.painter
    lines = _lines(squares, _in_view(ink), ink.cell, width, round(inset * width), holes)
    dash = max(2, ink.cell / 4) if dashed else 0
    if lines:
        painter.setRenderHint(_SMOOTH, False)
        if ink.look.detailed:
            ink.lines(lines, _pen(CASING, width + 2 * max(1, width // 2), dash, width))
        ink.lines(lines, _pen(colour, width, dash, width))
        painter.setRenderHint(_SMOOTH)


@lru_cache(maxsize=64)
def _pen(colour: str, width: int, dash: float, inner: int) -> QPen:
    """Square ends lengthen each dash, so that of a casing sticks out past the `inner` line's."""
    pen = QPen(QColor(colour), width, Qt.PenStyle.SolidLine, SQUARE)
    if dash:
        drawn = max(1, dash - inner)
        pen.setDashPattern([drawn / width, (2 * dash - drawn) / width])
    return pen


def edges_of(squares: Squares) -> _Window:
    left, rows = _rows(squares)
    top, bottom = min(rows, default=0), max(rows, default=-1) + 1
    return left, top, left + max(rows.values(), default=0).bit_length(), bottom


def bounds_of(measures: Measures, squares: Squares) -> QRectF:
    left, top, right, bottom = edges_of(squares)
    return QRectF(measures.at((left, top)), measures.at((right, bottom)))


def hatch(ink: Ink, colour: str, opacity: float, slant: int = 1) -> QBrush:
    """Stripes that rise to the right, or with a slant of -1 to the left, over a faint wash."""
    period = max(6, ink.cell // 3)
    width = period * max(1, _WIDE // period)

    def draw(ink: Ink) -> None:
        ink.painter.fillRect(ink.bounds, faded(colour, opacity * 0.3))
        shifts = range(-period, width + period, period)
        low, high = (2 * period, -period)[::slant]
        lines = [QLineF(shift - period, low, shift + 2 * period, high) for shift in shifts]
        ink.lines(lines, ink.pen(faded(colour, opacity), 2.5))

    return QBrush(ink.sprite(("hatch", colour, opacity, slant), width, period, draw))


@lru_cache(maxsize=24)
def _lines(
    squares: Squares, window: _Window, cell: int, width: int, inset: int, holes: bool
) -> list[QLineF]:
    """An outline, in pixels."""
    left, rows = _rows_within(squares, window)
    rows = rows if holes else _without_holes(rows)
    lines, odd = [], width % 2 / 2
    for upright, at, start, end, inward in _edges(rows):
        beside = at if inward > 0 else at - 1
        # Where the inside goes on past an end, the corner is a hollow one.
        if upright:
            before, after = rows.get(start - 1, 0) >> beside & 1, rows.get(end, 0) >> beside & 1
            at += left
        else:
            before, after = rows[beside] << 1 >> start & 1, rows[beside] >> end & 1
            start, end = start + left, end + left
        first = start * cell + (-inset if before else inset) + odd
        last = end * cell + (inset if after else -inset) + odd
        level = at * cell + inward * inset + odd
        lines.append(
            QLineF(level, first, level, last) if upright else QLineF(first, level, last, level)
        )
    return lines


def _without_holes(rows: dict[int, int]) -> dict[int, int]:
    filled = dict(rows)
    for y, row in rows.items():
        above, below, further = rows.get(y - 1, 0), rows.get(y + 1, 0), rows.get(y + 2, 0)
        ends, sides = above & further, row & below
        square = ~row & ends & ends >> 1 & sides << 1 & sides >> 2
        filled[y] |= above & below & row << 1 & row >> 1 | square | square << 1
        if square:
            filled[y + 1] |= square | square << 1
    return filled


@lru_cache(maxsize=24)
def _rows(squares: Squares) -> tuple[int, dict[int, int]]:
    """The leftmost column, and each row as bits counted from that."""
    if isinstance(squares, Patch):
        whole = squares.rows()
        columns = reduce(or_, whole.values(), 0)
        left = max(0, (columns & -columns).bit_length() - 1)
        return left, {y: row >> left for y, row in whole.items()}
    left = min(map(itemgetter(0), squares), default=0)
    rows: defaultdict[int, int] = defaultdict(int)
    for x, y in squares:
        rows[y] |= 1 << x - left
    return left, dict(rows)


def _in_view(ink: Ink) -> _Window:
    """With a margin, and rounded outwards, so that it stays the same through a short pan."""
    left, top, right, bottom = cast("tuple[float, ...]", ink.bounds.getCoords())
    step = 2 * ink.cell
    return (
        int(left // step * 2 - 2),
        int(top // step * 2 - 2),
        int(right // step * 2 + 4),
        int(bottom // step * 2 + 4),
    )


def _rows_within(squares: Squares, window: _Window) -> tuple[int, dict[int, int]]:
    (left, rows), (first, top, end, bottom) = _rows(squares), window
    shown = (1 << max(0, end - left)) - (1 << max(0, first - left))
    return left, {y: row & shown for y, row in rows.items() if top <= y < bottom}


@lru_cache(maxsize=48)
def _blocks(squares: Squares, window: _Window) -> list[QRectF]:
    left, rows = _rows_within(squares, window)
    return [QRectF(left + a, y, b - a, 1) for y in sorted(rows) for a, b in _runs(rows[y])]


def _edges(rows: dict[int, int]) -> list[_Edge]:
    edges: list[_Edge] = []
    since: dict[tuple[int, int], int] = {}  # the row at which each upright edge began
    for y in sorted({*rows, *(y + 1 for y in rows)}):
        row, above = rows.get(y, 0), rows.get(y - 1, 0)
        if row == above:
            continue
        for bits, inward in ((row & ~above, 1), (above & ~row, -1)):
            edges += [(False, y, a, b, inward) for a, b in _runs(bits)]
        sides = {}
        for first, end in _runs(row):
            for side in ((first, 1), (end, -1)):
                sides[side] = since.pop(side, y)
        edges += [(True, x, top, y, inward) for (x, inward), top in since.items()]
        since = sides
    return edges


@lru_cache(maxsize=512)
def _runs(bits: int) -> list[tuple[int, int]]:
    """Where each run of ones starts and ends."""
    changes, found = bits ^ bits << 1, []
    while changes:
        lowest = changes & -changes
        found.append(lowest.bit_length() - 1)
        changes ^= lowest
    return list(zip(found[::2], found[1::2], strict=True))

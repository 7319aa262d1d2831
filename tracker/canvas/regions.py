"""Turns a set of squares into a few rectangles and an outline, which are quick to draw."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from typing import cast

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QPainter, QPainterPath

from tracker.canvas.ink import Ink
from tracker.canvas.theme import CASING, faded
from tracker.display.scene import Square

Squares = frozenset[Square] | tuple[Square, ...]

_Edge = tuple[bool, int, int, int, int]
"""A straight stretch of an outline: whether it is upright, its line, its start and its end, and 1
if the inside lies to its right or below it, else -1."""
_Window = tuple[int, int, int, int]
"""The left, top, right and bottom, in squares."""
_EVERYWHERE = -(10**6), -(10**6), 10**6, 10**6


def fill_squares(ink: Ink, squares: Squares, fill: QColor | QBrush | QGradient) -> None:
    fill_blocks(ink, _blocks(squares), fill)


def fill_blocks(ink: Ink, blocks: list[QRectF], fill: QColor | QBrush | QGradient) -> None:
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
    painter.restore()


def outline_squares(
    ink: Ink,
    squares: Squares,
    colour: str,
    inset: float = 0,
    dashed: bool = False,
    window: _Window = _EVERYWHERE,
) -> None:
    """A bright line with a dark edge, `inset` by so many of its own widths."""
    width, painter = round(ink.look.line(2.6 if ink.look.players else 2.2)), ink.painter
    casing, lines = _bars(squares, ink.cell, width, round(inset * width), dashed, window)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    for bars, fill in ((casing if ink.look.detailed else [], CASING), (lines, colour)):
        if bars:
            painter.setBrush(QColor(fill))
            painter.drawRects(bars)
    painter.restore()


@lru_cache(maxsize=8)
def without_holes(squares: frozenset[Square]) -> frozenset[Square]:
    """With each lone square or two by two that it encloses, where a creature usually stands."""

    def encloses(x: int, y: int, wide: int, high: int) -> bool:
        above_and_below = ((x + n, row) for n in range(wide) for row in (y - 1, y + high))
        beside = ((column, y + n) for n in range(high) for column in (x - 1, x + wide))
        return squares.issuperset((*above_and_below, *beside))

    corners = [(x + 1, y) for x, y in squares if (x + 1, y) not in squares]
    return squares | {
        (x + dx, y + dy)
        for x, y in corners
        if (x, y - 1) in squares
        for side in (1, 2)
        if encloses(x, y, side, side)
        for dx, dy in product(range(side), repeat=2)
    }


def bounds_of(ink: Ink, squares: Squares) -> QRectF:
    whole = path_of(squares).boundingRect()
    return QRectF(whole.topLeft() * ink.cell, whole.size() * ink.cell)


@lru_cache(maxsize=16)
def path_of(squares: Squares) -> QPainterPath:
    """Measured in squares."""
    path = QPainterPath()
    for block in _blocks(squares):
        path.addRect(block)
    return path


def hatch(ink: Ink, colour: str, opacity: float, slant: int = 1) -> QBrush:
    """Stripes that rise to the right, or with a slant of -1 to the left, over a faint wash."""
    period = max(6, ink.cell // 3)

    def draw(ink: Ink) -> None:
        ink.painter.fillRect(ink.bounds, faded(colour, opacity * 0.3))
        shifts = (-period, 0, period)
        low, high = (2 * period, -period)[::slant]
        lines = [QLineF(shift - period, low, shift + 2 * period, high) for shift in shifts]
        ink.lines(lines, ink.pen(faded(colour, opacity), 2.5))

    return QBrush(ink.sprite(("hatch", colour, opacity, slant), period, period, draw))


def in_view(ink: Ink) -> _Window:
    """With a margin, and rounded outwards, so that it stays the same through a short pan."""
    step, margin = 2 * ink.cell, 8 * ink.look.ratio + ink.cell / 2
    box = ink.bounds.adjusted(-margin, -margin, margin + step, margin + step)
    left, top, right, bottom = (
        2 * int(e // step) for e in cast(tuple[float, ...], box.getCoords())
    )
    return left, top, right, bottom


@lru_cache(maxsize=16)
def _bars(
    squares: Squares, cell: int, width: int, inset: int, dashed: bool, window: _Window
) -> tuple[list[QRect], list[QRect]]:
    """An outline's casing and its line, in pixels."""
    inside, edge = frozenset(squares), max(1, width // 2)
    casing, lines = [], []
    left, top, right, bottom = window
    for upright, at, start, end, inward in _edges(squares):
        if not (
            (left <= at <= right and start <= bottom and end >= top)
            if upright
            else (top <= at <= bottom and start <= right and end >= left)
        ):
            continue
        row = at if inward > 0 else at - 1
        # Where the inside goes on past an end, the corner is a hollow one.
        before = ((row, start - 1) if upright else (start - 1, row)) in inside
        after = ((row, end) if upright else (end, row)) in inside
        first = start * cell + (-inset if before else inset) - width // 2
        length = end * cell + (inset if after else -inset) - width // 2 + width - first
        level, dash = at * cell + inward * inset - width // 2, max(2, cell // 4)
        spans = [(first, length)]
        if dashed:
            spans = [
                (n, min(dash, first + length - n)) for n in range(first, first + length, 2 * dash)
            ]
        for begin, long in spans:
            bar = QRect(level, begin, width, long) if upright else QRect(begin, level, long, width)
            lines.append(bar)
            casing.append(bar.adjusted(-edge, -edge, edge, edge))
    return casing, lines


@lru_cache(maxsize=24)
def _rows(squares: Squares) -> tuple[int, dict[int, int]]:
    """The leftmost column, and each row as bits counted from that."""
    left = min(squares, default=(0, 0))[0]
    rows: defaultdict[int, int] = defaultdict(int)
    for x, y in squares:
        rows[y] |= 1 << x - left
    return left, rows


@lru_cache(maxsize=48)
def _blocks(squares: Squares) -> list[QRectF]:
    left, rows = _rows(squares)
    return [QRectF(left + a, y, b - a, 1) for y in sorted(rows) for a, b in _runs(rows[y])]


@lru_cache(maxsize=48)
def _edges(squares: Squares) -> list[_Edge]:
    left, rows = _rows(squares)
    edges: list[_Edge] = []
    since: dict[tuple[int, int], int] = {}  # the row at which each upright edge began
    for y in sorted({*rows, *(y + 1 for y in rows)}):
        row, above = rows.get(y, 0), rows.get(y - 1, 0)
        if row == above:
            continue
        for bits, inward in ((row & ~above, 1), (above & ~row, -1)):
            edges += [(False, y, left + a, left + b, inward) for a, b in _runs(bits)]
        sides = {}
        for first, end in _runs(row):
            for side in ((first, 1), (end, -1)):
                sides[side] = since.pop(side, y)
        edges += [(True, left + x, top, y, inward) for (x, inward), top in since.items()]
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

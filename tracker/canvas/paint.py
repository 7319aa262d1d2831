"""Draws painted ground with smooth edges.

The dots of one kind are blurred and enlarged, and a colour table then turns how much of the
neighbourhood they fill into bands: a bank, the shallows, the deep.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import groupby
from math import log2
from operator import or_

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from tracker.canvas.fog import FogMask
from tracker.canvas.ink import Ink
from tracker.canvas.textures import GROUNDS, Ground, marks_of
from tracker.canvas.theme import blend
from tracker.display.scene import BARE, FINE, UNSEEN, VISIBLE, Board, Paint, Square

MARGIN = 2
"""Squares round a place that bear on how it looks."""
_UNKNOWN = "?"
_FULL = 243
_BLUR = 3  # dots
_HALF_A_DOT = 0.17
"""The most that the share of a ground falls from the middle of a dot to its edge."""
_FROM_LEFT, _FROM_RIGHT = re.compile(r"([^?])\?{1,3}"), re.compile(r"\?{1,3}([^?])")
_Format, _Mode = QImage.Format, QPainter.CompositionMode
_OPAQUE, _SEE_THROUGH = _Format.Format_RGB32, _Format.Format_ARGB32_Premultiplied
_UNSEEN_RUN = re.compile(f"{re.escape(UNSEEN)}+")
_RUN = re.compile(b"\1+")


def repainted(chunks: list[Paint]) -> list[Square]:
    """Of chunks that went and came, the squares that differ."""
    pairs: dict[Square, list[Paint]] = {}
    for chunk in chunks:
        pairs.setdefault(chunk.corner, []).append(chunk)
    found: set[Square] = set()
    for (left, top), (one, *others) in pairs.items():
        other = others[0] if others else Paint(one.corner, tuple(BARE * len(r) for r in one.rows))
        for y, (a, b) in enumerate(zip(one.rows, other.rows, strict=True)):
            starts = range(0, len(a), FINE) if a != b else ()
            differing = (x for x in starts if a[x : x + FINE] != b[x : x + FINE])
            found.update((left + x // FINE, top + y // FINE) for x in differing)
        found |= {*one.rubble} ^ {*other.rubble} | {*one.undergrowth} ^ {*other.undergrowth}
        found.update(square for square, _ in {*one.raised} ^ {*other.raised})
    return list(found)


def _dots(chunks: list[Paint], area: QRect, board: Board, veil: FogMask | None) -> list[str]:
    """Row by row. The ground seems to go on past the map's edge, and under the players' fog."""
    left, top, width = area.left() * FINE, area.top() * FINE, area.width() * FINE
    rows = [BARE * width] * (area.height() * FINE)
    for chunk in chunks:
        x, y = chunk.corner[0] * FINE - left, chunk.corner[1] * FINE - top
        for n in range(max(0, y), min(len(rows), y + len(chunk.rows))):
            part, start = chunk.rows[n - y][max(0, -x) : max(0, width - x)], max(0, x)
            rows[n] = rows[n][:start] + part + rows[n][start + len(part) :]
    gaps = [list(_unknown(area, y, board, veil)) for y in range(area.top(), area.bottom() + 1)]
    if not any(gaps):
        return rows
    for n, row in enumerate(rows):
        for first, end in gaps[n // FINE]:
            row = rows[n] = row[:first] + _UNKNOWN * (end - first) + row[end:]
    across = "".join(map(_carried_on, rows))
    down = "".join(_carried_on(across[x::width]) for x in range(width))
    return [down[y :: len(rows)] for y in range(len(rows))]


def _unknown(area: QRect, y: int, board: Board, veil: FogMask | None) -> Iterator[tuple[int, int]]:
    """The runs of a row that are off the map or unseen, in dots."""
    left, right = max(0, area.left()), min(board.columns, area.right() + 1)
    known = veil.row(y, left, right) if veil else VISIBLE * (right - left)
    row = UNSEEN * (left - area.left()) + known * (0 <= y < board.rows)
    runs = _UNSEEN_RUN.finditer(row.ljust(area.width(), UNSEEN))
    return ((run.start() * FINE, run.end() * FINE) for run in runs)


@lru_cache(maxsize=1024)
def _carried_on(row: str) -> str:
    for pattern in (_FROM_LEFT, _FROM_RIGHT) if _UNKNOWN in row else ():
        row = pattern.sub(lambda run: run[1] * len(run[0]), row)
    return row


def draw_paint(
    ink: Ink, chunks: list[Paint], squares: QRect, board: Board, veil: FogMask | None
) -> QImage | None:
    """The ground of a block of squares, clear where it is bare."""
    area = squares.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)
    dots = "".join(_dots(chunks, area, board, veil))
    present = [ground for ground in GROUNDS if any(letter in dots for letter in ground.letters)]
    if not present:
        return None
    # Grass has no rim, so where nothing is bare it can simply lie under all the rest.
    lowest = present[0]
    beneath = (
        BARE not in dots if lowest is GROUNDS[0] else not dots.strip(lowest.letters + _UNKNOWN)
    )
    image = QImage(squares.size() * ink.cell, _OPAQUE if beneath else _SEE_THROUGH)
    image.fill(QColor(lowest.bands[-1][1] if beneath else Qt.GlobalColor.transparent))
    with QPainter(image) as painter:
        painter.setBrushOrigin(-squares.topLeft() * ink.cell)
        painter.setPen(Qt.PenStyle.NoPen)
        for ground in present:
            marked = [QRectF(image.rect())]
            if not (beneath and ground is lowest):
                if (box := _reach(ground, dots, area, ink.cell) & image.rect()).isEmpty():
                    continue
                shares = _shares(ground, dots, area)
                cover = _enlarged(shares, area, ink.cell, box)
                cover.setColorTable(_table(ground.bands, _softness(ground, ink.cell)))
                painter.drawImage(box.topLeft(), cover)
                marked = list(_inside(ground, shares, area, ink.cell))
            if marked and ground.marks and ink.look.scale >= 12:
                painter.setBrush(marks_of(ground, ink.look))
                painter.drawRects(marked)
    return image


def _inside(ground: Ground, shares: bytes, area: QRect, cell: int) -> Iterator[QRectF]:
    """The runs of dots that lie wholly within a ground's rim, in pixels."""
    width, dot, margin = area.width() * FINE, cell / FINE, MARGIN * FINE
    least = round(min(1, ground.bands[:2][-1][0] + _HALF_A_DOT) * _FULL)
    inside, top = shares.translate(bytes(least) + b"\1" * (256 - least)), 0
    starts = range(margin * width + margin, (area.height() * FINE - margin) * width, width)
    for row, alike in groupby([inside[start : start + width - 2 * margin] for start in starts]):
        height = len(list(alike))
        for run in _RUN.finditer(row):
            yield QRectF(run.start() * dot, top * dot, len(run[0]) * dot, height * dot)
        top += height


def _softness(ground: Ground, cell: int) -> float:
    """The coverage that about one pixel spans at an edge."""
    return min(0.4, 2.0 ** round(log2((4.5 if ground.built else 1.6) / cell)))


def _reach(ground: Ground, dots: str, area: QRect, cell: int) -> QRect:
    """The pixels that a ground's blur can touch, counted from inside the margin."""
    width, data = area.width() * FINE, dots.encode().translate(_stencil(ground.letters, 1))
    top, bottom = data.find(1) // width, data.rfind(1) // width + 1
    rows = (int.from_bytes(data[y * width : (y + 1) * width]) for y in range(top, bottom))
    columns = reduce(or_, rows).to_bytes(width)
    dotted = QRectF(QPointF(columns.find(1), top), QPointF(columns.rfind(1) + 1, bottom))
    blurred = dotted.adjusted(-_BLUR, -_BLUR, _BLUR, _BLUR)
    corner = blurred.topLeft() / FINE - QPointF(MARGIN, MARGIN)
    return QRectF(corner * cell, blurred.size() / FINE * cell).toAlignedRect()


def _shares(ground: Ground, dots: str, area: QRect) -> bytes:
    """For each dot, how much of its neighbourhood is this ground."""
    width = area.width() * FINE
    data = dots.encode().translate(_stencil(ground.letters, _FULL if ground.built else 3))
    if not ground.built:
        # As one long number, a byte to a dot. Four sums of three neighbours make 3 into 243.
        number = int.from_bytes(data, "little")
        for shift in (8, 8, 8 * width, 8 * width):
            number += (number << shift) + (number >> shift)
        data = number.to_bytes(len(data) + 2 * width + 2, "little")
    return data


def _enlarged(shares: bytes, area: QRect, cell: int, box: QRect) -> QImage:
    """The same for each pixel of a box."""
    width, height = area.width() * FINE, area.height() * FINE
    small = QImage(shares, width, height, width, _Format.Format_Alpha8)
    small = small.convertToFormat(_SEE_THROUGH)
    large = QImage(box.size(), small.format())
    with QPainter(large) as painter:
        painter.setCompositionMode(_Mode.CompositionMode_Source)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        whole = QRectF(-MARGIN * cell, -MARGIN * cell, area.width() * cell, area.height() * cell)
        painter.drawImage(whole.translated(-box.topLeft()), small)
    cover = large.convertToFormat(_Format.Format_Alpha8)
    cover.reinterpretAsFormat(_Format.Format_Indexed8)
    return cover


@cache
def _stencil(letters: str, value: int) -> bytes:
    return bytes(value * (chr(code) in letters) for code in range(256))


@cache
def _table(bands: tuple[tuple[float, str], ...], softness: float) -> list[int]:
    table = []
    for level in range(256):
        shares = (min(1, max(0, (level / _FULL - start) / softness + 0.5)) for start, _ in bands)
        opacity, colour = next(shares), bands[0][1]
        for share, (_, band) in zip(shares, bands[1:], strict=True):
            whole = share == 1 or level >= _FULL - 2
            colour = band if whole else blend(colour, band, share) if share else colour
        table.append(round(opacity * 255) << 24 | int(colour[1:], 16))
    return table

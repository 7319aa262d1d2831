"""Draws painted ground with smooth edges.

The dots of one kind are blurred and enlarged, and a colour table then turns how much of the
neighbourhood they fill into bands: a bank, the shallows, the deep. A square comes out the same
whichever block it is drawn in.
"""

from functools import cache
from math import log2

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from tracker.canvas.dots import FULL, MARGIN, Dots, blocks_in
from tracker.canvas.enlarging import enlarged
from tracker.canvas.ink import Ink
from tracker.canvas.patches import differing, paired, pixels_of
from tracker.canvas.textures import GROUNDS, Ground, marks_of
from tracker.canvas.theme import blend
from tracker.display.scene import BARE, FINE, Paint, Square

_GRASS, *_OTHERS = GROUNDS
_LEAST_FOR_MARKS = 12  # pixels to a square
_SEE_THROUGH = QImage.Format.Format_ARGB32_Premultiplied
_HALF_A_DOT = 0.17
"""The most that the share of a ground falls from the middle of a dot to its edge."""


def repainted(chunks: list[Paint], margin: int) -> QRegion:
    """Of chunks that went and came, the squares that differ, with a margin."""
    found = QRegion()
    for corner, one, other in paired((chunk.corner, chunk.rows) for chunk in chunks):
        found += differing(corner, one, other, margin, BARE, FINE)
    relief: set[tuple[Square, object]] = set()
    for chunk in chunks:
        relief ^= {*chunk.raised, *((at, "rubble") for at in chunk.rubble)}
        relief ^= {(at, "undergrowth") for at in chunk.undergrowth}
    for (x, y), _ in relief:
        found += QRect(x - 1, y - 1, 3, 3)
    return found


def is_covered(dots: Dots) -> bool:
    """Whether the paint hides all that is beneath it."""
    return ord(BARE) not in dots.letters


def is_bare(dots: Dots) -> bool:
    return not dots.letters.strip(f"{BARE}\0".encode())


def draw_paint(ink: Ink, dots: Dots) -> None:
    """It leaves bare ground as it is."""
    painter = ink.painter
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    if not is_covered(dots):
        _draw_ground(ink, dots, _GRASS)
    _draw_underlay(ink, dots)
    for ground in _OTHERS:
        _draw_ground(ink, dots, ground)
    painter.restore()


def _draw_underlay(ink: Ink, dots: Dots) -> None:
    """Away from bare ground, grass can simply lie under the rest, since it has no rim."""
    area, cell, painter = dots.area, ink.cell, ink.painter
    size, inner = area.width() * area.height(), _inner(dots, 1)
    covered = int.from_bytes(b"\1" * size) & ~(0 if is_covered(dots) else dots.near(BARE))
    grass = covered & dots.near(_GRASS.letters)
    for squares, ground in ((covered ^ grass, None), (grass, _GRASS)):
        if squares:
            blocks = blocks_in(squares.to_bytes(size, "little"), area.width(), inner)
            x, y = area.left(), area.top()
            rects = [
                QRectF((x + a) * cell, (y + b) * cell, w * cell, h * cell) for a, b, w, h in blocks
            ]
            painter.setBrush(QColor(ground.bands[0][1] if ground else ink.colours.ground))
            painter.drawRects(rects)
            if ground:
                _draw_marks(ink, ground, rects)


def _inner(dots: Dots, fine: int) -> QRect:
    """The area without its margin, counted from its corner in so many parts to a square."""
    whole = QRect(QPoint(), dots.area.size())
    return pixels_of(whole.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN), fine)


def _draw_ground(ink: Ink, dots: Dots, ground: Ground) -> None:
    if not any(ord(letter) in dots.letters for letter in ground.letters):
        return
    cell, dot, shares = ink.cell, ink.cell / FINE, dots.shares(ground.letters, not ground.built)
    whole, within = pixels_of(dots.area, cell), dots.reach(shares).adjusted(-1, -1, 1, 1)
    if (within := within & _inner(dots, FINE)).isEmpty():
        return
    x, y = whole.left(), whole.top()
    box = QRectF(
        x + within.x() * dot, y + within.y() * dot, within.width() * dot, within.height() * dot
    )
    if dots.letters.strip(ground.letters.encode()):
        small = QImage(shares, dots.width, dots.height, dots.width, QImage.Format.Format_Alpha8)
        cover = enlarged(small, whole, part := box.toAlignedRect())
        cover.reinterpretAsFormat(QImage.Format.Format_Indexed8)
        cover.setColorTable(_table(ground.bands, _softness(ground, cell)))
        ink.painter.drawImage(part.topLeft(), cover.convertToFormat(_SEE_THROUGH))
    else:
        ink.painter.fillRect(box, QColor(ground.bands[-1][1]))
    # The marks go on the dots that lie wholly within the rim.
    least = round(min(1, ground.bands[:2][-1][0] + _HALF_A_DOT) * FULL)
    inside = blocks_in(shares.translate(bytes(least) + b"\1" * (256 - least)), dots.width, within)
    if ground.marks and ink.look.scale >= _LEAST_FOR_MARKS:
        rects = [QRectF(x + a * dot, y + b * dot, w * dot, h * dot) for a, b, w, h in inside]
        _draw_marks(ink, ground, rects)


def _draw_marks(ink: Ink, ground: Ground, rects: list[QRectF]) -> None:
    if rects and ground.marks and ink.look.scale >= _LEAST_FOR_MARKS:
        ink.painter.setBrush(marks_of(ground.marks, ink.look))
        ink.painter.drawRects(rects)


def _softness(ground: Ground, cell: int) -> float:
    """The coverage that about one pixel spans at an edge."""
    return min(0.4, 2.0 ** round(log2((4.5 if ground.built else 1.6) / cell)))


@cache
def _table(bands: tuple[tuple[float, str], ...], softness: float) -> list[int]:
    table, rim = [], bands[0][0]
    for level in range(256):
        share, colour = level / FULL, bands[0][1]
        for start, band in bands[1:]:
            if (part := (share - start) / softness + 0.5) >= 1 or level >= FULL - 2:
                colour = band
            elif part > 0:
                colour = blend(colour, band, part)
        opacity = min(1, max(0, (share - rim) / softness + 0.5))
        table.append(round(opacity * 255) << 24 | int(colour[1:], 16))
    return table

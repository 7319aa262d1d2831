"""Finds the squares that have changed, and gathers them into a few blocks to draw again."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from math import ceil, floor
from typing import cast

from PySide6.QtCore import QRect
from PySide6.QtGui import QRegion

from tracker.display.scene import Square

Rows = Sequence[str]
_WASTE = 30_000
"""Pixels that are as quickly drawn as another block is begun."""


def squares_under(pixels: QRect, cell: int) -> QRect:
    left, top = pixels.left() // cell, pixels.top() // cell
    return QRect(left, top, pixels.right() // cell - left + 1, pixels.bottom() // cell - top + 1)


def squares_round(extent: tuple[float, float, float, float]) -> QRect:
    """Of a left, top, right and bottom. What lies far off any board is left out."""
    left, top, right, bottom = (min(max(edge, -9), 9999) for edge in extent)
    return QRect(floor(left), floor(top), ceil(right) - floor(left), ceil(bottom) - floor(top))


def pixels_of(squares: QRect, cell: int) -> QRect:
    return QRect(squares.topLeft() * cell, squares.size() * cell)


def paired(chunks: Iterable[tuple[Square, Rows]]) -> list[tuple[Square, Rows, Rows]]:
    """Of chunks that went and came, those at each corner. One that is alone is paired with none."""
    found: dict[Square, list[Rows]] = {}
    for corner, rows in chunks:
        found.setdefault(corner, []).append(rows)
    return [(corner, one, others[0] if others else ()) for corner, (one, *others) in found.items()]


def differing(
    corner: Square, one: Rows, other: Rows, margin: int, blank: str = " ", fine: int = 1
) -> QRegion:
    """In each row, the squares from the first that differs to the last, with a margin.

    There are `fine` letters to a square's side, and any that are lacking count as `blank`.
    """
    runs = set()
    for y, (a, b) in enumerate(zip_longest(one, other, fillvalue="")):
        if a != b:
            a, b = a.ljust(len(b), blank), b.ljust(len(a), blank)
            if bits := int.from_bytes(a.encode(), "little") ^ int.from_bytes(b.encode(), "little"):
                first, last = (bits & -bits).bit_length() - 1, bits.bit_length() - 1
                runs.add((y // fine, first // (8 * fine), last // (8 * fine)))
    found, left, top, more = QRegion(), corner[0] - margin, corner[1] - margin, 2 * margin + 1
    for y, first, last in runs:
        found += QRect(left + first, top + y, last - first + more, more)
    return found


def grown(squares: QRegion, margin: int) -> QRegion:
    for x, y in ((1, 0), (0, 1)) * margin:
        squares = squares + squares.translated(x, y) + squares.translated(-x, -y)
    return squares


def gathered(region: QRegion, pixels: int) -> list[QRect]:
    """A few blocks that cover a region, each of whose units has so many pixels."""
    blocks: list[tuple[QRect, int]] = []
    for rect in cast("Iterable[QRect]", region):
        needed = rect.width() * rect.height()
        for n, (block, held) in enumerate(blocks):
            both = block | rect
            if (both.width() * both.height() - 1.25 * (held + needed)) * pixels <= _WASTE:
                blocks[n] = both, held + needed
                break
        else:
            blocks.append((rect, needed))
    return [block for block, _ in blocks]

"""The dots of painted ground in and round a block of squares, as bytes that are worked on at once.

They are read as one long number, a byte to a dot, so a shift of 8 bits is a step along a row.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from PySide6.QtCore import QRect

from tracker.canvas.fog import FogMask
from tracker.display.scene import BARE, FINE, UNSEEN, VISIBLE, Board, Paint

MARGIN = 2
"""Squares round a place that bear on how it looks."""
FULL = 243
"""The share of a dot that has nothing else near it."""
_CARRIED = 3  # dots
_KNOWN = {code: ("\0" if chr(code) == UNSEEN else "\x7f") * FINE for code in range(128)}
_RUN = re.compile(b"[^\0]+")


class Dots:
    """The ground seems to go on a little past the map's edge, and under the players' fog."""

    def __init__(
        self, chunks: list[Paint], squares: QRect, board: Board, veil: FogMask | None
    ) -> None:
        self.area = area = squares.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)
        self.width, self.height = area.width() * FINE, area.height() * FINE
        self.letters = "".join(self._rows(chunks)).encode()
        known = "".join(_known(area, y, board, veil) for y in range(area.top(), area.bottom() + 1))
        if "\0" in known:
            self._carry_on(int.from_bytes(known.encode(), "little"))

    def _rows(self, chunks: list[Paint]) -> list[str]:
        rows = [BARE * self.width] * self.height
        for chunk in chunks:
            x = (chunk.corner[0] - self.area.left()) * FINE
            y = (chunk.corner[1] - self.area.top()) * FINE
            first, end = max(0, x), min(self.width, x + len(chunk.rows[0]))
            top, bottom = max(0, y), min(self.height, y + len(chunk.rows))
            if first < end and top < bottom:
                both = zip(rows[top:bottom], chunk.rows[top - y : bottom - y], strict=True)
                part = slice(first - x, end - x)
                rows[top:bottom] = [row[:first] + new[part] + row[end:] for row, new in both]
        return rows

    def _carry_on(self, known: int) -> None:
        """Each dot that is known goes on into those that are not. Beyond that they are nothing."""
        dots = int.from_bytes(self.letters, "little") & known
        for step in (8, 8 * self.width):
            for _ in range(_CARRIED):
                dots, known = dots | dots << step & ~known, known | known << step
            for _ in range(_CARRIED):
                dots, known = dots | dots >> step & ~known, known | known >> step
        self.letters = self._bytes(dots)

    def _bytes(self, number: int) -> bytes:
        size = len(self.letters)
        return number.to_bytes(max(size, number.bit_length() // 8 + 1), "little")[:size]

    def shares(self, letters: str, blurred: bool) -> bytes:
        """For each dot, how much of its neighbourhood has one of these letters."""
        data = self.letters.translate(_stencil(letters, 3 if blurred else FULL))
        if not blurred:
            return data
        # Four sums of three neighbours make 3 into 243.
        number = int.from_bytes(data, "little")
        for step in (8, 8, 8 * self.width, 8 * self.width):
            number += (number << step) + (number >> step)
        return self._bytes(number)

    def near(self, letters: str) -> int:
        """A byte for each square: 1 if it or one beside it has a dot with one of these letters."""
        number = int.from_bytes(self.letters.translate(_stencil(letters, 1)), "little")
        for step in (8, 16, 8 * self.width, 16 * self.width):
            number |= number >> step
        data, width = self._bytes(number), self.width
        rows = (data[n : n + width : FINE] for n in range(0, len(data), width * FINE))
        number = int.from_bytes(b"".join(rows), "little")
        for step in (8, 8 * self.area.width()):
            number |= number << step | number >> step
        return number

    def reach(self, shares: bytes) -> QRect:
        """The dots that have any share, counted from the corner of the area."""
        number, line = int.from_bytes(shares, "little"), 8 * self.width
        top, bottom = (
            ((number & -number).bit_length() - 1) // line,
            (number.bit_length() - 1) // line,
        )
        for n in reversed(range(bottom.bit_length())):
            number = number >> (line << n) | number & (1 << (line << n)) - 1
        left, right = ((number & -number).bit_length() - 1) // 8, (number.bit_length() - 1) // 8
        return QRect(left, top, right - left + 1, bottom - top + 1)


def blocks_in(data: bytes, width: int, within: QRect) -> Iterator[tuple[int, int, int, int]]:
    """The left, top, width and height of each block of bytes that are not 0, in rows so wide."""
    left, top, across = within.left(), within.top(), within.width()
    starts = range(top * width + left, (within.bottom() + 1) * width, width)
    for row, alike in groupby([data[start : start + across] for start in starts]):
        height = len(list(alike))
        for run in _RUN.finditer(row):
            yield left + run.start(), top, len(run[0]), height
        top += height


def _known(area: QRect, y: int, board: Board, veil: FogMask | None) -> str:
    """The dots of a row of squares: 0 where they are off the map or unseen."""
    left, right = max(0, area.left()), min(board.columns, area.right() + 1)
    seen = veil.row(y, left, right) if veil else VISIBLE * (right - left)
    row = UNSEEN * (left - area.left()) + seen * (0 <= y < board.rows)
    return row.ljust(area.width(), UNSEEN).translate(_KNOWN) * FINE


@cache
def _stencil(letters: str, value: int) -> bytes:
    return bytes(value * (chr(code) in letters) for code in range(256))

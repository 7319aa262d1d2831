"""What the party has seen of the board, one byte to a square."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, product
from typing import Literal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from tracker.canvas.ink import Ink
from tracker.canvas.patches import differing, paired
from tracker.canvas.regions import fill_blocks
from tracker.canvas.theme import faded
from tracker.display.scene import EXPLORED, UNSEEN, VISIBLE, Board, Fog, Point
from tracker.grid.chunks import SIDE, Chunk, chunks_around
from tracker.grid.cutting import seen_parts
from tracker.grid.segments import clipped

_UNSEEN = ord(UNSEEN)
_RUNS = re.compile(f"({re.escape(UNSEEN)}+)|{re.escape(EXPLORED)}+".encode())


def unveiled(chunks: Iterable[Fog]) -> QRegion:
    """Of chunks that went and came, the squares that have become unseen or ceased to be."""
    found = QRegion()
    known = ((it.corner, ",".join(it.rows).replace(EXPLORED, VISIBLE).split(",")) for it in chunks)
    for corner, one, other in paired(known):
        if one != other:
            found += differing(corner, one, other, 0, UNSEEN)
    return found


class FogMask:
    def __init__(self, board: Board) -> None:
        self._columns, self._rows = board.columns, board.rows
        self._cells = bytearray([_UNSEEN]) * (board.columns * board.rows)
        self._blocks: dict[Chunk, tuple[list[QRectF], list[QRectF]]] = {}
        self._extent: tuple[int, int, int, int] | Literal[False] | None = False

    def write(self, chunk: Fog, erase: bool = False) -> None:
        self._extent = False
        x, top = chunk.corner
        first, width = max(0, x), max(map(len, chunk.rows), default=0)
        for each in chunks_around([(x, top), (x + width - 1, top + len(chunk.rows) - 1)]):
            self._blocks.pop(each, None)
        for y, row in enumerate(chunk.rows, top):
            if 0 <= y < self._rows:
                part = row[first - x : max(0, self._columns - x)]
                start = y * self._columns + first
                cells = UNSEEN * len(part) if erase else part
                self._cells[start : start + len(part)] = cells.encode()

    def seen(self, x: float, y: float) -> bool:
        inside = 0 <= x < self._columns and 0 <= y < self._rows
        return inside and self._cells[int(y) * self._columns + int(x)] != _UNSEEN

    def extent(self) -> tuple[int, int, int, int] | None:
        """The left, top, right and bottom of all that has been seen."""
        if self._extent is False:
            rows = [self.row(y, 0, self._columns) for y in range(self._rows)]
            seen = [y for y, row in enumerate(rows) if row.strip(UNSEEN)]
            left = self._columns - max((len(rows[y].lstrip(UNSEEN)) for y in seen), default=0)
            right = max((len(rows[y].rstrip(UNSEEN)) for y in seen), default=0)
            self._extent = (left, seen[0], right, seen[-1] + 1) if seen else None
        return self._extent

    def row(self, y: int, left: int, right: int) -> str:
        return self._cells[y * self._columns + left : y * self._columns + right].decode()

    def seen_parts(self, start: Point, end: Point) -> Iterator[tuple[Point, Point]]:
        """The stretches of a line that lie in or along a seen square."""
        on_board = clipped((*start, *end), -1, -1, self._columns + 1, self._rows + 1)
        return seen_parts(on_board, self.seen) if on_board else iter(())

    def draw(self, ink: Ink) -> None:
        """Cover what is in view of the board: wholly for players, thinly for the GM."""
        view, side = ink.bounds.toAlignedRect(), SIDE * ink.cell
        right = min(view.right(), self._columns * ink.cell - 1)
        bottom = min(view.bottom(), self._rows * ink.cell - 1)
        columns = range(max(0, view.left()) // side, right // side + 1)
        unseen: list[QRectF] = []
        explored: list[QRectF] = []
        for chunk in product(columns, range(max(0, view.top()) // side, bottom // side + 1)):
            if chunk not in self._blocks:
                self._blocks[chunk] = self._blocks_in(chunk)
            unseen += self._blocks[chunk][0]
            explored += self._blocks[chunk][1]
        thick, thin = (1.0, 0.45) if ink.look.players else (0.58, 0.28)
        fill_blocks(ink, unseen, faded(ink.colours.fog, thick))
        fill_blocks(ink, explored, faded(ink.colours.fog, thin))

    def _blocks_in(self, chunk: Chunk) -> tuple[list[QRectF], list[QRectF]]:
        """The rectangles of squares that are unseen, and those that are only explored."""
        left, top, stride = chunk[0] * SIDE, chunk[1] * SIDE, self._columns
        width = min(SIDE, stride - left)
        starts = range(top * stride + left, min(top + SIDE, self._rows) * stride, stride)
        unseen: list[QRectF] = []
        explored: list[QRectF] = []
        for row, alike in groupby([self._cells[start : start + width] for start in starts]):
            height = len(list(alike))
            for run in _RUNS.finditer(row):
                first, end = run.span()
                (unseen if run[1] else explored).append(
                    QRectF(left + first, top, end - first, height)
                )
            top += height
        return unseen, explored

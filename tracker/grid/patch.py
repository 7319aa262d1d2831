"""A set of squares as one integer, in which a shift moves every square at once."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from tracker.grid.chunks import ROW, SIDE, Chunk, chunks_around
from tracker.grid.squares import Square, square_at


def row_for(width: int) -> int:
    """The bits in a row of a map. The spare ones keep a step off one edge from the other edge."""
    return width + 2


def places(bits: int) -> Iterator[int]:
    """Those of the bits that are set, lowest first."""
    digits, place = f"{bits:b}"[::-1], -1
    while (place := digits.find("1", place + 1)) >= 0:
        yield place


def shifted(bits: int, by: int) -> int:
    return bits << by if by >= 0 else bits >> -by


def block(row: int, left: int, top: int, right: int, bottom: int) -> int:
    """The bits of a rectangle, edges included, less what lies off the map's top or sides."""
    left, top, right = max(0, left), max(0, top), min(right, row - 3)
    if left > right or top > bottom:
        return 0
    column = ((1 << row * (bottom - top + 1)) - 1) // ((1 << row) - 1)
    return column * ((2 << right) - (1 << left)) << top * row


class Patch:
    """Square (x, y) is bit `(y - top) * row + x`. Those of one map combine as sets do.

    It never changes. `at` and `of` start it at its first row, so equal sets compare equal.
    """

    __slots__ = "bits", "row", "top"

    def __init__(self, row: int, top: int = 0, bits: int = 0) -> None:
        self.row, self.top, self.bits = row, top, bits

    @staticmethod
    def at(row: int, top: int, bits: int) -> "Patch":
        if not bits:
            return Patch(row)
        blank = ((bits & -bits).bit_length() - 1) // row
        return Patch(row, top + blank, bits >> blank * row)

    @staticmethod
    def of(row: int, squares: Iterable[tuple[int, int]]) -> "Patch":
        """Squares beyond the map's top or sides are left out."""
        rows: dict[int, int] = {}
        for x, y in squares:
            if 0 <= x < row - 2 and y >= 0:
                rows[y] = rows.get(y, 0) | 1 << x
        top = min(rows, default=0)
        return Patch(row, top, sum(bits << (y - top) * row for y, bits in rows.items()))

    @staticmethod
    @lru_cache(maxsize=256)
    def of_chunk(row: int, chunk: Chunk, squares: int) -> "Patch":
        left, whole = chunk[0] * SIDE, (1 << row - 2) - 1
        runs = ((squares >> y * SIDE & ROW) << left & whole for y in range(SIDE))
        return Patch.at(row, chunk[1] * SIDE, sum(run << y * row for y, run in enumerate(runs)))

    def chunks(self) -> list[Chunk]:
        """Those that its bounding box touches."""
        if not self.bits:
            return []
        columns, rows = self.bits, -(-self.bits.bit_length() // self.row)
        bottom = self.top + rows - 1
        while rows > 1:
            rows -= rows // 2
            columns = columns >> rows * self.row | columns & (1 << rows * self.row) - 1
        left, right = (columns & -columns).bit_length() - 1, columns.bit_length() - 1
        return chunks_around([(left, self.top), (right, bottom)])

    def from_row(self, top: int) -> int:
        """Its bits as they would be with another `top`, less any rows above that."""
        return shifted(self.bits, (self.top - top) * self.row)

    def __or__(self, other: "Patch") -> "Patch":
        if not (self.bits and other.bits):
            return self if self.bits else other
        top = min(self.top, other.top)
        return Patch(self.row, top, self.from_row(top) | other.from_row(top))

    def __and__(self, other: "Patch") -> "Patch":
        return Patch.at(self.row, self.top, self.bits & other.from_row(self.top))

    def __sub__(self, other: "Patch") -> "Patch":
        return Patch.at(self.row, self.top, self.bits & ~other.from_row(self.top))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Patch) and (
            (self.row, self.top, self.bits) == (other.row, other.top, other.bits)
        )

    def __hash__(self) -> int:
        return hash((self.top, self.bits))

    def __repr__(self) -> str:
        return f"Patch({' '.join(map(str, self))})"

    def __bool__(self) -> bool:
        return bool(self.bits)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, square: Any) -> bool:
        x, y = square
        inside = 0 <= x < self.row and y >= self.top
        return inside and bool(self.bits >> (y - self.top) * self.row + x & 1)

    def __iter__(self) -> Iterator[Square]:
        """Row by row."""
        row, top = self.row, self.top
        return (square_at((at % row, top + at // row)) for at in places(self.bits))

    def rows(self) -> dict[int, int]:
        """By y, each row that has any squares, with a bit for each x."""
        bits, row, whole = self.bits, self.row, (1 << self.row) - 1
        lines = range(-(-bits.bit_length() // row))
        return {self.top + y: run for y in lines if (run := bits >> y * row & whole)}

    def rim(self) -> "Patch":
        """Its squares that have a neighbour, diagonals included, which is not one of them."""
        inner = self.bits & self.bits << 1 & self.bits >> 1
        inner &= inner << self.row & inner >> self.row
        return Patch(self.row, self.top, self.bits ^ inner)

    def filled(self, side: int) -> "Patch":
        """The squares of the spaces that have these top-left squares and lie on the map."""
        bits = self.bits
        for step in (1, self.row):
            for _ in range(side - 1):
                bits |= bits << step
        return Patch(self.row, self.top, bits)

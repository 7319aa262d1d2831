"""A set of squares as one integer, in which a shift moves every square at once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tracker.grid.chunks import ROW, SIDE, Region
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


@dataclass(frozen=True, slots=True)
class Patch:
    """Square (x, y) is bit `(y - top) * row + x`. Those of one map combine as sets do.

    Make one with `at` or `of`. They start it at its first row, so equal sets compare equal.
    """

    row: int
    top: int = 0
    bits: int = 0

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
    def of_region(row: int, region: Region) -> "Patch":
        top, whole = min((y for _, y in region), default=0), (1 << row - 2) - 1
        found = 0
        for (x, y), bits in region.items():
            for line in range(SIDE) if bits else ():
                if run := (bits >> line * SIDE & ROW) << x * SIDE & whole:
                    found |= run << ((y - top) * SIDE + line) * row
        return Patch.at(row, top * SIDE, found)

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

    def __bool__(self) -> bool:
        return bool(self.bits)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, square: tuple[int, int]) -> bool:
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

    def filled(self, side: int) -> "Patch":
        """The squares of the spaces that have these top-left squares and lie on the map."""
        bits = self.bits
        for step in (1, self.row):
            for _ in range(side - 1):
                bits |= bits << step
        return Patch(self.row, self.top, bits)

"""Finds which of many rectangles overlap another."""

from functools import reduce
from operator import or_

from tracker.grid.clearance import Box


class Boxes:
    """Each has a bit, which is set in every column and every row that it spans.

    All that lies beyond an edge of the grid counts as one more column or row.
    """

    def __init__(self, side: int) -> None:
        self._side = side
        self._columns, self._rows = [0] * (side + 2), [0] * (side + 2)
        self._filed: dict[str, Box] = {}
        self._places: dict[str, int] = {}
        self._keys: list[str] = []

    def file(self, key: str, box: Box | None) -> None:
        old = self._filed.pop(key, None)
        if box:
            self._filed[key] = box
        if box == old:
            return
        if key not in self._places:
            self._places[key] = len(self._keys)
            self._keys.append(key)
        bit = 1 << self._places[key]
        for left, top, right, bottom in filter(None, (old, box)):
            for lines, span in (
                (self._columns, self._span(left, right)),
                (self._rows, self._span(top, bottom)),
            ):
                lines[span] = [each ^ bit for each in lines[span]]

    def overlapping(self, left: int, top: int, right: int, bottom: int) -> list[str]:
        """In no particular order. Edges are included."""
        bits = reduce(or_, self._columns[self._span(left, right)], 0)
        bits &= reduce(or_, self._rows[self._span(top, bottom)], 0)
        found = []
        while bits:
            found.append(self._keys[place := bits.bit_length() - 1])
            bits ^= 1 << place
        return found

    def _span(self, first: int, last: int) -> slice:
        side = self._side
        first = -1 if first < 0 else first if first < side else side
        return slice(first + 1, last + 2 if last >= 0 else 1)

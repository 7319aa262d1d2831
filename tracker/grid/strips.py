"""Wall segments, cut along the lines that join the middles of each row's squares."""

from collections import defaultdict
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from tracker.grid.segments import Segment
from tracker.grid.standing import MIDDLE_Y


class Strip(NamedTuple):
    """The pieces of wall between two such lines, in order of their left ends."""

    pieces: list[Segment]
    """Each has its upper end first."""
    lefts: list[float]
    reaches: list[float]
    """How far to the right any piece has come, up to each."""


class Strips(dict[tuple[int, int], Strip]):
    """A bag of segments. `strips[row, way]` is what a line crosses on its last step to a row.

    The way is 1 for down and -1 for up. Going up, y is negated, so that both ways are alike.
    """

    def __init__(self) -> None:
        self.above: defaultdict[int, list[Segment]] = defaultdict(list)
        """By row, the walls between its line and the one above."""
        self._counts: dict[Segment, int] = {}

    def holds(self, wall: Segment) -> bool:
        return bool(self._counts.get(wall))

    def add(self, wall: Segment) -> None:
        self._counts[wall] = self._counts.get(wall, 0) + 1
        for row in self._forgotten(wall):
            self.above[row].append(wall)

    def remove(self, wall: Segment) -> None:
        if left := self._counts.pop(wall) - 1:
            self._counts[wall] = left
        for row in self._forgotten(wall):
            self.above[row].remove(wall)

    def _forgotten(self, wall: Segment) -> range:
        one, other = ceil(wall[1] - MIDDLE_Y), ceil(wall[3] - MIDDLE_Y)
        rows = range(one, other + 1) if one < other else range(other, one + 1)
        for row in rows if self else ():
            self.pop((row, 1), None)
            self.pop((row - 1, -1), None)
        return rows

    def __missing__(self, key: tuple[int, int]) -> Strip:
        row, way = key
        top, bottom = (row - way + MIDDLE_Y) * way, (row + MIDDLE_Y) * way
        found = []
        for ax, ay, bx, by in self.above.get(row + (way < 0), ()):
            ay, by = ay * way, by * way
            if ay > by:
                ax, ay, bx, by = bx, by, ax, ay
            if ay < by:
                slope = (bx - ax) / (by - ay)
                if by > bottom:
                    bx, by = ax + slope * (bottom - ay), bottom
                if ay < top:
                    ax, ay = ax + slope * (top - ay), top
            found.append((ax, bx, (ax, ay, bx, by)) if ax < bx else (bx, ax, (ax, ay, bx, by)))
        found.sort()
        reaches = list(accumulate([each[1] for each in found], max))
        self[key] = Strip([each[2] for each in found], [each[0] for each in found], reaches)
        return self[key]

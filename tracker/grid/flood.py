"""All the positions within so many feet of a creature, found a whole front at a time.

It gives what `Routes.reach` does, with no routes, in a few hundred operations on integers.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping

from msgspec import Struct

from tracker.grid.ground import Ground
from tracker.grid.patch import Patch, block, places
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.grid.steps import Sources, halves_in, sources_of


class Hindrances(Struct, frozen=True):
    """What lies in one mover's way, besides the ground's own walls and terrain."""

    barred: Patch
    slowed: Mapping[int, Patch]
    """By how often they double the cost of a step."""
    brinks: Patch
    """The squares next to which a step must also be `passable`."""
    passable: Callable[[Square, Square], bool]


class Flood:
    """Its sets of positions are bits, counted from the first row that the creature could reach."""

    def __init__(
        self,
        ground: Ground,
        start: Space,
        limit: int,
        hindrances: Hindrances,
        *,
        odd: bool = False,
        hampered: int = 0,
    ) -> None:
        (x, y, side), far = start, limit // FEET_PER_SQUARE
        self._ground, self._side, self._hampered = ground, side, hampered
        self._row, self._top = row, top = ground.row, max(0, y - far)
        self._passable = hindrances.passable
        self._reached: dict[int, int] = {}
        """By cost, the positions that cost so much or less."""
        if not ground.contains(start):
            return
        right, bottom = min(x + far, ground.width - side), min(y + far, ground.height - side)
        self._table = ground.survey((x - far, top, right, bottom), side)
        self._window = block(row, x - far, 0, right, bottom - top)
        self._brinks = self._window & _beside(self._covering(hindrances.brinks.from_row(top)), row)
        # A big creature can always walk off a body that it starts on.
        own = block(row, x, y - top, x + side - 1, y - top + side - 1)
        self._barred = hindrances.barred.from_row(top) & ~own
        self._slowed = [(n, it.from_row(top)) for n, it in sorted(hindrances.slowed.items())[::-1]]
        self._spread(1 << (y - top) * row + x, int(odd), halves_in(limit))

    def within(self, feet: int) -> Patch:
        """The top-left squares that cost so many feet or less, the start included."""
        cost = max((each for each in self._reached if each <= halves_in(feet)), default=None)
        return Patch.at(self._row, self._top, 0 if cost is None else self._reached[cost])

    def _covering(self, squares: int) -> int:
        """The positions at which the creature's space takes in any of some squares."""
        for step in (1, self._row):
            for _ in range(self._side - 1):
                squares |= squares >> step
        return squares

    def _entries(self) -> dict[int, int]:
        """The positions that can be entered, by how often that doubles the cost."""
        left, entries = self._window & ~self._covering(self._barred), {}
        for times, squares in self._slowed:
            entries[times] = left & self._covering(squares)
            left ^= entries[times]
        return entries | {0: left}

    def _squeeze_into(self, positions: int, entries: dict[int, int]) -> None:
        """What lies in the part of its space that a wall cuts off does not hinder a creature."""
        row, top = self._row, self._top
        for at in places(positions):
            space = Space(at % row, top + at // row, self._side)
            if self._ground.squeezes(space):
                body = Patch.of(row, self._ground.body(space)).from_row(top)
                for times in entries:
                    entries[times] &= ~(1 << at)
                if not body & self._barred:
                    entries[next((n for n, slow in self._slowed if slow & body), 0)] |= 1 << at

    def _steps_from(self, positions: int) -> Sources:
        row, first = self._row, self._top * self._row
        found = self._table.learn(positions & ~self._brinks, first)
        if brinks := positions & self._brinks:

            def is_passable(at: int, to: int) -> bool:
                return self._passable(Square(at % row, at // row), Square(to % row, to // row))

            steps = {
                at: tuple(step for step in self._table[here] if is_passable(here, here + step[0]))
                for at in places(brinks)
                for here in [first + at]
            }
            for step, bits in sources_of(steps).items():
                found[step] = found.get(step, 0) | bits
        return found

    def _spread(self, origin: int, first_cost: int, most: int) -> None:
        first, lift = self._top * self._row, self._row + 1
        sure = self._window & ~self._brinks
        unknown = self._window ^ (self._table.known >> first & sure)
        # By cost and by change of position, lifted so that no shift is negative.
        steps: defaultdict[int, dict[int, int]] = defaultdict(dict)

        def note(sources: Sources) -> None:
            for (change, halves), bits in sources.items():
                if bits:
                    steps[halves][change + lift] = steps[halves].get(change + lift, 0) | bits

        note({step: bits >> first & sure for step, bits in self._table.sources.items()})
        entries = self._entries()
        doubtful = (
            self._window & ~(self._table.plain >> first | entries[0]) if self._side > 1 else 0
        )
        fronts, unreached = defaultdict(int, {first_cost: origin}), self._window
        for cost in range(first_cost, most + 1):
            if not (front := fronts.pop(cost, 0) & unreached):
                continue
            unreached ^= front
            self._reached[cost] = self._window ^ unreached
            if cost + (2 << self._hampered) > most:
                continue
            if front & unknown:
                self._ground.breathe()
                note(self._steps_from(front & unknown))
            for halves, ways in steps.items():
                moved = 0
                for change, sources in ways.items():
                    moved |= (front & sources) << change
                if not (moved := moved >> lift & unreached):
                    continue
                if moved & doubtful:
                    self._squeeze_into(moved & doubtful, entries)
                    doubtful &= ~moved
                for times, positions in entries.items():
                    fronts[cost + (halves << self._hampered + times)] |= moved & positions


def _beside(positions: int, row: int) -> int:
    """They and their neighbours."""
    positions |= positions << 1 | positions >> 1
    return positions | positions << row | positions >> row

"""The battlefield's walls and terrain, and the steps and lines that they allow."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from math import floor
from typing import Literal

from tracker.grid.barriers import Barriers
from tracker.grid.clearance import Box, Clearance
from tracker.grid.outlook import Outlook, any_clear
from tracker.grid.patch import Patch, block, row_for
from tracker.grid.reach import squares_in_reach
from tracker.grid.segments import Point, Segment, clipped, first_hit
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.grid.standing import middle, outline
from tracker.grid.steps import Exits, StepTable, feet_and_parity, plain_exits
from tracker.grid.strips import Strips

Kind = Literal["wall", "window", "low", "cover"]

_LOW_OBSTACLE_HALVES = 4
_REMEMBERED = 1024


class Ground:
    """A change costs only what it touches, and steps are worked out when first asked for."""

    def __init__(self, width: int, height: int, breathe: Callable[[], None] = lambda: None) -> None:
        self.width, self.height = width, height
        self.row = row_for(width)
        """That of its patches."""
        self.breathe = breathe
        """Long searches call it now and then. It may raise."""
        self.solid = Barriers()
        """Walls and windows, which stop movement and effects."""
        self.low = Barriers()
        """What gives cover as a low obstacle."""
        self._hurdles = Barriers()
        self.opaque = Strips()
        self.clearance = Clearance(self.solid)
        self._barriers: dict[Hashable, tuple[Kind, list[Segment]]] = {}
        self._difficult: set[tuple[int, int]] = set()
        self._tables: dict[int, StepTable] = {}
        # Until a wall next changes.
        self.line_of_effect = lru_cache(4 * _REMEMBERED)(self._line_of_effect)
        self.outline = lru_cache(4 * _REMEMBERED)(self._outline)
        self.recall = lru_cache(_REMEMBERED)(lambda query, *args: query(self, *args))
        """`query(ground, *args)`, for a query that depends on no terrain."""
        self._clear_of = lru_cache(_REMEMBERED)(self._band_clear_of)

    def add_barrier(
        self, key: Hashable, segments: Iterable[tuple[Point, Point]], kind: Kind = "wall"
    ) -> None:
        """Add segments, each given by its two ends, in place of any that this key had."""
        self.remove_barrier(key)
        walls = [wall for start, end in segments if (wall := self._on_map((*start, *end)))]
        self._barriers[key] = kind, walls
        for wall in walls:
            for bag in self._bags(kind):
                bag.add(wall)
        self._forget_around(walls)

    def remove_barrier(self, key: Hashable) -> None:
        """Take a barrier away, if it is there."""
        if key in self._barriers:
            kind, walls = self._barriers.pop(key)
            for wall in walls:
                for bag in self._bags(kind):
                    bag.remove(wall)
            self._forget_around(walls)

    def set_difficult(self, squares: Iterable[tuple[int, int]], on: bool) -> None:
        changed = set(squares)
        if on:
            self._difficult |= changed
        else:
            self._difficult -= changed
        if changed:
            xs, ys = zip(*changed, strict=True)
            self._forget_exits((min(xs), min(ys), max(xs), max(ys)))

    def contains(self, space: Space) -> bool:
        x, y, side = space
        return 0 <= x <= self.width - side and 0 <= y <= self.height - side

    def body(self, space: Space) -> list[Square]:
        """The squares of a space that its creature stands in: not those beyond a wall."""
        return self.clearance.body(space)

    def overlap(self, a: Space, b: Space) -> bool:
        """Whether two creatures stand in a square together."""
        if self.squeezes(a) or self.squeezes(b):
            return not set(self.body(a)).isdisjoint(self.body(b))
        return a.gap(b) == (0, 0)

    def is_difficult(self, space: Space) -> bool:
        if space.side == 1 or not self._difficult:
            return space[:2] in self._difficult
        return not self._difficult.isdisjoint(self.body(space))

    def squeezes(self, space: Space) -> bool:
        return not self.clearance.is_whole(space)

    def step(
        self, space: Space, to: Square, odd: bool, hampered: int = 0
    ) -> tuple[int, bool] | None:
        """The feet and the new diagonal parity of one step, or None if it cannot be taken.

        `to` is the new top-left square, and `hampered` counts further doublings of the cost.
        """
        halves = self._exits(space).get((to.x - space.x, to.y - space.y))
        return None if halves is None else feet_and_parity((halves << hampered) + odd)

    def step_table(self, side: int) -> StepTable:
        """Every step of a creature this wide, kept up to date."""
        if side not in self._tables:
            self._tables[side] = StepTable(self.width, lambda x, y: self._exits(Space(x, y, side)))
        return self._tables[side]

    def survey(self, box: Box, side: int) -> StepTable:
        """The `step_table`, told which positions in a box have nothing near to change a step."""
        table, row = self.step_table(side), self.row
        if not (fresh := block(row, *box) & ~table.surveyed):
            return table
        around = box[0] - 1, box[1] - 1, box[2] + side, box[3] + side
        squares = [*self.solid.squares_within(*around), *self._hurdles.squares_within(*around)]
        near = (Patch.of(row, squares) | Patch.of(row, self._difficult)).from_row(0)
        for step in (1, row):
            near |= near << step
            for _ in range(side):
                near |= near >> step
        inland = block(row, 1, 1, self.width - side - 1, self.height - side - 1)
        table.note_plain(fresh, fresh & inland & ~near)
        return table

    def _line_of_effect(self, a: Space, b: Space) -> bool:
        """Whether any line joins the two without meeting a wall or a window."""
        if a.side + b.side > 2 and not (self.squeezes(a) or self.squeezes(b)):
            # Giants have many lines to try, and the shortest nearly always serves.
            start, end = middle(*a.nearest(b)), middle(*b.nearest(a))
            if first_hit(start, end, self.solid.along(start, end)) is None:
                return True
        return self._joined(a, b, self.solid.between(a, b))

    def line_of_sight(self, a: Space, b: Space) -> bool:
        """Whether any line joins the two without meeting a wall."""
        return self._joined(a, b, list(filter(self.opaque.holds, self.solid.between(a, b))))

    def _joined(self, a: Space, b: Space, walls: list[Segment]) -> bool:
        return not walls or any_clear(self._points(a), self._points(b), walls)

    def band(self, space: Space, far_feet: int, beyond_feet: int) -> Patch:
        """The squares of the map in a band of reach that a space has line of effect to."""
        margin = space.side / 2 + far_feet // FEET_PER_SQUARE
        walls = frozenset(self.solid.along(space.centre, space.centre, margin))
        return self._clear_of(walls, space, far_feet, beyond_feet)

    def _band_clear_of(
        self, near: frozenset[Segment], space: Space, far_feet: int, beyond_feet: int
    ) -> Patch:
        """It follows from the walls near it, so what is remembered outlives any other's change."""
        width, height = self.width, self.height
        squares = squares_in_reach(space, far_feet, beyond_feet)
        squares = [at for at in squares if 0 <= at.x < width and 0 <= at.y < height]
        if not near:
            return Patch.of(self.row, squares)
        outlook = Outlook(self._points(space), near)
        return Patch.of(self.row, (at for at in squares if outlook.sees_any(self.outline(at))))

    def _points(self, space: Space) -> list[Point]:
        return [point for square in self.body(space) for point in self.outline(square)]

    def _outline(self, square: Square) -> list[Point]:
        return outline(square, self.walls_at(square))

    def walls_at(self, square: Square) -> list[Segment]:
        """The walls and windows in or beside a square."""
        return self.solid.by_square.get(square, [])

    def _exits(self, space: Space) -> Exits:
        self.breathe()
        x, y, side = space
        plain = plain_exits(self.clearance.ways(space))
        inland = 0 < x < self.width - side and 0 < y < self.height - side
        lows = self._hurdles.along(space.centre, space.centre, side / 2 + 1)
        roomy = side == 1 or self.clearance.is_open_round(space)
        if inland and roomy and not (self._difficult or lows):
            return plain
        exits = {}
        for (dx, dy), halves in plain.items():
            there = Space(x + dx, y + dy, side)
            if inland or self.contains(there):
                exits[dx, dy] = halves << self.is_difficult(there) + self.squeezes(there)
                if lows and self._climbs(space, there, lows):
                    exits[dx, dy] += _LOW_OBSTACLE_HALVES
        return exits

    def _climbs(self, space: Space, there: Space, lows: list[Segment]) -> bool:
        """Whether the leading edge of a step crosses a low obstacle."""
        dx, dy = there.x - space.x, there.y - space.y
        for x, y in set(self.body(there)).difference(space.squares()):
            start, end = middle(x - dx, y - dy), middle(x, y)
            # A diagonal that can go round either way only brushes the obstacle's end.
            if all(
                first_hit(start, bend, lows) is not None or first_hit(bend, end, lows) is not None
                for bend in (middle(x - dx, y), middle(x, y - dy))
            ):
                return True
        return False

    def _bags(self, kind: Kind) -> list[Barriers | Strips]:
        if kind == "wall":
            return [self.solid, self.opaque]
        if kind == "window":
            return [self.solid]
        return [self.low, self._hurdles] if kind == "low" else [self.low]

    def _on_map(self, segment: Segment) -> Segment | None:
        ax, ay, bx, by = segment
        wall: Segment | None = ax, ay, bx, by
        right, bottom = self.width + 1, self.height + 1
        if not (
            -1 <= ax <= right and -1 <= bx <= right and -1 <= ay <= bottom and -1 <= by <= bottom
        ):
            wall = clipped(segment, -1, -1, right, bottom)
        return wall if wall and abs(wall[0] - wall[2]) + abs(wall[1] - wall[3]) > 1e-9 else None

    def _forget_around(self, walls: list[Segment]) -> None:
        if walls:
            ax, ay, bx, by = zip(*walls, strict=True)
            box = floor(min(ax + bx)), floor(min(ay + by)), floor(max(ax + bx)), floor(max(ay + by))
            self.clearance.forget(box)
            for remembered in (self.line_of_effect, self.outline, self.recall):
                remembered.cache_clear()
            self._forget_exits(box)

    def _forget_exits(self, box: Box) -> None:
        for side, table in self._tables.items():
            table.forget(box, side)

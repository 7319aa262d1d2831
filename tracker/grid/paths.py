"""Routes across the ground: the shortest, the safest, and straight lines.

One search outward finds what each position costs. A second, back from the square that is asked
for, picks among the routes that are cheap enough. Positions are numbered row by row, for speed.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from tracker.grid.ground import Ground
from tracker.grid.links import DIRECTIONS
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, square_at
from tracker.grid.steps import Steps, StepTable, feet_and_parity, halves_across, halves_in

_EXACT_WORK = 1_500
"""Partial routes to try before foes are compared by their number alone."""
_WIDE_WORK = 3_000
"""Partial routes to try before keeping to the positions whose cost is known."""
_SMALL_ROOM = 20
"""How many squares round a goal are tried first, to see whether it is shut in."""
_FAR = 1 << 60

_Trail = tuple[int, "_Trail"] | None


_by_change = lru_cache(maxsize=1024)(dict[int, int])


class Route(NamedTuple):
    squares: tuple[Square, ...]
    """The mover's top-left square after each step."""
    feet: int
    odd: bool
    """Whether the next diagonal costs 10 ft."""
    provokes: frozenset[str] = frozenset()


class _Passable(dict[int, Steps]):
    """Those steps of a table that pass a test."""

    def __init__(self, table: StepTable, passable: Callable[[Square, Square], bool]) -> None:
        self._table, self._passable = table, passable

    def __missing__(self, at: int) -> Steps:
        row = self._table.row
        here = Square(at % row, at // row)
        steps = self[at] = tuple(
            step
            for step in self._table[at]
            if self._passable(here, Square((at + step[0]) % row, (at + step[0]) // row))
        )
        return steps


class Routes:
    """Every way that a creature can go within `limit` feet. The ground must not change meanwhile.

    `obstacle` and `slow` tell whether one square holds a body that bars the way or doubles the
    cost; each square that the mover would fill is tried. `dangers` gives the foes provoked by
    leaving a top-left square. The search goes no further than it must, and heads for any
    `goal`. `watched` spares it asking `obstacle` and `slow` about any other squares. `slow` may
    count several doublings, and `passable` rules out steps between top-left squares.
    """

    def __init__(
        self,
        ground: Ground,
        start: Space,
        *,
        odd: bool = False,
        limit: int,
        hampered: int = 0,
        obstacle: Callable[[Square], bool] | None = None,
        dangers: Callable[[Square], frozenset[str]] | None = None,
        slow: Callable[[Square], int] | None = None,
        passable: Callable[[Square, Square], bool] | None = None,
        goal: Square | None = None,
        watched: Iterable[Square] | None = None,
    ) -> None:
        self._ground, self._start, self._odd, self._goal = ground, start, odd, goal
        self._corner, self._hampered, self._obstacle = start.corner, hampered, obstacle
        self._dangers, self._slow = dangers, slow
        self._most = halves_in(limit)
        table = ground.step_table(start.side)
        self._steps, self._row = _Passable(table, passable) if passable else table, table.row
        self._origin = start.y * self._row + start.x
        self._costs: dict[int, int] = {}
        self._offers = [self._most + 1] * (self._row * ground.height)
        self._queue: defaultdict[int, list[int]] = defaultdict(list)
        """Positions by the least that a route through them costs. Few costs are open at once."""
        if ground.contains(start):
            self._offers[self._origin] = int(odd)
            self._queue[0].append(self._origin)
        self._doublings: dict[int, int | None] = {}
        self._provoked: dict[int, frozenset[str]] = {}
        self._watched = None if watched is None else set(watched)
        self._special: Container[int] = range(len(self._offers))
        """The positions whose cost is not simply that of the step."""
        if not (hampered or goal) and (watched is not None or not (obstacle or slow)):
            span = range(start.side)
            offsets = [dy * self._row + dx for dx in span for dy in span]
            self._special = {y * self._row + x - n for x, y in self._watched or () for n in offsets}

    def to(self, square: Square) -> Route | None:
        """The shortest route; of equals, the one provoking fewest foes, then the straightest."""
        cost = self._cost_of(square)
        return None if cost is None else self._choose(square, cost | 1)

    def feet_to(self, square: Square) -> int | None:
        """The length of the shortest route, without choosing among equals."""
        cost = self._cost_of(square)
        return None if cost is None else feet_and_parity(cost)[0]

    def safest(self, square: Square, within_feet: int) -> Route | None:
        """The route within so many feet that provokes the fewest foes; of equals, the shortest."""
        if self._goal is None:
            self._spread()
        cost, most = self._cost_of(square), min(self._most, halves_in(within_feet))
        return None if cost is None or cost > most else self._choose(square, most)

    def reach(self) -> Mapping[Square, int]:
        """The feet to each top-left square that can be reached, the start included."""
        self._spread()
        row = self._row
        return {
            square_at((at % row, at // row)): cost // 2 * FEET_PER_SQUARE
            for at, cost in self._costs.items()
        }

    def _cost_of(self, square: Square) -> int | None:
        if not self._ground.contains(self._start.moved_to(square)):
            return None
        at = square.y * self._row + square.x
        if at not in self._costs and self._queue and not (self._goal and self._is_shut_in(at)):
            self._spread(until=at)
        return self._costs.get(at)

    def _spread(self, until: int | None = None) -> None:
        """Settle the cost of positions, cheapest first or heading for the goal."""
        queue, costs, offers, steps = self._queue, self._costs, self._offers, self._steps
        special = self._special
        while queue and until not in costs:
            least = min(queue)
            cheapest = queue[least]
            while cheapest:
                at = cheapest.pop()
                if at in costs:
                    continue
                cost = costs[at] = offers[at]
                for change, halves in steps[at]:
                    if cost + halves < offers[at + change]:
                        there = at + change
                        if there not in special:
                            offers[there] = cost + halves
                            queue[cost + halves].append(there)
                        else:
                            self._offer(there, cost, halves)
                if at == until:
                    return
            del queue[least]

    def _offer(self, at: int, cost: int, halves: int) -> None:
        doubled = self._doubled(at)
        if doubled is not None and (offer := cost + (halves << doubled)) < self._offers[at]:
            self._offers[at] = offer
            self._queue[offer + self._direct(at, self._goal) if self._goal else offer].append(at)

    def _direct(self, at: int, square: Square) -> int:
        """The cost between a position and a square if nothing were in the way."""
        y, x = divmod(at, self._row)
        return halves_across(x - square.x, y - square.y) << self._hampered

    def _doubled(self, at: int) -> int | None:
        """How often entering a position doubles the cost, or None if a body bars it."""
        if at not in self._special or not (self._obstacle or self._slow):
            return self._hampered
        if at not in self._doublings:
            y, x = divmod(at, self._row)
            squares = entered = [Square(x, y)]
            if self._start.side > 1:
                squares = self._ground.body(Space(x, y, self._start.side))
                if self._watched is not None:
                    squares = list(self._watched.intersection(squares))
                # A big creature can always walk off a body that it starts on.
                entered = [
                    square for square in squares if self._start.gap(Space(*square)) != (0, 0)
                ]
            if self._obstacle and any(map(self._obstacle, entered)):
                self._doublings[at] = None
            else:
                self._doublings[at] = self._hampered + (
                    max(map(self._slow, squares), default=0) if self._slow else 0
                )
        return self._doublings[at]

    def _entries(self, at: int) -> list[tuple[int, int]]:
        """The positions that one can step here from, each with the step's cost."""
        doubled = self._doubled(at)
        if doubled is None:
            return []
        y, x = divmod(at, self._row)
        side, row, steps = self._start.side, self._row, self._steps
        right, bottom = self._ground.width - side, self._ground.height - side
        return [
            (at - change, halves << doubled)
            for dx, dy in DIRECTIONS
            if 0 <= x - dx <= right and 0 <= y - dy <= bottom
            if (halves := _by_change(steps[at - (change := dy * row + dx)]).get(change))
        ]

    def _is_shut_in(self, goal: int) -> bool:
        """Spares a search of the whole map for a goal inside a closed room."""
        waiting, seen, (y, x) = [goal], {goal}, divmod(goal, self._row)
        while waiting:  # It heads for the start, over ground that the search will need anyway.
            at = waiting.pop()
            far = max(abs(at % self._row - x), abs(at // self._row - y)) > _SMALL_ROOM
            if far or self._offers[at] <= self._most:
                return False
            fresh = [before for before, _ in self._entries(at) if before not in seen]
            seen.update(fresh)
            waiting += sorted(fresh, key=lambda each: -self._direct(each, self._corner))
        return True

    def _least_cost(self, at: int) -> int:
        """What a position costs, or a lower bound if the search stopped short of it."""
        if at in self._costs:
            return self._costs[at]
        if not self._queue or self._goal is None:
            return _FAR
        direct = self._direct(at, self._corner) + self._odd
        return max(direct, min(self._queue) - self._direct(at, self._goal))

    def _provoked_at(self, at: int) -> frozenset[str]:
        if at not in self._provoked:
            square = Square(at % self._row, at // self._row)
            self._provoked[at] = self._dangers(square) if self._dangers else frozenset()
        return self._provoked[at]

    def _choose(self, end: Square, most: int) -> Route:
        """Of the routes that cost `most` or less, the one with fewest foes, then least cost."""
        row, start = self._row, self._start
        last = end.y * row + end.x
        if last == self._origin:
            return Route((), 0, self._odd)
        run, rise = end.x - start.x, end.y - start.y
        tried: dict[int, list[tuple[frozenset[str], int]]] = {}
        # Ties go to the longest trail and then to the square nearest the straight line.
        queue: list[tuple[int, int, int, int, int, int, int, frozenset[str], _Trail]]
        queue = [(0, 0, 0, 0, 0, last, 0, self._provoked_at(self._origin), None)]
        work = serial = 0

        def is_beaten(at: int, foes: frozenset[str], cost: int) -> bool:
            for others, paid in tried.get(at, ()):
                if paid <= cost and (work > _EXACT_WORK or others <= foes):
                    return True
            return False

        while True:
            _, _, steps, _, _, at, cost, foes, trail = heappop(queue)
            if at == self._origin:
                break
            if is_beaten(at, foes, cost) or (work > _WIDE_WORK and at not in self._costs):
                continue
            tried.setdefault(at, []).append((foes, cost))
            work += 1
            for before, halves in self._entries(at):
                paid = cost + halves
                total = paid + self._least_cost(before)
                if total > most:
                    continue
                more = foes | self._provoked_at(before)
                if not is_beaten(before, more, paid):
                    astray = abs((before % row - start.x) * rise - (before // row - start.y) * run)
                    serial += 1
                    rank = len(more), total, steps - 1, astray, serial
                    heappush(queue, (*rank, before, paid, more, (at, trail)))
        squares = []
        while trail:
            at, trail = trail
            squares.append(Square(at % row, at // row))
        return Route(tuple(squares), *feet_and_parity(cost + self._odd), foes)


def straight_line(start: Square, end: Square) -> list[Square]:
    """The squares after `start`, up to `end`, that lie nearest the line between them."""
    run, rise = end.x - start.x, end.y - start.y
    steps = max(abs(run), abs(rise))

    def share(whole: int, step: int) -> int:
        return (2 * whole * step + steps) // (2 * steps)

    return [Square(start.x + share(run, n), start.y + share(rise, n)) for n in range(1, steps + 1)]


def is_straight(squares: Sequence[Square]) -> bool:
    """Whether a path, its start included, never turns back or strays a square from the line."""
    if len(squares) < 2:
        return True
    start, end = squares[0], squares[-1]
    run, rise = end.x - start.x, end.y - start.y
    steps = max(abs(run), abs(rise))
    return (
        len(squares) == steps + 1
        and sum(halves_across(b.x - a.x, b.y - a.y) for a, b in pairwise(squares))
        == halves_across(run, rise)
        and all(abs((x - start.x) * rise - (y - start.y) * run) < steps for x, y in squares)
    )

"""Gives a floor to whatever walls have just closed in."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import floor, hypot

from tracker.editing.easel import Easel, spans_of
from tracker.engine.fight import Fight
from tracker.grid.brush import Span
from tracker.grid.segments import Point
from tracker.grid.squares import Square
from tracker.model.battlefield import Backdrop
from tracker.model.places import BARE, FINE, LETTERS
from tracker.rules.space.ground import ground
from tracker.rules.space.rooms import is_clear, room_at

_FLOORS = LETTERS["stone"] + LETTERS["wood"]
_PAVED_OVER = BARE + "".join(LETTERS[name] for name in ("grass", "sand", "snow", "road"))


def dots_of_room(fight: Fight, room: set[tuple[int, int]]) -> Iterator[Span]:
    """Where a slanting wall cuts a square, the dots on the room's side of it."""
    land, steps = ground(fight), list(product((-1, 0, 1), repeat=2))

    def is_cut(x: int, y: int) -> bool:
        walls = land.walls_at(Square(x, y))
        return any(ax != bx and ay != by for ax, ay, bx, by in walls)

    cut = {at for x, y in room for dx, dy in steps if is_cut(*(at := (x + dx, y + dy)))}
    for x, y in room - cut:
        yield from spans_of(x, y, x, y)
    for x, y in cut:
        inside = [(x + dx, y + dy) for dx, dy in steps if (x + dx, y + dy) in room]
        homes = [(a + 0.5, b + 0.5) for a, b in inside if (a, b) not in cut] or [
            (a + 0.5, b + 0.5) for a, b in inside
        ]
        for column, row in product(
            range(x * FINE, (x + 1) * FINE), range(y * FINE, (y + 1) * FINE)
        ):
            dot = (column + 0.5) / FINE, (row + 0.5) / FINE
            if any(is_clear(fight, home, _towards(dot, home)) for home in homes):
                yield row, column, column + 1


def _towards(dot: Point, home: Point) -> Point:
    """A dot that the wall itself crosses counts as inside."""
    share = 0.1 / max(0.1, hypot(home[0] - dot[0], home[1] - dot[1]))
    return dot[0] + (home[0] - dot[0]) * share, dot[1] + (home[1] - dot[1]) * share


def pave(fight: Fight, spans: Iterator[Span]) -> None:
    """A picture has floors of its own."""
    if not fight.one(Backdrop).picture:
        easel = Easel(fight)
        easel.daub(spans, LETTERS["stone"], _PAVED_OVER)
        easel.finish()


def sides_of(points: Sequence[Point]) -> list[Square]:
    """The squares on either side of the middle of a line's last stretch."""
    (ax, ay), (bx, by) = points[-2:]
    length = hypot(bx - ax, by - ay) or 1
    dx, dy = (ay - by) / length * 0.75, (bx - ax) / length * 0.75
    x, y = (ax + bx) / 2 + 0.01, (ay + by) / 2 + 0.01
    return [Square(floor(x + dx * side), floor(y + dy * side)) for side in (1, -1)]


def floor_beside(fight: Fight, points: Sequence[Point]) -> None:
    """After a wall is built. A room that has any floor already is left as it is."""
    if fight.one(Backdrop).picture:
        return
    for room in filter(None, (room_at(fight, square) for square in sides_of(points))):
        easel = Easel(fight)
        if all(easel.letter_at(Square(*each)) not in _FLOORS for each in room):
            pave(fight, dots_of_room(fight, room))

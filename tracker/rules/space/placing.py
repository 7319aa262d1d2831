"""Finds room on the map for creatures that come on to it."""

from collections.abc import Iterator
from itertools import count, product

from tracker.engine.fight import Fight
from tracker.grid.squares import Space, Square
from tracker.model.creature import PARTY
from tracker.model.encounter import Board
from tracker.model.places import SOLID
from tracker.model.record import Id
from tracker.rules.creature.profile import profile
from tracker.rules.space.ground import ground, near
from tracker.rules.space.land import land

_SAME_ROOM = 8
"""Squares within which a place behind a wall is passed over for one in the open."""
_OWN_SEARCHES, _BLOCK = 20, 16


def _rings(centre: Square) -> Iterator[Square]:
    """Every square, nearest first."""
    yield centre
    for radius in count(1):
        edge = range(-radius, radius + 1)
        ring = {*product(edge, (-radius, radius)), *product((-radius, radius), edge)}
        for dx, dy in sorted(ring, key=lambda d: (abs(d[0]) + abs(d[1]), -d[0], -d[1])):
            yield Square(centre.x + dx, centre.y + dy)


def free_squares(
    fight: Fight, side: int, centre: Square, *, meant: bool = True
) -> Iterator[Square]:
    """Empty places for a space, nearest first. Those beyond or across a wall come last.

    Deep water, lava and a chasm come after even those, unless the centre is `meant` to be in it.
    """
    lie = land(fight)
    wanted = lie.peril(Space(*centre)) if meant else ""
    wanted, last = "" if wanted in SOLID else wanted, []
    for square in _empty_squares(fight, side, centre):
        if (peril := lie.peril(Space(*square, side))) in ("", wanted):
            yield square
        elif peril not in SOLID:
            last.append(square)
    yield from (square for square in last if not near(fight, Space(*square, side)))


def _empty_squares(fight: Fight, side: int, centre: Square) -> Iterator[Square]:
    walls, board = ground(fight), fight.one(Board)
    farthest = max(board.width, board.height)
    walled_off: list[Square] = []

    def empty(square: Square) -> bool:
        return not near(fight, Space(*square, side))

    for square in _rings(centre):
        radius, space = max(Space(*square).gap(Space(*centre))), Space(*square, side)
        if radius > _SAME_ROOM:
            yield from filter(empty, walled_off)
            walled_off.clear()
        if radius > farthest:
            yield from filter(empty, walled_off)
            return
        if walls.contains(space) and empty(square):
            if radius <= _SAME_ROOM and (
                walls.squeezes(space) or not walls.line_of_effect(Space(*centre), space)
            ):
                walled_off.append(square)
            else:
                yield square


def default_spot(fight: Fight, side: str) -> Square:
    """The party gathers towards the left of the map, everybody else towards the right."""
    board = fight.one(Board)
    third = min(board.width, 30) // 3
    return Square(third if side == PARTY else 2 * third, min(board.height, 20) // 2)


class Usher:
    """Puts creatures on their squares, or on the nearest free ones."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._searches: dict[tuple[int, int, int], Iterator[Square]] = {}

    def stand(self, id: Id, square: Square | None) -> bool:
        """False when the map has no room."""
        fight = self._fight
        it, board = profile(fight, id), fight.one(Board)
        x, y = square or default_spot(fight, it.creature.side)
        wanted = Square(max(0, min(x, board.width - 1)), max(0, min(y, board.height - 1)))
        space, walls = Space(*wanted, it.side), ground(fight)
        at: Square | None = wanted
        peril = land(fight).peril(space)
        unfit = peril in SOLID or (peril and not square)
        if unfit or not walls.contains(space) or walls.squeezes(space) or near(fight, space):
            # In a crowd, neighbours go on with one search rather than each walk through it again.
            block = 1 if len(self._searches) < _OWN_SEARCHES else _BLOCK
            key = it.side, wanted.x // block * block, wanted.y // block * block
            at = next(
                self._searches.setdefault(
                    key, free_squares(fight, it.side, wanted, meant=bool(square))
                ),
                None,
            )
        fight.update(id, at=at)
        return at is not None

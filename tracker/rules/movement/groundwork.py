"""Geometry that the next acts are likely to need, worked out a little at a time.

It writes nothing: it only fills what the ground and the fog remember. So it may be dropped at any
point, and an act that comes first works out the same for itself.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from tracker.engine.fight import Fight
from tracker.engine.performer import pending
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Clock, Turn
from tracker.model.record import Id
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.fog import foresee, party_of
from tracker.rules.space.ground import ground, longest_reach, within_reach_of
from tracker.rules.space.threat import bands_of
from tracker.rules.turns.order import from_place

_MOVERS = 2
_FARTHEST = 32  # squares


def groundwork(fight: Fight, mover: Id = "", path: Sequence[Square] = ()) -> Iterator[object]:
    """First for a path that is being considered or walked, then for this turn and the next."""
    if not path and (question := pending(fight)):
        mover, path = question.mover, question.path
    if path and fight.exists(mover):
        it = profile(fight, mover)
        spaces = [Space(*square, it.side) for square in path]
        spaces = list(filter(ground(fight).contains, spaces))
        for space in spaces if it.creature.side == PARTY else ():
            yield foresee(fight, space)
        for space in spaces[-1:]:
            yield from _around(fight, it, space)
    for it in party_of(fight):
        yield foresee(fight, it.space)
    for creature in acting_soon(fight):
        it = profile(fight, creature.id)
        yield from _around(fight, it, it.space)


def acting_soon(fight: Fight) -> list[Creature]:
    place = fight.one(Clock).place if fight.one(Turn).of else None
    coming = chain(from_place(fight, place), from_place(fight, None))
    return list(islice((it for it in coming if it.at and not profile(fight, it.id).dead), _MOVERS))


def _around(fight: Fight, it: Profile, space: Space) -> Iterator[object]:
    """Its threat from a space, those that it could meet in two moves, and the steps between."""
    land, far = ground(fight), min(_FARTHEST, 2 * it.speed // FEET_PER_SQUARE)
    others = within_reach_of(fight, space, far + longest_reach(it))
    for who, there in [(it, space), *((other, other.space) for other in others)]:
        for band in bands_of(fight, who, there):
            yield from band.work()
        yield who
    steps, (x, y, side) = land.step_table(it.side), space
    for row in range(max(0, y - far), min(land.height - side, y + far) + 1):
        for column in range(max(0, x - far), min(land.width - side, x + far) + 1):
            if (at := row * steps.row + column) not in steps:
                yield steps[at]

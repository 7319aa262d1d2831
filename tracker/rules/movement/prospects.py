"""Where a creature can go from here, who threatens it on the way, and where it would flank."""

from collections.abc import Sequence
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from tracker.engine.fight import Fight
from tracker.engine.table import until_changed
from tracker.grid.patch import Patch
from tracker.grid.paths import Route, Routes
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.encounter import Clock, Turn
from tracker.model.record import Id
from tracker.rules.attacks.flanking import flanking_places, partners, possible_flankers
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import hostile, knows_of
from tracker.rules.movement.moves import reasons_not_to_step
from tracker.rules.movement.routes import Going
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.space.ground import longest_reach, near, within_reach_of
from tracker.rules.space.threat import threatened_squares
from tracker.rules.turns.economy import actions_left, turn_of

FARTHEST_SHADE = 160
"""Feet. Shading further than a screenful would cost time and show nothing."""


class Shading(NamedTuple):
    double: Patch
    """What it could fill after two moves, and not after one."""
    move: Patch
    threat: Patch
    """Its foes' on its turn, else its own."""
    flank: Patch
    """The top-left squares, within one move, from which it would flank."""


@until_changed
def _going_of(fight: Fight, id: Id) -> Going:
    """A drag goes over ground that the shading has surveyed."""
    return Going(fight, profile(fight, id))


class Prospects:
    """Where one creature can go from here. It is good until the encounter changes."""

    def __init__(self, fight: Fight, id: Id) -> None:
        self.fight, self.it = fight, profile(fight, id)
        self.going = _going_of(fight, id)
        held = self.it.unable and Flag.MOVE_ONLY not in self.it.flags
        stuck = held or Flag.IMMOBILE in self.it.flags or any(reasons_not_to_stride(fight, self.it))
        free = 0 if stuck else turn_of(fight, id).feet_free
        self.moves = 0 if stuck else actions_left(fight, self.it) or int(bool(free))
        self.feet = free or self.moves * self.it.speed
        self._legs: dict[tuple[Square, ...], Routes] = {}
        self._flankers: dict[Id, list[Profile]] = {}
        self._nowhere = Patch(self.going.ground.row)

    def _routes(self, after: Route | None = None) -> Routes:
        key = after.squares if after else ()
        if key not in self._legs:
            left = self.feet - (after.feet if after else 0)
            self._legs[key] = self.going.search(max(0, min(left, FARTHEST_SHADE)), after=after)
        return self._legs[key]

    def is_step(self, squares: Sequence[Square]) -> bool:
        one = len(squares) == 1 and self.going.ground.contains(self.it.space.moved_to(squares[0]))
        return one and not any(reasons_not_to_step(self.fight, self.it, squares[0]))

    @cached_property
    def _foes(self) -> list[Profile]:
        """Those that it knows of and could come near."""
        fight, it = self.fight, self.it
        squares = min(self.feet, FARTHEST_SHADE) // FEET_PER_SQUARE + longest_reach(it)
        return [each for each in within_reach_of(fight, it.space, squares) if self._is_foe(each)]

    def _is_foe(self, other: Profile) -> bool:
        pair = self.it.creature, other.creature
        return not other.dead and hostile(self.fight, *pair) and knows_of(self.fight, *pair)

    def _friends_at(self, foe: Profile) -> list[Profile]:
        if foe.id not in self._flankers:
            self._flankers[foe.id] = [
                each
                for each in possible_flankers(self.fight, foe)
                if each.id != self.it.id and knows_of(self.fight, self.it.creature, each.creature)
            ]
        return self._flankers[foe.id]

    def flanks_from(self, square: Square) -> bool:
        there = self.it.space.moved_to(square)
        foes = filter(self._is_foe, near(self.fight, there, longest_reach(self.it)))
        return any(partners(self.fight, self.it, foe, there, self._friends_at(foe)) for foe in foes)

    def shading(self, shunned: Patch | None = None) -> Shading:
        """No way to a square leads over one that is `shunned`."""
        fight, it = self.fight, self.it
        acting = fight.one(Turn).of == it.id
        threats = (threatened_squares(fight, each) for each in (self._foes if acting else [it]))
        near = far = self._nowhere
        if fight.one(Clock).started:
            near = far = Patch.of(far.row, [it.space.corner])
            if self.feet:
                flood = self.going.flood(feet := min(self.feet, FARTHEST_SHADE), shunned)
                near, far = flood.within(it.speed), flood.within(feet)
        if acting and not (it.unable or turn_of(fight, it.id).feet or self.moves):
            beside = Space(it.space.x - 1, it.space.y - 1, 3).squares()
            steps = Patch.of(far.row, (each for each in beside if self.is_step([each])))
            near, far = near | steps, far | steps
        if len(far) < 2:
            near = far = self._nowhere
        one, threat = near.filled(it.side), reduce(or_, threats, self._nowhere)
        return Shading(far.filled(it.side) - one, one, threat, self._flanks_among(near))

    def _flanks_among(self, positions: Patch) -> Patch:
        fight, it, found = self.fight, self.it, self._nowhere
        for foe in self._foes if positions else ():
            if not foe.is_("unconscious") and (friends := self._friends_at(foe)):
                found |= flanking_places(fight, it, foe, friends, positions - found)
        return self.going.unoccupied(found)

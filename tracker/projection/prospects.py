"""Where a creature can go from here, who threatens it on the way, and where it would flank."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from tracker.display.overlays import Overlay, Shade
from tracker.engine.fight import Fight
from tracker.engine.table import until_changed
from tracker.grid.paths import Route, Routes
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, square_at
from tracker.model.encounter import Clock, Turn
from tracker.model.record import Id
from tracker.rules.attacks.flanking import partners, possible_flankers
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import hostile, knows_of
from tracker.rules.movement.moves import reasons_not_to_step
from tracker.rules.movement.routes import Going
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.space.ground import longest_reach, near, occupant, within_reach_of
from tracker.rules.space.threat import reach_of, threat_weapons, threatened_squares
from tracker.rules.turns.economy import actions_left, turn_of

FARTHEST_SHADE = 160
"""Feet. Shading further than a screenful would cost time and show nothing."""


class Prospects:
    """Where one creature can go from here. It is good until the encounter changes."""

    def __init__(self, fight: Fight, id: Id) -> None:
        self.fight, self.it = fight, profile(fight, id)
        self.going = Going(fight, self.it)
        held = self.it.unable and Flag.MOVE_ONLY not in self.it.flags
        stuck = held or Flag.IMMOBILE in self.it.flags or any(reasons_not_to_stride(fight, self.it))
        free = 0 if stuck else turn_of(fight, id).feet_free
        self.moves = 0 if stuck else actions_left(fight, self.it) or int(bool(free))
        self.feet = free or self.moves * self.it.speed
        self._legs: dict[tuple[Square, ...], Routes] = {}
        self._flankers: dict[Id, list[Profile]] = {}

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

    def shading(self) -> dict[str, Overlay | None]:
        """One move and two, flanks within one, and threat: its foes' on its turn, else its own."""
        fight, it = self.fight, self.it
        acting = fight.one(Turn).of == it.id
        threats = self._foes if acting else [it]
        threat = frozenset[Square]().union(*(threatened_squares(fight, each) for each in threats))
        reach = dict(self._routes().reach()) if fight.one(Clock).started else {}
        if acting and not (it.unable or turn_of(fight, it.id).feet or self.moves):
            beside = Space(it.space.x - 1, it.space.y - 1, 3).squares()
            reach |= {each: 0 for each in beside if self.is_step([each])}
        reach = reach if len(reach) > 1 else {}
        nearer = [at for at, feet in reach.items() if feet <= it.speed]
        flanks, one = self._flanks_among(nearer), self._filled(nearer)
        shades = {
            "double": Shade(self._filled(reach) - one, "double"),
            "move": Shade(one, "move"),
            "threat": Shade(threat, "threat"),
            "flank": Shade(flanks, "flank"),
        }
        return {name: shade if shade.squares else None for name, shade in shades.items()}

    def _flanks_among(self, positions: Collection[Square]) -> frozenset[Square]:
        left = set(positions)
        standing = (each for each in self._foes if left and not each.is_("unconscious"))
        for foe in filter(self._friends_at, standing):
            left.difference_update(list(self._flanking(foe, left)))
        return frozenset(positions) - left

    def _flanking(self, foe: Profile, positions: set[Square]) -> Iterator[Square]:
        """Those of some positions from which it would flank a foe."""
        fight, it, friends = self.fight, self.it, self._friends_at(foe)
        weapons = threat_weapons(fight, it)
        far = max((reach_of(it, each)[0] for each in weapons), default=0) // FEET_PER_SQUARE
        back, (x, y, side) = far + it.side - 1, foe.space
        block = Space(x - back, y - back, side + back + far)
        others = self.going.known_in(block._replace(side=block.side + it.side - 1))
        for at in positions.intersection(block.squares()):
            there = Space(*at, it.side)
            if partners(fight, it, foe, there, friends) and not occupant(fight, it, at, others):
                yield at

    def _filled(self, positions: Iterable[Square]) -> frozenset[Square]:
        if self.it.side == 1:
            return frozenset(positions)
        span = range(self.it.side)
        rows = {(x + dx, y) for x, y in positions for dx in span}
        return frozenset(map(square_at, {(x, y + dy) for x, y in rows for dy in span}))


@until_changed
def shading_of(fight: Fight, id: Id) -> dict[str, Overlay | None]:
    """`Prospects.shading`, worked out once for both screens."""
    return Prospects(fight, id).shading()

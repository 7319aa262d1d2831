"""The map from one mover's point of view: what blocks it, slows it and threatens it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.table import kept_by_state
from tracker.grid.clearance import Box
from tracker.grid.flood import Flood, Hindrances
from tracker.grid.patch import Patch
from tracker.grid.paths import Route, Routes, straight_line
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model import limits
from tracker.model.battlefield import Trap
from tracker.model.record import Id
from tracker.rules.attacks.opportunity import may_attack_off_turn, opening
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, of_the_build
from tracker.rules.creature.sides import hostile, knows_of
from tracker.rules.space.ground import (
    climbs,
    creatures_in,
    ground_for,
    in_the_way,
    near,
    occupant,
    within_reach_of,
)
from tracker.rules.space.land import Spot, afoot, doublings, land, underfoot
from tracker.rules.space.perception import sees
from tracker.rules.space.threat import reach_of, threat_weapons
from tracker.rules.turns.economy import turn_of

_PATCH = 8
_ANY_DISTANCE = limits.MAP_SIDE**2 * FEET_PER_SQUARE


class Footing(NamedTuple):
    """What something on the map, such as a spell, does to one mover."""

    slowed: Collection[Square] = ()
    """Each costs double."""
    barred: Collection[Square] = ()


FOOTING: Hook[[Fight, Profile], Iterable[Footing]] = Hook()
"""Routes are shown to players, so for the party leave out what they cannot know of."""


_doublings = of_the_build(doublings)


@kept_by_state
def footing(fight: Fight, mover: Profile) -> Footing:
    """All that bears on one mover, together."""
    every = joined(FOOTING(fight, mover))
    return Footing(
        frozenset(joined(each.slowed for each in every)),
        frozenset(joined(each.barred for each in every)),
    )


class Going:
    """It surveys the map a patch at a time, so a search pays only for the ground it covers.

    A party member's going leaves out what the players cannot see, so no route betrays a foe.
    """

    def __init__(
        self, fight: Fight, mover: Profile, *, withdrawing: bool = False, odd: bool | None = None
    ) -> None:
        self.fight, self.mover, self.ground = fight, mover, ground_for(fight, mover)
        self.odd = turn_of(fight, mover.id).odd_diagonal if odd is None else odd
        self.hampered = int(Flag.HAMPERED in mover.flags)
        self._withdrawing = withdrawing
        self._patches: set[tuple[int, int]] = set()
        self._surveyed = {mover.id}
        self._noted: tuple[int, ...] = ()
        self._bodies: defaultdict[Square, list[Profile]] = defaultdict(list)
        slowed, barred = footing(fight, mover)
        self._barred, self._slowed = set(barred), set(slowed)
        self._land = land(fight)
        self._heavy: dict[Square, int] = {}
        """The doublings of painted ground and props."""
        self._burning: set[Square] = set()
        self._closed = barred
        """Barred by something other than a body."""
        self._foes: dict[tuple[int, int], list[tuple[Profile, int]]] = {}
        self._dangers: dict[Square, frozenset[Id]] = {}

    def _survey(self, left: int, top: int, right: int, bottom: int) -> None:
        """Note the bodies and the ground in a rectangle."""
        for square, spot in self._land.within(left, top, right, bottom):
            if heavy := _doublings(self.mover, spot):
                self._heavy[square] = heavy
            if _burns(self.mover, spot):
                self._burning.add(square)
        self._note_bodies(left, top, right, bottom)

    def _note_bodies(self, *box: int) -> None:
        if box == self._noted:
            return
        fight, mover, self._noted = self.fight, self.mover, box
        for other in creatures_in(fight, *box):
            if other.id not in self._surveyed:
                self._surveyed.add(other.id)
                if self._is_known(other):
                    body = self.ground.body(other.space)
                    for filled in body:
                        self._bodies[filled].append(other)
                    self._barred.update(body if blocks(fight, mover, other) else ())
                    self._slowed.update(body if other.is_("paralyzed") else ())

    def bodies(self, square: Square) -> Sequence[Profile]:
        patch = x, y = square[0] // _PATCH * _PATCH, square[1] // _PATCH * _PATCH
        if patch not in self._patches:
            self._patches.add(patch)
            self._survey(x, y, x + _PATCH - 1, y + _PATCH - 1)
        return self._bodies.get(square, ())

    def _foes_near(self, position: Square) -> list[Profile]:
        """Those who might take an attack of opportunity on the mover there."""
        fight, mover = self.fight, self.mover
        patch = position[0] // _PATCH * _PATCH, position[1] // _PATCH * _PATCH
        if patch not in self._foes:
            self._foes[patch] = [
                (other, max(reach_of(other, each)[0] for each in weapons) // FEET_PER_SQUARE)
                for other in within_reach_of(fight, Space(*patch, _PATCH + mover.side - 1))
                if other.id not in mover.creature.provoked
                and may_attack_off_turn(fight, other, mover)
                and (weapons := threat_weapons(fight, other))
                and self._is_known(other)
            ]
        x, y = position
        return [
            foe
            for foe, far in self._foes[patch]
            if -far - mover.side < x - (at := foe.space).x < at.side + far
            and -far - mover.side < y - at.y < at.side + far
        ]

    def obstacle(self, square: Square) -> bool:
        self.bodies(square)
        return square in self._barred

    def slow(self, square: Square) -> int:
        """How often it doubles the cost of a step."""
        self.bodies(square)
        return self._heavy.get(square) or square in self._slowed

    def is_slippery(self, position: Square) -> bool:
        spots = underfoot(self.fight, self.mover, self.mover.space.moved_to(position))
        return any(spot.ground == "ice" for spot in spots)

    def is_hampered(self, position: Square) -> bool:
        """Whether the ground, a body or a spell keeps the mover from running there."""
        space, lie = self.mover.space.moved_to(position), self._land
        body = self.ground.body(space)
        if lie.uneven and afoot(self.mover) and lie.edge(self.mover.space, space):
            return True
        return self.ground.is_difficult(space) or any(
            self.slow(square) and (square in self._slowed or not lie.at(square).bare_ice)
            for square in body
        )

    def occupant(self, position: Square) -> Profile | None:
        """Whoever keeps the mover from stopping there."""
        there = self.known_in(self.mover.space.moved_to(position))
        return occupant(self.fight, self.mover, position, there)

    def unoccupied(self, positions: Patch) -> Patch:
        """Those of some positions that have no `occupant`."""
        return Patch.of(positions.row, (at for at in positions if not self.occupant(at)))

    def known_in(self, space: Space) -> list[Profile]:
        return list(filter(self._is_known, near(self.fight, space)))

    def _is_known(self, other: Profile) -> bool:
        return knows_of(self.fight, self.mover.creature, other.creature)

    def dangers(self, position: Square) -> frozenset[Id]:
        """The foes that leaving a position provokes."""
        found = self._dangers.get(position)
        if found is None:
            mover = self.mover
            safe = self._withdrawing and position == mover.space.corner
            found = self._dangers[position] = frozenset(
                foe.id
                for foe in self._foes_near(position)
                if not (safe and sees(self.fight, mover, foe))
                and opening(self.fight, foe, mover, mover.space.moved_to(position))
            )
        return found

    def step(self, position: Square, to: Square, odd: bool) -> tuple[int, bool] | None:
        """The feet and the diagonal count after one step, or None where it cannot be taken."""
        space = self.mover.space
        entered = self.ground.body(space.moved_to(to))
        if any(map(self.obstacle, entered)):
            return None
        hampered = self.hampered + max(map(self.slow, entered), default=0)
        return self.ground.step(space.moved_to(position), to, odd, hampered)

    def search(
        self,
        limit: int = _ANY_DISTANCE,
        *,
        after: Route | None = None,
        goal: Square | None = None,
        wary: bool = True,
    ) -> Routes:
        """Routes from where the mover stands, or onward from the end of a route.

        When `wary`, they keep off cliffs, lava and the traps that have been found, but for a trap
        at the goal.
        """
        spent = frozenset(self.provocations(after.squares)) if after else frozenset()
        start = after.squares[-1] if after and after.squares else self.mover.space.corner
        traps = self._known_traps(start, goal) if wary else set()
        watched = None
        if goal is None:
            self._survey(*self._around(start, limit))
            watched = [*self._barred, *self._slowed, *self._heavy, *self._burning, *traps]

        def shunned(at: Square) -> bool:
            return self.obstacle(at) or at in traps or at in self._burning

        return Routes(
            self.ground,
            self.mover.space.moved_to(start),
            odd=after.odd if after else self.odd,
            limit=limit,
            hampered=self.hampered,
            obstacle=shunned if traps or (wary and not self._land.bare) else self.obstacle,
            passable=self._is_level if wary and self._minds_cliffs() else None,
            slow=self.slow,
            dangers=(lambda at: self.dangers(at) - spent) if spent else self.dangers,
            goal=goal,
            watched=watched,
        )

    def flood(self, limit: int, shunned: Patch | None = None) -> Flood:
        """Where a wary `search` from where the mover stands would reach, if no route is wanted."""
        mover, row, box = self.mover, self.ground.row, self._around(self.mover.space.corner, limit)
        self._note_bodies(*box)
        barred = Patch.of(row, self._barred | self._known_traps(mover.space.corner))
        slowed, levels = {1: Patch.of(row, self._slowed)}, dict[int, Patch]()
        for spot, squares in self._land.patches(row, box):
            if heavy := _doublings(mover, spot):
                slowed[heavy] = squares | slowed.get(heavy, squares)
            if _burns(mover, spot):
                barred |= squares
            if spot.feet and self._minds_cliffs():
                levels[spot.feet] = squares | levels.get(spot.feet, squares)
        brinks = reduce(or_, (each.rim() for each in levels.values()), Patch(row))
        hindrances = Hindrances(barred | (shunned or barred), slowed, brinks, self._is_level)
        return Flood(
            self.ground, mover.space, limit, hindrances, odd=self.odd, hampered=self.hampered
        )

    def _around(self, start: Square, feet: int) -> Box:
        far, side, ground = feet // FEET_PER_SQUARE + 1, self.mover.side, self.ground
        right, bottom = start.x + side + far, start.y + side + far
        left, top = max(0, start.x - far), max(0, start.y - far)
        return left, top, min(ground.width, right), min(ground.height, bottom)

    def _minds_cliffs(self) -> bool:
        return self._land.uneven and afoot(self.mover) and not climbs(self.mover)

    def _is_level(self, position: Square, to: Square) -> bool:
        space = self.mover.space
        return not self._land.edge(space.moved_to(position), space.moved_to(to))

    def _known_traps(self, *unless_at: Square | None) -> set[Square]:
        creature, space = self.mover.creature, self.mover.space
        meant = {square for at in unless_at if at for square in space.moved_to(at).squares()}
        return {
            square
            for trap in self.fight.all(Trap)
            if trap.known == "armed" and not creature.height and meant.isdisjoint(trap.squares)
            for square in trap.squares
        }

    def _leg(self, after: Route, goal: Square) -> Route | None:
        leg = self.search(after=after, goal=goal).to(goal)
        if leg is None and (self._known_traps() or self._burning or self._land.uneven):
            return self.search(after=after, goal=goal, wary=False).to(goal)
        return leg

    def through(self, waypoints: Sequence[Square]) -> Route | None:
        """The shortest route by some waypoints; of equals, the one that provokes least."""
        route = Route((), 0, self.odd)
        for goal in waypoints:
            here = route.squares[-1] if route.squares else self.mover.space.corner
            if goal == here:
                continue
            beside = max(abs(goal.x - here.x), abs(goal.y - here.y)) == 1
            step = self.step(here, goal, route.odd) if beside else None
            leg = Route((goal,), *step) if step else self._leg(route, goal)
            if leg is None:
                return None
            route = extended(route, leg)
        return route

    def usual_way(self, waypoints: Sequence[Square]) -> Route | None:
        """`through`, but remembered, so that an action's objections and its replays share it."""
        return _usual_way(self.fight, self.mover, self._withdrawing, self.odd, tuple(waypoints))

    def along(self, squares: Sequence[Square]) -> Route | None:
        """Exactly these steps, or None when one of them is blocked."""
        feet, odd = 0, self.odd
        for here, to in pairwise([self.mover.space.corner, *squares]):
            step = self.step(here, to, odd)
            if step is None:
                return None
            feet, odd = feet + step[0], step[1]
        return Route(tuple(squares), feet, odd)

    def straight(self, waypoints: Sequence[Square]) -> list[Square]:
        """The squares of straight lines from one waypoint to the next, whatever is in the way."""
        legs = pairwise([self.mover.space.corner, *waypoints])
        return [
            square for start, end in legs for square in straight_line(start, end) if square != start
        ]

    def provocations(self, squares: Sequence[Square]) -> dict[Id, Square]:
        """Each foe that a path provokes, with the position whose leaving does it."""
        found: dict[Id, Square] = {}
        for position in [self.mover.space.corner, *squares][:-1]:
            for foe in sorted(self.dangers(position)):
                found.setdefault(foe, position)
        return found


@kept_by_state
def _usual_way(
    fight: Fight, mover: Profile, withdrawing: bool, odd: bool, waypoints: tuple[Square, ...]
) -> Route | None:
    return Going(fight, mover, withdrawing=withdrawing, odd=odd).through(waypoints)


def _burns(it: Profile, spot: Spot) -> bool:
    return spot.ground == "lava" and afoot(it) and not fireproof(it)


def fireproof(it: Profile) -> bool:
    """Any resistance to fire makes a creature immune to lava."""
    return bool(immunity(it, "fire") or it.resistances.get("fire") or it.modifiers("resist fire"))


def extended(route: Route, leg: Route) -> Route:
    return Route((*route.squares, *leg.squares), route.feet + leg.feet, leg.odd)


def blocks(fight: Fight, mover: Profile, other: Profile) -> bool:
    """Whether the mover may not even pass through the other's space."""
    return in_the_way(mover, other) and hostile(fight, mover.creature, other.creature)

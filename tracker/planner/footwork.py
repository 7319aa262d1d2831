"""Where a creature can get to this turn, and the best place from which to do something."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import islice, product

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.grid.paths import Route, Routes
from tracker.grid.reach import flank, reaches
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_between
from tracker.model.weapon import Weapon
from tracker.model.zone import SpellArea
from tracker.planner.outlook import Outlook
from tracker.planner.plans import NOTHING, Plan
from tracker.rules.attacks.flanking import possible_flankers
from tracker.rules.casting.zones import impact_of_zone, is_secret, squares_of, zone_of
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied
from tracker.rules.movement.flying import Fly
from tracker.rules.movement.maneuverability import feet_to_climb
from tracker.rules.movement.moves import Move, Step, is_borne
from tracker.rules.movement.routes import Going
from tracker.rules.space.carrying import passengers
from tracker.rules.space.threat import reach_of, rise

_ROUTES_TRIED = 3
_FLANK = 0.2
"""About how much a flank adds to an attack's worth."""


def around(space: Space, side: int) -> list[Square]:
    """The squares at which a creature of some size would stand beside a space, or on it."""
    return list(Space(space.x - side, space.y - side, space.side + side + 1).squares())


class Footwork:
    """Its moves on the ground or, given a `height`, in flight to that. A move's score is minus
    what it risks."""

    def __init__(self, outlook: Outlook, height: int | None = None) -> None:
        self.outlook, self.fight, self.height = outlook, outlook.fight, height
        it, turn = outlook.it, outlook.turn
        self.mover = self._flier = it
        self._climb = 0
        if height is not None:
            change = height - it.creature.height
            self.mover = it.supposing(creature=replace(it.creature, height=height))
            self._flier = self.mover if change > 0 else it
            self._climb = feet_to_climb(it, change, 0)
        riders = (profile(self.fight, each.id) for each in passengers(self.fight, it.id))
        ridden = any(is_borne(each) and not each.unable for each in riders)
        held = ridden or Flag.IMMOBILE in it.flags or turn.stepped or it.is_("prone")
        wings = it.speed_by(flying=True).total if it.fly_speed else 0
        self.speed = 0 if held else max(wings, it.speed if height is None else 0)
        """One that flies faster than it walks skims the ground."""
        nimble = not held and it.speed > FEET_PER_SQUARE
        self.can_step = height is None and nimble and not turn.feet
        self._searches: dict[int, tuple[Routes, Mapping[Square, int]]] = {}

    @cached_property
    def going(self) -> Going:
        return Going(self.fight, self._flier)

    def stand_fast(self) -> None:
        self.speed, self.can_step = 0, False

    def feet(self, moves: int) -> int:
        """How far so many move actions take it. A rider goes on its mount's."""
        if self.speed and moves and is_borne(self.mover):
            return Move(actor=self.mover.id, squares=()).most(self.fight)
        return max(0, self.speed * moves - self._climb)

    def within(self, feet: int) -> Mapping[Square, int]:
        """The squares that it can get to, taken or not, with the feet to each."""
        if feet not in self._searches:
            routes = self.going.search(feet)
            self._searches[feet] = routes, routes.reach()
        return self._searches[feet][1]

    def space(self, square: Square) -> Space:
        return self.mover.space.moved_to(square)

    def is_free(self, square: Square) -> bool:
        going = self.going if self.height is None else self._arriving
        return self.outlook.may_go(self.space(square)) and not going.occupant(square)

    @cached_property
    def _arriving(self) -> Going:
        return Going(self.fight, self.mover)

    @cached_property
    def _perils(self) -> set[Square]:
        """The squares of spells that would hurt it."""
        fight, found = self.fight, set[Square]()
        for area in fight.all(SpellArea) if self.outlook.care else ():
            if area.squares and not is_secret(area):
                expected = zone_of(area).forecast(impact_of_zone(fight, area), self.mover)
                found.update(squares_of(fight, area) if expected.damage or expected.harm else ())
        return found

    def exposure(self, square: Square) -> float:
        """How bad a place it is to end a turn: about 1 for each foe that is upon it there."""
        (x, y), side, count = square, self.mover.side, 0.0
        for foe in self.outlook.known if self.outlook.care else ():
            at, far = foe.space, max(1, foe.reach // FEET_PER_SQUARE)
            count += (
                -far - side < x - at.x < at.side + far and -far - side < y - at.y < at.side + far
            )
        perilous = self._perils and not self._perils.isdisjoint(self.space(square).squares())
        return count + 10 * bool(perilous)

    def go(self, square: Square, feet: int) -> Plan | None:
        """The way to a square within so many feet: a 5-foot step if that will do."""
        outlook = self.outlook
        if square == self.mover.space.corner and self.height is None:
            return NOTHING
        cost = self.within(feet).get(square)
        if cost is None:
            return None
        if self.can_step and cost <= FEET_PER_SQUARE:
            return Plan(0, (Step(actor=outlook.id, square=square),), f"step to {square}", (square,))
        routes = self._searches[feet][0]
        route = routes.to(square)
        if route and route.provokes and outlook.care:
            route = routes.safest(square, feet) or route
        return route and self.along(route)

    def along(self, route: Route) -> Plan:
        id, squares = self.outlook.id, route.squares
        end = squares[-1] if squares else self.mover.space.corner
        move: Action = Move(actor=id, squares=squares)
        words = f"move to {end}"
        if self.height is not None:
            move = Fly(actor=id, height=self.height, squares=squares)
            words = f"fly to {end}, {self.height} ft up" if self.height else f"land at {end}"
        elif self.speed > self.mover.speed < route.feet:
            move, words = Fly(actor=id, height=0, squares=squares), f"fly to {end}"
        return Plan(-self.outlook.risk(route.provokes), (move,), words, squares)

    def places_to_strike(self, foe: Profile, weapon: Weapon) -> Iterator[Square]:
        """Every square from which a melee weapon would reach if nothing were in the way."""
        it, (x, y, side) = self.mover, foe.space
        far, beyond = reach_of(it, weapon)
        back, up = far // FEET_PER_SQUARE, rise(it, foe)
        columns = range(x - back - it.side + 1, x + side + back)
        for at in product(columns, range(y - back - it.side + 1, y + side + back)):
            if reaches(Space(*at, it.side), foe.space, far, beyond, up):
                yield Square(*at)

    def to_strike(self, foe: Profile, weapon: Weapon, feet: int, hope: float) -> Plan | None:
        """The best way to get a weapon at a foe, weighing a flank against what it provokes."""
        outlook, fight, reach = self.outlook, self.fight, self.within(feet)
        mates = [
            each.space
            for each in (() if outlook.mindless else possible_flankers(fight, foe))
            if each.id != outlook.id and allied(fight, each.creature, outlook.it.creature)
        ]
        edges: dict[Square, float] = {}
        for square in self.places_to_strike(foe, weapon):
            if square in reach:
                space = self.space(square)
                flanks = any(flank(space, mate, foe.space) for mate in mates)
                edges[square] = _FLANK * flanks - 0.04 * self.exposure(square) - reach[square] / 2e3
        line_of_effect = self.going.ground.line_of_effect
        places = (
            square
            for square in sorted(edges, key=lambda each: -edges[each])
            if self.is_free(square) and line_of_effect(self.space(square), foe.space)
        )
        best: tuple[float, Plan] | None = None
        for square in islice(places, _ROUTES_TRIED):
            if way := self.go(square, feet):
                worth = hope * edges[square] + way.score
                best = best if best and best[0] >= worth else (worth, way)
                if not way.score:
                    break
        return best and best[1]

    def to_where(self, suits: Callable[[Space], object], feet: int) -> Plan | None:
        """The way to the nearest of the least exposed squares that suit."""
        reach = self.within(feet)
        ranked = sorted(reach, key=lambda each: (self.exposure(each), reach[each]))
        found = (each for each in ranked if suits(self.space(each)) and self.is_free(each))
        square = next(found, None)
        return square and self.go(square, feet)

    def to_see(self, other: Profile, farthest: int, feet: int) -> Plan | None:
        """The way to a square with a clear line to a creature, and no farther from it than that."""
        line_of_effect = self.going.ground.line_of_effect
        if feet_between(self.mover.space, other.space) > farthest + feet:
            return None
        return self.to_where(
            lambda at: (
                feet_between(at, other.space) <= farthest and line_of_effect(at, other.space)
            ),
            feet,
        )

    @cached_property
    def step_clear(self) -> Plan | None:
        """A 5-foot step to where it would provoke nobody."""
        if not (self.can_step and self.outlook.care):
            return None
        return self.to_where(lambda at: not self.going.dangers(at.corner), FEET_PER_SQUARE)

    def route_to(self, goals: list[Square]) -> Route | None:
        """The way to one of the nearest of some squares, over as many turns as it takes."""
        return next((routes.to(goal) for routes, goal in self._reaching(goals)), None)

    def feet_to(self, goals: list[Square]) -> int | None:
        """The length of that way."""
        return next((routes.feet_to(goal) for routes, goal in self._reaching(goals)), None)

    def _reaching(self, goals: list[Square]) -> Iterator[tuple[Routes, Square]]:
        here, going = self.mover.space, self.going
        inside = (each for each in goals if going.ground.contains(self.space(each)))
        ranked = sorted(inside, key=lambda each: feet_between(Space(*here.corner), Space(*each)))
        for goal in islice((each for each in ranked if not going.occupant(each)), _ROUTES_TRIED):
            limit = 3 * feet_between(here, Space(*goal)) + 300
            if (routes := going.search(limit, goal=goal)).feet_to(goal) is not None:
                yield routes, goal

    def part_of(
        self, route: Route, moves: int, far_enough: Callable[[Space], object] | None = None
    ) -> Plan | None:
        """As much of a route as some move actions cover, or until it has gone far enough."""
        feet, odd, here = 0, self.going.odd, self.mover.space.corner
        end = 0
        for index, square in enumerate(route.squares, 1):
            step = self.going.step(here, square, odd)
            if step is None or (feet := feet + step[0]) > self.feet(moves):
                break
            here, odd = square, step[1]
            if self.is_free(square) and self.exposure(square) < 10:
                end = index
                if far_enough and far_enough(self.space(square)):
                    break
        squares = route.squares[:end]
        if end == 1 and self.can_step and (stepping := self.go(squares[0], FEET_PER_SQUARE)):
            return stepping
        provokes = frozenset(self.going.provocations(squares))
        return self.along(Route(squares, feet, odd, provokes)) if squares else None


class Legs:
    """One creature's footwork, for the height at which each other creature is."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.level = outlook, Footwork(outlook)
        self._flights: dict[int, Footwork] = {}

    def towards(self, other: Profile) -> Footwork:
        it = self.outlook.it
        if not it.fly_speed or rise(it, other) <= it.reach:
            return self.level
        return self.flight(other.creature.height)

    def flight(self, height: int) -> Footwork:
        if height == self.outlook.it.creature.height:
            return self.level
        if height not in self._flights:
            self._flights[height] = Footwork(self.outlook, height)
        return self._flights[height]

"""The charge."""

from collections.abc import Iterator
from itertools import groupby
from math import dist

from msgspec.structs import replace

from tracker.engine.action import Instead, Who
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.errors import Refused
from tracker.grid.paths import Route
from tracker.grid.squares import Space, Square, feet_across
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, Until
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed, WeaponDeed, stand_in
from tracker.rules.attacks.full_attack import take_in_hand
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.resolve import declare
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import When, add_effect, bonus, until_next_turn
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapons import reasons_not_to_use, usual_weapon, weapon_named
from tracker.rules.movement.maneuverability import feet_to_climb, is_flying
from tracker.rules.movement.moves import full_or_restricted
from tracker.rules.movement.routes import Going
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.movement.walking import Walk, reasons_to_stay, walk_along
from tracker.rules.space.ground import in_the_way, longest_reach
from tracker.rules.space.perception import in_view
from tracker.rules.space.threat import in_reach, reach_of, rise
from tracker.rules.turns.economy import Cost, Deed, require_another, stopped

SHORTEST_CHARGE = 10
DIVING = "diving"
"""The effect on a flier whose charge has come 30 feet, and 10 of them down."""
CHARGE_FEET = "charge feet"
"""The stat that adds to how far a creature charges."""
CHARGES_WITH: Hook[[Profile], Weapon | None] = Hook()
"""The weapon that ends its charges, where that is not its usual one."""


def _nearest_squares(going: Going, weapon: Weapon, target: Profile) -> list[Square]:
    """The nearest positions from which the weapon reaches, the straightest first."""
    it, (x, y, side) = going.mover, target.space
    back = longest_reach(it) + it.side - 1
    around = Space(x - back, y - back, side + back + longest_reach(it)).squares()

    def feet(at: Square) -> int:
        return feet_across(at.x - it.space.x, at.y - it.space.y)

    def serves(at: Square) -> bool:
        space = it.space.moved_to(at)
        return going.ground.contains(space) and in_reach(
            going.fight, it, weapon, target, standing=space
        )

    def detour(at: Square) -> float:
        centre = it.space.moved_to(at).centre
        return dist(it.space.centre, centre) + dist(centre, target.space.centre)

    for _, ring in groupby(sorted(around, key=feet), key=feet):
        if nearest := sorted(filter(serves, ring), key=detour):
            return nearest
    return []


def _clear(going: Going, squares: list[Square]) -> Route | None:
    """The route, unless anything at all would slow it or any standing creature is on it."""
    it = going.mover
    for space in map(it.space.moved_to, squares):
        bodies = (other for square in space.squares() for other in going.bodies(square))
        slow = going.is_hampered(space.corner) or going.ground.squeezes(space)
        if slow or any(in_the_way(it, other) for other in bodies):
            return None
    route = going.along(squares)
    last = squares[-1] if squares else it.space.corner
    direct = feet_across(last.x - it.space.x, last.y - it.space.y)
    icy = any(map(going.is_slippery, squares))
    return route if route and (icy or route.feet <= direct + 5 * going.odd) else None


def _swooping(it: Profile, weapon: Weapon, target: Profile) -> Profile:
    """A flier as it would be once low enough to strike."""
    above = is_flying(it) and it.creature.altitude > target.creature.altitude
    drop = rise(it, target) - reach_of(it, weapon)[0] if above else 0
    if drop <= 0:
        return it
    return it.supposing(creature=replace(it.creature, height=max(0, it.creature.height - drop)))


def charge_line(
    fight: Fight, it: Profile, weapon: Weapon, target: Profile
) -> tuple[list[Square], Route | None]:
    """The squares of a charge, and its route if it is clear."""
    going = Going(fight, _swooping(it, weapon, target))
    lines = [going.straight([end]) for end in _nearest_squares(going, weapon, target)]
    if not lines:
        raise Refused(f"There is no square from which {it} could reach {target}.")
    clear = ((line, route) for line in lines if (route := _clear(going, line)))
    return next(clear, (lines[0], None))


def reasons_not_to_charge(
    fight: Fight, it: Profile, weapon: Weapon, target: Profile
) -> Iterator[str]:
    line, route = charge_line(fight, it, weapon, target)
    most = full_or_restricted(fight, it)[1] + it.total(CHARGE_FEET)
    yield from reasons_not_to_stride(fight, it)
    if Flag.NO_CHARGE in it.flags:
        yield f"{it} is {it.flags[Flag.NO_CHARGE]}, so cannot charge."
    if not in_view(fight, it, target).sees:
        yield f"{it} cannot see {target}."
    if route is None:
        yield f"The line to {line[-1]} is blocked or hampered."
        return
    yield from reasons_to_stay(fight, it, line)
    drop = it.creature.height - _swooping(it, weapon, target).creature.height
    feet = route.feet + feet_to_climb(it, -drop, route.feet)
    if not SHORTEST_CHARGE <= feet <= most:
        yield f"That is {feet} ft, and {it}’s charge covers {SHORTEST_CHARGE} to {most} ft."


def rush(fight: Fight, it: Profile, weapon: Weapon, target: Profile) -> bool:
    """The movement of a charge, and its cost to AC. True when the charger arrives."""
    line, route = charge_line(fight, it, weapon, target)
    if drop := it.creature.height - _swooping(it, weapon, target).creature.height:
        fight.log("{} dives {} ft.", fight.update(it.id, height=it.creature.height - drop), drop)
        if route and drop >= 10 and route.feet + drop >= 30:
            ends = (Until(When.TURN_ENDS, it.id),)
            add_effect(fight, Effect(on=it.id, name=DIVING, quiet=True, until=ends))
    modifiers, until = (bonus("ac", -2),), until_next_turn(it.id)
    add_effect(fight, Effect(on=it.id, name="charged", modifiers=modifiers, until=until))
    arrived = walk_along(fight, Walk(it.id, line, "charges", headlong=True))
    return arrived and not stopped(it, profile(fight, it.id))


class Charge(Deed, frozen=True, kw_only=True):
    """Rush straight at a foe, 10 feet to twice its speed, for one melee attack at +2.

    It is at −2 AC until its next turn. Name a bull rush, trip, disarm, sunder, grapple or bind
    after the target to make that instead. From the saddle, a lance deals double. A flier dives
    as it needs to, and after 30 feet, 10 of them down, a claw or a talon deals double.
    """

    verb = "charge"
    title = "Charge"
    menu = "Attack"
    key = "C"
    cost = Cost.FULL_ROUND

    target: Who
    instead: Instead = ""

    def costs(self, fight: Fight) -> Cost:
        return full_or_restricted(fight, profile(fight, self.actor))[0]

    def blow(self, fight: Fight) -> tuple[AttackDeed, Attack]:
        require_another(fight, self.actor, self.target)
        it, plain = profile(fight, self.actor), MakeAttack(actor=self.actor, target=self.target)
        deed = stand_in(self.instead) if self.instead else plain
        name = deed.weapon if isinstance(deed, WeaponDeed) else ""
        weapon = weapon_named(it, name) if name else usual_weapon(fight, it, melee=True)
        weapon = weapon if self.instead else next(filter(None, CHARGES_WITH(it)), weapon)
        momentum = Modifier(2, "charge", stat="attack")
        attack = Attack(it.id, self.target, weapon, weapon.bonus, modifiers=[momentum], charge=True)
        return deed, deed.adapted(fight, attack)

    def hindrances(self, fight: Fight) -> Iterator[str]:
        deed, attack = self.blow(fight)
        it, weapon = profile(fight, self.actor), attack.weapon
        if weapon.ranged:
            raise Refused("A charge needs a melee weapon.")
        yield from reasons_not_to_use(fight, it, weapon.name)
        yield from reasons_not_to_charge(fight, it, weapon, profile(fight, self.target))
        yield from deed.obstacles(fight, attack)

    def carry_out(self, fight: Fight) -> None:
        deed, attack = self.blow(fight)
        take_in_hand(fight, profile(fight, self.actor), attack.weapon.name)
        it, target = profile(fight, self.actor), profile(fight, self.target)
        if rush(fight, it, attack.weapon, target) and declare(fight, it.id, target.id):
            deed.deliver(fight, attack)

"""The ordinary attack, and declaring a full attack."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.dice import Dice
from tracker.model.weapon import Routine
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed, Stance, WeaponDeed
from tracker.rules.attacks.full_attack import describe, hastened, routines, take_in_hand
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.resolve import AttackOutcome, strike
from tracker.rules.creature.profile import profile
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapons import (
    armed_without_weapons,
    is_whip,
    reasons_not_to_use,
    thrown_twin,
    touch_attack,
    unusable,
    weapon_named,
)
from tracker.rules.space.threat import in_reach
from tracker.rules.turns.economy import Cost, restriction, spend, turn_of


def provokes_and_stops(fight: Fight, attack: Attack) -> bool:
    """Run the attacks of opportunity that an attack invites. True when they end it."""
    if attack.weapon.ranged or is_whip(attack.weapon):
        before = unusable(fight, attack.attacker, attack.weapon.name)
        if provoke(fight, attack.attacker, "attacks at range").stopped:
            return True
        now = unusable(fight, attack.attacker, attack.weapon.name)
        return bool(now) and now != before
    bare = attack.weapon.grip == "unarmed"
    if bare and not armed_without_weapons(profile(fight, attack.attacker)):
        return provoke(fight, attack.attacker, "strikes unarmed", [attack.target]).stopped
    return False


class MakeAttack(WeaponDeed, frozen=True, kw_only=True):
    """Make one attack. Attacking again in the same turn turns it into a full attack.

    Naming a weapon swaps to it. With none named, it uses one that reaches, in hand or natural.
    Ranged attacks provoke, and so does an untrained unarmed strike.
    Dealing `nonlethal` damage with a lethal weapon, or `lethal` with a fist or a sap, is at −4.
    """

    verb = "attack"
    title = "Attack"
    menu = "Attack"
    key = "A"
    melee_only = False
    stands_in = True

    nonlethal: bool = False
    lethal: bool = False

    def weapon_name(self, fight: Fight) -> str:
        it = profile(fight, self.actor)
        thrown = thrown_twin(it, self.weapon)
        if thrown == self.weapon:
            return super().weapon_name(fight)
        near = in_reach(fight, it, weapon_named(it, self.weapon), profile(fight, self.target))
        return self.weapon if near else thrown

    def adapted(self, fight: Fight, attack: Attack) -> Attack:
        return replace(attack, nonlethal=self.nonlethal, lethal=self.lethal)

    def obstacles(self, fight: Fight, attack: Attack) -> Iterator[str]:
        it = profile(fight, self.actor)
        if self.lethal and (self.nonlethal or not attack.weapon.nonlethal):
            raise Refused("Only an attack that is otherwise nonlethal can be made lethal.")
        shoots_lying_down = "prone" in weapon_kind(attack.weapon).flags
        if it.is_("prone") and attack.weapon.ranged and not shoots_lying_down:
            yield f"{it} is prone, so can shoot only a crossbow or shuriken."
        if profile(fight, self.target).dead:
            yield f"{fight.creature(self.target)} is dead."

    def deliver(self, fight: Fight, attack: Attack) -> AttackOutcome | None:
        return None if provokes_and_stops(fight, attack) else strike(fight, attack)


def _routine_names(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return [describe(routine) for routine in routines(fight, profile(fight, inputs["actor"]))]


RoutineName = Annotated[str, Suggest(_routine_names, closed=True)]


def routine_named(fight: Fight, actor: str, name: str) -> Routine:
    return hastened(profile(fight, actor), _unhastened(fight, actor, name))


def _unhastened(fight: Fight, actor: str, name: str) -> Routine:
    it = profile(fight, actor)
    for routine in routines(fight, it):
        if describe(routine) == name:
            return routine
    raise Refused(f"{it} has no full attack “{name}”.")


class DeclaredRoutine(Stance, frozen=True, kw_only=True):
    """Commits the turn to a full attack whose swings a subclass gives."""

    menu = "Attack"

    def swings(self, fight: Fight) -> Routine:
        raise NotImplementedError

    def price(self) -> str:
        return Cost.FULL_ROUND

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, swings = profile(fight, self.actor), self.swings(fight)
        yield from super().hindrances(fight)
        yield from reasons_against_full_attack(fight, self.actor)
        for name in dict.fromkeys(swing.weapon for swing in swings):
            yield from reasons_not_to_use(fight, it, name)

    def carry_out(self, fight: Fight) -> None:
        it = profile(fight, self.actor)
        routine = hastened(it, self.swings(fight))
        spend(fight, it.id, full_round=True, swings=routine)
        take_in_hand(fight, it, *(swing.weapon for swing in routine))
        fight.log("{} begins a full attack: {}.", it.creature, describe(routine), secret=True)


class FullAttack(DeclaredRoutine, frozen=True, kw_only=True):
    """Declare which full attack it makes. Only a routine that costs its first swing needs this,
    such as two weapons or Rapid Shot: otherwise just attack again.
    """

    verb = "fullattack"
    title = "Declare a full attack"

    routine: RoutineName

    def swings(self, fight: Fight) -> Routine:
        return _unhastened(fight, self.actor, self.routine)


class TouchAttack(AttackDeed, frozen=True, kw_only=True):
    """An attack that need only touch, with any damage that it carries: `Ran touch Gar 2d6 fire`.

    It ignores armor, shields and natural armor. A `ranged` one, such as a ray, provokes.
    """

    verb = "touch"
    title = "Touch attack"
    menu = "Attack"
    melee_only = False

    damage: Dice | None = None
    energy: str = ""
    ranged: bool = False

    def adapted(self, fight: Fight, attack: Attack) -> Attack:
        it, traits = profile(fight, self.actor), tuple(self.energy.lower().split())
        hand = touch_attack(it, ranged=self.ranged, damage=self.damage, traits=traits)
        return replace(attack, weapon=hand, bonus=hand.bonus + attack.place)

    def deliver(self, fight: Fight, attack: Attack) -> AttackOutcome | None:
        return None if provokes_and_stops(fight, attack) else strike(fight, attack)


def reasons_against_full_attack(fight: Fight, actor: str) -> Iterator[str]:
    it = profile(fight, actor)
    if why := restriction(fight, it):
        yield f"{it} is {why}, so cannot make a full attack."
    elif turn_of(fight, actor).moves:
        yield f"{it} has used a move action, so cannot make a full attack."

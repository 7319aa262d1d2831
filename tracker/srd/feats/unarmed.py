"""Deflect Arrows, Snatch Arrows and Stunning Fist."""

from collections.abc import Iterator
from dataclasses import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Result
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.base_actions import out_of_range
from tracker.rules.attacks.make_attack import provokes_and_stops
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import DEFLECTS, strike
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import (
    add_effect,
    apply_condition,
    effects_named,
    until_next_turn,
)
from tracker.rules.creature.gear import has_shield
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapon_kinds import Property, properties_of, weapon_kind
from tracker.rules.creature.weapon_numbers import worked_out
from tracker.rules.creature.weapons import unarmed_strike
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.space.perception import aware
from tracker.rules.turns.economy import Cost

DEFLECT_ARROWS = Feature(
    "Deflect Arrows",
    "With a hand free, turns aside the first missile to hit it each round.",
    kind="feat",
    needs=(score("dex", 13),),
)
SNATCH_ARROWS = Feature(
    "Snatch Arrows",
    "Catches what it deflects, and throws a thrown weapon straight back.",
    kind="feat",
    needs=(score("dex", 15),),
)
STUNNING_FIST = Feature(
    "Stunning Fist",
    "Once a round, an unarmed blow that wounds stuns for a round unless Fortitude saves.",
    kind="feat",
    needs=(score("dex", 13), score("wis", 13)),
)
_DEFLECTED, _STUNNING = "has deflected", "has tried to stun"


def _has_a_free_hand(it: Profile) -> bool:
    held = [each for each in it.weapons if each.name in it.creature.holding]
    hands = sum(1 + (each.grip == "two-handed" and not each.ranged) for each in held)
    return hands + has_shield(it) < 2


@DEFLECT_ARROWS.on(DEFLECTS, of_target)
def _deflect(has: Has, fight: Fight, attack: Attack, roll: Result) -> str:
    snatching = bool(profile(fight, attack.target).having(SNATCH_ARROWS))
    return has.title * turns_aside(fight, attack, snatching=snatching)


def turns_aside(fight: Fight, attack: Attack, *, snatching: bool) -> bool:
    """Rays and what a body hurls or spits are not weapons that a hand can turn."""
    it, shooter = profile(fight, attack.target), profile(fight, attack.attacker)
    missile = attack.weapon.ranged and bool(weapon_kind(attack.weapon).name) and not attack.touch
    ready = not (it.unable or it.is_("flat-footed") or effects_named(fight, it.id, _DEFLECTED))
    if not (missile and ready and _has_a_free_hand(it) and aware(fight, it, shooter)):
        return False
    add_effect(fight, Effect(on=it.id, name=_DEFLECTED, quiet=True, until=until_next_turn(it.id)))
    fight.log("{} deflects the shot.", it.creature)
    if snatching and attack.weapon.thrown:
        _throw_back(fight, it, shooter, attack.weapon)
    return True


def _throw_back(fight: Fight, it: Profile, thrower: Profile, weapon: Weapon) -> None:
    dice = weapon.damage and Dice(weapon.damage.count, weapon.damage.sides)
    caught = Weapon(weapon.name, damage=dice, ranged=True, thrown=True, increment=weapon.increment)
    fight.log("{} catches it and throws it back.", it.creature)
    strike(fight, plain_attack(it.id, thrower.id, worked_out(it, caught)))


KI_FOCUS = Property("ki focus", "Ki strike, stunning fist and quivering palm work through it.")


def channels_ki(weapon: Weapon) -> bool:
    return weapon.grip == "unarmed" or any(h.feature is KI_FOCUS for h in properties_of(weapon))


def ki_weapon(it: Profile) -> Weapon:
    """A ki focus weapon in its hand, or else its fist."""
    held = (each for each in it.weapons if each.name in it.creature.holding and channels_ki(each))
    return next(held, None) or unarmed_strike(it)


def _stun(fight: Fight, use: Use) -> None:
    assert use.attack
    it, hand = profile(fight, use.user), ki_weapon(profile(fight, use.user))
    attack = replace(use.attack, weapon=hand, bonus=hand.bonus + use.attack.place)
    add_effect(fight, Effect(on=it.id, name=_STUNNING, quiet=True, until=until_next_turn(it.id)))
    if provokes_and_stops(fight, attack) or not strike(fight, attack).damage:
        return
    foe = profile(fight, attack.target)
    if foe.dead or foe.is_("incorporeal") or immunity(foe, "critical"):
        return
    dc = difficulty(10, Modifier(it.hit_dice // 2, "half its level"), it.ability_term("wis"))
    if not resists(
        fight, foe.id, Peril("stunning fist", "fort", dc, against=("stun",), source=it.id)
    ):
        apply_condition(fight, foe.id, "stunned", 1, it.id)


def _once_a_round(fight: Fight, use: Use) -> Iterator[str]:
    it, foe = profile(fight, use.user), profile(fight, use.targets[0])
    if effects_named(fight, it.id, _STUNNING):
        yield f"{it} has already tried to stun this round."
    if why := out_of_range(fight, it, ki_weapon(it), foe):
        yield why


@usable(STUNNING_FIST, Cost.ATTACK)
def _stunning_fist(has: Has, it: Profile) -> Usable:
    monk = it.classes.get("monk", 0)
    uses = has.per_day or monk + (it.hit_dice - monk) // 4
    uses += it.total("stunning uses")
    return Usable(_stun, per_day=uses, aimed="creature", hostile=True, hindrances=_once_a_round)

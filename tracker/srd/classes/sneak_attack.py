"""Sneak attack."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import dex_denied, flanking_with, miss_chance
from tracker.rules.attacks.resolve import EXTRA_DAMAGE, Extra, reaches_vitals
from tracker.rules.creature.profile import profile
from tracker.rules.features import Feature, Has
from tracker.rules.space.threat import distance

FARTHEST = 30
SNEAKED = Modifier(0, stat="sneak attack")
"""Among the modifiers of an attack that has been given its dice."""
SNEAK_ATTACK = Feature(
    "Sneak attack",
    "Extra dice against a foe that it flanks or that has no Dexterity bonus, within 30 feet.",
    kind="class feature",
)


@SNEAK_ATTACK.on(EXTRA_DAMAGE, of_attacker)
def _sneak_attack(has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    """It needs a clear view of a vital spot, and a blow that is not pulled."""
    attacker, target = profile(fight, attack.attacker), profile(fight, attack.target)
    weapon = attack.weapon
    if not has.dice or not weapon.damage or attack.swapped or attack.crushing or attack.volley:
        return
    if (weapon.ranged and distance(attacker, target) > FARTHEST) or miss_chance(fight, attack)[0]:
        return
    off_guard = dex_denied(fight, attack) or flanking_with(fight, attack)
    if off_guard and reaches_vitals(fight, attack):
        attack.modifiers.append(SNEAKED)
        yield Extra("sneak attack", has.dice)

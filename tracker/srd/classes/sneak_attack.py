"""Sneak attack."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import dex_denied, flanking_with, miss_chance
from tracker.rules.attacks.resolve import EXTRA_DAMAGE, Extra
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import profile
from tracker.rules.space.threat import distance

FARTHEST = 30


@EXTRA_DAMAGE.add
def _sneak_attack(fight: Fight, attack: Attack) -> Iterator[Extra]:
    """It needs a clear view of a vital spot, and a blow that is not pulled."""
    it, foe, weapon = profile(fight, attack.attacker), profile(fight, attack.target), attack.weapon
    if not it.sheet.sneak_attack or not weapon.damage or attack.swapped or attack.crushing:
        return
    too_far = weapon.ranged and distance(it, foe) > FARTHEST
    if too_far or immunity(foe, "critical") or miss_chance(fight, attack)[0]:
        return
    if dex_denied(fight, attack) or flanking_with(fight, attack):
        yield Extra("sneak attack", Dice(it.sheet.sneak_attack, 6))

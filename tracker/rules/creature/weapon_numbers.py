"""The one calculator of a weapon's attack bonus and damage.

What a printed number has beyond the calculation for its creature at rest is kept as a remainder.
So a stat block reproduces exactly, and still follows a change of score, size, feature or form.
"""

from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice, read_dice
from tracker.model.sheet import SIZE_MODIFIER, SIZES, Ability
from tracker.model.weapon import Weapon
from tracker.rules.creature.profile import Profile, of_the_build
from tracker.rules.creature.stacking import stack
from tracker.rules.creature.weapon_changes import (
    as_printed,
    best_dice,
    gain,
    weapon_modifiers,
    weapon_total,
)
from tracker.rules.creature.weapon_kinds import DORMANT, weapon_kind

FINESSE = "finesse"
"""The flag of a creature that may aim a light weapon with Dexterity."""
REMAINDER = "other"

_LARGER = (
    "1 1d2 1d3 1d4 1d6 1d8 2d6 3d6 4d6 6d6 8d6",
    "1d10 2d8 3d8 4d8 6d8",
    "2d4 2d6",
    "1d12 3d6",
    "2d10 4d8",
)
_SMALLER = (
    "8d6 6d6 4d6 3d6 2d6 1d10 1d8 1d6 1d4 1d3 1d2 1",
    "6d8 4d8 3d8 2d8 2d6",
    "2d4 1d6",
    "1d12 1d10",
    "2d10 2d8",
)


def resized(dice: Dice, steps: int) -> Dice:
    """A weapon's dice, some size categories up or down. The flat part stays."""
    if not steps:
        return dice
    ladders = (ladder.split() for ladder in (_LARGER if steps > 0 else _SMALLER))
    following = {a: b for ladder in ladders for a, b in pairwise(ladder)}
    text = str(Dice(dice.count, dice.sides))
    for _ in range(abs(steps)):
        text = following.get(text, text)
    new = read_dice(text)
    return Dice(new.count, new.sides, dice.flat + new.flat, dice.more)


def _aim(it: Profile, weapon: Weapon) -> Ability:
    if weapon.ranged or it.changed_score("str") is None:
        return "dex"
    light = weapon.grip in ("light", "natural", "unarmed") or "finesse" in weapon_kind(weapon).flags
    nimble = light and FINESSE in it.flags and it.modifier("dex") > it.modifier("str")
    return "dex" if nimble else "str"


def _strength(it: Profile, weapon: Weapon, rating: int | None) -> int:
    """What Strength adds to damage. A penalty is never multiplied."""
    modifier, kind = it.modifier("str"), weapon_kind(weapon)
    if weapon.touch or weapon.automatic:
        return 0
    shot = "shot" in kind.flags or (weapon.ranged and not (weapon.thrown or kind.name))
    if shot and "strength" not in kind.flags:
        return min(modifier, rating or 0) if kind.flags & {"drawn", "rated"} else 0
    if modifier < 0:
        return modifier
    if weapon.secondary:
        return modifier // 2
    mighty = weapon.grip == "two-handed" or weapon.name == it.sole_attack
    return modifier * 3 // 2 if mighty and not weapon.ranged else modifier


def _enhancement(weapon: Weapon, masterwork: int = 0) -> Modifier:
    """A weapon whose magic is dormant is still a masterwork."""
    own = weapon.enhancement - weapon.lent
    if DORMANT in weapon.properties:
        return Modifier(min(own, masterwork), "masterwork", "enhancement")
    return Modifier(own, "enhancement", "enhancement")


def _attack(it: Profile, weapon: Weapon, rating: int | None) -> list[Modifier]:
    too_weak = rating is not None and it.modifier("str") < rating
    return [
        Modifier(it.bab, "base attack"),
        it.ability_term(_aim(it, weapon)),
        Modifier(SIZE_MODIFIER[it.size], "size"),
        Modifier(-5 * (weapon.secondary and weapon.grip == "natural"), "secondary attack"),
        Modifier(-2 * too_weak, "too weak for the bow"),
        _enhancement(weapon, masterwork=1),
        *weapon_modifiers(it, weapon, "attack"),
    ]


def _damage(it: Profile, weapon: Weapon, rating: int | None) -> list[Modifier]:
    strength = Modifier(_strength(it, weapon, rating), "Strength")
    return [strength, _enhancement(weapon), *weapon_modifiers(it, weapon, "damage")]


def _whole(it: Profile, weapon: Weapon, stat: str, terms: list[Modifier]) -> Breakdown:
    """With the creature's modifiers to all its attacks."""
    use = "ranged" if weapon.ranged else "melee"
    return stack(stat.title(), [*terms, *it.modifiers(stat, f"{use} {stat}")])


class _Calculated(Struct, frozen=True):
    attack: int
    damage: int
    rating: int | None
    """The Strength bonus that a composite bow is made for."""


@lru_cache(maxsize=2048)
def _calculated(rested: Profile, weapon: Weapon, printed: bool) -> _Calculated:
    """A composite bow is made for its owner's Strength, or for as much as its damage shows."""
    weapon, rating = as_printed(weapon), None
    if "rated" in weapon_kind(weapon).flags and weapon.ranged:
        rating = max(0, rested.modifier("str"))
        if printed and weapon.damage:
            without = _whole(rested, weapon, "damage", _damage(rested, weapon, 0)).total
            rating = max(0, min(rating, weapon.damage.flat - without))
    return _Calculated(
        _whole(rested, weapon, "attack", _attack(rested, weapon, rating)).total,
        _whole(rested, weapon, "damage", _damage(rested, weapon, rating)).total,
        rating,
    )


@of_the_build
def attack_terms(it: Profile, weapon: Weapon) -> list[Modifier]:
    """The parts of a single attack's bonus, without the creature's modifiers to all attacks."""
    usual = _calculated(it.printed_with(weapon), weapon, True)
    return [*_attack(it, weapon, usual.rating), Modifier(weapon.bonus - usual.attack, REMAINDER)]


@of_the_build
def damage_terms(it: Profile, weapon: Weapon) -> list[Modifier]:
    """The parts of the flat damage, without the creature's modifiers to all damage."""
    usual = _calculated(it.printed_with(weapon), weapon, True)
    wielded = replace(weapon, secondary=True) if _in_off_hand(it, weapon) else weapon
    rest = weapon.damage.flat - usual.damage if weapon.damage else 0
    return [*_damage(it, wielded, usual.rating), Modifier(rest, REMAINDER)]


def standing_attack(it: Profile, weapon: Weapon) -> Breakdown:
    """Against nobody in particular."""
    return _whole(it, weapon, "attack", attack_terms(it, weapon))


def standing_damage(it: Profile, weapon: Weapon) -> Breakdown:
    """The flat part, against nobody in particular."""
    return _whole(it, weapon, "damage", damage_terms(it, weapon))


def _in_off_hand(it: Profile, weapon: Weapon) -> bool:
    """The second of two weapons in hand, unless the stat block has printed that pairing."""
    holding = it.creature.holding
    printed = ({swing.weapon for swing in routine} for routine in it.routines)
    return weapon.name in holding[1:] and not any(names >= set(holding) for names in printed)


@of_the_build
def damage_dice(it: Profile, weapon: Weapon) -> Dice | None:
    """At its present size. What is thrown goes back to its own size as it leaves the hand."""
    rested, dice = it.printed_with(weapon), weapon.damage
    if not dice or weapon.touch:
        return dice
    steps = SIZES.index(it.size) - SIZES.index(rested.size)
    steps = 0 if weapon.ranged and weapon.thrown else steps
    if not weapon.properties and it.wielder is rested:
        return resized(dice, steps)
    if (given := best_dice(it, weapon)) and given != best_dice(rested, as_printed(weapon)):
        steps += rested.size_rank + weapon_total(it, weapon, "dice size")
        return resized(replace(given, flat=dice.flat), steps)
    steps += gain(it, weapon, "dice size")
    return resized(dice, steps)


def worked_out(it: Profile, weapon: Weapon) -> Weapon:
    """A weapon that no sheet prints, with the numbers that a sheet would print for it.

    It is given with its own dice, threat range and multiplier, and no bonus.
    """
    rested = it.printed_with(weapon)
    usual, dice = _calculated(rested, weapon, False), weapon.damage
    if dice and not weapon.touch:
        given = best_dice(rested, weapon)
        dice = resized(replace(given, flat=dice.flat), rested.size_rank) if given else dice
        dice = resized(dice, weapon_total(rested, weapon, "dice size"))
    return replace(
        weapon,
        bonus=usual.attack,
        damage=dice and replace(dice, flat=dice.flat + usual.damage),
        threat=max(2, weapon.threat - weapon_total(rested, weapon, "threat")),
        multiplier=weapon.multiplier + weapon_total(rested, weapon, "multiplier"),
    )


def regripped(it: Profile, weapon: Weapon, held: Weapon) -> Weapon:
    """`held` is a printed weapon in another grip. It gets the damage for that grip."""
    rested = it.printed_with(weapon)
    more = _calculated(rested, held, True).damage - _calculated(rested, weapon, True).damage
    dice = weapon.damage
    return replace(held, damage=dice and replace(dice, flat=dice.flat + more))

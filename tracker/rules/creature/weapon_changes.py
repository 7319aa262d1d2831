"""How features and effects change a weapon."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.hook import Hook, joined
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.weapon import Rider, Weapon
from tracker.rules.creature.stacking import stack
from tracker.rules.creature.weapon_kinds import (
    DORMANT,
    Property,
    properties_of,
    read_property,
    weapon_kind,
)
from tracker.rules.features import Has, read_feature, read_features

if TYPE_CHECKING:
    from tracker.rules.creature.profile import Profile

THROWN, FIRST_END, OTHER_END = " (thrown)", " (first end)", " (other end)"
EPIC = 6
"""The least enhancement bonus of an epic weapon."""
ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
SUPERSEDES = "supersedes"
"""The flag of an effect on a weapon beside which no other counts."""
_MAGICAL = ("magic", "epic", "ghost touch", *ALIGNMENTS)


def aligned(alignment: str) -> str:
    """The flag of an effect that gives its weapon an alignment, in place of any other."""
    return f"aligned {alignment}"


class WeaponChange(Struct, frozen=True):
    traits: tuple[str, ...] = ()
    riders: tuple[Rider, ...] = ()
    dice: Dice | None = None
    """Its dice for a Medium wielder. The best count."""
    range: float = 1
    """What its range increment is multiplied by."""
    nonlethal: bool = False


WEAPON_MODIFIERS: Hook[["Profile", Weapon], Iterable[Modifier]] = Hook()
"""On the stats `attack`, `damage`, `threat`, `multiplier` and `dice size` (in size categories).

They follow from features and the weapon alone, and count once where numbers are printed.
"""
WEAPON_CHANGES: Hook[["Profile", Weapon], WeaponChange | None] = Hook()
"""What is not a number. It follows from features and the weapon alone."""


def weapons_own(it: "Profile", weapon: Weapon) -> list[Has]:
    """A weapon's properties, for `Feature.on`."""
    return properties_of(weapon)


def item_name(weapon: str) -> str:
    """A dagger is the same item whether it stabs or is thrown, and a staff at either end."""
    return weapon.removesuffix(THROWN).removesuffix(FIRST_END).removesuffix(OTHER_END)


def _effects_on(it: "Profile", weapon: Weapon) -> list[Effect]:
    found = [each for each in it.effects if each.weapon and each.weapon == item_name(weapon.name)]
    return [each for each in found if SUPERSEDES in each.flags][-1:] or found


def _without_magic(weapon: Weapon) -> Weapon:
    """With only the traits and riders that no magic property gives it."""
    properties = (has.feature for has in properties_of(weapon))
    magic = [p for p in properties if isinstance(p, Property) and not p.mundane]
    gone = {rider.name for each in magic for rider in each.riders}
    return replace(
        weapon,
        traits=tuple(each for each in weapon.traits if each not in _MAGICAL),
        riders=tuple(each for each in weapon.riders if each.name not in gone),
    )


def spells_on(it: "Profile", weapon: Weapon) -> list[Has]:
    """The features of the effects on a weapon, each with its effect."""
    return [has for each in _effects_on(it, weapon) for has in read_features(each.features, each)]


def weapon_modifiers(it: "Profile", weapon: Weapon, stat: str) -> list[Modifier]:
    lent = (each for effect in _effects_on(it, weapon) for each in effect.modifiers)
    found = [each for each in (*joined(WEAPON_MODIFIERS(it, weapon)), *lent) if each.stat == stat]
    return sorted(found, key=lambda each: each.source)


def weapon_total(it: "Profile", weapon: Weapon, stat: str) -> int:
    return stack(stat, weapon_modifiers(it, weapon, stat)).total


def as_printed(weapon: Weapon) -> Weapon:
    return replace(weapon, properties=()) if weapon.properties else weapon


def gain(it: "Profile", weapon: Weapon, stat: str) -> int:
    """How much more of a stat a weapon has than its printed numbers count."""
    printed = weapon_total(it.printed_with(weapon), as_printed(weapon), stat)
    return weapon_total(it, weapon, stat) - printed


def best_dice(it: "Profile", weapon: Weapon) -> Dice | None:
    given = (each.dice for each in WEAPON_CHANGES(it, weapon) if each and each.dice)
    return max(given, key=lambda dice: (dice.least + dice.most, dice.most), default=None)


def _unprinted(weapon: Weapon) -> tuple[Rider, ...]:
    """The fire of a flaming weapon, or the like, where its printed damage leaves that out.

    Printed dice of no kind, as in `1d8+1d6` or `plus 1d6`, are taken to be it.
    """
    own = (has.feature for has in properties_of(weapon))
    riders = [rider for each in own if isinstance(each, Property) for rider in each.riders]
    if not riders:
        return ()
    kinds = {each.damage_type for each in weapon.riders if each.damage}
    vague = "" in kinds or bool(weapon.damage and weapon.damage.more)
    return () if vague else tuple(each for each in riders if each.damage_type not in kinds)


def changed(it: "Profile", weapon: Weapon) -> Weapon:
    """A printed weapon with its critical, enhancement, properties, traits and riders as of now."""
    effects = _effects_on(it, weapon)
    flags = [flag for effect in effects for flag in effect.flags]
    dormant = DORMANT in flags or (DORMANT in it.flags and weapon.grip != "natural")
    named = (read_feature(name) for effect in effects for name in effect.features)
    lent = tuple(h.printed for h in named if not (h.feature and h.feature.kind == "effect"))
    if dormant:
        weapon = replace(_without_magic(weapon), properties=(*lent, DORMANT))
    elif lent:
        weapon = replace(weapon, properties=lent)
    changes = sorted(filter(None, WEAPON_CHANGES(it, weapon)), key=repr)
    properties = (has.feature for name in lent for has in read_property(name))
    changes += [WeaponChange(p.traits, p.riders) for p in properties if isinstance(p, Property)]
    if unprinted := _unprinted(weapon):
        changes.append(WeaponChange(riders=unprinted))
    if it is it.at_rest and not changes:
        return weapon
    traits = [trait for change in changes for trait in change.traits]
    riders = {rider.name: rider for change in changes for rider in change.riders}
    printed = {rider.name for rider in weapon.riders}
    bonuses = weapon_modifiers(it, weapon, "damage")
    plus = max((each.value for each in bonuses if each.type == "enhancement"), default=0)
    traits += ["magic"] * (plus > 0) + ["epic"] * (plus >= EPIC)
    traits = [*weapon.traits, *traits]
    if sides := [each for each in ALIGNMENTS if aligned(each) in flags]:
        traits = [*(each for each in traits if each not in ALIGNMENTS), sides[0]]
    enhancement = plus if dormant else max(plus, weapon.enhancement)
    return replace(
        weapon,
        threat=_threat(it, weapon),
        increment=int(weapon.increment * (1 + sum(each.range - 1 for each in changes))),
        multiplier=weapon.multiplier + gain(it, weapon, "multiplier"),
        enhancement=enhancement,
        nonlethal=weapon.nonlethal or any(each.nonlethal for each in changes),
        lent=enhancement - weapon.enhancement,
        traits=tuple(dict.fromkeys(traits)),
        riders=(*weapon.riders, *(each for name, each in riders.items() if name not in printed)),
    )


def _threat(it: "Profile", weapon: Weapon) -> int:
    """A printed range that is wider than its kind's has been widened already."""
    wider, kind = gain(it, weapon, "threat"), weapon_kind(weapon)
    threat = weapon.threat - wider
    if wider > 0 and kind.name:
        widest = kind.weapon.threat - weapon_total(it, weapon, "threat")
        threat = min(weapon.threat, max(threat, widest))
    return max(2, min(20, threat))


def doubled_threat(weapon: Weapon, source: str) -> Modifier:
    """Doubles the threat range of a weapon's kind. No two of these stack."""
    return Modifier(21 - weapon_kind(weapon).weapon.threat, source, "doubled", "threat")

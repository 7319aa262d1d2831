"""What a weapon's name says about it, and a standard weapon's numbers in a creature's hands."""

import re

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.importers.character import rested
from tracker.importers.printed import one_line, plain
from tracker.model.dice import Dice
from tracker.model.sheet import Sheet
from tracker.model.weapon import Routine, Swing, Weapon
from tracker.rules.attacks.full_attack import iteratives
from tracker.rules.creature.weapon_changes import EPIC, weapon_total
from tracker.rules.creature.weapon_kinds import (
    Property,
    WeaponKind,
    enhancement_in,
    kind_named,
    kinds,
    properties_of,
)
from tracker.rules.creature.weapon_numbers import resized, worked_out
from tracker.rules.creature.weapons import ALWAYS_ARMED
from tracker.rules.features import features_tagged


def standard_names() -> list[str]:
    """The table's names and the named weapons, for a list to pick from."""
    named = (each.name for each in features_tagged("named-weapon"))
    return sorted({*named, *(kind.weapon.name for kind in kinds().values() if kind.weapon.damage)})


def look_up(name: str) -> WeaponKind | None:
    kind = kind_named(name)
    return kind if kind.name else None


def _properties(name: str) -> list[Property]:
    features = (has.feature for has in properties_of(Weapon(name)))
    return [each for each in features if isinstance(each, Property)]


def named_weapon(name: str, ranged: bool | None) -> Weapon:
    """All that a name and its use tell of a weapon, apart from its bonus, damage and critical."""
    row = look_up(name)
    base = row.weapon if row else Weapon(name)
    if ranged is None:
        ranged = base.ranged or "thrown" in name
    enhancement = enhancement_in(name)
    traits = {trait for each in _properties(name) for trait in each.traits}
    traits.update(["magic"] * (enhancement > 0), ["epic"] * (enhancement >= EPIC))
    hurled = row is not None and "shot" not in row.flags and base.grip != "natural"
    return replace(
        base,
        name=name,
        damage=None,
        threat=20,
        multiplier=2,
        ranged=ranged,
        grip="two-handed" if re.search("two.hand", name) else base.grip,
        reach="natural" if ranged else base.reach,
        increment=base.increment if ranged else 0,
        thrown=ranged and (hurled or "thrown" in name),
        nonlethal=False,
        enhancement=enhancement,
        traits=tuple(sorted(traits.union(base.traits))),
    )


def standard_weapon(
    name: str,
    sheet: Sheet,
    *,
    ranged: bool | None = None,
    secondary: bool = False,
    sole: bool = False,
    dice: Dice | None = None,
) -> tuple[Weapon, Routine]:
    """A weapon of the table in this creature's hands, and its full attack.

    `secondary` is an off hand or a secondary natural attack; `sole` is a creature's only natural
    attack, which adds half its Strength again; `dice` replaces the table's.
    """
    name = one_line(plain(name))
    row = look_up(name)
    if row is None:
        raise Refused(
            f"“{name}” is not a standard weapon, so give its numbers, like {name} +5 (1d8+3)."
        )
    weapon = replace(named_weapon(name, ranged), secondary=secondary)
    wielder = rested(replace(sheet, weapons=(weapon,) if sole else (), routines=()))
    trained = weapon.grip == "unarmed" and ALWAYS_ARMED in wielder.flags
    weapon = replace(
        weapon,
        damage=dice or (row.weapon.damage and resized(row.weapon.damage, wielder.size_rank)),
        threat=row.weapon.threat,
        multiplier=row.weapon.multiplier,
        nonlethal=row.weapon.nonlethal and not trained,
        riders=tuple(rider for each in _properties(name) for rider in each.riders),
    )
    weapon = worked_out(wielder, weapon)
    if dice and weapon.damage:
        weapon = replace(weapon, damage=replace(dice, flat=weapon.damage.flat))
    penalties = iteratives(wielder.bab)
    slow = "loaded" in row.flags and not weapon_total(wielder, weapon, "free reload")
    if weapon.grip == "natural" or slow:
        penalties = penalties[:1]
    elif secondary:
        penalties = range(0, -5 * (1 + wielder.total("off-hand attacks")), -5)
    return weapon, tuple(Swing(name, weapon.bonus + each) for each in penalties)

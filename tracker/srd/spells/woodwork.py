"""Spells that spoil weapons and armor by way of wood."""

from msgspec.structs import replace

from tracker.model.breakdown import Modifier
from tracker.model.dice import D20
from tracker.model.effect import Effect
from tracker.rules.creature.effects import add_effect
from tracker.rules.creature.gear import befall, seen_as
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do
from tracker.srd.natures import in_metal_armor, is_of_metal, is_of_wood


def _spoil(impact: Impact, it: Profile, weapon: str, **penalties: int) -> None:
    modifiers = tuple(Modifier(value, stat=stat) for stat, value in penalties.items())
    name = f"{impact.origin.spell} ({weapon or 'armor'})"
    if all(each.name != name for each in it.effects):
        effect = Effect(on=it.id, name=name, weapon=item_name(weapon), modifiers=modifiers)
        add_effect(impact.fight, replace(effect, veiled=impact.veiled))
        impact.fight.log("{}’s {} is spoilt.", it.creature, seen_as(weapon) if weapon else "armor")


def _warp(impact: Impact, it: Profile) -> None:
    """The wooden weapon that is in hand, or else the first."""
    wooden = filter(is_of_wood, it.weapons)
    weapon = min(wooden, key=lambda each: each.name not in it.creature.holding, default=None)
    if weapon and weapon.ranged:
        befall(impact.fight, it.id, weapon.name, broken=True)
        impact.fight.log("{}’s {} is useless.", it.creature, seen_as(weapon.name))
    elif weapon:
        _spoil(impact, it, weapon.name, attack=-4)


Entry(
    "warp wood",
    Save(Do(_warp, HARMS)),
    unaffected={"it has no wooden weapon": lambda _, it: not any(map(is_of_wood, it.weapons))},
    left="Warping a door or a boat, and straightening what is warped.",
)


def _turn_to_wood(impact: Impact, it: Profile) -> None:
    """A magic weapon resists, at 20 + a caster level of three for each plus."""
    for weapon in filter(is_of_metal, it.weapons):
        if weapon.enhancement:
            check = impact.fight.draw("spell resistance", D20) + impact.origin.penetration.total
            if check < 20 + 3 * weapon.enhancement:
                continue
        _spoil(impact, it, weapon.name, attack=-2, damage=-2)
    if in_metal_armor(impact, it):
        _spoil(impact, it, "", ac=-2)


Entry(
    "transmute metal to wood",
    Do(_turn_to_wood, HARMS),
    left="Such a weapon breaks on a natural 1 or 2, and such armor loses 1 more to a 19 or 20. "
    "Magic armor resists, and the armor’s −2 does not count against touch attacks.",
)

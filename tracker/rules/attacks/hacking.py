"""A weapon's blows at something that is no creature."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.creature.profile import profile
from tracker.rules.creature.stacking import stack
from tracker.rules.creature.weapon_numbers import damage_dice, damage_terms
from tracker.rules.creature.weapons import usual_weapon, weapon_named
from tracker.rules.harm.damage import Damage
from tracker.rules.harm.objects import Sturdy


def swings_at_a_thing(fight: Fight, id: Id, *, full: bool) -> list[tuple[Weapon, int]]:
    """Each weapon, with what its place in a full attack costs it."""
    it = profile(fight, id)
    if not (full and it.routines):
        return [(usual_weapon(fight, it), 0)]
    weapons = ((weapon_named(it, each.weapon), each.bonus) for each in it.routines[0])
    return [(weapon, bonus - weapon.bonus) for weapon, bonus in weapons]


def blow_at_a_thing(fight: Fight, id: Id, weapon: Weapon, sturdy: Sturdy) -> list[Damage]:
    """Roll its damage, which for a shot is halved."""
    it = profile(fight, id)
    if not (dice := damage_dice(it, weapon)):
        return []
    flat = stack("Damage", list(damage_terms(it, weapon)))
    amount = fight.roll(Ask(it.id, "damage", replace(dice, flat=0), lambda: flat)).total
    halved = weapon.ranged and not sturdy.ac
    return [Damage(max(1, amount) // (1 + halved), weapon.traits, True, weapon.nonlethal)]

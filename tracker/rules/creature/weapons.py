"""What a creature can fight with."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.errors import Refused
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.model.weapon import Weapon
from tracker.rules.creature.profile import Profile, at_rest, of_the_build
from tracker.rules.creature.weapon_changes import FIRST_END, OTHER_END, changed, item_name
from tracker.rules.creature.weapon_kinds import kind_named, weapon_kind
from tracker.rules.creature.weapon_numbers import regripped, resized, worked_out

SHIELD = "shield"
PAIRS_WEAPONS = "fights with two weapons"
"""The flag of a character who starts with a weapon in each hand."""
UNARMED = "unarmed strike"
ALWAYS_ARMED = "always armed"
"""The flag of a creature whose unarmed strikes threaten, provoke nothing and can kill."""

UNUSABLE: Hook[[Fight, Id, str], str] = Hook()
"""Why a creature cannot use a weapon, or its SHIELD, as words that follow “is”. It must
follow from records that are about the creature."""


def thrown_twin(it: Profile, name: str) -> str:
    """The ranged entry of a weapon that the sheet lists for both uses."""
    twins = (each for each in it.weapons if each.ranged and item_name(each.name) == name)
    return next((each.name for each in twins), name)


def is_whip(weapon: Weapon) -> bool:
    return is_held(weapon) and weapon.reach == "both" and "lash" in weapon_kind(weapon).flags


def unusable(fight: Fight, id: Id, item: str) -> str:
    known = fight.derived(id, _nothing_asked)
    if item not in known:
        known[item] = next(filter(None, UNUSABLE(fight, id, item)), "")
    return known[item]


def _nothing_asked(fight: Fight, id: Id) -> dict[str, str]:
    return {}


def reasons_not_to_use(fight: Fight, it: Profile, item: str) -> Iterator[str]:
    if why := unusable(fight, it.id, item):
        yield f"{it}’s {item} is {why}."


def is_held(weapon: Weapon) -> bool:
    """Whether it is an item in the hands, as against a part of the body or a ray."""
    return weapon.grip not in ("natural", "unarmed")


def unarmed_strike(it: Profile) -> Weapon:
    printed = next((weapon for weapon in it.weapons if weapon.grip == "unarmed"), None)
    return printed or _fist(it.wielder)


@lru_cache(maxsize=1024)
def _fist(it: Profile) -> Weapon:
    fist = kind_named(UNARMED).weapon
    dice = fist.damage and resized(fist.damage, it.at_rest.size_rank)
    fist = replace(fist, damage=dice, nonlethal=ALWAYS_ARMED not in it.flags)
    return changed(it, worked_out(it, fist))


def touch_attack(
    it: Profile, *, ranged: bool = False, damage: Dice | None = None, traits: tuple[str, ...] = ()
) -> Weapon:
    """A hand or a ray that needs only to touch."""
    name = "ray" if ranged else "touch"
    weapon = Weapon(name, damage=damage, ranged=ranged, touch=True, grip="natural", traits=traits)
    return worked_out(it, weapon)


def double_ends(it: Profile) -> list[tuple[Weapon, Weapon]]:
    """Each of its double weapons as a one-handed weapon and a light one."""
    found = []
    for each in it.weapons:
        if each.grip == "two-handed" and "double" in weapon_kind(each).flags and not each.secondary:
            first = replace(each, name=each.name + FIRST_END, grip="one-handed")
            other = replace(each, name=each.name + OTHER_END, grip="light", secondary=True)
            found.append((regripped(it, each, first), regripped(it, each, other)))
    return found


@of_the_build
def armed_without_weapons(it: Profile) -> bool:
    """A printed unarmed strike is a monk's, which needs no feat line to count as armed."""
    return ALWAYS_ARMED in it.flags or any(
        weapon.grip == "unarmed" and not weapon.nonlethal for weapon in it.weapons
    )


@of_the_build
def all_weapons(it: Profile) -> list[Weapon]:
    ends = (end for pair in double_ends(it) for end in pair)
    return list(dict.fromkeys([*it.weapons, unarmed_strike(it), *ends]))


def weapon_named(it: Profile, name: str) -> Weapon:
    for weapon in it.weapons:
        if weapon.name == name:
            return weapon
    if name == UNARMED:
        return unarmed_strike(it)
    for weapon in all_weapons(it):
        if weapon.name == name:
            return weapon
    raise Refused(f"{it} has no weapon called “{name}”.")


def in_hand(it: Profile, weapon: Weapon) -> bool:
    holding = it.creature.holding
    return weapon.name in holding or weapon.name + FIRST_END in holding


def ready_weapons(fight: Fight, it: Profile) -> list[Weapon]:
    """What it holds and can use, then its natural attacks, in the sheet's order."""
    return [
        weapon
        for weapon in it.weapons
        if (weapon.grip == "natural" or in_hand(it, weapon))
        and not unusable(fight, it.id, weapon.name)
    ]


def melee_weapons(fight: Fight, it: Profile) -> list[Weapon]:
    """What it can threaten with."""
    ready = ready_weapons(fight, it)
    weapons = [each for each in ready if not (each.ranged or each.automatic or is_whip(each))]
    return [*weapons, unarmed_strike(it)] if armed_without_weapons(it) else weapons


def usual_weapon(fight: Fight, it: Profile, *, melee: bool = False) -> Weapon:
    """What it attacks with when none is named, even if that cannot be used just now."""
    held = (weapon for weapon in it.weapons if in_hand(it, weapon))
    weapons = (each for each in (*ready_weapons(fight, it), *held) if not (melee and each.ranged))
    return next(weapons, None) or unarmed_strike(it)


def _pair(sheet: Sheet, melee: list[Weapon]) -> list[str]:
    """The first two weapons of a character who is trained to use both at once, if it can."""
    two = melee[:2] if sheet.classes else []
    if len(two) < 2 or any(each.grip not in ("light", "one-handed") for each in two):
        return []
    it = at_rest(sheet)
    return [each.name for each in two] if PAIRS_WEAPONS in it.flags and not it.shield else []


def held_at_first(sheet: Sheet) -> tuple[str, ...]:
    """The items of its first melee routine, or its ranged weapon if it has nothing else."""
    weapons = {weapon.name: weapon for weapon in sheet.weapons}
    melee = [weapon for weapon in sheet.weapons if not weapon.ranged]
    first = next(iter(melee or sheet.weapons), None)
    if first is None:
        return ()
    routines = ([swing.weapon for swing in routine] for routine in sheet.routines)
    names = next((names for names in routines if first.name in names), [first.name])
    names = _pair(sheet, melee) or names
    return tuple(
        name for name in dict.fromkeys(names) if name in weapons and is_held(weapons[name])
    )

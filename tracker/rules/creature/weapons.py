"""What a creature can fight with."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice, read_dice
from tracker.model.record import Id
from tracker.model.sheet import SIZE_MODIFIER, SIZES, Ability, Sheet
from tracker.model.weapon import Weapon
from tracker.rules.creature.profile import Profile

SHIELD = "shield"
UNARMED = "unarmed strike"

UNUSABLE: Hook[[Fight, Id, str], str] = Hook()
"""Why a creature cannot use a weapon, or its SHIELD, as words that follow “is”. It must
follow from records that are about the creature."""

_UNARMED_DICE = dict(
    zip(
        SIZES, [(1, 1), (1, 1), (1, 1), (1, 2), (1, 3), (1, 4), (1, 6), (1, 8), (2, 6)], strict=True
    )
)
_FINESSE_WEAPONS = ("rapier", "whip", "spiked chain")
_LARGER = (
    "1 1d2 1d3 1d4 1d6 1d8 2d6 3d6 4d6 6d6 8d6",
    "1d10 2d8 3d8 4d8 6d8",
    "2d4 2d6",
    "1d12 3d6",
)
_SMALLER = (
    "8d6 6d6 4d6 3d6 2d6 1d10 1d8 1d6 1d4 1d3 1d2 1",
    "6d8 4d8 3d8 2d8 2d6",
    "2d4 1d6",
    "1d12 1d10",
)


def resized(dice: Dice, steps: int) -> Dice:
    """A weapon's dice, some size categories up or down. The flat part stays."""
    ladders = (ladder.split() for ladder in (_LARGER if steps > 0 else _SMALLER))
    following = {a: b for ladder in ladders for a, b in pairwise(ladder)}
    text = str(Dice(dice.count, dice.sides))
    for _ in range(abs(steps)):
        text = following.get(text, text)
    new = read_dice(text)
    return Dice(new.count, new.sides, dice.flat + new.flat, dice.more)


def damage_dice(it: Profile, weapon: Weapon) -> Dice | None:
    """At its present size. What leaves an enlarged creature's hands shrinks again."""
    steps = SIZES.index(it.size) - SIZES.index(it.sheet.size)
    if not (steps and weapon.damage) or weapon.touch or (weapon.ranged and steps > 0):
        return weapon.damage
    return resized(weapon.damage, steps)


def item_name(weapon: str) -> str:
    """A dagger is the same item whether it stabs or is thrown."""
    return weapon.removesuffix(" (thrown)")


def thrown_twin(it: Profile, name: str) -> str:
    """The ranged entry of a weapon that the sheet lists for both uses."""
    twins = (each for each in it.sheet.weapons if each.ranged and item_name(each.name) == name)
    return next((each.name for each in twins), name)


def is_whip(weapon: Weapon) -> bool:
    return is_held(weapon) and weapon.reach == "both" and "whip" in weapon.name.lower()


def unusable(fight: Fight, id: Id, item: str) -> str:
    return next(filter(None, UNUSABLE(fight, id, item)), "")


def reasons_not_to_use(fight: Fight, it: Profile, item: str) -> Iterator[str]:
    if why := unusable(fight, it.id, item):
        yield f"{it}’s {item} is {why}."


def is_held(weapon: Weapon) -> bool:
    """Whether it is an item in the hands, as against a part of the body or a ray."""
    return weapon.grip not in ("natural", "unarmed")


def unarmed_strike(it: Profile) -> Weapon:
    sheet = it.sheet
    printed = next((weapon for weapon in sheet.weapons if weapon.grip == "unarmed"), None)
    if printed:
        return printed
    ability: Ability = "dex" if it.has("weapon finesse") and _nimble(sheet) else "str"
    return Weapon(
        UNARMED,
        sheet.bab + sheet.modifier(ability) + SIZE_MODIFIER[sheet.size],
        Dice(*_UNARMED_DICE[sheet.size], sheet.modifier("str")),
        grip="unarmed",
        nonlethal=not it.has("improved unarmed strike"),
        traits=("bludgeoning",),
    )


def touch_attack(
    it: Profile, *, ranged: bool = False, damage: Dice | None = None, traits: tuple[str, ...] = ()
) -> Weapon:
    """A hand or a ray that needs only to touch."""
    name, sheet = "ray" if ranged else "touch", it.sheet
    weapon = Weapon(name, damage=damage, ranged=ranged, touch=True, grip="natural", traits=traits)
    bonus = sheet.bab + sheet.modifier(attack_ability(it, weapon)) + SIZE_MODIFIER[sheet.size]
    return replace(weapon, bonus=bonus)


def armed_without_weapons(it: Profile) -> bool:
    """A printed unarmed strike is a monk's, which needs no feat line to count as armed."""
    return it.has("improved unarmed strike") or any(
        weapon.grip == "unarmed" and not weapon.nonlethal for weapon in it.sheet.weapons
    )


def all_weapons(it: Profile) -> list[Weapon]:
    return list(dict.fromkeys([*it.sheet.weapons, unarmed_strike(it)]))


def weapon_named(it: Profile, name: str) -> Weapon:
    for weapon in it.sheet.weapons:
        if weapon.name == name:
            return weapon
    if name == UNARMED:
        return unarmed_strike(it)
    raise Refused(f"{it} has no weapon called “{name}”.")


def ready_weapons(fight: Fight, it: Profile) -> list[Weapon]:
    """What it holds and can use, then its natural attacks, in the sheet's order."""
    return [
        weapon
        for weapon in it.sheet.weapons
        if (weapon.name in it.creature.holding or weapon.grip == "natural")
        and not unusable(fight, it.id, weapon.name)
    ]


def melee_weapons(fight: Fight, it: Profile) -> list[Weapon]:
    """What it can threaten with."""
    ready = ready_weapons(fight, it)
    weapons = [each for each in ready if not (each.ranged or each.automatic or is_whip(each))]
    return [*weapons, unarmed_strike(it)] if armed_without_weapons(it) else weapons


def usual_weapon(fight: Fight, it: Profile, *, melee: bool = False) -> Weapon:
    """What it attacks with when none is named, even if that cannot be used just now."""
    held = (weapon for weapon in it.sheet.weapons if weapon.name in it.creature.holding)
    weapons = (each for each in (*ready_weapons(fight, it), *held) if not (melee and each.ranged))
    return next(weapons, None) or unarmed_strike(it)


def held_at_first(sheet: Sheet) -> tuple[str, ...]:
    """The items of its first melee routine, or its ranged weapon if it has nothing else."""
    weapons = {weapon.name: weapon for weapon in sheet.weapons}
    melee = [weapon for weapon in sheet.weapons if not weapon.ranged]
    first = next(iter(melee or sheet.weapons), None)
    if first is None:
        return ()
    routines = ([swing.weapon for swing in routine] for routine in sheet.routines)
    names = next((names for names in routines if first.name in names), [first.name])
    return tuple(
        name for name in dict.fromkeys(names) if name in weapons and is_held(weapons[name])
    )


def _nimble(sheet: Sheet) -> bool:
    return sheet.modifier("dex") > sheet.modifier("str")


def attack_ability(it: Profile, weapon: Weapon) -> Ability:
    light = weapon.grip in ("light", "natural", "unarmed") or any(
        name in weapon.name.lower() for name in _FINESSE_WEAPONS
    )
    finesse = light and it.has("weapon finesse") and _nimble(it.sheet)
    return "dex" if weapon.ranged or finesse or it.sheet.score("str") is None else "str"


def in_off_hand(it: Profile, weapon: Weapon) -> bool:
    """The second of two weapons in hand, unless the stat block has printed that pairing."""
    holding = it.creature.holding
    printed = ({swing.weapon for swing in routine} for routine in it.sheet.routines)
    return weapon.name in holding[1:] and not any(names >= set(holding) for names in printed)


def strength_to_damage(sheet: Sheet, weapon: Weapon, modifier: int) -> int:
    """How much of a Strength modifier a weapon adds. A penalty is never multiplied."""
    name = weapon.name.lower()
    if weapon.touch or weapon.automatic or "crossbow" in name:
        return 0
    if weapon.ranged and not weapon.thrown and "sling" not in name:
        return min(modifier, 0) if "bow" in name else 0
    if modifier < 0 or weapon.ranged:
        return modifier
    if weapon.secondary:
        return modifier // 2
    natural = [each for each in sheet.weapons if each.grip == "natural" and not each.ranged]
    sole = natural == [weapon] and all(
        sum(swing.weapon == weapon.name for swing in routine) <= 1 for routine in sheet.routines
    )
    return modifier * 3 // 2 if weapon.grip == "two-handed" or sole else modifier


def attack_terms(it: Profile, weapon: Weapon) -> list[Modifier]:
    sheet, ability = it.sheet, attack_ability(it, weapon)
    rest = weapon.bonus - sheet.bab - sheet.modifier(ability) - SIZE_MODIFIER[sheet.size]
    return [
        Modifier(sheet.bab, "base attack"),
        it.ability_term(ability),
        Modifier(SIZE_MODIFIER[it.size], "size"),
        Modifier(rest, "weapon and feats"),
    ]


def damage_terms(it: Profile, weapon: Weapon) -> list[Modifier]:
    printed = strength_to_damage(it.sheet, weapon, it.sheet.modifier("str"))
    wielded = replace(weapon, secondary=True) if in_off_hand(it, weapon) else weapon
    return [
        Modifier(strength_to_damage(it.sheet, wielded, it.modifier("str")), "Strength"),
        Modifier((weapon.damage.flat if weapon.damage else 0) - printed, "weapon and feats"),
    ]


def worked_out(it: Profile, weapon: Weapon) -> Weapon:
    sheet = it.sheet
    bonus = sheet.bab + sheet.modifier(attack_ability(it, weapon)) + SIZE_MODIFIER[sheet.size]
    return replace(weapon, bonus=bonus)

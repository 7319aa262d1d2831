"""What templates have in common: whom they suit, and the weapons and defences that they give."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.model.dice import Dice, read_dice
from tracker.model.sheet import SIZES, Ability, Alignment, Reduction, Sheet
from tracker.model.weapon import Routine, Swing, Weapon
from tracker.rules.creature.checks import skill_bonus
from tracker.rules.creature.profile import at_rest
from tracker.rules.creature.weapon_kinds import kind_named, weapon_kind
from tracker.rules.creature.weapon_numbers import worked_out
from tracker.rules.features import read_feature
from tracker.srd.improving.refitting import hit_dice

Apply = Callable[[Sheet, tuple[str, ...]], Sheet]
"""Is given the creature, and the words in any bracket after the template's name."""

TEMPLATES: dict[str, Apply] = {}

CLAW = "- 1 1d2 1d3 1d4 1d6 1d8 2d6 3d6"
BITE = "1 1d2 1d3 1d4 1d6 1d8 2d6 3d6 4d6"
SLAM = "1 1d2 1d3 1d4 1d6 1d8 2d6 2d8 4d6"
_ALIGNED: dict[str, tuple[Alignment, Alignment, Alignment]] = {
    "good": ("LG", "NG", "CG"),
    "evil": ("LE", "NE", "CE"),
}


class Natural(NamedTuple):
    name: str
    by_size: str
    """Its dice at each size from Fine up."""
    number: int = 1


def require(sheet: Sheet, suits: object, what: str) -> None:
    if not suits:
        raise Refused(f"{sheet.name} cannot take that template: it is for {what}.")


def require_type(sheet: Sheet, types: str) -> None:
    """A creature that was given no type is taken for a humanoid."""
    names = types.split(", ")
    require(sheet, (sheet.type or "humanoid") in names, f"the types {listed(names)}")


def require_body(sheet: Sheet, *, living: bool = False) -> None:
    require(sheet, "incorporeal" not in sheet.subtypes, "corporeal creatures")
    require(sheet, not (living and at_rest(sheet).lifeless), "living creatures")


def turned(sheet: Sheet, side: str) -> Alignment:
    """Good or evil, and as lawful or chaotic as it was."""
    return _ALIGNED[side]["LNC".index(sheet.alignment[0])]


def usual_dc(sheet: Sheet, score: Ability) -> int:
    return 10 + hit_dice(sheet) // 2 + sheet.modifier(score)


def joined(had: Iterable[str], *more: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*had, *more)))


def with_qualities(sheet: Sheet, *more: str) -> Sheet:
    """Gains those that it has nothing of the same name for."""
    had = {read_feature(each).key for each in (*sheet.qualities, *sheet.senses)}
    new = (each for each in more if read_feature(each).key not in had)
    return replace(sheet, qualities=(*sheet.qualities, *new))


def with_defences(
    sheet: Sheet,
    *,
    reduction: Reduction | None = None,
    resists: dict[str, int] | None = None,
    immune: Iterable[str] = (),
    spell_resistance: int = 0,
) -> Sheet:
    """The better of two like defences counts. Magic in a reduction makes natural weapons magic."""
    reductions, weapons = sheet.reductions, sheet.weapons
    if reduction:
        alike = [reduction, *(each for each in reductions if each.bypass == reduction.bypass)]
        best = max(alike, key=lambda each: each.amount)
        reductions = (*(each for each in reductions if each not in alike), best)
    if reduction and "magic" in reduction.bypass:
        weapons = tuple(
            replace(w, traits=joined(w.traits, "magic")) if w.grip == "natural" else w
            for w in weapons
        )
    better = {kind: max(n, sheet.resistances.get(kind, 0)) for kind, n in (resists or {}).items()}
    return replace(
        sheet,
        reductions=reductions,
        weapons=weapons,
        resistances=sheet.resistances | better,
        immunities=joined(sheet.immunities, *immune),
        spell_resistance=max(sheet.spell_resistance, spell_resistance),
    )


def with_skills(sheet: Sheet, skills: str, bonus: int) -> Sheet:
    it = at_rest(sheet)
    more = {skill: skill_bonus(it, skill).total + bonus for skill in skills.split(", ")}
    return replace(sheet, skills=sheet.skills | more)


def with_natural(sheet: Sheet, *attacks: Natural) -> Sheet:
    """Those that it has get the better dice. Any others make a new full attack."""
    had = {weapon_kind(each).name: each for each in sheet.weapons if each.grip == "natural"}
    weapons, swings = list(sheet.weapons), list[str]()
    for place, (name, by_size, number) in enumerate(attacks):
        text, own = by_size.split()[SIZES.index(sheet.size)], had.get(kind_named(name).name)
        if text == "-":
            continue
        dice = read_dice(text)
        swings += [own.name if own else name] * number
        if not own:
            weapons.append(replace(kind_named(name).weapon, damage=dice, secondary=place > 0))
        elif own.damage and dice.most > own.damage.most - own.damage.flat:
            weapons[weapons.index(own)] = replace(own, damage=replace(dice, flat=own.damage.flat))
    if len(weapons) == len(sheet.weapons):
        return replace(sheet, weapons=tuple(weapons))
    routine: Routine = tuple(Swing(name, 0) for name in swings)
    it = at_rest(replace(sheet, weapons=tuple(weapons), routines=(*sheet.routines, routine)))
    old = len(sheet.weapons)
    weapons[old:] = [worked_out(it, each) for each in weapons[old:]]
    bonus = {each.name: each.bonus for each in weapons}
    routine = tuple(Swing(name, bonus[name]) for name in swings)
    return replace(sheet, weapons=tuple(weapons), routines=(*sheet.routines, routine))


def with_weapon(sheet: Sheet, weapon: Weapon) -> Sheet:
    """It becomes the usual attack."""
    routines = ((Swing(weapon.name, weapon.bonus),), *sheet.routines)
    return replace(sheet, weapons=(weapon, *sheet.weapons), routines=routines)


def twelve_sided(sheet: Sheet) -> tuple[Dice, ...]:
    return tuple(Dice(each.count, 12) for each in sheet.hit_dice)


def unarmored(sheet: Sheet) -> Sheet:
    """Without its armor and shield. Its AC is then worked out from its parts."""
    return replace(sheet, ac=None, shield=0, armor="none", max_dex=None, wears="")

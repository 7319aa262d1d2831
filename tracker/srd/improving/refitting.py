"""Carries a change of scores, size, Hit Dice or feats through to a sheet's totals.

Each total moves by as much as its calculation does, so whatever else a stat block had counted
into it stays counted.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from tracker.model.dice import Dice, read_dice
from tracker.model.sheet import SIZE_MODIFIER, SIZES, Ability, Sheet
from tracker.model.weapon import Routine, Save, Swing, Weapon
from tracker.rules.attacks.full_attack import iteratives
from tracker.rules.creature.ability_figures import read_figures
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import grapple_bonus, initiative_bonus, save_bonus, skill_bonus
from tracker.rules.creature.profile import Profile, at_rest
from tracker.rules.creature.weapon_numbers import resized, worked_out
from tracker.rules.features import read_feature

SAVES: tuple[Save, ...] = ("fort", "ref", "will")
_CONSTRUCT_HP = dict(zip(SIZES, (0, 0, 0, 10, 20, 30, 40, 60, 80), strict=True))
_BY_STRENGTH = re.compile("constrict|rake|rend|trample|crush|tail sweep|swallow|powerful|impale")
_ROLLS_TO_HIT = re.compile("rake|powerful|leap|acid sting")
_TOTALS: dict[str, Callable[[Profile], int]] = {
    "ac": lambda it: standing_ac(it).total,
    "initiative": lambda it: initiative_bonus(it).total,
    "grapple": lambda it: grapple_bonus(it).total,
    "fort": lambda it: save_bonus(it, "fort").total,
    "ref": lambda it: save_bonus(it, "ref").total,
    "will": lambda it: save_bonus(it, "will").total,
}


def hit_dice(sheet: Sheet) -> int:
    return max(1, sum(each.count for each in sheet.hit_dice))


def racial_hit_dice(sheet: Sheet) -> int:
    return max(0, hit_dice(sheet) - sum(sheet.classes.values()))


def base_save(levels: int, *, good: bool) -> int:
    return 2 + levels // 2 if good and levels else levels // 3


def base_saves(sheet: Sheet) -> dict[Save, int]:
    """What is left of its saves without its scores and feats."""
    whole, bare = at_rest(sheet), _bare(sheet)
    return {save: _TOTALS[save](whole) - _TOTALS[save](bare) for save in SAVES}


def rated(sheet: Sheet, more: int, least: int = 0) -> str:
    """Its challenge rating, raised. A fraction counts as nothing once a whole is added."""
    if not (sheet.challenge and (more or least)):
        return sheet.challenge
    return str(max(least, int(Fraction(sheet.challenge)) + more))


def raised(sheet: Sheet, **more: int) -> dict[Ability, int | None]:
    """Its scores with some changed. It gains none that it lacks."""
    scores: dict[Any, int | None] = dict(sheet.scores)
    for ability, change in more.items():
        score = scores.get(ability, 10)
        scores[ability] = None if score is None else max(1, score + change)
    return scores


def noted(sheet: Sheet, note: str) -> Sheet:
    return replace(sheet, notes=f"{sheet.notes}\n{note}".strip())


def _bare(sheet: Sheet) -> Profile:
    """With no totals, so that each is calculated."""
    unset: dict[str, Any] = dict.fromkeys(_TOTALS)
    return at_rest(replace(sheet, **unset, skills={}))


def refitted(old: Sheet, saves: Mapping[Save, int] | None = None, **changes: Any) -> Sheet:
    """The sheet with fields changed and its base `saves` raised. New `hit_dice` have no bonus."""
    new = replace(old, **changes, derived=(), typed_attacks={})
    was, now, whole = _bare(old), _bare(new), at_rest(old)
    totals: dict[str, Any] = {
        name: total(whole) + total(now) - total(was) for name, total in _TOTALS.items()
    }
    for save, more in (saves or {}).items():
        totals[save] += more
    totals["skills"] = {
        skill: bonus + skill_bonus(now, skill).total - skill_bonus(was, skill).total
        for skill, bonus in new.skills.items()
    }
    totals["speed"] = new.speed and new.speed + now.total("land speed") - was.total("land speed")
    return _with_abilities(old, replace(new, **totals, **_health(was, now), **_attacks(was, now)))


def _average(dice: Iterable[Dice]) -> int:
    return sum(each.least + each.most for each in dice) // 2


def _health(was: Profile, now: Profile) -> dict[str, Any]:
    old, new = was.body, now.body
    if not new.hit_dice:
        return {}
    extra = sum(each.flat - each.count * old.modifier("con") for each in old.hit_dice)
    extra += now.total("hp") - was.total("hp")
    if new.type == "construct":
        extra += _CONSTRUCT_HP[new.size] - _CONSTRUCT_HP[old.size] * (old.type == "construct")
    first, *rest = (replace(each, flat=each.count * new.modifier("con")) for each in new.hit_dice)
    dice = (replace(first, flat=first.flat + extra), *rest)
    above = old.hp - _average(old.hit_dice) if old.hit_dice else 0
    if old.classes and "hp" in old.derived:  # A character's first die counts in full.
        above += (first.sides - old.hit_dice[0].sides) // 2
    return {"hit_dice": dice, "hp": max(hit_dice(new), _average(dice) + above)}


def _flat(weapon: Weapon) -> int:
    return weapon.damage.flat if weapon.damage else 0


def _attacks(was: Profile, now: Profile) -> dict[str, Any]:
    weapons, gains = [], {}
    for weapon in now.body.weapons:
        before, after = worked_out(was, weapon), worked_out(now, weapon)
        gain = gains[weapon.name] = 0 if weapon.automatic else after.bonus - before.bonus
        dice = weapon.damage and resized(weapon.damage, now.size_rank - was.size_rank)
        dice = dice and replace(dice, flat=dice.flat + _flat(after) - _flat(before))
        weapons.append(replace(weapon, bonus=weapon.bonus + gain, damage=dice))
    held = {each.name for each in weapons if each.grip != "natural" and each.name != "rock"}

    def followed(routine: Routine) -> Routine:
        swings = [Swing(each.weapon, each.bonus + gains[each.weapon]) for each in routine]
        first, earlier = swings[0], len(iteratives(was.bab))
        if first.weapon not in held or any(s.weapon != first.weapon for s in swings[:earlier]):
            return tuple(swings)
        if len(swings) < earlier:
            return tuple(swings)
        again = (Swing(first.weapon, first.bonus + less) for less in iteratives(now.bab))
        return (*again, *swings[earlier:])

    return {"weapons": tuple(weapons), "routines": tuple(map(followed, now.body.routines))}


def _with_abilities(old: Sheet, new: Sheet) -> Sheet:
    """Moves its abilities' DCs, and the attacks and damage of those that follow its Strength."""
    halves = racial_hit_dice(new) // 2 - racial_hit_dice(old) // 2
    moves: dict[str, int] = {}
    qualities = []
    for text in new.qualities:
        key, score = read_feature(text).key, read_figures(text).based_on
        if text in old.qualities and score:
            moves[key] = halves + new.modifier(score) - old.modifier(score)
            text = _harder(text, moves[key])
        if text in old.qualities and _ROLLS_TO_HIT.match(key):
            text = _surer(text, _to_hit(new) - _to_hit(old))
        qualities.append(_stronger(text, old, new) if _BY_STRENGTH.match(key) else text)

    def moved(each: Any) -> Any:
        more = moves.get(read_feature(each.name).key, 0)
        return replace(each, dc=each.dc + more) if each.dc else each

    weapons = (replace(each, riders=tuple(map(moved, each.riders))) for each in new.weapons)
    charm = new.modifier("cha") - old.modifier("cha")
    return replace(
        new,
        qualities=tuple(qualities),
        weapons=tuple(weapons),
        powers=tuple(map(moved, new.powers)),
        spell_like=tuple(replace(s, dc=s.dc and s.dc + charm) for s in new.spell_like),
    )


def _harder(text: str, more: int) -> str:
    return re.sub(r"\b(dc|escape|burst) (\d+)", lambda m: f"{m[1]} {int(m[2]) + more}", text)


def _to_hit(sheet: Sheet) -> int:
    return sheet.bab + sheet.modifier("str") + SIZE_MODIFIER[sheet.size]


def _surer(text: str, more: int) -> str:
    return re.sub(r"\battack ([+-]\d+)", lambda m: f"attack {int(m[1]) + more:+}", text)


def _stronger(text: str, old: Sheet, new: Sheet) -> str:
    """Its first roll keeps the share of Strength that it had."""
    before, after = old.modifier("str"), new.modifier("str")

    def roll(found: re.Match[str]) -> str:
        dice = resized(read_dice(found[0]), SIZES.index(new.size) - SIZES.index(old.size))
        halves = min((2, 3, 1, 4, 6), key=lambda n: abs(before * n // 2 - dice.flat))
        return str(replace(dice, flat=dice.flat + after * halves // 2 - before * halves // 2))

    return re.sub(r"\d+d\d+(?:[+-]\d+)?", roll, text, count=1)

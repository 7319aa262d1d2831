"""More racial Hit Dice, and the size that comes with them."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.wording import counted, listed
from tracker.errors import Refused
from tracker.model.sheet import SIZES, Sheet
from tracker.model.weapon import Save
from tracker.rules.creature.build import build
from tracker.srd.improving.refitting import (
    SAVES,
    base_save,
    base_saves,
    hit_dice,
    noted,
    racial_hit_dice,
    raised,
    rated,
    refitted,
)

MOST_HIT_DICE = 100


class Growth(NamedTuple):
    attack: float
    """Base attack bonus for each Hit Die."""
    good: str
    """Its good saves. `?` stands for those that differ within the type."""
    per_rating: int
    """Hit Dice for each point of challenge rating."""


TYPES = {
    "aberration": Growth(0.75, "will", 4),
    "animal": Growth(0.75, "fort ref ?", 3),
    "construct": Growth(0.75, "", 4),
    "dragon": Growth(1, "fort ref will", 2),
    "elemental": Growth(0.75, "?", 4),
    "fey": Growth(0.5, "ref will", 4),
    "giant": Growth(0.75, "fort", 4),
    "humanoid": Growth(0.75, "?", 4),
    "magical beast": Growth(1, "fort ref", 3),
    "monstrous humanoid": Growth(1, "ref will", 3),
    "ooze": Growth(0.75, "", 4),
    "outsider": Growth(1, "fort ref will", 2),
    "plant": Growth(0.75, "fort", 4),
    "undead": Growth(0.5, "will", 4),
    "vermin": Growth(0.75, "fort", 4),
}
# Strength, Dexterity, Constitution and natural armor, on growing out of each size.
_OUTGROWN = (
    *((0, -2, 0, 0), (2, -2, 0, 0), (4, -2, 0, 0), (4, -2, 2, 0)),
    *((8, -2, 4, 2), (8, -2, 4, 3), (8, 0, 4, 4), (8, 0, 4, 5)),
)


def advanced(sheet: Sheet, total: int) -> Sheet:
    """With `total` racial Hit Dice. New feats and ability increases are left in its notes."""
    had = racial_hit_dice(sheet)
    if sheet.type not in TYPES or not (had and sheet.hit_dice):
        raise Refused(f"{sheet.name} needs a type and racial Hit Dice to be advanced.")
    if not had <= total <= MOST_HIT_DICE:
        raise Refused(f"Advance {sheet.name} to between {had} and {MOST_HIT_DICE} Hit Dice.")
    if total == had:
        return sheet
    growth = TYPES[sheet.type]
    reached = (size for size, first in sheet.advancement.items() if first <= total)
    size = max((sheet.size, *reached), key=SIZES.index)
    steps = _OUTGROWN[SIZES.index(sheet.size) : SIZES.index(size)]
    strength, dexterity, constitution, natural = map(sum, zip(*steps, (0, 0, 0, 0), strict=True))
    body = build(sheet.size, len(steps), sheet.space, sheet.reach)
    first, *others = sheet.hit_dice
    larger = bool(steps) and SIZES.index(size) >= SIZES.index("large")
    good = _good_saves(sheet, growth, had)
    grown = refitted(
        sheet,
        {s: base_save(total, good=s in good) - base_save(had, good=s in good) for s in SAVES},
        hit_dice=(replace(first, count=first.count + total - had), *others),
        bab=sheet.bab + int(total * growth.attack) - int(had * growth.attack),
        size=size,
        space=body.space_feet,
        reach=body.reach if size != "large" or not steps or _is_tall(sheet) else 5,
        scores=raised(sheet, str=strength, dex=dexterity, con=constitution),
        natural=sheet.natural + natural,
        challenge=rated(sheet, (total - had) // growth.per_rating + larger),
        advanced_from=sheet.advanced_from or had,
    )
    return with_choices_noted(sheet, grown)


def _is_tall(sheet: Sheet) -> bool:
    return sheet.type not in ("animal", "vermin") and not any("legs" in q for q in sheet.qualities)


def _good_saves(sheet: Sheet, growth: Growth, had: int) -> list[Save]:
    """Where its type leaves them open, its own saves show which are good."""
    bases = base_saves(sheet) if "?" in growth.good else {}
    return [s for s in SAVES if s in growth.good or bases.get(s, 0) >= base_save(had, good=True)]


def with_choices_noted(before: Sheet, after: Sheet) -> Sheet:
    """Tells the GM of the feats and ability increases that its new Hit Dice have earned."""
    was, now = hit_dice(before), hit_dice(after)
    feats = 0 if after.score("int") is None else now // 3 - was // 3
    earned = {"feat": feats, "ability increase": now // 4 - was // 4}
    owed = [counted(number, what) for what, number in earned.items() if number]
    return noted(after, f"Yours to choose: {listed(owed)}.") if owed else after

"""Adds class levels to a creature that has numbers of its own."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from tracker.importers.character import CLASSES
from tracker.model.dice import Dice
from tracker.model.sheet import Sheet
from tracker.srd.improving.advancement import with_choices_noted
from tracker.srd.improving.refitting import (
    SAVES,
    base_save,
    base_saves,
    hit_dice,
    racial_hit_dice,
    rated,
    refitted,
)

_COMMON_FOLK = ("adept", "aristocrat", "commoner", "expert", "warrior")
_FIGHTING = ("barbarian", "fighter", "paladin", "ranger", "blackguard")


def with_levels(sheet: Sheet, levels: Mapping[str, int]) -> Sheet:
    """A creature of one Hit Die or less trades that for its first level. Its scores stay."""
    before = sheet
    traded = not sheet.classes and hit_dice(sheet) <= 1
    for name, more in levels.items():
        sheet = _with_class(sheet, name, more, traded=traded and sheet is before)
    challenge = _as_a_character(before, levels) if traded else _as_a_monster(before, levels)
    return with_choices_noted(before, replace(sheet, challenge=challenge))


def _with_class(sheet: Sheet, name: str, more: int, *, traded: bool) -> Sheet:
    kind, had = CLASSES[name], sheet.classes.get(name, 0)
    level = had + more
    lost = base_saves(sheet) if traded else {}
    saves = {
        save: base_save(level, good=save in kind.good)
        - base_save(had, good=save in kind.good)
        - 2 * (lost.get(save, 0) >= 2)
        for save in SAVES
    }
    changed = refitted(
        sheet,
        saves,
        classes=sheet.classes | {name: level},
        hit_dice=(*(() if traded else sheet.hit_dice), Dice(more, kind.die)),
        bab=(0 if traded else sheet.bab) + int(kind.attack * level) - int(kind.attack * had),
        sneak_attack=sheet.sneak_attack + ((level + 1) // 2 - (had + 1) // 2) * (name == "rogue"),
    )
    if sheet.caster_class == name:
        return replace(changed, caster_level=sheet.caster_level + more, spells_per_day=())
    if 0 < kind.casts_from <= level and not sheet.caster_level:
        return replace(changed, caster_class=name, caster_level=level)
    return changed


def _as_a_character(sheet: Sheet, levels: Mapping[str, int]) -> str:
    """A race whose warriors rate 1 or more, like the drow, rates one above its level."""
    gifted = Fraction(sheet.challenge or 0) >= 1
    rating = sum(levels.values()) + gifted - all(name in _COMMON_FOLK for name in levels)
    return str(rating) if rating else sheet.challenge


def _as_a_monster(sheet: Sheet, levels: Mapping[str, int]) -> str:
    """A level that plays to none of its strengths counts half, until they match its Hit Dice."""
    halves = 0
    for name, count in levels.items():
        stealthy = sheet.sneak_attack or {"hide", "move silently"} <= sheet.skills.keys()
        suited = name == sheet.caster_class or (name in _FIGHTING and not sheet.caster_level)
        if suited or (name in ("rogue", "ranger") and stealthy):
            halves += 2 * count
        else:
            halves += count + max(0, count - racial_hit_dice(sheet)) * (name not in _COMMON_FOLK)
    return rated(sheet, halves // 2)

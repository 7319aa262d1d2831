"""Adds class levels to a creature that has numbers of its own."""

from collections.abc import Iterable, Mapping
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
_RESISTS_BY_LEVEL = ("drow", "svirfneblin", "rakshasa", "pixie", "azer", "hound archon")
"""Each class level adds 1 to the spell resistance of these races."""
_CASTS_BY_LEVEL = {"drow": 1, "svirfneblin": 1, "aasimar": 1, "tiefling": 1, "duergar": 2}
"""The caster levels that each class level gives to a race's spell-like abilities."""
_COMMON_FOLK_RATE_LOWER = {"goblin": 2, "kobold": 3}


def with_levels(sheet: Sheet, levels: Mapping[str, int]) -> Sheet:
    """A creature of one Hit Die or less trades that for its first level. Its scores stay."""
    before = sheet
    traded = not sheet.classes and hit_dice(sheet) <= 1
    for name, more in levels.items():
        sheet = _with_class(sheet, name, more, traded=traded and sheet is before)
    challenge = _as_a_character(before, levels) if traded else _as_a_monster(before, levels)
    sheet = _with_racial_magic(sheet, sum(levels.values()) - traded)
    return with_choices_noted(before, replace(sheet, challenge=challenge))


def _race_among(sheet: Sheet, races: Iterable[str]) -> str:
    return next(filter(sheet.is_a, races), "")


def _with_racial_magic(sheet: Sheet, gained: int) -> Sheet:
    if sheet.spell_resistance and _race_among(sheet, _RESISTS_BY_LEVEL):
        sheet = replace(sheet, spell_resistance=sheet.spell_resistance + gained)
    level = _CASTS_BY_LEVEL.get(_race_among(sheet, _CASTS_BY_LEVEL), 0) * sum(
        sheet.classes.values()
    )
    spells = (replace(s, caster_level=max(s.caster_level, level)) for s in sheet.spell_like)
    return replace(sheet, spell_like=tuple(spells))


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
    lower = _COMMON_FOLK_RATE_LOWER.get(_race_among(sheet, _COMMON_FOLK_RATE_LOWER), 1)
    rating = sum(levels.values()) + gifted - lower * all(name in _COMMON_FOLK for name in levels)
    return str(rating) if rating > 0 else sheet.challenge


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

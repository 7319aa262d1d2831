"""A caster's numbers: its class and level, its ability and its slots."""

from collections.abc import Mapping
from copy import copy

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.model.creature import Creature
from tracker.model.record import Id
from tracker.model.sheet import Ability, Sheet
from tracker.model.spell import Caster, Recipe, Spell
from tracker.rules.casting.class_lists import level_on
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.figures import CLASS_NAMES, level_for
from tracker.rules.vocabulary.times import ordinal

HIGHEST_LEVEL = 9


class Tradition(Struct, frozen=True):
    ability: Ability
    unlocks: tuple[int, ...]
    """The class level that gives each spell level from 1st."""
    bonus_only: tuple[int, ...] = ()
    """For how many class levels each of those gives only bonus slots."""
    spontaneous: bool = False
    halved: bool = False
    """Its caster level is half its class level."""
    arcane: bool = False
    light_armor: bool = False
    """It risks no spell failure in light armor."""
    domains: bool = False
    converts: Mapping[str, str] = {}
    """How the names begin of the spells that it can cast in place of a prepared one, each with
    the alignments that can, of G, N and E."""


_FULL = tuple(range(1, 18, 2))
_KNIGHT = Tradition("wis", (4, 8, 11, 14), (2, 2, 1, 1), halved=True)
TRADITIONS = {
    "wizard": Tradition("int", _FULL, arcane=True),
    "cleric": Tradition("wis", _FULL, domains=True, converts={"cure ": "GN", "inflict ": "NE"}),
    "druid": Tradition("wis", _FULL, converts={"summon nature's ally": "GNE"}),
    "sorcerer": Tradition("cha", (1, *range(4, 19, 2)), spontaneous=True, arcane=True),
    "bard": Tradition(
        "cha", (2, 4, 7, 10, 13, 16), (1,) * 6, spontaneous=True, arcane=True, light_armor=True
    ),
    "paladin": _KNIGHT,
    "ranger": _KNIGHT,
    "adept": Tradition("wis", (1, 4, 8, 12, 16), (0, 1, 1, 1, 1)),
    "assassin": Tradition(
        "int", (1, 3, 5, 7), (1,) * 4, spontaneous=True, arcane=True, light_armor=True
    ),
    "blackguard": Tradition("wis", (1, 3, 5, 7), (1,) * 4),
}
_OTHER = Tradition("cha", _FULL)


def class_of(it: Profile) -> str:
    return CLASS_NAMES.get(it.caster_class, it.caster_class)


def tradition(it: Profile) -> Tradition:
    return TRADITIONS.get(class_of(it), _OTHER)


def is_main_class(it: Profile) -> bool:
    return it.caster_class == it.main_class


def as_each_class(it: Profile) -> list[Profile]:
    """The creature as a caster of each of its classes, the sheet's own first."""
    found = []
    main = CLASS_NAMES.get(it.main_class, it.main_class)
    others = {
        name: level
        for name, level in it.classes.items()
        if name != main and name in TRADITIONS and (level >= 4 or not TRADITIONS[name].halved)
    }
    for name, level in {it.main_class: it.main_level, **others}.items():
        each = it if name == it.caster_class else copy(it)
        each.caster_class, each.caster_level = name, level
        found.append(each)
    return found[1:] if others and not it.main_level else found


def domains_of(it: Profile) -> tuple[str, ...]:
    """A class that has no domains of its own can be given some, as certain monsters are."""
    others = len(it.classes) > 1 and "cleric" in it.classes
    return it.domains if tradition(it).domains or not others else ()


def listed_level(it: Profile, spell: Spell) -> int | None:
    """A spell's level on its class's list or in its domains, if it is there."""
    return level_on(spell, class_of(it), "", *domains_of(it))


def spell_level(it: Profile, spell: Spell) -> int | None:
    level = listed_level(it, spell)
    return level_for(spell, class_of(it)) if level is None else level


def caster_for(it: Profile, recipe: Recipe) -> Profile:
    """The creature as the class that casts a recipe: its source, or the first that has it."""
    classes = as_each_class(it)
    if len(classes) == 1:
        return classes[0]
    named = (each for each in classes if class_of(each) == recipe.source)
    levels = [(each, listed_level(each, recipe.spell)) for each in classes]
    able = (each for each, level in levels if level is not None and level <= highest_level(each))
    return next(named, None) or next(able, classes[0])


def typed_caster(sheet: Sheet) -> Profile:
    """A class and a level that are in no encounter, for planning."""
    name = f"A {ordinal(sheet.caster_level)}-level {sheet.caster_class}"
    return Profile(Creature(id="", name=name), sheet, [])


def caster_level(it: Profile) -> int:
    return max(1, it.caster_level // (2 if tradition(it).halved else 1) - it.negative_levels)


def _score_needed(it: Profile, level: int) -> int:
    kind = tradition(it)
    if 0 < level <= len(kind.bonus_only):
        bonus_only = it.caster_level < kind.unlocks[level - 1] + kind.bonus_only[level - 1]
        return 10 + level * (2 if bonus_only else 1)
    return 10 + level


def _unlocked(it: Profile) -> int:
    return sum(it.caster_level >= level for level in tradition(it).unlocks)


def casting_score(it: Profile, level: int = 0) -> int:
    """As entered, or else the least that casts its class's best spells and a spell of `level`."""
    ability = tradition(it).ability
    if it.score_given(ability):
        return it.score(ability) or 0
    return _score_needed(it, max(level, _unlocked(it))) + it.total(ability)


def highest_level(it: Profile) -> int:
    """The highest spell level that it can cast. -1 with too low a score for any."""
    score = casting_score(it)
    castable = (level for level in range(_unlocked(it) + 1) if score >= _score_needed(it, level))
    return max(castable, default=-1)


def describe(it: Profile) -> str:
    if not it.caster_level:
        return "no caster level"
    highest = highest_level(it)
    limit = f"casts up to {ordinal(highest)}" if highest >= 0 else "casts nothing"
    return f"{class_of(it) or 'caster'} {it.caster_level}, {limit}"


def caster_record(fight: Fight, id: Id) -> Caster:
    return fight.get(Caster, f"{id}.caster") or Caster(id=f"{id}.caster", of=id)


def slots_left(caster: Caster) -> list[int]:
    used = (*caster.used, *[0] * len(caster.slots))
    return [max(0, have - spent) for have, spent in zip(caster.slots, used, strict=False)]

"""A caster's numbers: its class and level, its ability and its slots."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.creature import Creature
from tracker.model.record import Id
from tracker.model.sheet import Ability, Sheet
from tracker.model.spell import Caster
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.figures import CLASS_NAMES
from tracker.rules.vocabulary.times import ordinal

HIGHEST_LEVEL = 9


class Tradition(NamedTuple):
    ability: Ability
    unlocks: tuple[int, ...]
    """The class level that gives each spell level from 1st."""
    bonus_only: tuple[int, ...] = ()
    """For how many class levels each of those gives only bonus slots."""
    spontaneous: bool = False
    halved: bool = False
    """Its caster level is half its class level."""


_FULL = tuple(range(1, 18, 2))
_KNIGHT = Tradition("wis", (4, 8, 11, 14), (2, 2, 1, 1), halved=True)
TRADITIONS = {
    "wizard": Tradition("int", _FULL),
    "cleric": Tradition("wis", _FULL),
    "druid": Tradition("wis", _FULL),
    "sorcerer": Tradition("cha", (1, *range(4, 19, 2)), spontaneous=True),
    "bard": Tradition("cha", (2, 4, 7, 10, 13, 16), (1,) * 6, spontaneous=True),
    "paladin": _KNIGHT,
    "ranger": _KNIGHT,
    "adept": Tradition("wis", (1, 4, 8, 12, 16), (0, 1, 1, 1, 1)),
    "assassin": Tradition("int", (1, 3, 5, 7), (1,) * 4, spontaneous=True),
    "blackguard": Tradition("wis", (1, 3, 5, 7), (1,) * 4),
}
_OTHER = Tradition("cha", _FULL)


def class_of(it: Profile) -> str:
    return CLASS_NAMES.get(it.caster_class, it.caster_class)


def tradition(it: Profile) -> Tradition:
    return TRADITIONS.get(class_of(it), _OTHER)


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


def free_slot(caster: Caster, level: int) -> int | None:
    """The lowest slot left that holds a spell of this level."""
    return next((at for at, left in enumerate(slots_left(caster)) if left and at >= level), None)


def spend_slot(fight: Fight, id: Id, level: int) -> None:
    caster = caster_record(fight, id)
    if (slot := free_slot(caster, level)) is not None:
        left = zip(caster.slots, slots_left(caster), strict=True)
        used = tuple(have - rest + (at == slot) for at, (have, rest) in enumerate(left))
        fight.put(replace(caster, used=used))

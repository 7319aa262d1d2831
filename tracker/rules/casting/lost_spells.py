"""Losing spells without casting them, and getting back those that were cast."""

from collections.abc import Callable, Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.casting.casters import as_each_class, is_main_class, spell_level
from tracker.rules.casting.daily_slots import free_slot, slots_of
from tracker.rules.casting.repertoire import (
    lists_of,
    mark_off,
    prepared_left,
    prepared_level,
    spell_named,
)
from tracker.rules.casting.stored_spells import read_listed
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.vocabulary.negative_levels import LEVEL_DRAINED
from tracker.rules.vocabulary.times import ordinal


def _losses(fight: Fight, id: Id) -> Iterator[tuple[int, str, Callable[[Fight], None]]]:
    """Each prepared spell or, with no list, each slot that is left: its level, name and loss."""
    for it in as_each_class(profile(fight, id)):
        slots, prepared = slots_of(fight, it), prepared_left(it)
        for name, left in prepared.items() if is_main_class(it) else ():
            level = prepared_level(fight, it, name)
            slot = free_slot(slots, level, domain=True)
            yield from [(level, name, partial(mark_off, it, slot, name))] * left
        for each in () if prepared else slots:
            what = f"a slot of {ordinal(each.level)} level"
            yield from [(each.level, what, partial(mark_off, it, each, ""))] * each.left


@LEVEL_DRAINED.add
def _lose_highest_spell(fight: Fight, id: Id) -> None:
    """As a negative level costs a caster."""
    if loss := max(_losses(fight, id), key=lambda each: each[0], default=None):
        loss[2](fight)
        fight.log("{} loses {}.", fight.creature(id), loss[1], secret=True)


def lose_spells_by_chance(fight: Fight, id: Id, percent: int) -> None:
    """The tracker rolls for each spell or slot that is left."""
    for _, what, lose in list(_losses(fight, id)):
        if percentile(fight, "", "chance of losing a spell") <= percent:
            lose(fight)
            fight.log("{} loses {}.", fight.creature(id), what, secret=True)


def spent_spells(fight: Fight, it: Profile, highest: int, wanted: str = "") -> list[str]:
    """What it has used today up to a level, the highest first, as `regain` takes them.

    Those are its prepared spells or, with no list, its slots.
    """
    key, found = wanted and read_listed(wanted).key, []
    spell = spell_named(fight, key)
    for each in as_each_class(it):
        for name in lists_of(each)[0]:
            if key in ("", read_listed(name).key):
                found.append((prepared_level(fight, each, name), f"prepared {name}"))
        for slot in () if lists_of(each)[0] else slots_of(fight, each):
            if not key or (spell and spell_level(each, spell) == slot.level):
                found.append((slot.level, slot.counted_as))
    spent = (pair for pair in found if pair[0] <= highest and pair[1] in it.creature.used)
    return [name for _, name in sorted(spent, reverse=True)]


def regain(fight: Fight, it: Profile, spent: str) -> None:
    used = list(fight.creature(it.id).used)
    used.remove(spent)
    fight.log("{} gets back its {}.", fight.update(it.id, used=tuple(used)), spent, secret=True)

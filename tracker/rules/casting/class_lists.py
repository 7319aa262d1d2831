"""The tables of the classes and domains: which spells each has, and how many a day."""

import csv
from collections.abc import Iterator
from functools import cache, lru_cache

from tracker.locate import resource
from tracker.model.spell import Spell
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.figures import levels


def _table(name: str) -> Iterator[dict[str, str]]:
    with (resource("casting") / name).open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)


@cache
def _lists() -> dict[str, dict[str, int]]:
    """Each spell's level, for the domains and for the classes that spells' rows leave out."""
    found: dict[str, dict[str, int]] = {}
    for row in _table("lists.csv"):
        spells = dict.fromkeys(row["spells"].split("; "), int(row["level"]))
        found.setdefault(row["list"], {}).update(spells)
    return found


@cache
def _per_day() -> dict[str, list[list[str]]]:
    found: dict[str, list[list[str]]] = {}
    for row in _table("spells-per-day.csv"):
        found.setdefault(row["class"], []).append(row["slots"].split())
    return found


def table_slots(caster_class: str, class_level: int) -> dict[int, int]:
    """By spell level, before bonus and domain slots. Past the table's end they stay the same."""
    rows = _per_day().get(caster_class, [[]])
    row = rows[min(class_level, len(rows)) - 1]
    return {level: int(count) for level, count in enumerate(row) if count != "-"}


@cache
def list_names() -> frozenset[str]:
    """The classes and the domains."""
    return frozenset((*_lists(), *_per_day()))


levels_of = lru_cache(maxsize=4096)(levels)


@lru_cache(maxsize=16384)
def level_on(spell: Spell, *lists: str) -> int | None:
    """Its lowest level on the lists of some classes or domains. A bare level is on the list ""."""
    own, key = levels_of(spell), spell_key(spell.name)
    found = (own.get(name, _lists().get(name, {}).get(key)) for name in lists)
    return min((level for level in found if level is not None), default=None)

"""Which entries a record names. Reading a name loads its entry."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from tracker import index
from tracker.engine.loading import NAMING
from tracker.model.creature import Creature
from tracker.model.effect import Effect, Link
from tracker.model.sheet import Sheet
from tracker.model.zone import SpellArea
from tracker.rules.creature.holdings import gear_features, held_features
from tracker.rules.features import read_features

ONLY_WITH = Sheet, Creature, Effect, Link, SpellArea

_NO_SHEET = Sheet()
_read: set[bytes] = set()
"""A horde has one sheet many times over."""
_MOST_READ = 200


def _of_sheet(sheet: Sheet) -> None:
    text = msgspec.json.encode(replace(sheet, id="", of="", hp=0))
    if text not in _read:
        held_features(sheet, sheet, None)
        gear_features(sheet, [weapon.name for weapon in sheet.weapons], [])
        if len(_read) > _MOST_READ:
            _read.clear()
        _read.add(text)


def _of_creature(creature: Creature) -> None:
    _of_holding(creature.holding)


@lru_cache(maxsize=256)
def _of_holding(holding: tuple[str, ...]) -> None:
    gear_features(_NO_SHEET, holding, [])


def _of_effect(effect: Effect) -> None:
    for name in (effect.name, *effect.flags):
        index.load("name", name)
    read_features((effect.name, *effect.features))
    if effect.form:
        _of_sheet(effect.form)


def _of_link(link: Link) -> None:
    index.load("name", link.kind)


def _of_area(area: SpellArea) -> None:
    index.load("zone", area.kind)


NAMING.update({Sheet: _of_sheet, Creature: _of_creature, Effect: _of_effect})
NAMING.update({Link: _of_link, SpellArea: _of_area})

"""Where a name finds its spell: this encounter's, the GM's own, then the shipped ones."""

import csv
from functools import cache, lru_cache

from msgspec.structs import replace

from tracker.game.game import Game
from tracker.game.library import readable, version_of
from tracker.locate import resource
from tracker.model.spell import Spell
from tracker.rules.vocabulary.entries import spell_key
from tracker.srd.spells import shipped_spells
from tracker.storage.library import Shelf


def own_shelf() -> Shelf[Spell]:
    return Shelf("spells", Spell)


@cache
def _shipped_with_format_1() -> dict[str, dict[str, str]]:
    """The mechanics that were then figures of the shipped spells, and that entries now give."""
    with resource("spells-of-format-1.csv").open(encoding="utf-8", newline="") as file:
        return {spell_key(row.pop("name")): row for row in csv.DictReader(file)}


def _up_to_date(spell: Spell) -> Spell:
    """A stored copy of a shipped spell gets today's mechanics, unless the GM changed them."""
    key = spell_key(spell.name)
    old = _shipped_with_format_1().get(key)
    if not old or any(getattr(spell, field) != text for field, text in old.items()):
        return spell
    return replace(spell, **{field: getattr(shipped_spells()[key], field) for field in old})


@lru_cache(maxsize=1)
def _own_spells(version: object) -> dict[str, Spell]:
    return {spell_key(spell.name): _up_to_date(spell) for spell in readable(own_shelf().all)}


def spellbook(game: Game) -> dict[str, Spell]:
    """By key. A script has none of the GM's own, so that it gives the same fight anywhere."""
    path, own = own_shelf().path, {}
    if game.ask_for_dice:  # Only the window's game does.
        own = _own_spells(version_of(path))
    kept = {spell_key(spell.name): _up_to_date(spell) for spell in game.fight.all(Spell)}
    return shipped_spells() | own | kept

"""Where a name finds its spell: this encounter's, the GM's own, then the shipped ones."""

from functools import lru_cache

from tracker.game.game import Game
from tracker.game.library import readable, version_of
from tracker.model.spell import Spell
from tracker.rules.vocabulary.entries import spell_key
from tracker.srd.spells import shipped_spells
from tracker.storage.library import Shelf
from tracker.storage.old_spells import todays_spell


def own_shelf() -> Shelf[Spell]:
    return Shelf("spells", Spell)


@lru_cache(maxsize=1)
def _own_spells(version: object) -> dict[str, Spell]:
    return {spell_key(spell.name): todays_spell(spell) for spell in readable(own_shelf().all)}


def spellbook(game: Game) -> dict[str, Spell]:
    """By key. A script has none of the GM's own, so that it gives the same fight anywhere."""
    path, own = own_shelf().path, {}
    if game.ask_for_dice:  # Only the window's game does.
        own = _own_spells(version_of(path))
    kept = {spell_key(spell.name): spell for spell in game.fight.all(Spell)}
    return shipped_spells() | own | kept

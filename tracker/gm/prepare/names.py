"""The names that the editor's fields complete."""

from functools import cache

from tracker.importers.character import load_entries
from tracker.rules.features import FEATURES
from tracker.rules.vocabulary.entries import SHELVES

_SPELL_ITEMS = ("potion", "scroll", "wand")


@cache
def features(*kinds: str) -> list[str]:
    load_entries()
    named = {each.name for each in FEATURES.values() if each.kind in kinds}
    return sorted(name.removesuffix(" feat") for name in named)


def races() -> list[str]:
    traits = (name for name in features("racial trait") if name.lower().endswith(" traits"))
    return [name.lower().removesuffix(" traits") for name in traits]


@cache
def spells() -> list[str]:
    load_entries()
    return sorted({row.spell.name.lower() for shelf in SHELVES for row in shelf.rows().values()})


@cache
def items() -> list[str]:
    stored = (f"{kind} of {spell}" for kind in _SPELL_ITEMS for spell in spells())
    return [*(name for name in features("item") if not name.endswith(" of")), *stored]


def qualities() -> list[str]:
    choices = "combat style (archery)", "combat style (two-weapon combat)"
    return [*features("ability", "class feature"), *choices]

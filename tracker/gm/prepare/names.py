"""The names that the editor's fields complete."""

from functools import cache

from tracker.importers.character import load_entries
from tracker.rules.casting.item_spells import item_names
from tracker.rules.features import FEATURES
from tracker.rules.vocabulary.entries import SHELVES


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


def items() -> tuple[str, ...]:
    load_entries()
    return item_names()


def qualities() -> list[str]:
    choices = "combat style (archery)", "combat style (two-weapon combat)"
    return [*features("ability", "class feature"), *choices]

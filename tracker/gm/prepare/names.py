"""The names that the editor's fields complete."""

from functools import cache

from tracker.rules.casting.item_spells import item_names
from tracker.rules.features import features_tagged
from tracker.rules.vocabulary.entries import SHELVES


@cache
def features(*kinds: str) -> list[str]:
    named = {each.name for each in features_tagged(*(kind.replace(" ", "-") for kind in kinds))}
    return sorted(name.removesuffix(" feat") for name in named)


def races() -> list[str]:
    traits = (name for name in features("racial trait") if name.lower().endswith(" traits"))
    return [name.lower().removesuffix(" traits") for name in traits]


@cache
def spells() -> list[str]:
    return sorted(
        {row.spell.name.lower() for shelf in SHELVES.values() for row in shelf.rows().values()}
    )


def items() -> tuple[str, ...]:
    return item_names()


def qualities() -> list[str]:
    choices = "combat style (archery)", "combat style (two-weapon combat)"
    return [*features("ability", "class feature"), *choices]


def domains() -> list[str]:
    named = (each for each in features("class feature") if each.endswith(" domain"))
    return [each.removesuffix(" domain") for each in named]

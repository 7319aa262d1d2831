"""One spell cast as another, as a wish or a glyph does."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.spell import Origin, Spell
from tracker.rules.creature.stacking import difficulty
from tracker.rules.vocabulary.entries import SHELVES, row_named
from tracker.rules.vocabulary.figures import level_for


def spells_where(test: Callable[[Spell], object]) -> list[str]:
    """The names of some shipped spells."""
    spells = (row.spell for shelf in SHELVES.values() for row in shelf.rows().values())
    return sorted(spell.name for spell in spells if test(spell))


def duplicate(
    origin: Origin, changes: Mapping[str, str] | None = None, *, own_level: bool = False
) -> Origin:
    """The casting of the spell that its choice names. That spell's own choice follows a colon.

    It keeps the first spell's level and DC, unless it has its `own_level`. `changes` are to
    the figures, and any traits among them are added.
    """
    name, _, choice = origin.choice.partition(":")
    if not (row := row_named(name)):
        raise Refused(f"There is no spell called “{name}” for {origin.spell} to duplicate.")
    figures = dict(changes or {})
    added = ", ".join(filter(None, (row.spell.traits, figures.pop("traits", ""))))
    spell = replace(row.spell, traits=f"{added}, by {origin.spell.name}".lstrip(", "), **figures)
    copy = replace(origin, spell=spell, choice=choice.strip().lower(), id="")
    if not own_level:
        return copy
    level = level_for(spell, "cleric") or 0
    dc = difficulty(origin.dc.total, Modifier(level - origin.level, "a lower spell level"))
    return replace(copy, level=level, dc=dc)

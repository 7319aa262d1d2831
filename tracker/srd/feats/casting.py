"""Metamagic, and the other feats of a spellcaster."""

from collections.abc import Iterator

from tracker.model.breakdown import Modifier
from tracker.rules.casting.cast_spell import PENETRATION, SCHOOLS, SPELL_DC
from tracker.rules.casting.concentration import HARD_PRESSED
from tracker.rules.features import Feature, Has, key_of
from tracker.rules.vocabulary.metamagic import HEIGHTENS, Metamagic

Metamagic("empower", "empowered", 2, "Half as much again on its dice.", half_again=True)
Metamagic("enlarge", "enlarged", 1, "Twice a close, medium or long range.", times={"range": 2})
Metamagic("extend", "extended", 1, "Twice the duration.", times={"duration": 2})
Metamagic("maximize", "maximized", 3, "Its dice come up at their highest.", highest=True)
Metamagic("widen", "widened", 3, "Twice the size of its area.", times={"area": 2})
Metamagic("quicken", "quickened", 4, "It takes a swift action.", swift=True)
Metamagic("silent", "silent", 1, "It need not be spoken.", waives="v")
Metamagic("still", "stilled", 1, "It needs no free hand.", waives="s")

HEIGHTEN_SPELL = Feature(
    "Heighten Spell", "Casts a spell at a higher level.", kind="feat", flags=(HEIGHTENS,)
)


def _in_its_schools(has: Has) -> Iterator[Modifier]:
    """One that names no school counts for all. A school may be cut to its first four letters."""
    named = [word[:4] for word in key_of(has.choice).split() if len(word) >= 4]
    stats = [f"{SPELL_DC} {school}" for school in SCHOOLS if school[:4] in named]
    return (Modifier(1, stat=stat) for stat in (stats if named else [SPELL_DC]))


def _penetrating(has: Has) -> list[Modifier]:
    return [Modifier(2, stat=PENETRATION)]


SPELL_FOCUS = Feature(
    "Spell Focus", "+1 on the DC of one school’s spells.", kind="feat", modifiers=_in_its_schools
)
Feature("Greater Spell Focus", "A further +1 on those DCs.", kind="feat", modifiers=_in_its_schools)
SPELL_PENETRATION = Feature(
    "Spell Penetration", "+2 against spell resistance.", kind="feat", modifiers=_penetrating
)
Feature(
    "Greater Spell Penetration",
    "A further +2 against spell resistance.",
    kind="feat",
    modifiers=_penetrating,
)
Feature(
    "Combat Casting",
    "+4 on Concentration when casting defensively or in a grapple.",
    kind="feat",
    modifiers=lambda has: [Modifier(4, stat=HARD_PRESSED)],
)

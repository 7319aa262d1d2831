"""Metamagic, and the other feats of a spellcaster."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.rules.casting.cast_spell import PENETRATION, SCHOOLS, SPELL_DC
from tracker.rules.casting.concentration import HARD_PRESSED
from tracker.rules.casting.stored_spells import (
    STORED,
    Stored,
    count_use,
    read_listed,
    spell_like_abilities,
)
from tracker.rules.creature.profile import Profile, mine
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
Feature("Eschew Materials", "Casts without cheap components.", kind="feat", standing="no bearing")
Feature("Spell Mastery", "Prepares some spells with no book.", kind="feat", standing="no bearing")

_TIMES_A_DAY = 3


def _improved(adjective: str, has: Has, it: Profile) -> Iterator[Stored]:
    """Each use is also one of the ability's own."""
    chosen = {read_listed(each).key for each in has.choice.split(",")}
    for plain in (
        each for each in spell_like_abilities(it) if read_listed(each.name).key in chosen
    ):
        name = f"{adjective} {plain.name}"
        left = max(0, _TIMES_A_DAY - it.creature.used.count(name))
        left = left if plain.left is None else min(left, plain.left)
        yield replace(plain, name=name, left=left, spend=partial(_spend_both, it, plain, name))


def _spend_both(it: Profile, plain: Stored, name: str, fight: Fight) -> None:
    plain.spend(fight)
    count_use(fight, it.id, name)


EMPOWER_ABILITY = Feature(
    "Empower Spell-Like Ability", "Empowers the one named, three times a day.", kind="feat"
)
QUICKEN_ABILITY = Feature(
    "Quicken Spell-Like Ability",
    "Quickens the one named, three times a day.",
    kind="feat",
    also=("Quickened Spell-Like Ability",),
)


@EMPOWER_ABILITY.on(STORED, mine)
def _empowered(has: Has, it: Profile) -> Iterator[Stored]:
    return _improved("empowered", has, it)


@QUICKEN_ABILITY.on(STORED, mine)
def _quickened(has: Has, it: Profile) -> Iterator[Stored]:
    return _improved("quickened", has, it)

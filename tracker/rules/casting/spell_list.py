"""Spells that the GM defines or imports: their names, and whether their figures can be read."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import asdict, fields, replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.model.spell import Spell
from tracker.rules.casting.behaviour import compiled
from tracker.rules.creature.naming import clean_name
from tracker.rules.vocabulary import figures
from tracker.rules.vocabulary.entries import entry_named, spell_key
from tracker.rules.vocabulary.times import read_casting_time

FIELDS = tuple(field.name for field in fields(Spell) if field.name != "id")
LONGEST_FIGURE = 2_000
_READERS: dict[str, Callable[[Spell], object]] = {
    "level": figures.levels,
    "time": lambda spell: read_casting_time(spell.time),
    "range": lambda spell: figures.range_of(spell, 1),
    "area": lambda spell: figures.area_of(spell, 1),
    "duration": lambda spell: "see text" not in spell.duration.lower(),
    "save": lambda spell: not re.search(r"see text| or ", spell.save.lower()),
    "resistance": lambda spell: not re.search(r"see text| or ", spell.resistance.lower()),
}


@lru_cache(maxsize=64)
def checked(spell: Spell) -> Spell:
    """What the tracker would roll or apply must be readable. The rest is asked for, or shown."""
    spell = replace(spell, id="", name=clean_name(spell.name))
    for field in FIELDS:
        if len(getattr(spell, field)) > LONGEST_FIGURE:
            raise Refused(f"{spell}: the {field} is over {LONGEST_FIGURE:,} characters long.")
    if spell.attack and "touch" not in spell.attack.lower():
        raise Refused(f"{spell}: the attack is “ranged touch” or “melee touch”, or is left empty.")
    try:
        compiled(spell)
    except Refused as error:
        raise Refused(f"{spell}: {error}") from None
    return spell


def merged(listed: Spell, known: Spell | None) -> Spell:
    """A list's figures over a known spell's, except where the list is silent or vague."""
    if known is None:
        return listed
    given = {
        field: text
        for field, text in asdict(listed).items()
        if text and (field not in _READERS or _READERS[field](listed) or not getattr(known, field))
    }
    described = known.damage or known.effect or known.summons or known.traits or known.notes
    if described or entry_named(known.name):
        given.pop("notes", "")
    return replace(known, **given)


def spell_id(name: str) -> str:
    return f"spell:{spell_key(name)}"


class DefineSpells(Action, frozen=True, kw_only=True):
    """Put spells in this encounter's list. Each replaces any of its name."""

    verb = "define spells"
    title = "Add spells"
    edit = True
    typed = False

    spells: tuple[Spell, ...]

    def perform(self, fight: Fight) -> None:
        for spell in self.spells:
            fight.put(replace(spell, id=spell_id(spell.name)))
        what = self.spells[0].name if len(self.spells) == 1 else counted(len(self.spells), "spell")
        fight.log("Added {} to the spell list.", what, secret=True)


class ForgetSpell(Action, frozen=True, kw_only=True):
    """Take a spell out of this encounter's list."""

    verb = "forget spell"
    title = "Remove spell"
    edit = True

    name: str

    def perform(self, fight: Fight) -> None:
        if not fight.get(Spell, spell_id(self.name)):
            raise Refused(f"No spell called “{self.name}” was added to this encounter.")
        fight.remove(spell_id(self.name))

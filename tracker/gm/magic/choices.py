"""The spells that a chooser lists, and asking for the figures that one of them lacks."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.game.spellbook import spellbook
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Field, ask
from tracker.gm.magic.chooser import Choice, Chooser
from tracker.model.spell import Spell
from tracker.rules.casting.casters import class_of, highest_level
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.figures import level_for, levels
from tracker.rules.vocabulary.times import ordinal, read_casting_time

Chosen = Callable[[Spell], object]


def spell_detail(spell: Spell, it: Profile | None) -> str:
    level = level_for(spell, class_of(it) if it else "")
    return " · ".join(filter(None, ["" if level is None else ordinal(level), spell.time]))


def spell_chooser(
    desk: Desk, parent: QWidget, it: Profile | None, chosen: Chosen, first: list[Choice]
) -> Chooser:
    """The spells that a caster's class can cast come before the others."""
    books: list[Spell] = []
    desk.attempt(lambda: books.extend(spellbook(desk.game).values()))
    known = it if it and it.caster_level else None
    own, highest = (class_of(known), highest_level(known)) if known else ("", 0)

    def beyond(spell: Spell) -> bool:
        found = levels(spell)
        return bool(known) and found.get(own, found.get("", highest + 1)) > highest

    choices = [
        Choice(
            capital(spell.name),
            spell_detail(spell, it),
            partial(_complete, desk, spell, chosen),
            beyond(spell),
        )
        for spell in books
    ]

    def new(text: str) -> Iterator[Choice]:
        if text:
            yield Choice(f"Add “{text}”…", "a new spell", partial(_define, desk, text, chosen))

    choices.sort(key=lambda each: (each.dim, each.name))
    return Chooser(parent, "Type a spell’s name", [*first, *choices], new)


def _define(desk: Desk, name: str, chosen: Chosen) -> None:
    from tracker.gm.magic.spell_list import SpellListDialog

    dialog = SpellListDialog(desk, lambda spell: _complete(desk, spell, chosen))
    dialog.edit(Spell(name=name, time="1 standard action"))
    dialog.open()


def _complete(desk: Desk, spell: Spell, chosen: Chosen) -> None:
    if levels(spell) and read_casting_time(spell.time):
        chosen(spell)
    else:
        ask_level_and_time(desk, spell, chosen)


def ask_level_and_time(desk: Desk, spell: Spell, chosen: Chosen) -> None:
    """They hold for this casting, and leave the list as it is."""

    def accept(given: dict[str, str]) -> None:
        changed = replace(spell, **given)
        if not levels(changed):
            raise Refused("Give the spell’s level, such as 3.")
        if not read_casting_time(changed.time):
            raise Refused("Give the casting time, such as 1 standard action or 10 minutes.")
        chosen(changed)

    fields = [
        Field("level", "Spell level", spell.level, "3"),
        Field("time", "Casting time", spell.time, "10 minutes"),
    ]
    dialog = ask(desk.widget, capital(spell.name), fields, accept)
    dialog.go_to("time" if levels(spell) else "level")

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
from tracker.rules.casting.casters import as_each_class, highest_level, listed_level, spell_level
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.figures import level_for, levels
from tracker.rules.vocabulary.times import ordinal, read_casting_time

Chosen = Callable[[Spell], object]


def spell_detail(spell: Spell, it: Profile | None) -> str:
    level = spell_level(it, spell) if it else level_for(spell, "")
    time = spell.time.replace("1 standard action", "standard")
    return " · ".join(filter(None, ["" if level is None else ordinal(level), time]))


def every_spell(desk: Desk, it: Profile | None, chosen: Chosen) -> list[Choice]:
    """The spells that a caster's classes can cast come before the others."""
    books: list[Spell] = []
    desk.attempt(lambda: books.extend(spellbook(desk.game).values()))
    classes = [(each, highest_level(each)) for each in as_each_class(it)] if it else []
    classes = [pair for pair in classes if pair[0].caster_level]

    def beyond(spell: Spell) -> bool:
        found = ((listed_level(each, spell), highest) for each, highest in classes)
        return bool(classes) and all(level is None or level > most for level, most in found)

    choices = [
        Choice(
            capital(spell.name),
            spell_detail(spell, it),
            partial(with_level_and_time, desk, spell, chosen),
            beyond(spell),
        )
        for spell in books
    ]
    return sorted(choices, key=lambda each: (each.dim, each.name))


def new_spell(desk: Desk, chosen: Chosen, text: str) -> Iterator[Choice]:
    if text:
        yield Choice(f"Add “{text}”…", "a new spell", partial(define_spell, desk, text, chosen))


def spell_chooser(
    desk: Desk, parent: QWidget, it: Profile | None, chosen: Chosen, first: list[Choice]
) -> Chooser:
    choices = [*first, *every_spell(desk, it, chosen)]
    return Chooser(parent, "Type a spell’s name", choices, partial(new_spell, desk, chosen))


def define_spell(desk: Desk, name: str, chosen: Chosen) -> None:
    from tracker.gm.magic.spell_list import SpellListDialog

    dialog = SpellListDialog(desk, lambda spell: with_level_and_time(desk, spell, chosen))
    dialog.edit(Spell(name=name, time="1 standard action"))
    dialog.open()


def with_level_and_time(desk: Desk, spell: Spell, chosen: Chosen) -> None:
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

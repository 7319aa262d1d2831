"""The People page: goals, attitudes and memories. Those who are here come first."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from PySide6.QtWidgets import QLayout, QWidget

from tracker.display.scene import Tone
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.page_parts import (
    Card,
    Emblem,
    fact,
    glyph,
    invitation,
    lead,
    more,
    section,
)
from tracker.gm.kit.widgets import Choice, tip, words
from tracker.gm.stakes.blocks import Block, block
from tracker.gm.stakes.forms import ATTITUDES, bond_form, person_form
from tracker.gm.stakes.story_field import StoryField
from tracker.house.stakes.bonds import ResolveBond
from tracker.house.stakes.people import RemovePerson, SetPerson
from tracker.model.stakes import Attitude, Bond, Memory, Person
from tracker.projection.stakes import BOND_ICON
from tracker.rules.creature.naming import creature_called

_TONES: dict[Attitude, Tone] = {
    "hostile": "danger",
    "unfriendly": "gold",
    "indifferent": "muted",
    "friendly": "teal",
    "helpful": "good",
}


def people_page(desk: Desk) -> Iterator[Block]:
    yield from _people(desk)
    yield block(section, "Bonds between heroes", "Add a bond", bond_form)
    for bond in desk.fight.all(Bond):
        names = " with ".join(desk.fight.creature(id).name for id in bond.about())
        yield block(_bond, bond, names)


def _bond(desk: Desk, bond: Bond, names: str) -> QWidget:
    def fill(menu: Menu) -> None:
        menu.entry("Edit…", partial(bond_form, desk, bond))
        menu.entry("Resolve", partial(desk.act, ResolveBond(actor=bond.of, target=bond.to)))

    title = words(names, "strong")
    head = lead(Emblem(BOND_ICON, "gold", 14), title, more(f"More for {names}", fill))
    return Card("gold", head, words(bond.text))


def _people(desk: Desk) -> Iterator[Block]:
    people = sorted(desk.fight.all(Person), key=lambda each: each.id)
    if not people:
        text = (
            "Give a non-player character a goal and an attitude, and note what the party did. "
            "They remember it when they return."
        )
        title, emblem = "Who will remember this?", "mdi6.account-heart-outline"
        yield block(invitation, emblem, title, text, "Add a person…", person_form)
        return
    found = [(person, creature_called(desk.fight, person.name)) for person in people]
    yield block(section, "In this encounter", "Add a person", person_form)
    here = [(creature.id != desk.subject, person) for person, creature in found if creature]
    yield from (block(_person, person) for _, person in sorted(here, key=lambda each: each[0]))
    if away := [person for person, creature in found if not creature]:
        yield block(section, "Elsewhere")
        yield from (block(_person, person) for person in away)


def _person(desk: Desk, person: Person) -> QWidget:
    name, tone = person.name, _TONES[person.attitude]

    def fill(menu: Menu) -> None:
        menu.entry("Edit…", partial(person_form, desk, name))
        menu.entry("Remove", partial(desk.act, RemovePerson(name=name)))

    attitude = Choice(f"{name}’s attitude", ATTITUDES, person.attitude)
    attitude.activated.connect(
        lambda: desk.act(SetPerson(name=name, attitude=cast(Attitude, attitude.value)))
    )
    note = StoryField(
        f"{name} remembers",
        "What did the party do?",
        lambda text: desk.act(SetPerson(name=name, remembers=text)),
    )
    head = lead(
        Emblem("mdi6.account", tone, 14), words(name, "strong"), more(f"More for {name}", fill)
    )
    memories = (_memory(desk, name, each, n) for n, each in enumerate(person.memories, 1))
    return Card(tone, head, fact("Goal", person.goal), attitude, *memories, note, spacing=6)


def _memory(desk: Desk, name: str, memory: Memory, number: int) -> QLayout:
    mark = Emblem("mdi6.history" if memory.earlier else "mdi6.thought-bubble-outline", "muted", 13)
    tip(mark, "From an earlier encounter" if memory.earlier else "From this encounter")
    forget = partial(desk.act, SetPerson(name=name, forgets=number))
    return lead(mark, words(memory.text), glyph("mdi6.close", "Forget this", forget))

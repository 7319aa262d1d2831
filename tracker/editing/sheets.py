"""The GM's changes to a creature's numbers, and to the encounter's bestiary."""

from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.engine.action import Action, Who, action_of
from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.model.codec import to_data
from tracker.model.creature import Creature
from tracker.model.ongoing import Command
from tracker.model.sheet import Sheet, sheet_id
from tracker.rules.creature.naming import Names, clean_name, folded, free_label
from tracker.rules.creature.profile import profile
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapons import held_at_first
from tracker.rules.space.ground import on_the_map


class Edit(Action, frozen=True, kw_only=True):
    """Change a creature: `NAME set key=value…`, with the keys of `add`."""

    verb = "set"
    title = "Edit"
    edit = True
    typed = False

    actor: Who
    sheet: Sheet | None = None
    fields: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies it
    """Fields of the Creature record, as plain data."""

    def perform(self, fight: Fight) -> None:
        if self.sheet:
            self._change_sheet(fight, self.sheet)
        before = fight.creature(self.actor)
        try:
            creature = msgspec.convert(
                {**to_data(before), **self.fields, "id": before.id}, Creature
            )
        except msgspec.ValidationError as error:
            raise Refused(f"That does not fit a creature: {error}.") from error
        if creature.name != before.name:
            name = clean_name(creature.name)
            if fight.view(Names).names.get(folded(name), before.id) != before.id:
                raise Refused(f"Another creature is already called {name}.")
            fight.update(before.id, label="")
            label = creature.label if "label" in self.fields else free_label(fight, name)
            creature = replace(creature, name=name, label=label, known_as="")
        fight.put(creature)
        if creature.at:
            on_the_map(fight, profile(fight, before.id), [creature.at])
        fight.log("{} is edited.", creature, secret=True)

    def _change_sheet(self, fight: Fight, sheet: Sheet) -> None:
        """Wounds are kept as the maximum changes, and so are weapons that still exist."""
        old, creature = fight.sheet(self.actor), fight.creature(self.actor)
        fight.put(replace(sheet, id=sheet_id(self.actor), of=self.actor))
        names = {weapon.name for weapon in sheet.weapons}
        # An item or a spell may give a weapon that no sheet lists.
        had = names | {weapon.name for weapon in profile(fight, self.actor).weapons}
        kept = tuple(name for name in creature.holding if {name, item_name(name)} & had)
        unchanged = names == {weapon.name for weapon in old.weapons}
        holding = kept if unchanged else held_at_first(sheet)
        fight.update(self.actor, hp=creature.hp + sheet.hp - old.hp, holding=holding)


def bestiary_id(name: str) -> str:
    return f"bestiary:{folded(name)}"


def enter_in_bestiary(fight: Fight, sheet: Sheet) -> None:
    fight.put(replace(sheet, id=bestiary_id(sheet.name), of=""))


class Import(Action, frozen=True, kw_only=True):
    """Read a file of stat blocks into this encounter's bestiary: `import FILE`."""

    verb = "import"
    title = "Import"
    edit = True
    typed = False

    sheets: tuple[Sheet, ...]

    def perform(self, fight: Fight) -> None:
        for sheet in self.sheets:
            enter_in_bestiary(fight, sheet)
        fight.log("Imported {}.", counted(len(self.sheets), "creature"), secret=True)


class Together(Action, frozen=True, kw_only=True):
    """Several of the GM's edits as one step."""

    verb = "together"
    title = "Changes"
    edit = True
    typed = False

    commands: tuple[Command, ...]

    def perform(self, fight: Fight) -> None:
        for command in self.commands:
            action_of(command).perform(fight)
            fight.settle()


class ReviseBestiary(Action, frozen=True, kw_only=True):
    """Take an entry out of this encounter's bestiary, and put any edited one in its place."""

    verb = "unlist"
    title = "Change the bestiary"
    edit = True
    typed = False

    name: str
    instead: Sheet | None = None

    def perform(self, fight: Fight) -> None:
        fight.remove(bestiary_id(self.name))
        if self.instead:
            enter_in_bestiary(fight, self.instead)

"""The creature editor as the side panel shows it. Each change is one step that undoes."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.commands.creatures import changes
from tracker.commands.parsing import as_one
from tracker.editing.sheets import Edit
from tracker.gm.kit.desk import Desk
from tracker.gm.prepare.editor import NOTES, Editor
from tracker.model.creature import PARTY, Creature
from tracker.model.record import Id
from tracker.model.sheet import Sheet

_ORDER = (
    *("Who", "Numbers", "Abilities", "Equipment and feats"),
    *("In this fight", "Magic", "Parts of AC", "Special", NOTES),
)


class _InFight(NamedTuple):
    """A creature as it was last shown, which may since have gone."""

    desk: Desk
    encounter: object
    creature: Creature
    sheet: Sheet

    @property
    def party(self) -> bool:
        return self.creature.side == PARTY

    def is_(self, id: Id) -> bool:
        fight = self.desk.fight
        return fight is self.encounter and id == self.creature.id and fight.exists(id)

    def change(self, keys: Mapping[str, str]) -> None:
        id = self.creature.id
        if self.is_(id) and (edits := changes(self.desk.fight, id, keys)):
            self.desk.game.act(as_one(edits))

    def replace(self, sheet: Sheet) -> None:
        if self.is_(self.creature.id):
            self.desk.act(Edit(actor=self.creature.id, sheet=sheet))


class Numbers(Editor):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, [_ORDER], "Numbers", "Equipment and feats", "In this fight")
        self._desk = desk
        self.refused.connect(lambda problem: desk.tell(problem, "danger"))

    def show_creature(self, id: Id) -> None:
        fight, last = self._desk.fight, self.subject
        subject = _InFight(self._desk, fight, fight.creature(id), fight.sheet(id))
        if not (isinstance(last, _InFight) and last.is_(id)):
            self.edit(subject)
        elif subject != last:
            self.subject = subject
            self.refresh()

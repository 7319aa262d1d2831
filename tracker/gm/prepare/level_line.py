"""The encounter level against the party, shown over the order until the fight starts."""

from PySide6.QtWidgets import QFrame

from tracker.editing.encounter_level import encounter_level
from tracker.game.update import Update
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.widgets import Line, column, frame, tip
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Clock
from tracker.model.record import Record
from tracker.model.sheet import Sheet
from tracker.model.stakes import Alliance

_TONES = {"easy": "good", "challenging": "accent", "very difficult": "gold"}
_TONES["overpowering"] = "danger"


def _matters(before: Record | None, after: Record | None) -> bool:
    if isinstance(before, Creature) and isinstance(after, Creature):
        return before.side != after.side or (after.side == PARTY and before.hp != after.hp)
    return isinstance(before or after, Sheet | Alliance | Clock)


class LevelLine(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.level, self.verdict = Line(variant="strong"), Line()
        card = frame(column(self.level, self.verdict, spacing=0), "well", (10, 5, 8, 5))
        self.setLayout(column(card))
        self.setContentsMargins(10, 0, 10, 6)
        desk.updated.connect(self._updated)

    def _updated(self, update: Update) -> None:
        fight = self._desk.fight
        if fight.one(Clock).started:
            self.hide()
        elif update.reset or any(_matters(*change) for change in update.changes.values()):
            found = encounter_level(fight)
            self.level.setText(found.title)
            self.verdict.show_text(found.meaning, "", _TONES.get(found.verdict, "muted"))
            tip(self, found.working)
            self.setVisible(bool(found.encounter or found.unrated))

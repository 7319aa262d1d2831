"""How creatures come into the encounter: their side, whether seen, and their hit points."""

from collections.abc import Iterable

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox

from tracker.editing.add_many import AddMany
from tracker.editing.roster import Add
from tracker.game.library import lent
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.widgets import tip
from tracker.grid.squares import Square
from tracker.house.stakes.factions import side_names
from tracker.model import limits
from tracker.model.creature import FOES
from tracker.model.sheet import Sheet
from tracker.rules.creature.naming import clean_name, folded


def how_many(least: int = 1, value: int = 1) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=limits.CREATURES, value=value)
    box.setAccessibleName("How many")
    box.setFixedWidth(62)
    return tip(box, "How many")


class _Sides(QComboBox):
    """Its list is the encounter's sides as they are when it opens."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._desk = desk
        self.setAccessibleName("Side")
        self._list(FOES)

    def _list(self, chosen: str) -> None:
        self.clear()
        self.addItems(side_names(self._desk.fight))
        self.setCurrentIndex(self.findText(chosen))
        self.setEditText(chosen)

    def showPopup(self) -> None:
        self._list(self.currentText())
        super().showPopup()


class Choices:
    """The controls, for the owner to lay out."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.side = tip(_Sides(desk), "Their side. Type a name for a new one.")
        self.hidden = tip(QCheckBox("Hidden"), "Players see no trace of them until revealed.")
        self.held = tip(QCheckBox("Held back"), "Reinforcements: off the map until brought in.")
        self.rolled = tip(QCheckBox("Roll hp"), "Each rolls its Hit Dice in place of the average.")

    @property
    def side_name(self) -> str:
        return folded(clean_name(self.side.currentText().strip() or FOES))

    def muster(
        self, counts: Iterable[tuple[Sheet, int]], at: Square | None, *, remember: bool = False
    ) -> AddMany:
        adds = tuple(
            Add(
                sheet=lent(sheet, self._desk.game.copy),
                count=count,
                side=self.side_name,
                at=at,
                hidden=self.hidden.isChecked(),
                held_back=self.held.isChecked(),
            )
            for sheet, count in counts
        )
        return AddMany(adds=adds, rolled=self.rolled.isChecked(), remember=remember)

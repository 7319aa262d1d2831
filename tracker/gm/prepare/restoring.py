"""Brings back a character, a creature or a spell that was replaced or removed."""

from PySide6.QtWidgets import QListWidget

from tracker.engine.wording import capital
from tracker.game.losses import Loss, losses
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.panels import SidePanel
from tracker.gm.kit.text_dialogs import Dialog
from tracker.gm.kit.widgets import label


class RestoreDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        lost = losses()
        super().__init__(desk.widget, "Restore to your library")
        self._desk, self._lost = desk, lost
        self.list, self.effect = QListWidget(), label("", "muted", wrap=True)
        self.list.setAccessibleName("Former entries")
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.ensurePolished()  # Or the rows are spaced without the theme's padding.
        self.list.addItems([str(each) for each in lost])
        self.list.currentRowChanged.connect(self._show)
        self.list.itemDoubleClicked.connect(self.accept)
        text = "These were replaced or removed. Restoring one loses nothing."
        self.arrange(label(text, wrap=True), self.list, self.effect, ok="Restore")
        self.list.setCurrentRow(0)
        self.resize(520, 360)

    def _show(self, index: int) -> None:
        effect = self._lost[index].effect
        self.effect.setText(effect and f"{capital(effect)}.")

    def accept(self) -> None:
        """Of two chosen versions of one entry, the later is restored last and so stays."""
        rows = sorted((each.row() for each in self.list.selectedIndexes()), reverse=True)
        super().accept()
        self._desk.attempt(lambda: self._restore([self._lost[row] for row in rows]))

    def _restore(self, chosen: list[Loss]) -> None:
        told = [each.bring_back() for each in chosen]
        self._desk.part(SidePanel).refresh()
        self._desk.tell(" ".join(dict.fromkeys(told)), "good")

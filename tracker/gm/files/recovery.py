"""Offers back the fights that a crash or a flat battery left unsaved."""

from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QListWidget

from tracker.engine.wording import counted
from tracker.gm.files.documents import Files
from tracker.gm.kit.asking import choose
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.text_dialogs import Buttons, Dialog
from tracker.gm.kit.widgets import button, label
from tracker.storage.recovery import Recoverable, abandoned


def recoverable(desk: Desk) -> list[Recoverable]:
    return abandoned(desk.game.folder) if desk.game.folder else []


class RecoveryDialog(Dialog):
    def __init__(self, desk: Desk, found: list[Recoverable]) -> None:
        super().__init__(desk.widget, "Recover a fight")
        self._desk, self._found = desk, found
        self.list = QListWidget()
        self.list.ensurePolished()  # Or the rows are spaced without the theme's padding.
        self.list.addItems(
            [
                f"{each.name}, {each.time:%d %b %H:%M}, {counted(each.steps, 'step')}"
                for each in found
            ]
        )
        self.list.itemDoubleClicked.connect(self.accept)
        text = "These were open when the tracker stopped. Each comes back with its undo history."
        buttons = self.arrange(label(text, wrap=True), self.list, ok="Recover")
        buttons.button(Buttons.Cancel).setText("Later")
        buttons.addButton(button("Discard…", self._discard), QDialogButtonBox.ButtonRole.ResetRole)
        self.list.setCurrentRow(0)
        self.resize(440, 260)

    def accept(self) -> None:
        chosen = self._found[self.list.currentRow()]
        super().accept()
        self._desk.attempt(partial(self._desk.part(Files).recover, chosen))

    def _discard(self) -> None:
        index = self.list.currentRow()
        text = f"“{self._found[index].name}” will be gone for good."
        if choose(self, "Discard it?", text, "Discard") and self._desk.attempt(
            self._found[index].discard
        ):
            del self._found[index]
            self.list.takeItem(index)
            if not self._found:
                self.reject()

"""The usual dialog, and plain text in one."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLayout,
    QPlainTextEdit,
    QWidget,
)

from tracker.gm.kit.widgets import TITLE_BAR, column, no_mnemonic

Buttons = QDialogButtonBox.StandardButton


class Dialog(QDialog):
    """A dialog with the usual margins and buttons. It deletes itself when it closes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.finished.connect(self.deleteLater)

    def showEvent(self, event: QShowEvent) -> None:
        self.resize(self.size().boundedTo(self.screen().availableSize() - TITLE_BAR))
        super().showEvent(event)

    def arrange(self, *items: QWidget | QLayout | None, ok: str = "") -> QDialogButtonBox:
        """With `ok` there is that button and Cancel; without, only Close."""
        buttons = QDialogButtonBox(Buttons.Ok | Buttons.Cancel if ok else Buttons.Close)
        if ok:
            buttons.button(Buttons.Ok).setText(no_mnemonic(ok))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(*items, buttons, spacing=10))
        self.setContentsMargins(16, 14, 16, 14)
        return buttons


def show_text(parent: QWidget, title: str, text: str) -> None:
    dialog, view = Dialog(parent, title), QPlainTextEdit(readOnly=True)
    view.setPlainText(text)
    dialog.arrange(view)
    dialog.resize(560, min(560, 130 + 18 * text.count("\n")))
    dialog.show()

"""Plain questions and plain text, in dialogs."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLayout,
    QPlainTextEdit,
    QWidget,
)

from tracker.gm.kit.widgets import column, no_mnemonic

Buttons = QDialogButtonBox.StandardButton

TITLE_BAR = QSize(2, 32)
"""A guess at a window's frame, whose size is not known until it is on the screen."""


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


def choose(parent: QWidget, title: str, text: str, *answers: str) -> str:
    """The answer chosen. The first is the default, and Cancel gives none."""
    from PySide6.QtWidgets import QMessageBox

    box = QMessageBox(QMessageBox.Icon.NoIcon, title, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    roles = QMessageBox.ButtonRole
    buttons = [
        box.addButton(no_mnemonic(answer), roles.DestructiveRole if index else roles.AcceptRole)
        for index, answer in enumerate(answers)
    ]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return next((a for a, b in zip(answers, buttons, strict=True) if b is box.clickedButton()), "")

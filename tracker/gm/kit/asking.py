"""A plain question, in a dialog that waits for its answer."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.gm.kit.widgets import no_mnemonic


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

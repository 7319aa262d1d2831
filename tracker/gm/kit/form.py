"""Dialogs that stay open, with the reason, while what is given in them is refused."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QFormLayout, QLayout, QLineEdit, QWidget

from tracker.canvas.theme import set_variant
from tracker.errors import Refused
from tracker.gm.kit.text_dialogs import Dialog
from tracker.gm.kit.widgets import label, tip, words
from tracker.rules.casting.spell_list import LONGEST_FIGURE


def complete(edit: QLineEdit, names: Iterable[str]) -> QCompleter:
    completer = QCompleter(list(names), edit)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    edit.setCompleter(completer)
    return completer


class Form(Dialog):
    """A subclass lays out `problem` with its fields, and does its work in `submit`."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title)
        self.problem = words("", "danger")
        self.problem.hide()

    def confirmed(self) -> bool:
        """A last question for the GM. No leaves the dialog open."""
        return True

    def submit(self) -> None:
        raise NotImplementedError

    def submitted(self) -> None:
        """Whatever must wait until the dialog has closed."""

    def refuse(self, reason: str) -> None:
        self.problem.setText(reason)
        set_variant(self.problem, "danger")
        self.problem.show()

    def accept(self) -> None:
        try:
            if not self.confirmed():
                return
            self.submit()
        except Refused as refusal:
            self.refuse(str(refusal))
        else:
            super().accept()
            self.submitted()


class Field(NamedTuple):
    key: str
    title: str
    text: str = ""
    example: str = ""
    hint: str = ""


class Lines(QFormLayout):
    def __init__(self, fields: Iterable[Field]) -> None:
        super().__init__()
        self.setVerticalSpacing(5)
        self.edits: dict[str, QLineEdit] = {}
        for field in fields:
            edit = QLineEdit(field.text, placeholderText=field.example, maxLength=LONGEST_FIGURE)
            edit.setAccessibleName(field.title)
            self.edits[field.key] = tip(edit, field.hint)
            self.addRow(label(field.title, "muted"), edit)

    def texts(self) -> dict[str, str]:
        return {key: edit.text().strip() for key, edit in self.edits.items()}


class LinesForm(Form):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: Iterable[Field],
        take: Callable[[dict[str, str]], object],
        *more: QWidget | QLayout,
        ok: str = "OK",
    ) -> None:
        super().__init__(parent, title)
        self._take, self.lines = take, Lines(fields)
        self.arrange(self.lines, *more, self.problem, ok=ok)
        self.setMinimumWidth(400)

    def go_to(self, key: str) -> None:
        self.lines.edits[key].setFocus()
        self.lines.edits[key].selectAll()

    def submit(self) -> None:
        self._take(self.lines.texts())


def ask(
    parent: QWidget,
    title: str,
    fields: list[Field],
    take: Callable[[dict[str, str]], object],
    *more: QWidget | QLayout,
    ok: str = "OK",
) -> LinesForm:
    form = LinesForm(parent, title, fields, take, *more, ok=ok)
    form.open()
    form.go_to(fields[0].key)
    return form

"""A form that is built row by row, and makes one edit."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from tracker.engine.action import Action
from tracker.engine.wording import first_few
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Form
from tracker.gm.kit.widgets import Choice, words
from tracker.house.stakes.factions import faction, sides
from tracker.model.record import Id

W = TypeVar("W", bound=QWidget)

_NAMES_SHOWN = 6


def for_whom(desk: Desk, ids: tuple[Id, ...]) -> str:
    return f"For {first_few([desk.fight.creature(id).name for id in ids], _NAMES_SHOWN)}."


class EditForm(Form):
    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__(desk.widget, title)
        self._desk = desk
        self._rows = QFormLayout(verticalSpacing=8, horizontalSpacing=12)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._edit: Callable[[], Action]

    def _row(self, name: str, widget: W) -> W:
        widget.setAccessibleName(name or widget.accessibleName())
        self._rows.addRow(name, widget)
        return widget

    def line(self, name: str, text: str = "", hint: str = "", *, fixed: bool = False) -> QLineEdit:
        result = self._row(name, QLineEdit(text, placeholderText=hint))
        result.setEnabled(not fixed)
        result.setSelection(len(text), -len(text))
        return result

    def lines(self, name: str, lines: Iterable[str], hint: str) -> QPlainTextEdit:
        result = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
        result.setPlainText("\n".join(lines))
        result.setFixedHeight(96)
        return self._row(name, result)

    def number(self, name: str, value: int, least: int, most: int) -> QSpinBox:
        result = QSpinBox(minimum=least, maximum=max(most, value))
        result.setValue(value)
        result.setFixedWidth(80)
        return self._row(name, result)

    def choice(self, name: str, options: Iterable[tuple[str, str]], value: str = "") -> Choice:
        result = Choice(name, options, value)
        result.setMinimumWidth(280)
        return self._row(name, result)

    def side(self, name: str, value: str, none: str, *, but: str = "") -> Choice:
        fight = self._desk.fight
        listed = dict.fromkeys(side for side in (*sides(fight), value) if side not in ("", but))
        return self.choice(
            name, [("", none), *((s, faction(fight, s).name) for s in listed)], value
        )

    def tick(self, text: str, on: bool) -> QCheckBox:
        result = QCheckBox(text)
        result.setAccessibleName(text)
        result.setChecked(on)
        return self._row("", result)

    def only_for(self, choice: Choice, values: Iterable[str], *widgets: QWidget) -> None:
        """Show some rows only while a choice has one of these values."""
        wanted = tuple(values)

        def update() -> None:
            for widget in widgets:
                self._rows.setRowVisible(widget, choice.value in wanted)
            self._fit()

        choice.currentIndexChanged.connect(update)
        update()

    def ask(self, ok: str, edit: Callable[[], Action], note: str = "") -> None:
        self._edit = edit
        self.show_with(ok, note)

    def show_with(self, ok: str, note: str) -> None:
        self.arrange(self._rows, *([words(note, "muted")] if note else []), self.problem, ok=ok)
        self.resize(480, 1)
        self._fit()
        self.open()

    def _fit(self) -> None:
        if layout := self.layout():
            layout.activate()
            self.resize(self.width(), self.heightForWidth(self.width()))

    def submit(self) -> None:
        self._desk.game.act(self._edit())

    def refuse(self, reason: str) -> None:
        super().refuse(reason)
        self._fit()

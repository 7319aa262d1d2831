"""A form for the inputs of an action that cannot be pointed at on the map."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QComboBox

from tracker.commands.words import whole_number
from tracker.engine.inputs import Input
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.edit_form import EditForm, for_whom
from tracker.gm.kit.options import Option, likely_values, worded
from tracker.model.dice import read_dice

_USUAL = {
    "number": [str(number) for number in range(1, 31)],
    "dice": ["1", "2", "3", "4", "5", "10", "1d4", "1d6", "1d8", "1d10", "2d6"],
}


class Details(EditForm):
    def __init__(self, desk: Desk, option: Option, then: Callable[[Option], object]) -> None:
        super().__init__(desk, option.kind.title)
        self._option, self._then = option, then
        self._readers = {each.name: self._field(each) for each in option.details}
        ids = option.values.get("actors") or (option.values["actor"],)
        self.show_with("OK", for_whom(desk, ids))

    def _field(self, each: Input) -> Callable[[], Any]:
        name = worded(each.name).capitalize()
        if each.kind == "flag":
            return self.tick(name, False).isChecked
        listed = [str(value) for value, _ in likely_values(self._desk.fight, self._option, each)]
        if listed and each.kind != "number":
            choice = self.choice(
                name, [("", "")] * (not each.required) + [(v, v.capitalize()) for v in listed]
            )
            return lambda: _read(each, name, choice.value)
        if each.kind not in _USUAL:
            line = self.line(name)
            return lambda: _read(each, name, line.text())
        box = self._row(name, QComboBox(editable=True))
        box.addItems(listed or _USUAL[each.kind])
        box.setCompleter(None)  # type: ignore[arg-type]
        box.setCurrentIndex(-1)
        return lambda: _read(each, name, box.currentText())

    def submit(self) -> None:
        given = {name: value for name, read in self._readers.items() if (value := read()) != ""}
        self._option = self._option._replace(values={**self._option.values, **given})

    def submitted(self) -> None:
        self._then(self._option)


def _read(each: Input, name: str, text: str) -> Any:
    text = text.strip()
    if not text and each.required:
        raise Refused(f"{name} is needed.")
    if text and each.kind == "number":
        return whole_number(text, name)
    return read_dice(text) if text and each.kind == "dice" else text

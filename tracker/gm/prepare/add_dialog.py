"""Adds creatures by name. Everything else about them can wait."""

from PySide6.QtWidgets import QCompleter, QFormLayout, QLineEdit

from tracker.game.bestiary import every_sheet, look_up
from tracker.game.library import own_bestiary, readable
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Form, complete
from tracker.gm.kit.widgets import label, row
from tracker.gm.prepare.choices import Choices, how_many
from tracker.grid.squares import Square
from tracker.model.sheet import Sheet
from tracker.rules.creature.naming import clean_name


class AddDialog(Form):
    def __init__(self, desk: Desk, at: Square | None = None) -> None:
        own = readable(own_bestiary)
        super().__init__(desk.widget, "Add creatures")
        self._desk, self._at, self._own = desk, at, own
        self.name = QLineEdit(placeholderText="Any name, or one from the bestiary")
        completer = complete(self.name, sorted(s.name for s, _ in every_sheet(desk.fight, own)))
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.count, self.choices = how_many(), Choices(desk)
        self.problem = label(
            "Only the name is needed. Edit its numbers in its panel.", "muted", wrap=True
        )
        form, choices = QFormLayout(), self.choices
        form.addRow("Name", self.name)
        form.addRow("How many", self.count)
        form.addRow("Side", choices.side)
        form.addRow("", row(choices.hidden, choices.held, choices.rolled, spacing=12))
        self.arrange(form, self.problem, ok="Add")
        self.setMinimumWidth(380)

    def submit(self) -> None:
        name = clean_name(self.name.text())
        sheet = look_up(self._desk.fight, name, self._own) or Sheet(name=name)
        self._desk.game.act(self.choices.muster([(sheet, self.count.value())], self._at))

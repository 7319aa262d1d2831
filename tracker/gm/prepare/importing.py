"""Many stat blocks at once: those that need a look come first, and can be put right here."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem

from tracker.canvas.icons import icon
from tracker.canvas.theme import colours
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.game.library import keep_sheets, own_bestiary
from tracker.gm.kit.busy import busy
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Form
from tracker.gm.kit.widgets import button, column, heading, label, row
from tracker.gm.prepare.imported import IMPORTED
from tracker.gm.prepare.preview import Preview
from tracker.gm.prepare.sheet_dialog import SheetDialog
from tracker.importers.stat_blocks import Reading, told_apart
from tracker.model.sheet import Sheet
from tracker.rules.creature.naming import folded


class ImportDialog(Form):
    def __init__(self, desk: Desk, readings: list[Reading]) -> None:
        super().__init__(desk.widget, "Import into your bestiary")
        self._desk, self._own = desk, {folded(sheet.name) for sheet in own_bestiary()}
        self.readings = sorted(told_apart(readings), key=lambda reading: not reading.doubts)
        self.summary, self.preview = label(variant="title"), Preview()
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setFixedWidth(210)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setAccessibleName("Creatures")
        self._marks = icon("mdi6.check", colours().good), icon("mdi6.alert", colours().gold)
        for reading in self.readings:
            QListWidgetItem(self._marks[bool(reading.doubts)], reading.sheet.name, self.list)
        self.edit = button("Edit this one…", self._edit)
        self.replacing = QCheckBox()
        left = column(heading("Creatures"), self.list, self.edit)
        body = row(left, self.preview, spacing=16)
        body.setStretch(1, 1)
        self.arrange(self.summary, body, row(self.replacing, self.problem), ok="Import")
        self.list.currentRowChanged.connect(self._show)
        self.list.itemDoubleClicked.connect(self._edit)
        self.list.setCurrentRow(0)
        self.list.setFocus()
        self.resize(self.screen().availableSize().boundedTo(desk.widget.size() * 0.88))

    def _is_new(self, reading: Reading) -> bool:
        return folded(reading.sheet.name) not in self._own

    def _show(self, index: int) -> None:
        doubtful = sum(bool(each.doubts) for each in self.readings)
        known = sum(not self._is_new(each) for each in self.readings)
        look = f"{doubtful or 'none'} {'needs' if doubtful < 2 else 'need'} a look"
        self.summary.setText(f"{counted(len(self.readings), 'creature')} read: {look}")
        self.replacing.setText(f"Replace the {known} that my bestiary already has")
        self.replacing.setVisible(bool(known))
        self.preview.show_reading(self.readings[index])

    def _edit(self) -> None:
        index = self.list.currentRow()
        sheet, done = self.readings[index].sheet, partial(self._edited, index)
        SheetDialog(self._desk, f"Edit {sheet.name}", sheet, done, parent=self).open()

    def _edited(self, index: int, sheet: Sheet) -> None:
        others = (each for number, each in enumerate(self.readings) if number != index)
        if any(folded(each.sheet.name) == folded(sheet.name) for each in others):
            raise Refused(f"Another of these creatures is called {sheet.name}.")
        self.readings[index] = self.readings[index]._replace(sheet=sheet, doubts=())
        self.list.item(index).setText(sheet.name)
        self.list.item(index).setIcon(self._marks[False])
        self._show(index)

    def _wanted(self) -> list[Sheet]:
        everything = self.replacing.isChecked()
        return [each.sheet for each in self.readings if everything or self._is_new(each)]

    def submit(self) -> None:
        sheets, copy = self._wanted(), self._desk.game.copy
        busy(self, "Importing", partial(keep_sheets, sheets, copy))

    def submitted(self) -> None:
        desk, sheets = self._desk, self._wanted()
        IMPORTED(desk)
        left = len(self.readings) - len(sheets)
        kept = f" The {left} that you had stay as they were." if left else ""
        desk.tell(f"Imported {counted(len(sheets), 'creature')}.{kept}", "good")

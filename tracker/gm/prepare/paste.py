"""The preview of pasted stat blocks, from which Enter adds them."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QGridLayout, QSpinBox

from tracker.canvas.icons import icon
from tracker.canvas.text import elided
from tracker.canvas.theme import TEXT_SIZE, colours
from tracker.errors import Refused
from tracker.game.library import keep_sheets
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Form
from tracker.gm.kit.widgets import STRETCH, button, label, row, tip
from tracker.gm.prepare.choices import Choices, how_many
from tracker.gm.prepare.keeping import may_replace
from tracker.gm.prepare.preview import Preview
from tracker.grid.squares import Square
from tracker.importers.stat_blocks import Reading
from tracker.model.sheet import Sheet

_ACROSS = 3


class PasteDialog(Form):
    """Of creatures side by side only the first is added, unless the GM says otherwise."""

    def __init__(self, desk: Desk, readings: list[Reading], at: Square | None) -> None:
        super().__init__(desk.widget, "Add from a stat block")
        self._desk, self.readings, self._at = desk, readings, at
        self.counts: list[QSpinBox] = []
        self.names = QButtonGroup(self)
        creatures = self._creatures()
        self.preview, self.choices = Preview(), Choices(desk)
        self.keep = tip(QCheckBox("Keep in my bestiary"), "For other encounters too.")
        choices = self.choices
        choices.side.setFixedWidth(130)
        options = row(
            label("Side", "muted"),
            *(choices.side, choices.hidden, choices.held, choices.rolled, self.keep),
            STRETCH,
            spacing=12,
        )
        self.arrange(creatures, self.preview, options, self.problem, ok="Add")
        self.resize(self.screen().availableSize().boundedTo(desk.widget.size() * 0.82))
        self._show(0)
        self.counts[0].setFocus(Qt.FocusReason.TabFocusReason)
        self.counts[0].selectAll()

    def _creatures(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(18)
        for index, reading in enumerate(self.readings):
            beside = index and reading.source == self.readings[index - 1].source
            count = how_many(0, 0 if beside else 1)
            count.installEventFilter(self)
            title = elided(reading.sheet.name, 200, TEXT_SIZE)
            name = button(title, partial(self._choose, index), hint=reading.sheet.name)
            if reading.doubts:
                name.setIcon(icon("mdi6.alert", colours().gold, colours().on_tone))
            name.setCheckable(len(self.readings) > 1)
            name.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.counts.append(count)
            self.names.addButton(name, index)
            grid.addLayout(row(count, label("×", "muted"), name, STRETCH), *divmod(index, _ACROSS))
        grid.setColumnStretch(_ACROSS, 1)
        return grid

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, QSpinBox):
            self._show(self.counts.index(watched))
        return False

    def _choose(self, index: int) -> None:
        """Until a number has been changed, choosing a column takes it in place of another."""
        source = self.readings[index].source
        table = [c for c, r in zip(self.counts, self.readings, strict=True) if r.source == source]
        if sum(each.value() for each in table) == 1:
            for each in table:
                each.setValue(each is self.counts[index])
        self._show(index)
        self.counts[index].setFocus()
        self.counts[index].selectAll()

    def _show(self, index: int) -> None:
        self.names.button(index).setChecked(True)
        self.preview.show_reading(self.readings[index])

    def _wanted(self) -> list[tuple[Sheet, int]]:
        pairs = zip(self.readings, self.counts, strict=True)
        return [(reading.sheet, count.value()) for reading, count in pairs if count.value()]

    def confirmed(self) -> bool:
        sheets = (sheet for sheet, _ in self._wanted())
        return not self.keep.isChecked() or may_replace(self._desk, sheets)

    def submit(self) -> None:
        if not (wanted := self._wanted()):
            raise Refused("Give at least one creature a number above 0.")
        if self.keep.isChecked():
            keep_sheets([sheet for sheet, _ in wanted], self._desk.game.copy)
            self.keep.setChecked(False)
        self._desk.game.act(self.choices.muster(wanted, self._at, remember=True))

    def submitted(self) -> None:
        self._desk.map.setFocus()

"""Finds one of the SRD's traps, and lays it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget

from tracker.display.scene import Token
from tracker.editing.traps import LayTrap
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Form
from tracker.gm.kit.placing import Placing
from tracker.gm.kit.widgets import label
from tracker.grid.squares import Square
from tracker.rules.movement.traps import figures
from tracker.srd.sample_traps import Sample, search_traps

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class TrapChooser(Form):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.widget, "Traps")
        self._desk = desk
        self._found: list[Sample] = []
        self.search = QLineEdit(placeholderText="pit, poison, cr 5", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the traps")
        self.list, self.details = QListWidget(), label(wrap=True)
        self.list.setAccessibleName("Traps")
        self.details.setFixedHeight(96)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.arrange(self.search, self.list, self.details, self.problem, ok="Lay")
        self.resize(480, 560)
        self.search.textChanged.connect(self._find)
        self.search.installEventFilter(self)
        self.list.currentRowChanged.connect(self._describe)
        self.list.doubleClicked.connect(self.accept)
        self._find()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The search keeps the keyboard while the arrows move in the list."""
        moving = isinstance(event, QKeyEvent) and event.key() in _MOVES
        return moving and QApplication.sendEvent(self.list, event)

    def _find(self) -> None:
        self.list.clear()
        self._found = search_traps(self.search.text())
        self.list.addItems([f"CR {each.rating}  ·  {each.trap.name}" for each in self._found])
        self.list.setCurrentRow(0)

    def _describe(self, row: int) -> None:
        trap = self._found[row].trap if row >= 0 else None
        left = f"\nLeft to you: {trap.left}" if trap and trap.left else ""
        text = figures(trap) if trap else ""
        self.details.setText(f"{text[:1].upper()}{text[1:]}{left}")

    def submit(self) -> None:
        if not self._found:
            raise Refused("No trap fits that search.")

    def submitted(self) -> None:
        desk, sample = self._desk, self._found[max(0, self.list.currentRow())]

        def lay(at: Square) -> None:
            far = Square(at.x + sample.width - 1, at.y + sample.depth - 1)
            desk.game.act(LayTrap(kind=sample.key, squares=(at, far)))

        ghost = Token(square=(0, 0), label="Trap", icon="mdi6.alert", space=sample.width)
        Placing(desk, sample.trap.name, ghost, lay).begin()

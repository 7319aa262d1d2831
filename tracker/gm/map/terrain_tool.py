"""The tool for difficult ground, labels and traps."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from tracker.canvas.keys import key_name
from tracker.canvas.text import as_tooltip
from tracker.canvas.tool import Pointer
from tracker.display.overlays import Overlay
from tracker.editing.painting import PaintTerrain
from tracker.editing.traps import LayTrap
from tracker.gm.map.stroke import StrokeTool
from tracker.rules.movement.traps import READY_MADE, figures, trap_on


class Terrain(StrokeTool):
    title = "Terrain"
    icon = "mdi6.terrain"
    shortcut = "Ctrl+5"
    rank = 40
    modes: ClassVar[dict[str, str]] = {
        "Difficult": key_name("Paint difficult ground. Hold Shift for a rectangle."),
        "Clear": key_name("Paint the ground clear again. Hold Shift for a rectangle."),
        "Label": "Click a square to write on it.",
        "Trap": "Click a square or drag over several. It is hidden until found.",
    }
    trap = next(iter(READY_MADE))

    def extras(self) -> list[QWidget]:
        self.kinds = kinds = QComboBox()
        kinds.setAccessibleName("Kind of trap")
        for index, (kind, trap) in enumerate(READY_MADE.items()):
            kinds.addItem("Custom…" if kind == "custom" else trap.name, kind)
            kinds.setItemData(index, as_tooltip(figures(trap)), Qt.ItemDataRole.ToolTipRole)
        kinds.setCurrentIndex(kinds.findData(self.trap))
        kinds.activated.connect(self._pick_trap)
        return [kinds]

    def _pick_trap(self) -> None:
        self.trap = self.kinds.currentData()
        self.choose("Trap")

    def _brush(self, start: Pointer | None, pointer: Pointer) -> bool:
        """The keyboard marks out rectangles."""
        return self.mode != "Trap" and not (
            self.keyboard or pointer.shift or (start and start.shift)
        )

    def preview(self, start: Pointer | None, pointer: Pointer) -> Overlay | None:
        start = None if self.mode == "Label" else start
        return self.paint_preview(start, pointer, brush=self._brush(start, pointer))

    def confirm(self, pointer: Pointer) -> None:
        (self.click if self.mode == "Label" else super().confirm)(pointer)

    def stroke(self, start: Pointer, end: Pointer) -> None:
        from tracker.gm.map.dialogs import LabelDialog, TrapDialog

        squares = self.painted(start, end, brush=self._brush(start, end))
        if self.mode == "Label":
            LabelDialog(self.desk, self.square(end)).open()
        elif self.mode == "Trap" and self.trap == "custom":
            TrapDialog(self.desk, squares[0], READY_MADE[self.trap]).open()
        elif self.mode == "Trap":
            self.desk.act(LayTrap(kind=self.trap, squares=squares[0]))
        else:
            clear = self.mode == "Clear"
            self.desk.act(PaintTerrain(kind="clear" if clear else "difficult", squares=squares))

    def tooltip(self, pointer: Pointer) -> str:
        trap = trap_on(self.desk.fight, pointer.square)
        return f"{trap.name}, {trap.state}: {figures(trap)}" if trap else ""

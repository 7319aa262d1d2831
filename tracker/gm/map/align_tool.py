"""Fits the grid to a picture with two clicks."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSpinBox, QWidget

from tracker.canvas.tool import Pointer
from tracker.display.overlays import Box, Sketch
from tracker.editing.board import Align, AlignGrid
from tracker.gm.kit.tools import MapTool
from tracker.gm.kit.widgets import button, frame, label, row
from tracker.grid.segments import Point
from tracker.model import limits
from tracker.model.battlefield import Backdrop
from tracker.model.encounter import Board


def _spin(name: str, value: int, most: int) -> QSpinBox:
    spin = QSpinBox(minimum=1, maximum=most, value=value)
    spin.setAccessibleName(name)
    return spin


class AlignTool(MapTool):
    cursor = Qt.CursorShape.CrossCursor
    hint = "The wheel zooms and a drag pans. Corners far apart give the closest fit."

    _first: Point | None = None

    def options(self) -> QWidget:
        scale = round(self.desk.fight.one(Backdrop).pixels_per_square)
        self.squares = _spin("Squares between the corners", 3, limits.MAP_SIDE)
        self.pixels = _spin("Pixels to a square", scale, 9999)
        return frame(
            row(
                label("Click two corners of the picture’s grid,"),
                self.squares,
                label("squares apart. Or"),
                self.pixels,
                label("pixels a square"),
                button("Set", lambda: self._apply(Align(pixels=self.pixels.value()))),
                button("Keep as it is", self.desk.put_away),
            )
        )

    def move(self, pointer: Pointer) -> None:
        first, text = self._first, f"{self.squares.value()} squares"
        self.show("corners", Box(first, pointer.point, text) if first else None)

    def release(self, pointer: Pointer) -> None:
        if pointer.dragged:
            return
        if self._first is None:
            self._first = pointer.point
            self.show("first", Sketch((pointer.point,)))
            return
        corners = self._first, pointer.point
        self.cancel()
        self._apply(AlignGrid(corners=corners, squares=self.squares.value()))

    def confirm(self, pointer: Pointer) -> None:
        """A square's cursor is too coarse for this: the keyboard gives the pixels instead."""
        self.pixels.setFocus()

    def _apply(self, action: Align | AlignGrid) -> None:
        desk = self.desk
        if desk.act(action):
            self.view.fit()
            desk.put_away()
            board, scale = desk.fight.one(Board), desk.fight.one(Backdrop).pixels_per_square
            desk.tell(f"The map is {board.width} × {board.height} squares of {scale:.4g} pixels.")

    def cancel(self) -> bool:
        under_way, self._first = self._first is not None, None
        self.clear()
        return under_way

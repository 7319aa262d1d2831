"""What the tools that draw on the map have in common: modes, and strokes by mouse or keyboard."""

from functools import partial
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QWidget

from tracker.canvas.tool import Pointer
from tracker.display.overlays import Box, Overlay, Shade
from tracker.engine.action import Rectangle
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.registry import SQUARE_MENU
from tracker.gm.kit.tools import Key, MapTool
from tracker.gm.kit.widgets import STRETCH, KeyButton, frame, row, tip
from tracker.grid.paths import straight_line
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.encounter import Board


def size_of(one: Square, other: Square) -> str:
    across, down = ((abs(a - b) + 1) * FEET_PER_SQUARE for a, b in zip(one, other, strict=True))
    return f"{across} × {down} ft"


class StrokeTool(MapTool):
    """A stroke is a drag, or the way between two presses of Enter. Digits pick the mode."""

    modes: ClassVar[dict[str, str]] = {}
    """The hint for each."""
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.mode = next(iter(self.modes))
        self.start: Pointer | None = None
        self.trail: dict[Square, None] = {}
        self.buttons = QButtonGroup(desk)
        self._latest = Square(0, 0)

    def preview(self, start: Pointer | None, pointer: Pointer) -> Overlay | None:
        raise NotImplementedError

    def stroke(self, start: Pointer, end: Pointer) -> None:
        raise NotImplementedError

    def click(self, pointer: Pointer) -> None:
        self.stroke(pointer, pointer)

    def extras(self) -> list[QWidget]:
        """Controls that follow the modes."""
        return []

    def options(self) -> QWidget:
        return frame(row(*self.mode_buttons(), *self.extras(), STRETCH, spacing=4))

    def mode_buttons(self) -> list[QAbstractButton]:
        """Made anew, as a group of which one is down."""
        self.buttons.deleteLater()
        self.buttons = QButtonGroup(self.desk)
        for index, (mode, hint) in enumerate(self.modes.items()):
            made = KeyButton(mode, str(index + 1), partial(self.choose, mode), first=True)
            made.setProperty("mode", mode)
            made.setCheckable(True)
            made.setChecked(mode == self.mode)
            self.buttons.addButton(tip(made, hint), index)
        return self.buttons.buttons()

    def choose(self, mode: str) -> None:
        self.mode = mode
        for each in self.buttons.buttons():
            if each.property("mode") == mode:
                each.setChecked(True)
        self.cancel()
        self.view.setFocus()
        self.activate()

    def activate(self) -> None:
        self.set_hint(self.modes[self.mode])

    def deactivate(self) -> None:
        super().deactivate()
        self.cancel()

    def square(self, pointer: Pointer) -> Square:
        """The nearest that is on the map."""
        board, (x, y) = self.desk.fight.one(Board), pointer.square
        return Square(max(0, min(x, board.width - 1)), max(0, min(y, board.height - 1)))

    def painted(self, start: Pointer, end: Pointer, *, brush: bool) -> tuple[Rectangle, ...]:
        if brush and self.trail:
            return tuple((square, square) for square in self.trail)
        return ((self.square(start), self.square(end)),)

    def paint_preview(self, start: Pointer | None, pointer: Pointer, *, brush: bool) -> Overlay:
        if start is None or brush:
            return Shade(frozenset([*self.trail, self.square(pointer)]), "brush")
        return self.block_preview(start, pointer)

    def block_preview(self, start: Pointer, pointer: Pointer) -> Overlay:
        one, other = self.square(start), self.square(pointer)
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        return Box((left, top), (right + 1, bottom + 1), size_of(one, other))

    def begin(self, pointer: Pointer) -> None:
        self.start, self._latest = pointer, self.square(pointer)
        self.trail = {self._latest: None}

    def press(self, pointer: Pointer) -> None:
        if self.keyboard:
            self.put_cursor(None)
        if self.start is None:
            self.begin(pointer)
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if self.start and (square := self.square(pointer)) != self._latest:
            self.trail |= dict.fromkeys(straight_line(self._latest, square))
            self._latest = square
        self.show("stroke", self.preview(self.start, pointer))

    def release(self, pointer: Pointer) -> None:
        if self.start and (pointer.dragged or self.start.square != pointer.square):
            self.finish(pointer)
        elif self.start:
            self.cancel()
            self.click(pointer)

    def finish(self, pointer: Pointer) -> None:
        start, self.start = self.start, None
        self.show("stroke", None)
        if start:
            self.stroke(start, pointer)
        self.trail = {}

    def confirm(self, pointer: Pointer) -> None:
        if self.start:
            self.finish(pointer)
        else:
            self.begin(pointer)
            self.move(pointer)

    def cancel(self) -> bool:
        under_way, self.start, self.trail = self.start is not None, None, {}
        self.show("stroke", None)
        return under_way

    def leave(self) -> None:
        if not self.start:
            self.show("stroke", None)

    def context_menu(self, pointer: Pointer) -> None:
        at = self.pointer_on(self.keyboard) if self.keyboard else pointer
        if not self.cancel() and at.on_board:
            Menu.pop_up(self.view, at.screen, lambda menu: SQUARE_MENU(self.desk, menu, at))

    def key(self, event: QKeyEvent) -> bool:
        index, question = event.key() - Key.Key_1, self.desk.game.question
        if 0 <= index < len(self.modes) and not (question and question.rolls):
            self.choose(list(self.modes)[index])
            return True
        return super().key(event)

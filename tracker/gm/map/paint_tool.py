"""The tool for ground, props, the pen, labels and traps."""

from functools import partial
from math import dist
from typing import Any, ClassVar, get_args

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QComboBox, QToolButton, QWidget

from tracker.canvas.keys import key_name
from tracker.canvas.swatches import swatch
from tracker.canvas.text import as_tooltip
from tracker.canvas.tool import Pointer
from tracker.display.overlays import Daub, Overlay
from tracker.editing.brushes import (
    BRUSHES,
    PaintSquares,
    PaintStroke,
    PenStroke,
    RubOut,
    RubStroke,
)
from tracker.editing.painting import PaintTerrain
from tracker.editing.props import JOINED, PlaceProp
from tracker.editing.traps import LayTrap
from tracker.engine.action import Action, Rectangle
from tracker.engine.wording import capital
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.tools import Key
from tracker.gm.kit.widgets import STRETCH, frame, row, tip
from tracker.gm.map.stroke import StrokeTool
from tracker.grid.segments import Point
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.encounter import Board
from tracker.model.places import LETTERS, MOST_POINTS, PenColour, PropKind
from tracker.rules.movement.traps import READY_MADE, figures, trap_on
from tracker.rules.space.land import RULES, describe
from tracker.rules.space.rooms import room_at

GROUNDS = tuple(each for each in BRUSHES if each != "clear")
PROPS = ("woods", *get_args(PropKind))
PALETTE = (*GROUNDS, *PROPS)
_SWATCH = 24
_OUTDOORS = ("undergrowth", "woods", "tree", "boulder")
_BY_SQUARE = ("stone", "wood", "raised")
_SHAPES = {
    **{f"Brush, {squares * FEET_PER_SQUARE} ft": squares for squares in (1, 2, 3, 5, 8)},
    "By square": 0,
    "Fill": -1,
}
"""The width of a freehand brush, in squares, and the two other ways to paint."""
_SQUARES, _FILL = 0, -1
_DETAILS: dict[str, dict[str, Any]] = {
    "raised": {f"{feet} ft high": feet for feet in (5, 10, 15, 20, 30, 50)} | {"Level": 0},
    "chasm": {f"{feet} ft deep": feet for feet in (40, 10, 20, 60, 100, 200)},
    "Pen": {capital(colour): colour for colour in get_args(PenColour)},
}
_RECTANGLE = key_name("Hold Shift for a rectangle.")
_PICK = key_name("PgUp") + " and " + key_name("PgDown") + " pick another."


def _hint(name: str) -> str:
    rule = RULES[name].help if name in RULES else ""
    how = "Click or drag." if name in PROPS else f"Drag to paint. {_RECTANGLE}"
    if name == "woods":
        how = "Drag over open ground to plant trees and undergrowth."
    return " ".join(filter(None, (f"{capital(name)}.", rule, how)))


class Paint(StrokeTool):
    """Its mode is one of those that have a digit, or else a swatch of the palette."""

    title = "Paint"
    icon = "mdi6.brush"
    shortcut = "Ctrl+5"
    rank = 40
    modes: ClassVar[dict[str, str]] = {
        "Difficult": f"Mark difficult ground, as on a picture. {_RECTANGLE}",
        "Clear": f"Take that mark off again. {_RECTANGLE}",
        "Label": "Click a square to write on it.",
        "Trap": "Click a square or drag over several. It is hidden until found.",
        "Pen": "Draw anything else. It has no rule.",
        "Eraser": "Drag over lines and props or, where there are none, over paint.",
    }

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.mode = PALETTE[0]
        self._points: list[Point] = []
        self._shapes: dict[str, int] = dict.fromkeys(_BY_SQUARE, _SQUARES) | {"Eraser": 1}
        self._details: dict[str, int] = {}
        """By mode, the place of what was last chosen in the list."""

    def options(self) -> QWidget:
        modes = self.mode_buttons()
        self.swatches = {name: self._swatch(name) for name in PALETTE}
        self.shape, self.kinds = QComboBox(), QComboBox()
        self.shape.setAccessibleName("Shape of the brush")
        for text, squares in _SHAPES.items():
            self.shape.addItem(text, squares)
        self.kinds.setAccessibleName("Height, colour or kind of trap")
        self.kinds.setFixedWidth(130)
        for box in (self.shape, self.kinds):
            box.activated.connect(self._remember)
        self._show_settings()
        widgets = *self.swatches.values(), self.shape, self.kinds, *modes
        return frame(row(*widgets, STRETCH, spacing=4))

    def _swatch(self, name: str) -> QToolButton:
        made = QToolButton()
        under = LETTERS["grass" if name in _OUTDOORS else "stone"]
        ratio, on_it = self.view.devicePixelRatioF(), "" if name in LETTERS else name
        made.setIcon(QIcon(swatch(_SWATCH, ratio, LETTERS.get(name, under), on_it)))
        made.setIconSize(QSize(_SWATCH, _SWATCH))
        made.setFixedSize(_SWATCH + 6, _SWATCH + 6)
        made.setStyleSheet("padding: 0")
        made.setProperty("mode", name)
        made.setText(capital(name))
        made.setAccessibleName(capital(name))
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.setCheckable(True)
        made.setChecked(name == self.mode)
        made.clicked.connect(partial(self._pick, name))
        self.buttons.addButton(made)
        return tip(made, f"{_hint(name)} {_PICK}")

    def _pick(self, name: str, _checked: bool = True) -> None:
        self.choose(name)

    def choose(self, mode: str) -> None:
        super().choose(mode)
        self._show_settings()

    def activate(self) -> None:
        self.set_hint(self.modes.get(self.mode) or _hint(self.mode))

    def _show_settings(self) -> None:
        self.shape.setEnabled(self.mode in (*GROUNDS, "woods", "Eraser"))
        self.shape.setCurrentIndex(self.shape.findData(self._width))
        self.kinds.clear()
        for text, value in _DETAILS.get(self.mode, {}).items():
            self.kinds.addItem(text, value)
        for index, (kind, trap) in enumerate(READY_MADE.items() if self.mode == "Trap" else ()):
            self.kinds.addItem("Custom…" if kind == "custom" else trap.name, kind)
            self.kinds.setItemData(index, as_tooltip(figures(trap)), Qt.ItemDataRole.ToolTipRole)
        self.kinds.setEnabled(self.kinds.count() > 0)
        if not self.kinds.count():
            self.kinds.addItem(capital(self.mode))
        self.kinds.setCurrentIndex(self._details.get(self.mode, 0))

    def _remember(self) -> None:
        self._shapes[self.mode] = self.shape.currentData()
        self._details[self.mode] = self.kinds.currentIndex()
        self.view.setFocus()

    @property
    def _width(self) -> int:
        return self._shapes.get(self.mode, 3 if self.mode in ("woods", "deep water") else 2)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() not in (Key.Key_PageUp, Key.Key_PageDown):
            return super().key(event)
        step = 1 if event.key() == Key.Key_PageDown else -1
        now = PALETTE.index(self.mode) if self.mode in PALETTE else -step
        self.choose(PALETTE[(now + step) % len(PALETTE)])
        return True

    def _is_block(self, start: Pointer | None, pointer: Pointer) -> bool:
        """The keyboard marks out rectangles, but for the pen."""
        held = self.keyboard or pointer.shift or (start and start.shift)
        return self.mode != "Pen" and (self.mode in ("Trap", *JOINED) or bool(held))

    def _is_freehand(self, start: Pointer | None, pointer: Pointer) -> bool:
        wide = self.mode in (*GROUNDS, "woods", "Eraser") and self._width > 0
        return self.mode == "Pen" or (wide and not self._is_block(start, pointer))

    def _on_map(self, pointer: Pointer) -> Point:
        board, (x, y) = self.desk.fight.one(Board), pointer.point
        return round(max(0, min(x, board.width)), 2), round(max(0, min(y, board.height)), 2)

    def begin(self, pointer: Pointer) -> None:
        super().begin(pointer)
        self._points = [self._on_map(pointer)]

    def move(self, pointer: Pointer) -> None:
        # A brush takes few points, so that the curve through them hides the hand's tremor.
        point, apart = self._on_map(pointer), 0.08 if self.mode == "Pen" else 0.9
        if self.start and dist(point, self._points[-1]) >= apart:
            self._points = [*self._points[: MOST_POINTS - 2], point]
        super().move(pointer)

    def _path(self, start: Pointer | None, end: Pointer) -> tuple[Point, ...]:
        last = self._on_map(end)
        points = self._points if start else []
        return (*points, last) if not points or points[-1] != last else tuple(points)

    def preview(self, start: Pointer | None, pointer: Pointer) -> Overlay | None:
        if self._is_freehand(start, pointer):
            return Daub(self._path(start, pointer), 0.1 if self.mode == "Pen" else self._width)
        start = None if self.mode == "Label" else start
        return self.paint_preview(start, pointer, brush=not self._is_block(start, pointer))

    def confirm(self, pointer: Pointer) -> None:
        at_once = self.mode == "Label" or (self.mode in GROUNDS and self._width == _FILL)
        (self.click if at_once else super().confirm)(pointer)

    def stroke(self, start: Pointer, end: Pointer) -> None:
        from tracker.gm.map.dialogs import LabelDialog, TrapDialog

        squares = self.painted(start, end, brush=not self._is_block(start, end))
        detail = self.kinds.currentData()
        if self.mode == "Label":
            LabelDialog(self.desk, self.square(end)).open()
        elif self.mode == "Trap" and detail == "custom":
            TrapDialog(self.desk, squares[0], READY_MADE[detail]).open()
        elif self._is_freehand(start, end):
            self.desk.act(self._freehand(self._path(start, end), detail))
        else:
            self.desk.act(self._by_square(squares, detail))

    def _freehand(self, points: tuple[Point, ...], detail: Any) -> Action:
        if self.mode == "Pen":
            return PenStroke(points=points, colour=detail)
        if self.mode == "Eraser":
            return RubStroke(points=points, width=self._width)
        return PaintStroke(ground=self.mode, points=points, width=self._width, feet=detail)

    def _by_square(self, squares: tuple[Rectangle, ...], detail: Any) -> Action:
        mode: Any = self.mode
        if mode == "Trap":
            return LayTrap(kind=detail, squares=squares[0])
        if mode in ("Difficult", "Clear"):
            return PaintTerrain(kind=mode.lower(), squares=squares)
        if self._width == _FILL:
            room = room_at(self.desk.fight, squares[0][0])
            if mode in GROUNDS:
                squares = squares[:1] if room else ()
                return PaintSquares(ground=mode, squares=squares, room=bool(room), feet=detail)
            board = self.desk.fight.one(Board)
            whole = ((Square(0, 0), Square(board.width - 1, board.height - 1)),)
            squares = tuple((Square(*at), Square(*at)) for at in sorted(room)) or whole
        if mode == "Eraser":
            return RubOut(squares=squares)
        if mode in PROPS:
            return PlaceProp(kind=mode, squares=squares)
        return PaintSquares(ground=mode, squares=squares, feet=detail)

    def tooltip(self, pointer: Pointer) -> str:
        trap = trap_on(self.desk.fight, pointer.square)
        lines = [f"{trap.name}, {trap.state}: {figures(trap)}"] if trap else []
        return "\n".join([*lines, describe(self.desk.fight, pointer.square)]).strip()

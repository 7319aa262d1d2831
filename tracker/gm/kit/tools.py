"""What the GM's map tools have in common: the desk, and a cursor for the keyboard."""

from typing import ClassVar

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.canvas.tool import Pointer, Tool
from tracker.display.overlays import Cursor
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.labels import Label, add_labelled
from tracker.grid.squares import Space, Square
from tracker.index import Registry
from tracker.model.encounter import Board
from tracker.model.record import Id
from tracker.rules.space.ground import near

Key = Qt.Key

_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
ENTER = (Key.Key_Return, Key.Key_Enter)
TOOLS: Registry[type["MapTool"]] = Registry("tool")
"""Those of the tool bar, by title."""


def creature_at(desk: Desk, pointer: Pointer) -> Id:
    """The token under the pointer, or else whoever fills its square."""
    key = desk.map.token_at(pointer.point) if pointer.on_board else None
    if key and desk.fight.exists(key):
        return key
    there = near(desk.fight, Space(*pointer.square)) if pointer.on_board else []
    return max(there, key=lambda it: not it.dead).id if there else ""


class MapTool(Tool):
    """The arrow keys move a cursor, which a tool hears as the pointer moving. Enter is `confirm`.

    A subclass with a `title` gets a button in the tool bar. Esc goes back to the Play tool.
    """

    title: ClassVar[str] = ""
    icon: ClassVar[str] = ""
    shortcut: ClassVar[str] = ""
    rank: ClassVar[int] = 50
    ends_on_double_click: ClassVar[bool] = False
    """It hears a double click even when the first click has changed the encounter."""

    def __init_subclass__(cls) -> None:
        if vars(cls).get("title"):
            add_labelled(TOOLS, cls, Label(cls.rank, cls.title, cls.shortcut, cls.icon))

    def __init__(self, desk: Desk, actor: Id = "") -> None:
        self.desk, self.actor = desk, actor
        self.keyboard: Square | None = None
        """The cursor's square, while the keyboard is in use."""

    def options(self) -> QWidget | None:
        """A row of controls, shown over the top of the map while the tool is in hand."""
        return None

    def refresh(self) -> None:
        """The encounter or the selection has changed."""

    def confirm(self, pointer: Pointer) -> None:
        """Enter on the cursor's square. It is a click, unless a tool does otherwise."""
        self.press(pointer._replace(held=True))
        self.release(pointer)

    def cancel(self) -> bool:
        """Esc. Returns whether there was something under way to cancel."""
        return False

    def creature_at(self, pointer: Pointer) -> Id:
        return creature_at(self.desk, pointer)

    def pointer_on(self, square: Square, *, shift: bool = False) -> Pointer:
        """Its corner is the square's top left."""
        found = self.view.pointer_at(QPointF(self.view.position_of(square)))
        point = square.x + 0.5, square.y + 0.5
        return found._replace(square=square, corner=square, point=point, on_board=True, shift=shift)

    def put_cursor(self, square: Square | None) -> None:
        self.keyboard = square
        self.show("cursor", Cursor(square) if square else None)
        if square:
            self.view.ensure_visible([square])
            self.move(self.pointer_on(square))

    def home(self) -> Square:
        """Where the cursor starts: on whoever the tool acts for, or else on the selection."""
        desk, camera = self.desk, self.view.camera
        places = (desk.fight.creature(id).at for id in (self.actor, desk.subject) if id)
        return next(filter(None, places), Square(int(camera.x), int(camera.y)))

    def key(self, event: QKeyEvent) -> bool:
        shift = Qt.KeyboardModifier.ShiftModifier in event.modifiers()
        if event.key() in _ARROWS:
            (x, y), (dx, dy) = self.keyboard or self.home(), _ARROWS[event.key()]
            board, stride = self.desk.fight.one(Board), 5 if shift else 1
            x, y = min(x + dx * stride, board.width - 1), min(y + dy * stride, board.height - 1)
            self.put_cursor(Square(max(0, x), max(0, y)))
        elif event.key() in ENTER and self.keyboard:
            self.confirm(self.pointer_on(self.keyboard, shift=shift))
        elif event.key() == Key.Key_Escape:
            return self.cancel()
        else:
            return False
        return True

    def deactivate(self) -> None:
        self.keyboard = None

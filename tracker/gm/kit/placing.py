"""Asks where on the map something new is to stand."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Qt

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.display.overlays import Ghost
from tracker.display.scene import Token
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.tools import MapTool
from tracker.grid.squares import Square
from tracker.model.encounter import Board


class Placing(MapTool):
    """Its cursor starts in the middle of the view, so Enter alone will do."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self, desk: Desk, what: str, token: Token, then: Callable[[Square], object]
    ) -> None:
        super().__init__(desk)
        self._token, self._then = token, then
        self.hint = f"Place {what}: " + key_name(
            "click a square, or use the arrows and Enter. Esc cancels."
        )

    def home(self) -> Square:
        camera = self.view.camera
        return self._fitted(Square(int(camera.x), int(camera.y)))

    def _fitted(self, square: Square) -> Square:
        """The nearest top-left square at which the whole token is on the map."""
        board, side = self.desk.fight.one(Board), max(1, int(self._token.space))
        x, y = min(square.x, board.width - side), min(square.y, board.height - side)
        return Square(max(0, x), max(0, y))

    def move(self, pointer: Pointer) -> None:
        if pointer.square != self.keyboard:
            self.put_cursor(None)
        ghost = Ghost(replace(self._token, square=self._fitted(pointer.square)))
        self.show("ghost", ghost if pointer.on_board else None)

    def release(self, pointer: Pointer) -> None:
        if pointer.on_board:
            self.desk.put_away()
            self.desk.attempt(lambda: self._then(self._fitted(pointer.square)))

    def begin(self) -> None:
        self.desk.take_up(self)
        self.put_cursor(self.home())

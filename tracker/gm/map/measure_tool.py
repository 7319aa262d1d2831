"""The ruler."""

from itertools import pairwise

from PySide6.QtCore import Qt

from tracker.canvas.tool import Pointer
from tracker.display.overlays import Ruler
from tracker.gm.kit.tools import MapTool
from tracker.gm.sharing.sharing import Sharing
from tracker.grid.squares import Space, Square, feet_across
from tracker.projection.plans import ruler_plan
from tracker.rules.space.ground import ground


class Measure(MapTool):
    title = "Measure"
    icon = "mdi6.ruler"
    shortcut = "Ctrl+2"
    rank = 10
    cursor = Qt.CursorShape.CrossCursor
    hint = "Drag between two squares, or click square after square. Esc clears it."

    _squares: tuple[Square, ...] = ()

    def press(self, pointer: Pointer) -> None:
        self._squares += (pointer.square,)
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if not self._squares:
            return
        squares = [*self._squares, pointer.square]
        legs = [(abs(a.x - b.x), abs(a.y - b.y)) for a, b in pairwise(squares)]
        # Diagonals are counted over the whole way, as they are in a move.
        text = f"{feet_across(sum(map(max, legs)), sum(map(min, legs)))} ft"
        land = ground(self.desk.fight)
        if not all(land.line_of_effect(Space(*a), Space(*b)) for a, b in pairwise(squares)):
            text += " · through a wall"
        self._lay(Ruler(tuple(Space(*each).centre for each in squares), text))

    def _lay(self, ruler: Ruler | None) -> None:
        self.show("ruler", ruler)
        self.desk.part(Sharing).show_plan(lambda fight: ruler_plan(fight, ruler))

    def release(self, pointer: Pointer) -> None:
        if pointer.dragged:
            self.move(pointer)
            self._squares = ()

    def cancel(self) -> bool:
        showing, self._squares = self.view.overlay("ruler") is not None, ()
        self._lay(None)
        return showing

    def context_menu(self, pointer: Pointer) -> None:
        self.cancel()

    def deactivate(self) -> None:
        super().deactivate()
        self.cancel()

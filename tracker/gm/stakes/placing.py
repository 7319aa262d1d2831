"""Puts the prize where the GM points: in a creature's hands, or on a square."""

from PySide6.QtCore import Qt

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.display.overlays import Rings
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.tools import MapTool
from tracker.grid.squares import Space
from tracker.house.stakes.prize_edits import GrantPrize, PlacePrize


class PlacingPrize(MapTool):
    cursor = Qt.CursorShape.CrossCursor
    hint = key_name(
        "Click a creature or a square for the prize, or use the arrows and Enter. Esc cancels."
    )

    prize = ""

    def move(self, pointer: Pointer) -> None:
        self.show("prize", Rings((Space(*pointer.square),), "gold") if pointer.on_board else None)

    def release(self, pointer: Pointer) -> None:
        if pointer.on_board and not pointer.dragged:
            holder = self.creature_at(pointer)
            self.desk.put_away()
            self.desk.act(
                GrantPrize(actor=holder, prize=self.prize)
                if holder
                else PlacePrize(square=pointer.square, prize=self.prize)
            )


def place_prize(desk: Desk, name: str) -> None:
    tool = PlacingPrize(desk)
    tool.prize = name
    desk.take_up(tool)
    desk.map.setFocus()

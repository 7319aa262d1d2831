"""The marks that only the players' panels have."""

from PySide6.QtCore import QPointF

from tracker.canvas.faces import draw_bolts
from tracker.canvas.marks import Blend, Box, Colour, Easel, Mark

_CARD = Blend("panel", "raised", 0.7)


def plate(
    x: float, y: float, width: float, height: float, edge: Colour = "", tint: Colour = ""
) -> Box:
    """A card, or with a `tint` and no edge the ground of a chip."""
    fill = Blend(_CARD, tint, 0.13) if tint else _CARD
    return Box(x + 1, y + 1, width - 2, height - 2, 11, fill, edge, 2)


class Bolts(Mark, frozen=True):
    left: int
    spent: int

    def draw(self, on: Easel) -> None:
        start = QPointF(self.x, self.y + self.height / 2)
        draw_bolts(on.painter, start, self.height, self.left, self.spent)

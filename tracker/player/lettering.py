"""What the panels round the players' map are made of: cards, wrapped words and chips."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.canvas.ink import PLAYERS_TEXT, rounded
from tracker.canvas.pictures import Pictures
from tracker.canvas.text import CENTRE, draw_text, text_width
from tracker.canvas.theme import blend, colours
from tracker.display.view import Chip

T = TypeVar("T")

TEXT = PLAYERS_TEXT
LINE = 23
GAP = 8


class Panel(QWidget, Generic[T]):
    """It paints one value, and is painted again only when that changes."""

    surface = "window"

    def __init__(self, parent: QWidget, pictures: Pictures, shown: T) -> None:
        super().__init__(parent)
        self.pictures, self.shown = pictures, shown
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        pictures.loaded.connect(self.update)

    def present(self, shown: T) -> None:
        if shown != self.shown:
            self.shown = shown
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(getattr(colours(), self.surface)))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter, QRectF(self.rect()))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError


def card_fill() -> str:
    return blend(colours().panel, colours().raised, 0.7)


def draw_card(painter: QPainter, box: QRectF, edge: str = "", fill: str = "") -> None:
    outline = rounded(box.adjusted(1, 1, -1, -1), 10)
    painter.fillPath(outline, QColor(fill or card_fill()))
    if edge:
        painter.strokePath(outline, QPen(QColor(edge), 2))


def draw_bar(painter: QPainter, box: QRectF, fraction: float, colour: str) -> None:
    painter.fillPath(rounded(box, box.height() / 2), QColor(colours().line))
    if fraction > 0:
        full = QRectF(box.x(), box.y(), max(box.height(), box.width() * fraction), box.height())
        painter.fillPath(rounded(full, box.height() / 2), QColor(colour))


@lru_cache(maxsize=512)
def wrapped(
    text: str, width: float, most: int, pixels: int = TEXT, bold: bool = False
) -> list[str]:
    """At most so many lines. The last takes all that is left, and is cut short when drawn."""
    lines: list[str] = []
    for word in text.split() if most > 0 else ():
        longer = f"{lines[-1]} {word}" if lines else ""
        if lines and (len(lines) == most or text_width(longer, pixels, bold) <= width):
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


class PlacedChip(NamedTuple):
    chip: Chip
    x: float
    row: int
    width: float


def flowed(chips: Sequence[Chip], width: float, *, pills: bool) -> list[PlacedChip]:
    """In rows. One that is too long for a row goes on in the next."""
    padding, gap = (16, 5) if pills else (0, 14)
    placed, x, row = list[PlacedChip](), 0.0, 0
    for chip in chips:
        for words in wrapped(chip.text, width - padding, 4, TEXT, pills):
            wide = min(width, text_width(words, TEXT, pills) + padding + 1)
            if x and x + wide > width:
                x, row = 0, row + 1
            placed.append(PlacedChip(Chip(words, chip.tone), x, row, wide))
            x += wide + gap
    return placed


def chip_pitch(pills: bool) -> int:
    return 28 if pills else 21


def draw_chips(
    painter: QPainter, corner: QPointF, placed: Sequence[PlacedChip], *, pills: bool
) -> None:
    """Without pills, a dot parts one from the next."""
    for chip, x, row, width in placed:
        colour = colours().tone(chip.tone)
        box = QRectF(
            corner.x() + x, corner.y() + row * chip_pitch(pills), width, 24 if pills else 21
        )
        if pills:
            painter.fillPath(rounded(box, 12), QColor(blend(card_fill(), colour, 0.13)))
        elif x:
            dot = QRectF(box.left() - 9, box.center().y() - 1, 4, 4)
            painter.fillPath(rounded(dot, 2), QColor(colours().muted))
        draw_text(painter, box, chip.text, TEXT, colour, pills, CENTRE)

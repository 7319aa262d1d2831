"""The panels round the players' map are laid out as marks, and repaint only those that change."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.canvas.faces import draw_bolts, draw_face, face_colour
from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import PLAYERS_TEXT, rounded
from tracker.canvas.pictures import Pictures
from tracker.canvas.text import draw_text
from tracker.canvas.theme import blend, colours, energy_colour, legible
from tracker.display.scene import Energy, Face


class OfEnergy(NamedTuple):
    energy: Energy


Colour = str | Face | OfEnergy
"""The name of one of the theme's, a creature's own or an energy's. So no layout holds a theme."""


def _colour(colour: Colour) -> str:
    if isinstance(colour, str):
        return str(getattr(colours(), colour))
    return face_colour(colour) if isinstance(colour, Face) else legible(energy_colour(colour[0]))


@lru_cache(maxsize=32)
def _card_fill(panel: str, raised: str, tint: str) -> QColor:
    fill = blend(panel, raised, 0.7)
    return QColor(blend(fill, tint, 0.13) if tint else fill)


class Mark(Struct, frozen=True, cache_hash=True):
    x: float
    y: float
    width: float
    height: float

    @property
    def box(self) -> QRectF:
        return QRectF(self.x, self.y, self.width, self.height)

    @property
    def spill(self) -> float:
        """How far beyond its box it may paint."""
        return 3

    def reach(self, enlarged: float) -> QRect:
        """All the pixels that it may touch."""
        spill = self.spill
        x, y = int((self.x - spill) * enlarged), int((self.y - spill) * enlarged)
        width, height = (self.width + 2 * spill) * enlarged, (self.height + 2 * spill) * enlarged
        return QRect(x, y, int(width) + 2, int(height) + 2)

    def draw(self, painter: QPainter, pictures: Pictures) -> None:
        raise NotImplementedError


class Words(Mark, frozen=True):
    text: str
    size: int
    colour: Colour = "text"
    bold: bool = False

    def draw(self, painter: QPainter, pictures: Pictures) -> None:
        draw_text(painter, self.box, self.text, self.size, _colour(self.colour), self.bold)


class Plate(Mark, frozen=True):
    """A card, or with a `tint` and no edge the ground of a chip."""

    edge: Colour = ""
    tint: Colour = ""

    def draw(self, painter: QPainter, pictures: Pictures) -> None:
        theme, outline = colours(), rounded(self.box.adjusted(1, 1, -1, -1), 11)
        tint = _colour(self.tint) if self.tint else ""
        painter.fillPath(outline, _card_fill(theme.panel, theme.raised, tint))
        if self.edge:
            painter.strokePath(outline, QPen(QColor(_colour(self.edge)), 2))


class Bar(Mark, frozen=True):
    """Its ends are round."""

    colour: Colour
    faint: bool = False

    def draw(self, painter: QPainter, pictures: Pictures) -> None:
        radius, colour = min(self.width, self.height) / 2, _colour(self.colour)
        fill = blend(colours().panel, colour, 0.4) if self.faint else colour
        painter.fillPath(rounded(self.box, radius), QColor(fill))


class Portrait(Mark, frozen=True):
    face: Face

    @property
    def spill(self) -> float:
        return 3 + max(self.width * 0.4, PLAYERS_TEXT) * max(0.75, len(self.face.number) / 3)

    def draw(self, painter: QPainter, pictures: Pictures) -> None:
        draw_face(painter, self.box, self.face, pictures, PLAYERS_TEXT)


class Icon(Mark, frozen=True):
    name: str
    colour: Colour

    def draw(self, painter: QPainter, pictures: Pictures) -> None:
        draw_icon(painter, self.name, self.box.center(), self.width, _colour(self.colour))


class Bolts(Mark, frozen=True):
    left: int
    spent: int

    def draw(self, painter: QPainter, pictures: Pictures) -> None:
        start = QPointF(self.x, self.y + self.height / 2)
        draw_bolts(painter, start, self.height, self.left, self.spent)


class Sheet(NamedTuple):
    """Marks from the bottom up, and the height that they take."""

    marks: tuple[Mark, ...] = ()
    height: int = 0

    def at(self, x: float, y: float) -> list[Mark]:
        return [replace(mark, x=mark.x + x, y=mark.y + y) for mark in self.marks]


def stacked(sheets: Iterable[Sheet], gap: int = 0) -> Sheet:
    """One under another."""
    marks, top = list[Mark](), 0
    for sheet in sheets:
        if sheet.height:
            marks += sheet.at(0, top) if top else sheet.marks
            top += sheet.height + gap
    return Sheet(tuple(marks), max(0, top - gap))


def gauge(x: float, y: float, width: float, height: float, full: float, colour: str) -> list[Mark]:
    level = [Bar(x, y, max(height, width * full), height, colour)] if full > 0 else []
    return [Bar(x, y, width, height, "line"), *level]


class Panel(QWidget):
    def __init__(self, parent: QWidget, pictures: Pictures, surface: str) -> None:
        super().__init__(parent)
        self.marks: tuple[Mark, ...] = ()
        self.enlarged = 1.0
        self._reaches: dict[Mark, QRect] = {}
        self._pictures, self._surface = pictures, surface
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        pictures.loaded.connect(self.update)

    def enlarge(self, times: float) -> None:
        """Present a sheet afterwards."""
        self.enlarged, self.marks, self._reaches = times, (), {}
        self.update()

    def present(self, sheet: Sheet) -> None:
        if sheet.marks is self.marks:
            return
        old, self.marks = self._reaches, sheet.marks
        self._reaches = {mark: old.get(mark) or mark.reach(self.enlarged) for mark in sheet.marks}
        for mark in old.keys() ^ self._reaches.keys():
            self.update(old.get(mark) or self._reaches[mark])

    def paintEvent(self, event: QPaintEvent) -> None:
        due = event.region()
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(_colour(self._surface)))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.enlarged, self.enlarged)
            for mark, reach in self._reaches.items():
                if due.intersects(reach):
                    mark.draw(painter, self._pictures)

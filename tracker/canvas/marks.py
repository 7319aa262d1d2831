"""Panels are laid out as marks, which are plain values, and repaint only those that change."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from math import ceil
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.canvas.faces import draw_face, face_colour
from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import PLAYERS_TEXT, rounded
from tracker.canvas.pictures import Pictures
from tracker.canvas.sprites import sprite
from tracker.canvas.text import LEFT, draw_text_in
from tracker.canvas.theme import Colours, blend, colours, energy_colour, legible
from tracker.display.scene import Energy, Face

_SMOOTH = QPainter.RenderHint.Antialiasing


class OfEnergy(NamedTuple):
    energy: Energy


class Blend(Struct, frozen=True):
    under: "Colour"
    over: "Colour"
    opacity: float


Colour = str | Face | OfEnergy | Blend
"""The name of one of the theme's, a creature's own or an energy's. So no layout holds a theme."""


@lru_cache(maxsize=256)
def colour_in(theme: Colours, colour: Colour) -> str:
    """`theme` is the one in use."""
    if isinstance(colour, str):
        return str(getattr(theme, colour))
    if isinstance(colour, Blend):
        return blend(colour_in(theme, colour.under), colour_in(theme, colour.over), colour.opacity)
    return face_colour(colour) if isinstance(colour, Face) else legible(energy_colour(colour[0]))


@lru_cache(maxsize=256)
def _paint(theme: Colours, colour: Colour) -> QColor:
    return QColor(colour_in(theme, colour))


class Easel(NamedTuple):
    """What marks are drawn on."""

    painter: QPainter
    theme: Colours
    ratio: float
    """Device pixels to one of a mark's."""
    pictures: Pictures | None = None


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
        right, bottom = self.x + self.width + spill, self.y + self.height + spill
        return QRect(x, y, ceil(right * enlarged) - x, ceil(bottom * enlarged) - y)

    def draw(self, on: Easel) -> None:
        raise NotImplementedError


class Words(Mark, frozen=True):
    """One line, which is cut short if it does not fit."""

    text: str
    size: int
    colour: Colour = "text"
    bold: bool = False
    align: Qt.AlignmentFlag = LEFT

    def draw(self, on: Easel) -> None:
        box, ink = (self.x, self.y, self.width, self.height), colour_in(on.theme, self.colour)
        draw_text_in(on.painter, box, self.text, self.size, ink, self.bold, self.align)


class Box(Mark, frozen=True):
    """Its corners are round. Half of its edge lies outside it."""

    radius: float
    fill: Colour = ""
    edge: Colour = ""
    thickness: float = 1

    def draw(self, on: Easel) -> None:
        outline = rounded(self.box, self.radius)
        if self.fill:
            on.painter.fillPath(outline, _paint(on.theme, self.fill))
        if self.edge:
            on.painter.strokePath(outline, QPen(_paint(on.theme, self.edge), self.thickness))


def bar(x: float, y: float, width: float, height: float, colour: Colour) -> Box:
    """Its ends are round."""
    return Box(x, y, width, height, min(width, height) / 2, colour)


def gauge(x: float, y: float, width: float, height: float, full: float, colour: str) -> list[Mark]:
    level = [bar(x, y, max(height, width * full), height, colour)] if full > 0 else []
    return [bar(x, y, width, height, "line"), *level]


class Portrait(Mark, frozen=True):
    face: Face
    smallest: int = PLAYERS_TEXT
    """The size of its number."""
    faint: bool = False

    @property
    def spill(self) -> float:
        number = self.face.number
        return 3 + bool(number) * max(self.width * 0.4, self.smallest) * max(0.75, len(number) / 3)

    def draw(self, on: Easel) -> None:
        if self.faint:
            on.painter.setOpacity(0.5)
        draw_face(on.painter, self.box, self.face, on.pictures, self.smallest)
        if self.faint:
            on.painter.setOpacity(1)


class Icon(Mark, frozen=True):
    name: str
    colour: Colour

    def draw(self, on: Easel) -> None:
        ink = colour_in(on.theme, self.colour)
        draw_icon(on.painter, self.name, self.box.center(), self.width, ink)


@lru_cache(maxsize=512)
def _reach_of(marks: tuple[Mark, ...], enlarged: float) -> QRect:
    return reduce(QRect.united, (it.reach(enlarged) for it in marks), QRect()).adjusted(0, 0, 1, 1)


class Block(Mark, frozen=True):
    """Marks that are measured from its corner, so that they need not move with it."""

    marks: tuple[Mark, ...]

    def reach(self, enlarged: float) -> QRect:
        x, y = int(self.x * enlarged), int(self.y * enlarged)
        return _reach_of(self.marks, enlarged).translated(x, y)

    def draw(self, on: Easel) -> None:
        on.painter.translate(self.x, self.y)
        for mark in self.marks:
            mark.draw(on)
        on.painter.translate(-self.x, -self.y)


class Stamp(Block, frozen=True):
    """A block that is drawn once and then copied. It holds no portrait, as that may load later."""

    @property
    def spill(self) -> float:
        return 0

    reach = Mark.reach

    def draw(self, on: Easel) -> None:
        _, theme, ratio, _ = on

        def make(painter: QPainter) -> None:
            painter.scale(ratio, ratio)
            painter.setRenderHint(_SMOOTH)
            easel = Easel(painter, theme, ratio)
            for mark in self.marks:
                mark.draw(easel)

        wide, high = ceil(self.width * ratio), ceil(self.height * ratio)
        made = sprite((self.marks, theme, ratio), wide, high, make, ratio)
        on.painter.drawPixmap(round(self.x), round(self.y), made)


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


class Panel(QWidget):
    """It paints its own ground, so a change within it repaints nothing that lies behind."""

    def __init__(
        self, surface: str, pictures: Pictures | None = None, parent: QWidget | None = None
    ) -> None:
        """`surface` is the name of the theme's colour that the marks lie on."""
        super().__init__(parent)
        self.marks: Sequence[Mark] = ()
        self.enlarged = 1.0
        self._reaches: dict[Mark, QRect] = {}
        self._pictures = pictures
        self.lay_on(surface)
        if pictures:
            pictures.loaded.connect(self.update)

    def lay_on(self, surface: str) -> None:
        """With no surface, what lies behind shows through."""
        self.surface = surface
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, bool(surface))

    def enlarge(self, times: float) -> None:
        """Present marks afterwards."""
        self.enlarged, self.marks, self._reaches = times, (), {}
        self.update()

    def present(self, marks: Sequence[Mark]) -> None:
        """From the bottom up."""
        if marks == self.marks:
            return
        old, enlarged, self.marks = self._reaches, self.enlarged, marks
        new = self._reaches = {m: old[m] if m in old else m.reach(enlarged) for m in marks}
        changed = [*map(old.__getitem__, old.keys() - new), *map(new.__getitem__, new.keys() - old)]
        # As one box, since Qt is slow to paint through a ragged clip.
        self.update(reduce(QRect.united, changed, QRect()))

    def paintEvent(self, event: QPaintEvent) -> None:
        is_due, theme, enlarged = event.region().intersects, colours(), self.enlarged
        with QPainter(self) as painter:
            if self.surface:
                painter.fillRect(event.rect(), _paint(theme, self.surface))
            painter.setRenderHint(_SMOOTH)
            if enlarged != 1:
                painter.scale(enlarged, enlarged)
            easel = Easel(painter, theme, self.devicePixelRatioF() * enlarged, self._pictures)
            for mark, reach in self._reaches.items():
                if is_due(reach):
                    mark.draw(easel)

"""A painted list of headings and facts. One widget is far cheaper to refresh than a label each."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from tracker.canvas.sprites import sprite
from tracker.canvas.text import CENTRE, LEFT, RIGHT, as_tooltip, draw_text, text_width, wrapped
from tracker.canvas.theme import TEXT_SIZE, colours
from tracker.model.breakdown import Breakdown

_LINE, _HEADING, _TILE, _GAP, _MORE = 21, 28, 44, 5, 17
_MOST_LINES = 12


class Fact(NamedTuple):
    name: str
    value: str = ""
    hint: str | Breakdown = ""
    """The working, shown when the pointer rests on it or the keyboard comes to it."""
    dim: bool = False
    do: Callable[[], object] | None = None

    @property
    def ink(self) -> str:
        return colours().muted if self.dim else colours().text


class Tiles(NamedTuple):
    """Facts side by side, each with its number above its name."""

    facts: tuple[Fact, ...]


Part = str | Fact | Tiles
"""A plain string is a heading."""


def _looks(part: Part) -> object:
    """What is painted of it."""
    if isinstance(part, Fact):
        return part.name, part.value, part.dim, part.do is None
    return part if isinstance(part, str) else list(map(_looks, part.facts))


def _draw_tile(painter: QPainter, fact: Fact, box: QRectF, ratio: float) -> None:
    def make(painter: QPainter) -> None:
        painter.scale(ratio, ratio)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _make_tile(painter, fact, QRectF(0, 0, wide, _TILE))

    wide, key = int(box.width()), (fact.name, fact.value, fact.ink, ratio)
    made = sprite(key, ceil(wide * ratio), ceil(_TILE * ratio), make, ratio)
    painter.drawPixmap(round(box.x()), round(box.y()), made)


def _make_tile(painter: QPainter, fact: Fact, box: QRectF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours().raised))
    painter.drawRoundedRect(box, 6, 6)
    size = next((n for n in (16, 14) if text_width(fact.value, n, True) <= box.width()), 12)
    draw_text(painter, box.adjusted(0, 4, 0, -18), fact.value, size, fact.ink, True, CENTRE)
    draw_text(painter, box.adjusted(0, 25, 0, -3), fact.name, 11, colours().muted, align=CENTRE)


class Facts(QWidget):
    def __init__(self, ground: str = "panel") -> None:
        """`ground` is the name of the theme's colour that it lies on."""
        super().__init__()
        self._ground = ground
        self._heights: list[int] = []
        self._first_click = False
        """By the second of a double click, another fact may lie under the pointer."""
        self.parts: Sequence[Part] = ()
        self._chosen = 0
        self._looks: list[object] = []
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_parts(self, parts: Sequence[Part]) -> None:
        looks = list(map(_looks, parts))
        if looks != self._looks:
            heights = list(map(self._height, parts))
            self.setFixedHeight(sum(heights))
            if heights != self._heights:
                self._heights = heights
                self.update()
            top = 0
            for height, new, old in zip(heights, looks, self._looks, strict=False):
                if new != old:
                    self.update(0, top, self.width(), height)
                top += height
        self.parts, self._looks = parts, looks

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._looks = []
            self.show_parts(self.parts)

    def broken(self, fact: Fact) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The lines of its name, and of a value that has no room beside that."""
        width = self.width()
        if text_width(fact.name, TEXT_SIZE) + text_width(fact.value, TEXT_SIZE) + 10 <= width:
            return (fact.name,), ()
        name, value = (wrapped(text, width, TEXT_SIZE)[:_MOST_LINES] for text in fact[:2])
        return name or ("",), value

    def _height(self, part: Part) -> int:
        if isinstance(part, Fact):
            return _LINE + _MORE * (sum(map(len, self.broken(part))) - 1)
        return _HEADING if isinstance(part, str) else _TILE + _GAP

    def boxes(self) -> list[tuple[str | Fact, QRectF]]:
        found: list[tuple[str | Fact, QRectF]] = []
        top, width = 0, self.width()
        for part, height in zip(self.parts, self._heights, strict=True):
            if isinstance(part, Tiles):
                step = (width + _GAP) / len(part.facts)
                tiles = enumerate(part.facts)
                found += [(each, QRectF(i * step, top, step - _GAP, _TILE)) for i, each in tiles]
            else:
                found.append((part, QRectF(0, top, width, height)))
            top += height
        return found

    def _facts(self) -> list[tuple[Fact, QRectF]]:
        return [(part, box) for part, box in self.boxes() if isinstance(part, Fact)]

    def _at(self, x: float, y: float) -> Fact | None:
        return next((fact for fact, box in self._facts() if box.contains(x, y)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, due, ratio = colours(), QRectF(event.rect()), self.devicePixelRatioF()
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), getattr(theme, self._ground))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for part, box in self.boxes():
                if not box.intersects(due):
                    continue
                if isinstance(part, str):
                    draw_text(painter, box.adjusted(0, 10, 0, -4), part.upper(), 11, theme.muted)
                elif box.height() == _TILE:
                    _draw_tile(painter, part, box, ratio)
                else:
                    self.draw_line(painter, part, box)
            if self.hasFocus() and (facts := self._facts()):
                _, box = facts[self._chosen % len(facts)]
                painter.setPen(QPen(QColor(theme.accent), 1))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)

    def draw_line(self, painter: QPainter, fact: Fact, box: QRectF) -> None:
        theme = colours()
        tone = theme.accent if fact.do and not fact.dim else theme.muted
        name, value = self.broken(fact)
        if value or name[1:] or not fact.value:
            for index, text in enumerate((*name, *value)):
                line = QRectF(box.left(), box.top() + index * _MORE, box.width(), _LINE)
                ink, side = (fact.ink, LEFT) if index < len(name) else (tone, RIGHT)
                draw_text(painter, line, text, TEXT_SIZE, ink, align=side)
            return
        room = max(box.width() * 0.55, box.width() - text_width(fact.name, TEXT_SIZE) - 10)
        wide = min(text_width(fact.value, TEXT_SIZE) + 2, room)
        left, right = box.adjusted(0, 0, -wide - 6, 0), box.adjusted(box.width() - wide, 0, 0, 0)
        draw_text(painter, left, fact.name, TEXT_SIZE, fact.ink)
        draw_text(painter, right, fact.value, TEXT_SIZE, tone, align=RIGHT)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            fact = self._at(event.x(), event.y())
            QToolTip.showText(event.globalPos(), as_tooltip(str(fact.hint) if fact else ""), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._first_click = event.type() == QEvent.Type.MouseButtonPress

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        fact = self._at(event.position().x(), event.position().y())
        if fact and fact.do and self._first_click and event.button() == Qt.MouseButton.LeftButton:
            fact.do()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        facts, key = self._facts(), event.key()
        if facts and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._chosen = (self._chosen + (1 if key == Qt.Key.Key_Down else -1)) % len(facts)
            fact, box = facts[self._chosen]
            QToolTip.showText(
                self.mapToGlobal(box.bottomLeft().toPoint()), as_tooltip(str(fact.hint)), self
            )
            self.update()
        elif facts and key == Qt.Key.Key_Space and (do := facts[self._chosen % len(facts)][0].do):
            do()
        else:
            event.ignore()

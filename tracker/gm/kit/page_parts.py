"""The small pieces that a panel’s pages are made of."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QWidget,
)

from tracker.canvas.icons import draw_icon, icon
from tracker.canvas.ink import rounded
from tracker.canvas.theme import DARK, blend, colours
from tracker.display.scene import Tone
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.widgets import STRETCH, button, column, frame, heading, label, row, words

Ink = Tone | int
"""A tone, or a side's colour. It is looked up when painting, so that it follows the theme."""
Item = QWidget | QLayout | None

TOP = Qt.AlignmentFlag.AlignTop


def colour_of(ink: Ink) -> str:
    return colours().side(ink) if isinstance(ink, int) else colours().tone(ink)


class Card(QFrame):
    def __init__(self, ink: Ink, *items: Item, spacing: int = 4) -> None:
        super().__init__()
        self._ink = ink
        self.setLayout(column(*filter(None, items), spacing=spacing))
        self.setContentsMargins(10, 8, 8, 9)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            theme = colours()
            # Whichever surface is further from a button's, so that buttons stand out on it.
            under, depth = (theme.window, 0.11) if theme is DARK else (theme.panel, 0.08)
            tint = blend(under, colour_of(self._ink), depth)
            painter.fillPath(rounded(QRectF(self.rect()), 8), QColor(tint))


class Emblem(QWidget):
    def __init__(self, name: str, ink: Ink, size: int = 16) -> None:
        super().__init__()
        self._name, self._ink, self._size = name, ink, size
        self.setFixedSize(size + 4, max(size + 2, 18))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            centre = QPointF(self.width() / 2, self.height() / 2)
            draw_icon(painter, self._name, centre, self._size, colour_of(self._ink))


class Meter(QWidget):
    def __init__(self, fraction: float, ink: Ink) -> None:
        super().__init__()
        self._fraction, self._ink = fraction, ink
        self.setFixedHeight(6)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for part, colour in ((1, colours().line), (self._fraction, colour_of(self._ink))):
                painter.fillPath(rounded(QRectF(0, 0, self.width() * part, 6), 3), QColor(colour))


def optional(text: str, variant: str = "muted") -> QLabel | None:
    return words(text, variant) if text else None


def lead(first: QWidget, middle: QWidget | QLayout, *rest: QWidget) -> QHBoxLayout:
    """A row whose middle takes the slack, with the others level with its first line."""
    result = row(first, middle, *rest, spacing=5)
    result.setStretch(1, 1)
    for widget in (first, *rest):
        result.setAlignment(widget, TOP)
    return result


def fact(name: str, text: str) -> QHBoxLayout | None:
    if not text:
        return None
    key = label(name, "muted")
    key.setFixedWidth(56)
    return lead(key, words(text))


def action(
    text: str, do: Callable[[], object], variant: str = "tool", hint: str = ""
) -> QPushButton:
    result = button(text, do, variant, hint)
    result.setAccessibleName(text)
    return result


def glyph(name: str, title: str, do: Callable[[], object]) -> QPushButton:
    """A button that is only an icon. Its title is its tooltip."""
    result = button("", do, "flat", title)
    result.setAccessibleName(title)
    result.setIcon(icon(name, colours().muted))
    result.setIconSize(QSize(14, 14))
    result.setFixedSize(24, 20)
    return result


def more(title: str, fill: Callable[[Menu], object]) -> QPushButton:
    result: QPushButton = glyph("mdi6.dots-vertical", title, lambda: Menu.drop_from(result, fill))
    return result


def menu_button(text: str, fill: Callable[[Menu], object], hint: str = "") -> QPushButton:
    result: QPushButton = action(text, lambda: Menu.drop_from(result, fill), hint=hint)
    return result


def section(
    desk: Desk, title: str, adds: str = "", add: Callable[[Desk], object] | None = None
) -> QWidget:
    plus = [glyph("mdi6.plus", adds, partial(add, desk))] if add else []
    return frame(row(heading(title), STRETCH, *plus), margins=(0, 6, 0, 0))


def remark(desk: Desk, text: str) -> QWidget:
    return words(text, "muted")


def banner(desk: Desk, emblem: str, tone: Tone, text: str) -> QWidget:
    return Card(tone, lead(Emblem(emblem, tone), words(text, tone)))


def invitation(
    desk: Desk, emblem: str, title: str, text: str, offer: str, do: Callable[[Desk], object]
) -> QWidget:
    """What a page shows until it is used."""
    lines = words(title, "title"), words(text, "muted")
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    mark = row(STRETCH, Emblem(emblem, "muted", 34), STRETCH)
    go = row(STRETCH, action(offer, partial(do, desk), "primary"), STRETCH)
    return frame(column(mark, *lines, go, spacing=12), margins=(8, 40, 8, 16))

"""Small widgets that show users' text as plain text, and layouts in one line."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tracker.canvas.keys import key_name
from tracker.canvas.text import (
    CENTRE,
    LEFT,
    RIGHT,
    as_tooltip,
    draw_text,
    elided,
    line_height,
    text_width,
)
from tracker.canvas.theme import LABELS, TEXT_SIZE, Lettering, colours

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)

STRETCH = None
"""In a row or a column, the place that takes up the slack."""

TITLE_BAR = QSize(2, 32)
"""A guess at a window's frame, whose size is not known until it is on the screen."""


def tip(widget: W, text: str) -> W:
    if (hint := as_tooltip(text)) != widget.toolTip():
        widget.setToolTip(hint)
    return widget


def is_one_of(widget: QWidget | None, kinds: Iterable[str]) -> bool:
    """By the names of Qt's classes, since PySide6 takes a while to set up each that is imported."""
    return widget is not None and any(map(widget.inherits, kinds))


def no_mnemonic(text: str) -> str:
    """For buttons, tabs and menus, which read `&` as an underline and a tab as a column."""
    return text.replace("&", "&&").replace("\t", " ")


def styled(widget: W, variant: str) -> W:
    """For a new widget. One that is showing needs `set_variant`."""
    widget.setProperty("variant", variant)
    return widget


def label(text: str = "", variant: str = "", *, wrap: bool = False) -> QLabel:
    result = styled(QLabel(), variant)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setWordWrap(wrap)
    result.setText(text)
    return result


def words(text: str, variant: str = "") -> QLabel:
    """Wrapped text that never widens the panel, even with no space in it."""
    result = label(text, variant, wrap=True)
    result.setMinimumWidth(1)
    return result


def heading(text: str) -> QLabel:
    return label(text.upper(), "heading")


class Button(QPushButton):
    """A double click presses it once: by the second click it may stand for something else."""

    steps = False
    """True for a + or a −, which is meant to be clicked quickly."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.steps:
            super().mouseDoubleClickEvent(event)


def button(text: str, clicked: Callable[[], object], variant: str = "", hint: str = "") -> Button:
    result = tip(styled(Button(no_mnemonic(text)), variant), hint)
    result.setAutoDefault(False)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.clicked.connect(lambda: clicked())
    return result


def _filled(layout: B, items: tuple[QWidget | QLayout | None, ...], spacing: int) -> B:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        if isinstance(item, QWidget):
            layout.addWidget(item)
        elif item is STRETCH:
            layout.addStretch(1)
        else:
            layout.addLayout(item)
    return layout


def row(*items: QWidget | QLayout | None, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing)


def column(*items: QWidget | QLayout | None, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing)


def frame(
    layout: QLayout, variant: str = "", margins: tuple[int, int, int, int] = (0, 0, 0, 0)
) -> QFrame:
    result = styled(QFrame(), variant)
    layout.setContentsMargins(*margins)
    result.setLayout(layout)
    return result


class Solid(QWidget):
    """A plain panel. Unlike in a frame, a change within it repaints nothing that lies behind."""

    def __init__(self, layout: QLayout, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> None:
        super().__init__()
        layout.setContentsMargins(*margins)
        self.setLayout(layout)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colours().panel)


def scrolling(content: QWidget) -> QScrollArea:
    """It scrolls up and down only, so its content must be able to get narrow."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def show_share(bar: QProgressBar, share: float) -> None:
    """Left to itself a bar paints at once, and with it all of a window that is half updated."""
    if (value := round(bar.maximum() * share)) != bar.value():
        bar.setUpdatesEnabled(False)
        bar.setValue(value)
        bar.setUpdatesEnabled(True)


class Line(QLabel):
    """One line of plain text that gives way: it is cut short rather than widen its parent."""

    def __init__(self, text: str = "", variant: str = "", *, right: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self._brief, self.variant, self._side = "", variant, RIGHT if right else LEFT
        self.setText(text)

    def show_text(
        self, text: str, hint: str = "", variant: str | None = None, *, brief: str = ""
    ) -> None:
        """`brief` is shown where the text does not fit, and is never cut."""
        self._brief = brief
        self.setText(text)
        tip(self, hint)
        if variant is not None and variant != self.variant:
            self.variant = variant
            self.updateGeometry()
            self.update()

    @property
    def _lettering(self) -> Lettering:
        return LABELS.get(self.variant) or Lettering()

    def _room_for(self, text: str) -> QSize:
        type = self._lettering[:2]
        return QSize(ceil(text_width(text, *type)) + bool(text), ceil(line_height(*type)))

    def sizeHint(self) -> QSize:
        return self._room_for(self.text())

    def minimumSizeHint(self) -> QSize:
        return self._room_for(self._brief)

    @property
    def shown(self) -> str:
        text = " ".join(self.text().split())
        cut = elided(text, self.width(), *self._lettering[:2])
        return cut if cut == text else self._brief or cut

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (pixels, bold, ink) = colours(), self._lettering
        colour = getattr(theme, ink) if self.isEnabled() else theme.disabled
        with QPainter(self) as painter:
            draw_text(painter, QRectF(self.rect()), self.shown, pixels, colour, bold, self._side)


class Choice(QComboBox):
    """Values with their labels. The wheel scrolls the panel, and changes nothing."""

    def __init__(self, name: str, options: Iterable[tuple[str, str]], value: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for data, text in options:
            self.addItem(text, data)
        self.setCurrentIndex(max(0, self.findData(value)))

    @property
    def value(self) -> str:
        return str(self.currentData() or "")

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class KeyButton(Button):
    """A button that shows the key that presses it, before its text or after."""

    _PAD, _GAP, _CAP_TEXT, _WIDEST = 9, 6, 11, 230

    def __init__(
        self,
        text: str,
        key: str,
        clicked: Callable[[], object],
        variant: str = "",
        *,
        first: bool = False,
    ) -> None:
        super().__init__()
        styled(self, variant)
        self._first, self.words, self.key = first, "", ""
        self.relabel(text, key)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: clicked())

    def relabel(self, text: str, key: str) -> None:
        key = key_name(key)
        if (text, key) != (self.words, self.key):
            self.words, self.key = text, key
            self.setAccessibleName(text)
            self.updateGeometry()
            self.update()

    def _widths(self) -> tuple[float, float]:
        bold = self.property("variant") == "primary"
        cap = max(16.0, text_width(self.key, self._CAP_TEXT) + 8) if self.key else -self._GAP
        return min(self._WIDEST, text_width(self.words, TEXT_SIZE, bold) + 1), cap

    def sizeHint(self) -> QSize:
        return QSize(round(sum(self._widths())) + self._GAP + 2 * self._PAD, 28)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme = colours()
        bold = self.property("variant") == "primary"
        filled = bold or self.isChecked()
        ink = theme.disabled if not self.isEnabled() else theme.on_tone if filled else theme.text
        words, cap = self._widths()
        text_x = self._PAD + (cap + self._GAP if self._first else 0)
        box = QRectF(self._PAD if self._first else text_x + words + self._GAP, 6.5, cap, 15)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            line = QRectF(text_x, 0, words, self.height())
            draw_text(painter, line, self.words, TEXT_SIZE, ink, bold, CENTRE)
            if self.key:
                faint = ink if filled else theme.muted
                painter.setPen(QPen(QColor(faint), 1))
                painter.drawRoundedRect(box, 4, 4)
                draw_text(painter, box, self.key, self._CAP_TEXT, faint, align=CENTRE)

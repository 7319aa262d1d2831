"""The row of buttons for what can be done now."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.canvas.icons import pixmap
from tracker.canvas.ink import rounded
from tracker.canvas.keys import key_name
from tracker.canvas.text import CENTRE, draw_text, text_width
from tracker.canvas.theme import TEXT_SIZE, colours
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.entries import BarEntry, Place
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.widgets import KeyButton, tip

HEIGHT = 34
_GAP, _PAD, _ICON, _SMALL, _WIDEST, _NARROWEST = 6, 10, 16, 11, 190, 84
_AFTER = 8
"""What the strip's row keeps free to the right of the bar."""
_MOST_TRIED = 2
"""How many more of the rest are tried once one has not fitted."""


def _widths(entry: BarEntry, icons: bool) -> tuple[float, float, float, float]:
    """Of its icon, text, note and key."""
    key = key_name(entry.key)
    return (
        _ICON if icons and entry.icon else 0,
        min(_WIDEST, text_width(entry.text, TEXT_SIZE, True) + 1),
        text_width(entry.note, _SMALL) + 1 if entry.note else 0,
        max(16.0, text_width(key, _SMALL) + 8) if key else 0,
    )


def _width(entry: BarEntry, icons: bool) -> int:
    return round(sum(each + _GAP for each in _widths(entry, icons) if each)) - _GAP + 2 * _PAD


def _fitted(
    entries: Sequence[BarEntry], rest: Iterable[BarEntry], room: int
) -> tuple[list[BarEntry], bool]:
    """Those that there is room for, and whether with icons. The last place's always stay."""
    icons = sum(_width(each, True) + _GAP for each in entries if not each.spare) <= room
    kept: list[BarEntry] = []

    def take(entry: BarEntry) -> bool:
        nonlocal room
        if fits := (needed := _width(entry, icons) + _GAP) <= room:
            kept.append(entry)
            room -= needed
        return fits

    for entry in sorted(
        entries, key=lambda each: (each.place != Place.MORE, each.spare, each.place)
    ):
        take(entry)
    others = iter(rest)
    while room >= _NARROWEST and any(map(take, islice(others, _MOST_TRIED))):
        pass
    return sorted(kept, key=lambda each: each.place), icons


class EntryButton(KeyButton):
    def __init__(self, desk: Desk, bar: QWidget) -> None:
        super().__init__("", "", lambda: desk.attempt(self._choose))
        self.setParent(bar)
        self.entry = BarEntry("", "", Place.REST)
        self._icons = True
        self._looks: object = None

    def _choose(self) -> None:
        if fill := self.entry.fill:
            open_above(self, fill)
        elif self.entry.do:
            self.entry.do()

    def show_entry(self, entry: BarEntry, icons: bool) -> None:
        self.entry, self._icons = entry, icons
        self.words, self.key = entry.text, key_name(entry.key)
        tip(self, "\n\n".join(filter(None, [entry.reason, entry.hint])))
        looks = entry.text, entry.icon, entry.key, entry.note, entry.ink, not entry.reason, icons
        if looks != self._looks:
            self._looks = looks
            self.setAccessibleName(entry.text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, entry, box = colours(), self.entry, QRectF(self.rect())
        primary, lit = entry.ink == "primary", self.underMouse() or self.isDown()
        fill = theme.accent if primary else theme.hover if lit else theme.raised
        ink = theme.on_tone if primary else getattr(theme, "muted" if entry.reason else entry.ink)
        faint = ink if primary else theme.muted
        icon, text, note, key = _widths(entry, self._icons)
        shape, x = rounded(box.adjusted(1, 1, -1, -1), 7), float(_PAD)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if entry.reason and not lit:
                painter.strokePath(shape, QPen(QColor(theme.line), 1))
            else:
                painter.fillPath(rounded(box, 8), QColor(fill))
            if self.hasFocus():
                painter.strokePath(shape, QPen(QColor(theme.text if primary else theme.accent), 2))
            if icon:
                picture = pixmap(entry.icon, ink, _ICON, self.devicePixelRatioF())
                painter.drawPixmap(QPointF(x, (HEIGHT - _ICON) / 2), picture)
                x += icon + _GAP
            draw_text(painter, QRectF(x, 0, text, HEIGHT), entry.text, TEXT_SIZE, ink, True)
            x += text + _GAP
            draw_text(painter, QRectF(x, 1, note, HEIGHT), entry.note, _SMALL, faint)
            if key:
                cap = QRectF(self.width() - _PAD - key + 0.5, HEIGHT / 2 - 7.5, key, 15)
                painter.strokePath(rounded(cap, 4), QPen(QColor(faint), 1))
                draw_text(painter, cap, self.key, _SMALL, faint, align=CENTRE)


def open_above(anchor: QWidget, fill: Callable[[Menu], object]) -> None:
    """The bar is at the foot of the window, so its menus stand on it."""
    menu = Menu(anchor.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.refill(fill)
    menu.popup(anchor.mapToGlobal(QPoint(0, -menu.sizeHint().height() - 4)))


class ActionBar(QWidget):
    """It places its buttons itself, since a layout would be worked out anew for each one."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._made: list[EntryButton] = []
        self.buttons: list[EntryButton] = []
        """Those that are showing."""
        self.setFixedHeight(HEIGHT)

    def show_entries(
        self, entries: Sequence[BarEntry], rest: Iterable[BarEntry], room: int
    ) -> None:
        """`rest` fills what room is left, and is read no further than that."""
        shown, icons = _fitted(entries, rest, room + _GAP - _AFTER)
        self._made += [EntryButton(self._desk, self) for _ in shown[len(self._made) :]]
        self.buttons, x = self._made[: len(shown)], 0
        for made, entry in zip(self.buttons, shown, strict=True):
            made.show_entry(entry, icons)
            made.setGeometry(x, 0, _width(entry, icons), HEIGHT)
            x += made.width() + _GAP
        for index, made in enumerate(self._made):
            made.setVisible(index < len(shown))

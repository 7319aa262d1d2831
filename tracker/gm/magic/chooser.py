"""A list to search and pick from, and the button that opens it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from tracker.canvas.text import elided, text_width
from tracker.canvas.theme import TEXT_SIZE, colours, font
from tracker.gm.kit.tools import ENTER
from tracker.gm.kit.widgets import STRETCH, button, column, label, row, styled, tip
from tracker.rules.creature.naming import folded

Key = Qt.Key
_SHOWN = 60
_DETAIL_WIDTH, _PADDING = 190, 20
_AT_THE_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_STEPS: dict[int, int] = {
    Key.Key_Down: 1,
    Key.Key_Up: -1,
    Key.Key_PageDown: 10,
    Key.Key_PageUp: -10,
}


class Choice(NamedTuple):
    name: str
    detail: str
    take: Callable[[], object]
    dim: bool = False


def matching(choices: list[Choice], text: str) -> list[Choice]:
    """The name itself, then names that begin with the text, then those that hold its words."""
    wanted = folded(text).strip()
    found = [(folded(each.name), each) for each in choices]
    for word in wanted.split():
        found = [pair for pair in found if word in pair[0]]
    found.sort(key=lambda pair: (pair[0] != wanted, not pair[0].startswith(wanted)))
    return [each for _, each in found]


class Chooser(QFrame):
    """`extra` gives the choices that the typed text itself makes, which come last."""

    def __init__(
        self,
        parent: QWidget,
        prompt: str,
        choices: list[Choice],
        extra: Callable[[str], Iterable[Choice]] = lambda _: (),
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._choices, self._extra, self.shown = choices, extra, list[Choice]()
        self.field = QLineEdit(placeholderText=prompt, maxLength=120)
        self.list = QTreeWidget()
        self.list.setColumnCount(2)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        self._more: Callable[[], list[Choice]] = list
        self._all = False
        self._column = column(self.field, self.list)
        self.setLayout(self._column)
        self.setContentsMargins(8, 8, 8, 8)
        styled(self, "well")
        self.field.textChanged.connect(self._fill)
        self.list.itemClicked.connect(self._take)
        self._fill("")

    def offer_more(self, title: str, more: Callable[[], list[Choice]], note: str = "") -> None:
        """A longer list, to which Tab turns. Typing finds what is in it too, after the rest."""
        self._more = cache(more)
        self.more = button(f"{title} (Tab)", self._turn, "chip")
        self.more.setCheckable(True)
        self.more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._column.addLayout(row(label(note, "muted", wrap=True), STRETCH, self.more))

    def _turn(self) -> None:
        self._all = not self._all
        self.more.setChecked(self._all)
        self._fill(self.field.text())

    def focusNextPrevChild(self, next: bool) -> bool:
        if self._more is not list:
            self._turn()
        return True

    def open_at(self, place: QPoint) -> None:
        self.resize(400, 380)
        room = self.screen().availableGeometry()
        x, y = min(place.x(), room.right() - 404), min(place.y(), room.bottom() - 384)
        self.move(max(room.left(), x), max(room.top(), y))
        self.show()
        self.field.setFocus()

    def _fill(self, text: str) -> None:
        found = matching(self._more() if self._all else self._choices, text)
        if text.strip() and not self._all:
            named, wanted = {each.name for each in found}, folded(text).strip()
            others = (each for each in matching(self._more(), text) if each.name not in named)
            found += (each._replace(dim=True) for each in others)
            found.sort(key=lambda each: folded(each.name) != wanted)
        self.shown = [*found[: _SHOWN if text else None], *self._extra(text.strip())]
        self._list_shown()
        self._go_to(0)

    def _list_shown(self) -> None:
        """Rows are made apart and measured here, as Qt would lay the list out again for each."""
        muted, items, widest = QBrush(QColor(colours().muted)), [], 0.0
        for choice in self.shown:
            detail = elided(choice.detail, _DETAIL_WIDTH, TEXT_SIZE)
            widest = max(widest, text_width(detail, TEXT_SIZE))
            items.append(item := QTreeWidgetItem([choice.name, detail]))
            item.setTextAlignment(1, _AT_THE_RIGHT)
            for index in range(not choice.dim, 2):
                item.setForeground(index, muted)
        self.list.clear()
        self.list.setColumnWidth(1, round(widest) + _PADDING)
        self.list.addTopLevelItems(items)

    def _go_to(self, index: int) -> None:
        if item := self.list.topLevelItem(max(0, min(index, len(self.shown) - 1))):
            self.list.setCurrentItem(item)

    def _take(self) -> None:
        if self.shown:
            choice = self.shown[self.list.currentIndex().row()]
            self.close()
            choice.take()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self._go_to(self.list.currentIndex().row() + _STEPS[event.key()])
        elif event.key() in ENTER:
            self._take()
        elif event.key() == Key.Key_Escape:
            self.close()
        else:
            self.field.keyPressEvent(event)
            event.accept()


class Picker(QPushButton):
    """Shows what is chosen. A click opens its chooser, and so does typing."""

    def __init__(self, make: Callable[[], Chooser]) -> None:
        super().__init__()
        self._make, self.name, self.detail = make, "", ""
        self.setFixedHeight(28)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: self._open(""))

    def show_choice(self, name: str, detail: str) -> None:
        if (name, detail) != (self.name, self.detail):
            self.name, self.detail = name, detail
            self.setAccessibleName(f"{name} {detail}")
            tip(self, " · ".join(filter(None, [name, detail]))).update()

    def _open(self, text: str) -> None:
        chooser = self._make()
        chooser.open_at(self.mapToGlobal(self.rect().bottomLeft()))
        chooser.field.setText(text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.text().isalnum():
            plain = not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
            if plain and event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
                if event.type() == QEvent.Type.KeyPress:
                    self._open(event.text())
                event.accept()
                return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        box, theme = QRectF(self.rect()).adjusted(9, 0, -8, 0), colours()
        detail = f"· {self.detail}" if self.name and self.detail else self.detail
        with QPainter(self) as painter:
            painter.setFont(font(TEXT_SIZE))
            for text, ink in ((self.name, theme.text), (detail, theme.muted)):
                shown = elided(text, box.width(), TEXT_SIZE)
                painter.setPen(QColor(ink))
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)
                box.setLeft(box.left() + text_width(shown, TEXT_SIZE) + 4 * bool(shown))

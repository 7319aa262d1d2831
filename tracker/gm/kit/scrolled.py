"""A painted list that lays out only what is in view."""

from bisect import bisect_right
from collections.abc import Iterable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from tracker.canvas.marks import Mark, bar
from tracker.canvas.pictures import Pictures
from tracker.gm.kit.board import NOWHERE, Tipped, put

BAR = 10
"""The width of the scroll bar."""
_SHORTEST_HANDLE = 28  # as in the stylesheet, which decides where a click falls


class _Bar(QScrollBar):
    """It takes the input, and its list paints it."""

    def __init__(self, parent: "Scrolled") -> None:
        super().__init__(Qt.Orientation.Vertical, parent)
        self.setSingleStep(22)
        self._light = parent.light_bar
        self.setUpdatesEnabled(False)
        put(self, NOWHERE)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._light(True)

    def leaveEvent(self, event: QEvent) -> None:
        self._light(False)


class Scrolled(Tipped):
    """A subclass gives the marks of its rows, and when they change sets `tops` and scrolls."""

    def __init__(self, surface: str, pictures: Pictures | None = None) -> None:
        super().__init__(surface, pictures)
        self.tops = [0]
        """Of each row, and then the bottom of the last."""
        self.top = 0
        """How much has scrolled out of view."""
        self.bar = _Bar(self)
        self._lit = self.focused = False
        self._bar_has = 0, 0, 0
        self.bar.valueChanged.connect(self.scroll_to)

    def marks_of(self, rows: range) -> Iterable[Mark]:
        """Where they are in the widget, that is, less `top`."""
        raise NotImplementedError

    def lay_out(self) -> None:
        """The widget has a new size."""
        raise NotImplementedError

    @property
    def overflows(self) -> bool:
        return self.tops[-1] > self.height()

    def row_at(self, y: float) -> int | None:
        index = bisect_right(self.tops, y + self.top) - 1
        return index if 0 <= index < len(self.tops) - 1 else None

    def showing(self, top: int, bottom: int) -> int:
        """The nearest `top` at which this stretch is in view, or else its beginning."""
        return min(max(self.top, bottom - self.height()), top)

    def scroll_to(self, top: int) -> None:
        width, height = self.width(), self.height()
        most = max(0, self.tops[-1] - height)
        self.top = min(max(0, top), most)
        self.bar.blockSignals(True)
        if (most, width, height) != self._bar_has:
            self._bar_has = most, width, height
            self.bar.setMaximum(most)
            self.bar.setPageStep(height)
            put(self.bar, (width - BAR, 0, BAR, height) if most else NOWHERE)
        self.bar.setValue(self.top)
        self.bar.blockSignals(False)
        self.redraw()

    def redraw(self) -> None:
        (most, width, height), tops, top = self._bar_has, self.tops, self.top
        end = min(bisect_right(tops, top + height), len(tops) - 1)
        marks = [*self.marks_of(range(bisect_right(tops, top) - 1, end))]
        if most:
            length = min(height, max(_SHORTEST_HANDLE, height * height // (most + height)))
            y, ink = round((height - length) * top / most), "disabled" if self._lit else "line"
            marks.append(bar(width - BAR + 2, y + 2, BAR - 4, length - 4, ink))
        self.present(marks)

    def light_bar(self, lit: bool) -> None:
        self._lit = lit
        self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focused = True
        self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.focused = False
        self.redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.overflows:
            self.bar.event(event)
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, line, page = Qt.Key, self.bar.singleStep(), self.height()
        steps: dict[int, int] = {key.Key_Up: -line, key.Key_PageUp: -page, key.Key_Home: -self.top}
        steps |= {key.Key_Down: line, key.Key_PageDown: page, key.Key_End: self.tops[-1]}
        if event.key() in steps:
            self.scroll_to(self.top + steps[event.key()])
        else:
            event.ignore()

"""The initiative order as a list that draws only the rows in view."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from tracker.canvas.order_row import ROW_HEIGHTS, draw_row, draw_selection
from tracker.canvas.text import as_tooltip
from tracker.canvas.theme import colours
from tracker.display.view import OrderRow

Key = Qt.Key
Modifier = Qt.KeyboardModifier


class OrderList(QAbstractScrollArea):
    """Signals name rows by their keys, and only the user's own acts send them."""

    selection_changed = Signal(list)
    row_activated = Signal(str)
    menu_requested = Signal(str, QPoint)

    def __init__(self, players: bool = False) -> None:
        super().__init__()
        self.rows: tuple[OrderRow, ...] = ()
        self._players = players
        self._height = ROW_HEIGHTS[players]
        self._selected: list[str] = []
        self._anchor = self._cursor = ""
        self._current: str | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Initiative order")
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().setSingleStep(self._height // 2)
        if players:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setEnabled(False)

    def set_rows(self, rows: Sequence[OrderRow]) -> None:
        """Show these rows, and scroll to the current one when the turn has passed."""
        rows = tuple(rows)
        if rows == self.rows:
            return
        before, self.rows = self.rows, rows
        self._arrange()
        current = next((row.key for row in rows if row.current), None)
        if current != self._current and current is not None and not self._players:
            self._scroll_to(current, after=2)
        self._current = current
        for index in self._in_view():
            if rows[index : index + 1] != before[index : index + 1]:
                self.viewport().update(self._box(index).toRect())

    def select(self, keys: Iterable[str]) -> None:
        keys = list(keys)
        if set(keys) != set(self._selected):
            self._selected = keys
            self._anchor = self._cursor = keys[-1] if keys else ""
            self._scroll_to(self._cursor)
            self.viewport().update()

    def selected_keys(self) -> list[str]:
        chosen = set(self._selected)
        return [row.key for row in self.rows if row.key in chosen]

    def position_of(self, key: str) -> QPoint:
        """The middle of a row, in the viewport."""
        return self._box(self._index(key) or 0).center().toPoint()

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen, due, focus = set(self._selected), QRectF(event.rect()), self.hasFocus()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colours().panel)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in self._in_view():
                if index >= len(self.rows) or not (box := self._box(index)).intersects(due):
                    continue
                row = self.rows[index]
                draw_row(painter, box, row, self._players)
                focused = focus and row.key == (self._cursor or self.rows[0].key)
                if focused or row.key in chosen:
                    draw_selection(painter, box, row.key in chosen, focused)

    def viewportEvent(self, event: QEvent) -> bool:
        """A row has no room for a long name or status."""
        if isinstance(event, QHelpEvent) and not self._players:
            index = self._index(self._key_at(QPointF(event.pos())) or "")
            row = None if index is None else self.rows[index]
            text = "\n".join([row.name, *row.status.split(" · ")]).strip() if row else ""
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def focusInEvent(self, event: object) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: object) -> None:
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        key = self._key_at(event.position())
        if key is not None and event.button() == Qt.MouseButton.LeftButton:
            self._choose(key, event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        key = self._key_at(event.position())
        if key is not None and event.button() == Qt.MouseButton.LeftButton:
            self.row_activated.emit(key)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        key, place = self._key_at(QPointF(event.pos())), event.globalPos()
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            key = None if self._index(self._cursor) is None else self._cursor
            place = self.viewport().mapToGlobal(self.position_of(self._cursor))
        if key is not None:
            if key not in self._selected:
                self._choose(key, Modifier.NoModifier)
            self.menu_requested.emit(key, place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, last = self._index(self._cursor), len(self.rows) - 1
        page = max(1, self.viewport().height() // self._height)
        steps: dict[int, int] = {
            Key.Key_Up: -1,
            Key.Key_Down: 1,
            Key.Key_PageUp: -page,
            Key.Key_PageDown: page,
            Key.Key_Home: -last - 1,
            Key.Key_End: last + 1,
        }
        if self.rows and event.key() in steps:
            target = (-1 if index is None else index) + steps[event.key()]
            key = self.rows[min(max(target, 0), last)].key
            self._choose(key, event.modifiers() & Modifier.ShiftModifier)
        elif index is not None and event.key() in (Key.Key_Return, Key.Key_Enter):
            self.row_activated.emit(self._cursor)
        else:
            event.ignore()

    def _choose(self, key: str, keys: Modifier) -> None:
        anchor, index = self._index(self._anchor), self._index(key)
        if Modifier.ShiftModifier in keys and anchor is not None and index is not None:
            first, last = sorted((anchor, index))
            self._selected = [row.key for row in self.rows[first : last + 1]]
        elif Modifier.ControlModifier in keys:
            self._selected, self._anchor = list(set(self._selected) ^ {key}), key
        else:
            self._selected, self._anchor = [key], key
        self._cursor = key
        self._scroll_to(key)
        self.viewport().update()
        self.selection_changed.emit(self.selected_keys())

    def _arrange(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setPageStep(height)
        if not self._players:
            bar.setRange(0, max(0, len(self.rows) * self._height - height))
            return
        # The players' list follows from its rows alone: whoever acts, and then who is next.
        current = next((index for index, row in enumerate(self.rows) if row.current), 0)
        room = height // self._height
        top = max(0, min(current - (room > 2), len(self.rows) - room)) * self._height
        bar.setRange(top, top)

    def _scroll_to(self, key: str, after: int = 0) -> None:
        """`after` is how many of the following rows to show with it."""
        if (index := self._index(key)) is not None:
            bar, top = self.verticalScrollBar(), index * self._height
            bottom = top + self._height * (1 + after)
            bar.setValue(min(max(bar.value(), bottom - self.viewport().height()), top))

    def _in_view(self) -> range:
        """Players cannot scroll, so they are shown whole rows only."""
        top, height = self.verticalScrollBar().value(), self.viewport().height()
        return range(top // self._height, (top + height) // self._height + (not self._players))

    def _index(self, key: str) -> int | None:
        return next((index for index, row in enumerate(self.rows) if row.key == key), None)

    def _key_at(self, position: QPointF) -> str | None:
        index = int(position.y() + self.verticalScrollBar().value()) // self._height
        return self.rows[index].key if 0 <= index < len(self.rows) else None

    def _box(self, index: int) -> QRectF:
        top = index * self._height - self.verticalScrollBar().value()
        return QRectF(0, top, self.viewport().width(), self._height)

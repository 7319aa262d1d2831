"""The initiative order as a list that folds groups and draws only the lines in view."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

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

from tracker.canvas.pictures import Pictures
from tracker.canvas.text import as_tooltip
from tracker.canvas.theme import colours
from tracker.display.view import OrderRow
from tracker.gm.fight.order_lines import Line, lines_of
from tracker.gm.fight.order_row import draw_line, draw_selection, draw_turn

Key = Qt.Key
Modifier = Qt.KeyboardModifier


_PAGE = 8


class OrderList(QAbstractScrollArea):
    """Signals name rows by their keys, and only the user's own acts send them."""

    selection_changed = Signal(list)
    row_activated = Signal(str)
    menu_requested = Signal(str, QPoint)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.rows: tuple[OrderRow, ...] = ()
        self.lines: list[Line] = []
        self._pictures = pictures
        self._tops = [0]
        self._selected: list[str] = []
        self._anchor = self._cursor = ""
        self._current: str | None = None
        self._card = 0, 0
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Initiative order")
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().setSingleStep(22)

    @property
    def needed_height(self) -> int:
        return self._tops[-1]

    def set_rows(self, rows: Sequence[OrderRow]) -> None:
        """Show these rows, and scroll to the current one when the turn has passed."""
        rows = tuple(rows)
        if rows == self.rows:
            return
        self.rows = rows
        self._arrange()
        current = next((row.key for row in rows if row.current), None)
        if current != self._current and current is not None:
            self._scroll_to(current, after=2)
        self._current = current

    def select(self, keys: Iterable[str]) -> None:
        keys = list(keys)
        if set(keys) != set(self._selected):
            self._anchor = keys[-1] if keys else ""
            self._reselect(keys, self._anchor)

    def _reselect(self, keys: list[str], cursor: str) -> None:
        changed = {*keys, *self._selected, cursor, self._cursor}
        self._selected, self._cursor = keys, cursor
        # Only a group's lines depend on the selection.
        if any(not changed.isdisjoint(line.keys) for line in self.lines if line.members):
            self._arrange()
        self._scroll_to(cursor)
        self._repaint(index for index in self._in_view() if self.lines[index].row.key in changed)

    def _repaint(self, indexes: Iterable[int]) -> None:
        for index in indexes:
            self.viewport().update(self._box(index).toRect())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().scroll(0, dy)

    def selected_keys(self) -> list[str]:
        chosen = set(self._selected)
        return [row.key for row in self.rows if row.key in chosen]

    def position_of(self, key: str) -> QPoint:
        """The middle of a row's line, or of its group's while that is folded, in the viewport."""
        return self._box(self._line_of(key) or 0).center().toPoint()

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen, due, focus = set(self._selected), event.region(), self.hasFocus()
        cursor = self._line_of(self._cursor) or 0 if focus else None
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colours().panel)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            first, last = self._card
            if first < last:
                draw_turn(painter, self._box(first).united(self._box(last - 1)))
            for index in self._in_view():
                if not due.intersects((box := self._box(index)).toRect()):
                    continue
                line, row = self.lines[index], self.lines[index].row
                draw_line(painter, box, line, self._pictures)
                selected = not line.members and row.key in chosen
                if index == cursor or (selected and not row.current):
                    draw_selection(painter, box, selected, index == cursor)

    def viewportEvent(self, event: QEvent) -> bool:
        """A line may have no room for a long name."""
        if isinstance(event, QHelpEvent):
            line = self._line_at(QPointF(event.pos()))
            rows = (line.members or (line.row,))[:20] if line else ()
            text = "\n".join(f"{row.name}, {row.hp} hp. {row.status}".strip() for row in rows)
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
        """A click on the head of a group selects all of it, which opens it."""
        line = self._line_at(event.position())
        if line and event.button() == Qt.MouseButton.LeftButton:
            self._choose(line.keys, event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._cursor and self._line_at(event.position()):
            self.row_activated.emit(self._cursor)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        line, place = self._line_at(QPointF(event.pos())), event.globalPos()
        keys = line.keys if line else []
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            keys = [] if self._index(self._cursor) is None else [self._cursor]
            place = self.viewport().mapToGlobal(self.position_of(self._cursor))
        if keys:
            if not set(keys).issubset(self._selected):
                self._choose(keys, Modifier.NoModifier)
            self.menu_requested.emit(keys[0], place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, last = self._index(self._cursor), len(self.rows) - 1
        steps: dict[int, int] = {
            Key.Key_Up: -1,
            Key.Key_Down: 1,
            Key.Key_PageUp: -_PAGE,
            Key.Key_PageDown: _PAGE,
            Key.Key_Home: -last - 1,
            Key.Key_End: last + 1,
        }
        if self.rows and event.key() in steps:
            target = (-1 if index is None else index) + steps[event.key()]
            key = self.rows[min(max(target, 0), last)].key
            self._choose([key], event.modifiers() & Modifier.ShiftModifier)
        elif index is not None and event.key() in (Key.Key_Return, Key.Key_Enter):
            self.row_activated.emit(self._cursor)
        else:
            event.ignore()

    def _choose(self, keys: list[str], held: Modifier) -> None:
        anchor, index = self._index(self._anchor), self._index(keys[-1])
        if Modifier.ShiftModifier in held and anchor is not None and index is not None:
            first, last = sorted((anchor, index))
            chosen = [row.key for row in self.rows[first : last + 1]]
        elif Modifier.ControlModifier in held:
            chosen, self._anchor = list(set(self._selected) ^ set(keys)), keys[0]
        else:
            chosen, self._anchor = keys, keys[0]
        self._reselect(chosen, keys[0])
        self.selection_changed.emit(self.selected_keys())

    def _arrange(self) -> None:
        """The lines leave room for the scroll bar, so that its coming never reflows them."""
        bar, view = self.verticalScrollBar(), self.viewport()
        before, tops, card = self.lines, self._tops, self._card
        self.lines = lines_of(self.rows, self.width() - 6, set(self._selected))
        self._tops = [0, *accumulate(line.height for line in self.lines)]
        first = last = next((i for i, line in enumerate(self.lines) if line.row.current), -1)
        while 0 <= last < len(self.lines) and (last == first or self.lines[last].kind == "member"):
            last += 1
        self._card = first, last
        bar.setPageStep(view.height())
        bar.setRange(0, max(0, self._tops[-1] - view.height()))
        if tops != self._tops:
            view.update()
            return
        carded = {*range(*card), *range(*self._card)} if card != self._card else ()
        self._repaint(n for n in self._in_view() if n in carded or self.lines[n] != before[n])

    def _scroll_to(self, key: str, after: int = 0) -> None:
        """`after` is how many of the following lines to show with it."""
        if (index := self._line_of(key)) is not None:
            bar, bottom = (
                self.verticalScrollBar(),
                self._tops[min(index + 1 + after, len(self.lines))],
            )
            top = self._tops[index - (self.lines[index].kind == "member")]
            bar.setValue(min(max(bar.value(), bottom - self.viewport().height()), top))

    def _in_view(self) -> range:
        top = self.verticalScrollBar().value()
        last = bisect_right(self._tops, top + self.viewport().height())
        return range(bisect_right(self._tops, top) - 1, min(last, len(self.lines)))

    def _index(self, key: str) -> int | None:
        return next((index for index, row in enumerate(self.rows) if row.key == key), None)

    def _line_of(self, key: str) -> int | None:
        lines = enumerate(self.lines)
        return next((i for i, line in lines if line.kind != "open head" and key in line.keys), None)

    def _line_at(self, position: QPointF) -> Line | None:
        index = bisect_right(self._tops, position.y() + self.verticalScrollBar().value()) - 1
        return self.lines[index] if 0 <= index < len(self.lines) else None

    def _box(self, index: int) -> QRectF:
        top, bottom = self._tops[index], self._tops[min(index + 1, len(self.lines))]
        return QRectF(
            0, top - self.verticalScrollBar().value(), self.viewport().width(), bottom - top
        )

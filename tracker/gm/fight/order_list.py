"""The initiative order as a list that folds groups and draws only the lines in view."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter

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
from tracker.gm.fight.order_lines import Layout, Line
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
        self._layout = Layout()
        self._pictures = pictures
        self._selected: list[str] = []
        self._anchor = self._cursor = ""
        self._current = ""
        self._card = range(0)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Initiative order")
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().setSingleStep(22)

    @property
    def lines(self) -> list[Line]:
        return self._layout.lines

    @property
    def needed_height(self) -> int:
        return self._layout.tops[-1]

    def set_rows(self, rows: Sequence[OrderRow]) -> None:
        """Show these rows, and scroll to the current one when the turn has passed."""
        rows = tuple(rows)
        if rows == self.rows:
            return
        self.rows, former = rows, self._current
        self._current = next(filter(attrgetter("current"), rows), OrderRow("")).key
        self._arrange()
        if self._current != former:
            self._scroll_to(self._current, after=2)

    def select(self, keys: Iterable[str]) -> None:
        keys = list(keys)
        if set(keys) != set(self._selected):
            self._anchor = keys[-1] if keys else ""
            self._reselect(keys, self._anchor)

    def _reselect(self, keys: list[str], cursor: str) -> None:
        changed = {*keys, *self._selected, cursor, self._cursor}
        self._selected, self._cursor = keys, cursor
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
        return self._box(self._layout.line_of(key) or 0).center().toPoint()

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen, due, focus = set(self._selected), event.region(), self.hasFocus()
        cursor = self._layout.line_of(self._cursor) or 0 if focus else None
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colours().panel)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if card := self._card:
                draw_turn(painter, self._box(card[0]).united(self._box(card[-1])))
            for index in self._in_view():
                if not due.intersects((box := self._box(index)).toRect()):
                    continue
                line, row = self.lines[index], self.lines[index].row
                draw_line(painter, box, line, self._pictures)
                selected = not line.members and row.key in chosen
                if index == cursor or (selected and not row.current):
                    draw_selection(painter, box, selected, index == cursor)

    def viewportEvent(self, event: QEvent) -> bool:
        """It names the members of a folded group, and the effects that a line only counts."""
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
        before, tops, card = self.lines, self._layout.tops, self._card
        self._layout.arrange(self.rows, self.width() - 6, frozenset(self._selected))
        self._card = self._layout.group_of(self._current)
        bar.setPageStep(view.height())
        bar.setRange(0, max(0, self._layout.tops[-1] - view.height()))
        if tops != self._layout.tops:
            view.update()
            return
        carded = {*card, *self._card} if card != self._card else ()
        self._repaint(n for n in self._in_view() if n in carded or self.lines[n] != before[n])

    def _scroll_to(self, key: str, after: int = 0) -> None:
        """`after` is how many of the following lines to show with it."""
        if (index := self._layout.line_of(key)) is not None:
            bar, bottom = (
                self.verticalScrollBar(),
                self._layout.tops[min(index + 1 + after, len(self.lines))],
            )
            top = self._layout.tops[index - (self.lines[index].kind == "member")]
            bar.setValue(min(max(bar.value(), bottom - self.viewport().height()), top))

    def _in_view(self) -> range:
        top = self.verticalScrollBar().value()
        last = bisect_right(self._layout.tops, top + self.viewport().height())
        return range(bisect_right(self._layout.tops, top) - 1, min(last, len(self.lines)))

    def _index(self, key: str) -> int | None:
        return next((index for index, row in enumerate(self.rows) if row.key == key), None)

    def _line_at(self, position: QPointF) -> Line | None:
        index = bisect_right(self._layout.tops, position.y() + self.verticalScrollBar().value()) - 1
        return self.lines[index] if 0 <= index < len(self.lines) else None

    def _box(self, index: int) -> QRectF:
        top, bottom = self._layout.tops[index], self._layout.tops[min(index + 1, len(self.lines))]
        return QRectF(
            0, top - self.verticalScrollBar().value(), self.viewport().width(), bottom - top
        )

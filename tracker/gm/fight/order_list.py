"""The initiative order as a list that folds groups and draws only the lines in view."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent

from tracker.canvas.marks import Block, Mark
from tracker.canvas.pictures import Pictures
from tracker.display.view import OrderRow
from tracker.gm.fight.order_lines import Layout, Line
from tracker.gm.fight.order_row import card, marks_of_line
from tracker.gm.kit.scrolled import BAR, Scrolled

Key = Qt.Key
Modifier = Qt.KeyboardModifier


_PAGE = 8


class OrderList(Scrolled):
    """Signals name rows by their keys, and only the user's own acts send them."""

    selection_changed = Signal(list)
    row_activated = Signal(str)
    menu_requested = Signal(str, QPoint)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__("panel", pictures)
        self.rows: tuple[OrderRow, ...] = ()
        self._layout = Layout()
        self._selected = frozenset[str]()
        self._awaited: list[tuple[str, int]] = []
        self._anchor = self._cursor = self._current = ""
        self.setAccessibleName("Initiative order")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(60)

    @property
    def lines(self) -> list[Line]:
        return self._layout.lines

    def set_rows(self, rows: Sequence[OrderRow], selected: Sequence[str] | None = None) -> None:
        """It scrolls to the current one when the turn has passed, and to a new selection."""
        rows, wanted = tuple(rows), list[tuple[str, int]]()
        if changed := rows != self.rows:
            self.rows, former = rows, self._current
            self._current = next(filter(attrgetter("current"), rows), OrderRow("")).key
            wanted += [(self._current, 2)] * (self._current != former)
        if selected is not None and frozenset(selected) != self._selected:
            self._anchor = self._cursor = selected[-1] if selected else ""
            self._selected = frozenset(selected)
            wanted.append((self._cursor, 0))
        if not self.isVisible():  # It has no size yet, and a resize is to come.
            self._awaited += wanted
        elif changed or wanted:
            self.lay_out(wanted)

    def select(self, keys: Sequence[str]) -> None:
        self.set_rows(self.rows, keys)

    def lay_out(self, wanted: Iterable[tuple[str, int]] = ()) -> None:
        """`wanted` are rows to bring into view, each with so many of the lines that follow it.

        The lines leave room for the scroll bar, so that its coming never reflows them.
        """
        self._layout.arrange(self.rows, self.width() - 6, self._selected)
        tops, lines = self._layout.tops, self.lines
        awaited, self._awaited = self._awaited, []
        for key, after in (*awaited, *wanted):
            if (index := self._layout.line_of(key)) is not None:
                first, end = index - (lines[index].kind == "member"), index + 1 + after
                self.top = self.showing(tops[first], tops[min(end, len(lines))])
        self.tops = tops
        self.scroll_to(self.top)

    def marks_of(self, rows: range) -> Iterator[Mark]:
        tops, top, width = self.tops, self.top, self.width() - BAR * self.overflows
        cursor = self._layout.line_of(self._cursor) or 0 if self.focused else None
        if acting := self._layout.group_of(self._current):
            yield card(
                tops[acting.start] - top, tops[acting.stop] - top, width, "selected", "accent"
            )
        for index, line in zip(rows, self.lines[rows.start : rows.stop], strict=True):
            y, bottom = tops[index] - top, tops[index + 1] - top
            yield Block(0, y, width, bottom - y, marks_of_line(line, width))
            selected = not line.members and line.row.key in self._selected
            if index == cursor or (selected and not line.row.current):
                edge = "accent" if selected else "muted"
                yield card(y, bottom, width, "", edge, 2 if index == cursor else 1)

    def selected_keys(self) -> list[str]:
        return [row.key for row in self.rows if row.key in self._selected]

    def position_of(self, key: str) -> QPoint:
        """The middle of a row's line, or of its group's while that is folded."""
        ends = self.tops[self._layout.line_of(key) or 0 :][:2]
        return QPoint(self.width() // 2, sum(ends) // 2 - self.top)

    def tip_at(self, point: QPointF) -> str:
        """It names the members of a folded group, and the effects that a line only counts."""
        line = self._line_at(point)
        rows = (line.members or (line.row,))[:20] if line else ()
        return "\n".join(f"{row.name}, {row.hp} hp. {row.status}".strip() for row in rows)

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
            place = self.mapToGlobal(self.position_of(self._cursor))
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
            chosen, self._anchor = list(self._selected ^ set(keys)), keys[0]
        else:
            chosen, self._anchor = keys, keys[0]
        self._selected, self._cursor = frozenset(chosen), keys[0]
        self.lay_out([(self._cursor, 0)])
        self.selection_changed.emit(self.selected_keys())

    def _index(self, key: str) -> int | None:
        return next((index for index, row in enumerate(self.rows) if row.key == key), None)

    def _line_at(self, position: QPointF) -> Line | None:
        index = self.row_at(position.y())
        return None if index is None else self.lines[index]

"""The log, turn by turn. Resting the pointer on a line shows its working."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from PySide6.QtCore import QEvent, QPointF, Qt, QTextBoundaryFinder
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QSizePolicy

from tracker.canvas.marks import Box, Mark, Words
from tracker.gm.fight.log_lines import LogLine, Passage, words_of
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.scrolled import BAR, Scrolled
from tracker.model.history import Entry

_GUESSED_HEIGHT, _ENDLESS = 24, 1 << 30
_COPY, _ALL = QKeySequence.StandardKey.Copy, QKeySequence.StandardKey.SelectAll

Place = tuple[int, int]
"""An entry, and a place in its words."""
_START = 0, 0


def working_of(entry: Entry) -> str:
    seen = f"Players see: {entry.public}" if entry.public else "Players do not see this."
    return "\n\n".join([*map(str, entry.working), seen])


class LogView(Scrolled):
    """It holds the latest entries only, and sets in type only those that have come into view."""

    def __init__(self, most: int, colour_of: Callable[[str], str]) -> None:
        """`colour_of` gives the colour of the creature with a name."""
        super().__init__("panel")
        self.most, self._colour_of = most, colour_of
        self.entries: list[Entry] = []
        self._lines: list[LogLine] = []
        """Of the last entries. The heights of those before them are guessed."""
        self._wide = 0
        self._anchor = self._caret = _START
        self.setAccessibleName("Log")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(60)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_all(self, entries: Sequence[Entry]) -> None:
        self.entries, self._lines = list(entries[-self.most :]), []
        self._show_the_end()

    def add(self, entries: Sequence[Entry]) -> None:
        if len(entries) > self.height() // _GUESSED_HEIGHT:
            self.show_all([*self.entries, *entries])
            return
        self.entries += entries
        self._lines += map(self._line, entries)
        del self.entries[: -self.most], self._lines[: -self.most]
        self._show_the_end()

    def take_back(self, count: int) -> None:
        """Remove the last entries."""
        if count:
            del self.entries[-count:], self._lines[-count:]
            self._show_the_end()

    def lay_out(self) -> None:
        if (wide := self.width() - BAR - 2) != self._wide:
            self._wide, self._lines = wide, []
        self._show_the_end()

    def _line(self, entry: Entry) -> LogLine:
        return LogLine(entry, self._wide, self._colour_of)

    def _show_the_end(self) -> None:
        self._anchor = self._caret = _START
        if self._wide:
            self._reach_back(self.height())
            self.scroll_to(self.tops[-1])

    def _reach_back(self, pixels: int) -> None:
        """Set in type all that lies within so far of the end."""
        heights = [line.height for line in self._lines]
        pixels -= sum(heights)
        while pixels > 0 and len(self._lines) < len(self.entries):
            self._lines.insert(0, line := self._line(self.entries[-len(self._lines) - 1]))
            heights.insert(0, line.height)
            pixels -= line.height
        guessed = _GUESSED_HEIGHT * (len(self.entries) - len(heights))
        self.tops = [*range(0, guessed, _GUESSED_HEIGHT), *accumulate(heights, initial=guessed)]

    def scroll_to(self, top: int) -> None:
        if max(0, top) < self.tops[len(self.entries) - len(self._lines)]:
            from_the_end = self.tops[-1] - top if top > 0 else _ENDLESS
            self._reach_back(from_the_end)
            top = self.tops[-1] - from_the_end
        super().scroll_to(top)

    def marks_of(self, rows: range) -> Iterator[Mark]:
        (first, start), (last, end) = sorted((self._anchor, self._caret))
        for index in rows:
            line, y = self._lines[index - len(self.entries)], self.tops[index] - self.top
            chosen = (start * (index == first), end if index == last else _ENDLESS)
            yield Passage(1, y, self._wide, line.height, line, *chosen * (first <= index <= last))
        if not self.entries:
            yield Words(1, 1, self._wide, 15, "Rolls and results come here.", 12, "muted")
        if self.focused:
            yield Box(0.5, 0.5, self.width() - 1, self.height() - 1, 6, "", "accent")

    def tip_at(self, point: QPointF) -> str:
        index = self.row_at(point.y())
        return "" if index is None else working_of(self.entries[index])

    @property
    def selected_text(self) -> str:
        (first, start), (last, end) = sorted((self._anchor, self._caret))
        lines = [words_of(each).encode("utf-16-le") for each in self.entries[first : last + 1]]
        if lines:
            lines[-1] = lines[-1][: 2 * end]
            lines[0] = lines[0][2 * start :]
        return "\n".join(line.decode("utf-16-le") for line in lines)

    def _select(self, anchor: Place, caret: Place) -> None:
        self._anchor, self._caret = anchor, caret
        self.redraw()

    def select_all(self) -> None:
        if self.entries:
            self._select(_START, (len(self.entries) - 1, _ENDLESS))

    def copy(self) -> None:
        if text := self.selected_text:
            QApplication.clipboard().setText(text)

    def _place_at(self, point: QPointF) -> Place:
        """Above or below the view, it is in the nearest line that shows."""
        y = min(max(0, point.y()), self.height() - 1)
        if (index := self.row_at(y)) is None:
            return max(0, len(self.entries) - 1), _ENDLESS
        line = self._lines[index - len(self.entries)]
        return index, line.place_at(point.x() - 1, y + self.top - self.tops[index])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            place = self._place_at(event.position())
            extends = Qt.KeyboardModifier.ShiftModifier in event.modifiers()
            self._select(self._anchor if extends else place, place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if Qt.MouseButton.LeftButton in event.buttons():
            y = self.top + round(event.position().y())
            self.scroll_to(self.showing(y, y))
            self._select(self._anchor, self._place_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.entries:
            index, place = self._place_at(event.position())
            kind = QTextBoundaryFinder.BoundaryType.Word
            words = QTextBoundaryFinder(kind, words_of(self.entries[index]))
            words.setPosition(place)
            if (end := words.toNextBoundary()) > 0:
                self._select((index, words.toPreviousBoundary()), (index, end))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        def fill(menu: Menu) -> None:
            menu.entry("Copy", self.copy).setEnabled(bool(self.selected_text))
            menu.entry("Select all", self.select_all)

        Menu.pop_up(self, event.globalPos(), fill)

    def event(self, event: QEvent) -> bool:
        """Its own keys come before the window's shortcuts."""
        if isinstance(event, QKeyEvent) and (event.matches(_COPY) or event.matches(_ALL)):
            if event.type() == QEvent.Type.KeyPress:
                (self.copy if event.matches(_COPY) else self.select_all)()
            event.accept()
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A screen reader is given the entries that it might show."""
        self.setAccessibleDescription("\n".join(line.text for line in self._lines))
        super().focusInEvent(event)

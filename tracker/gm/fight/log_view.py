"""The log, turn by turn. Resting the pointer on a line shows its working."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit, QToolTip

from tracker.canvas.text import as_tooltip
from tracker.canvas.theme import TEXT_SIZE, colours, font
from tracker.gm.kit.widgets import styled
from tracker.model.history import Entry

_TURN = re.compile(r"(.+?)(?:’s turn| acts)\.")
_ROUND = re.compile(r"Round \d+|Surprise round")


def working_of(entry: Entry) -> str:
    seen = f"Players see: {entry.public}" if entry.public else "Players do not see this."
    return "\n\n".join([*map(str, entry.working), seen])


class LogView(QTextEdit):
    """It holds the latest entries only, however long the log is."""

    def __init__(self, most: int, colour_of: Callable[[str], str]) -> None:
        """`colour_of` gives the colour of the creature with a name."""
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.most, self._colour_of = most, colour_of
        self.entries: list[Entry] = []
        styled(self, "flat")
        self.setFont(font(12))
        self.setAccessibleName("Log")
        self.setPlaceholderText("Rolls and results come here.")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        # Then scrolling copies the lines that stay, and only new ones are painted.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_all(self, entries: Sequence[Entry]) -> None:
        self.entries = []
        # After `clear`, Qt 6.8 for Windows can crash as text is put in.
        cursor = QTextCursor(self.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        cursor.setBlockFormat(QTextBlockFormat())
        self.add(entries)

    def _dressed(self, entry: Entry) -> tuple[str, QTextCharFormat, QTextBlockFormat]:
        """A turn is headed by the creature's name, in its colour. Moves are faint."""
        theme, letters, block = colours(), QTextCharFormat(), QTextBlockFormat()
        text, ink = " ".join(entry.text.split()), theme.muted if entry.heading else theme.text
        block.setTopMargin(2)
        if entry.heading and (turn := _TURN.fullmatch(text)):
            text, ink = turn[1], self._colour_of(turn[1])
            letters.setFont(font(TEXT_SIZE, True))
            block.setTopMargin(9)
        elif entry.heading and _ROUND.fullmatch(text):
            letters.setFont(font(11, True))
            block.setTopMargin(12)
            block.setBackground(QColor(theme.raised))
            block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        letters.setForeground(QColor(ink))
        return text, letters, block

    def add(self, entries: Sequence[Entry]) -> None:
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        for entry in entries[-self.most :]:
            text, letters, block = self._dressed(entry)
            if self.entries:
                cursor.insertBlock(block)
            else:
                cursor.setBlockFormat(block)
            cursor.insertText(text, letters)
            self.entries.append(entry)
        # Dropping the first lines lays out all the rest again, so it is seldom done.
        if (excess := len(self.entries) - self.most) >= self.most:
            first_kept = self.document().findBlockByNumber(excess)
            block = first_kept.blockFormat()
            cursor.setPosition(0)
            cursor.setPosition(first_kept.position(), QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            cursor.setBlockFormat(block)
            del self.entries[:excess]
        cursor.endEditBlock()
        self._scroll_to_end()

    def take_back(self, count: int) -> None:
        """Remove the last entries. At least one must remain."""
        if count:
            cursor = QTextCursor(self.document().findBlockByNumber(len(self.entries) - count - 1))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
            cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self.entries[-count:]
            self._scroll_to_end()

    def _scroll_to_end(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.ensureCursorVisible()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colours().panel)
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scroll_to_end()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.entries:
            entry = self.entries[self.cursorForPosition(event.pos()).blockNumber()]
            QToolTip.showText(event.globalPos(), as_tooltip(working_of(entry)), self)
            return True
        return super().viewportEvent(event)

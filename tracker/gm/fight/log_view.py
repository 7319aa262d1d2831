"""The log. Resting the pointer on a line shows its working."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QHelpEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QToolTip

from tracker.canvas.text import as_tooltip
from tracker.canvas.theme import colours, font
from tracker.gm.kit.widgets import styled
from tracker.model.history import Entry


def working_of(entry: Entry) -> str:
    seen = f"Players see: {entry.public}" if entry.public else "Players do not see this."
    return "\n\n".join([*map(str, entry.working), seen])


class LogView(QTextEdit):
    """It holds the latest entries only, however long the log is."""

    def __init__(self, most: int) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.most = most
        self.entries: list[Entry] = []
        styled(self, "flat")
        self.setFont(font(12))
        self.setAccessibleName("Log")
        self.setPlaceholderText("Rolls and results come here.")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setMaximumBlockCount(most)
        self.document().setDocumentMargin(0)

    def show_all(self, entries: Sequence[Entry]) -> None:
        self.entries = []
        self.clear()
        self.add(entries)

    def add(self, entries: Sequence[Entry]) -> None:
        cursor, style = QTextCursor(self.document()), QTextCharFormat()
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if not self.entries:
            spaced = QTextBlockFormat()
            spaced.setBottomMargin(4)
            cursor.setBlockFormat(spaced)
        for entry in entries[-self.most :]:
            if self.entries:
                cursor.insertBlock()
            style.setForeground(QColor(colours().muted if entry.heading else colours().text))
            cursor.insertText(" ".join(entry.text.split()), style)
            self.entries.append(entry)
        cursor.endEditBlock()
        del self.entries[: -self.most]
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

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.entries:
            entry = self.entries[self.cursorForPosition(event.pos()).blockNumber()]
            QToolTip.showText(event.globalPos(), as_tooltip(working_of(entry)), self)
            return True
        return super().viewportEvent(event)

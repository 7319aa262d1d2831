"""A stat block's text beside what was read from it."""

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QWidget

from tracker.canvas.icons import pixmap
from tracker.canvas.theme import TEXT_SIZE, colours, faded, font
from tracker.gm.kit.facts import Facts
from tracker.gm.kit.widgets import STRETCH, Line, column, frame, heading, label, row, scrolling
from tracker.gm.prepare.sheet_facts import icon_of, kind_of, main_numbers, other_numbers
from tracker.importers.stat_blocks import Reading

_SHOWN = 30_000
"""Characters. What follows the last block of a file counts as that block's text."""


def _units(text: str, end: int) -> int:
    """Qt counts a character beyond the basic plane, such as an emoji, as two."""
    return len(text[:end].encode("utf-16-le", "replace")) // 2


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.text.setFont(font(TEXT_SIZE))
        self.text.setAccessibleName("The stat block")
        self.icon, self.name, self.kind = QLabel(), Line(variant="title"), Line(variant="muted")
        self.icon.setFixedSize(34, 34)
        self.doubts, self.facts = label(variant="gold", wrap=True), Facts()
        legend = row(
            heading("The text"),
            STRETCH,
            label("■ read", "good"),
            label("■ not read: kept as notes", "gold"),
            spacing=12,
        )
        top = row(self.icon, column(self.name, self.kind, spacing=0), spacing=8)
        read = frame(column(top, self.doubts, self.facts, STRETCH, spacing=8), "", (0, 0, 6, 0))
        numbers = scrolling(read)
        numbers.setFixedWidth(310)
        self.setLayout(
            row(column(legend, self.text), column(heading("What was read"), numbers), spacing=16)
        )

    def show_reading(self, reading: Reading) -> None:
        sheet, theme = reading.sheet, colours()
        self.icon.setPixmap(pixmap(icon_of(sheet), theme.side(1), 34, self.devicePixelRatioF()))
        self.name.show_text(sheet.name, sheet.name)
        rating = f" · CR {sheet.challenge}" if sheet.challenge else ""
        self.kind.show_text(kind_of(sheet) + rating)
        self.doubts.setText("\n".join(reading.doubts))
        self.doubts.setVisible(bool(reading.doubts))
        self.facts.show_parts([*main_numbers(sheet), *other_numbers(sheet)])
        self._mark(reading)

    def _mark(self, reading: Reading) -> None:
        """Text that is neither read nor unread is another column's."""
        source, theme = reading.source[:_SHOWN], colours()
        self.text.setPlainText(source.replace("\r\n", " \n").replace("\t", "\N{EM SPACE}"))
        other, read, unread = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        other.setForeground(QColor(theme.muted))
        read.setForeground(QColor(theme.text))
        read.setBackground(faded(theme.good, 0.2))
        unread.setForeground(QColor(theme.gold))
        unread.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        cursor = QTextCursor(self.text.document())
        cursor.beginEditBlock()
        marks = ([(0, _SHOWN)], other), (reading.read, read), (reading.unread, unread)
        for spans, style in marks:
            for start, end in spans:
                cursor.setPosition(_units(source, start))
                cursor.setPosition(_units(source, end), QTextCursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(style)
        cursor.endEditBlock()

"""Sets one entry of the log in type."""

import re
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QTextLayout, QTextOption

from tracker.canvas.marks import Easel, Mark
from tracker.canvas.theme import TEXT_SIZE, colours, font
from tracker.model.history import Entry
from tracker.rules.turns.rounds import is_round_heading

_TURN = re.compile(r"(.+?)(?:’s turn| acts)\.")
_PLAIN, _CENTRED = QTextOption(), QTextOption(Qt.AlignmentFlag.AlignHCenter)
for _option in (_PLAIN, _CENTRED):
    _option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)


def words_of(entry: Entry) -> str:
    """A turn is headed by the creature's name alone."""
    text = " ".join(entry.text.split())
    return turn[1] if entry.heading and (turn := _TURN.fullmatch(text)) else text


class LogLine:
    """A turn's heading is in its creature's colour, a round's lies on a band, a move is faint."""

    def __init__(self, entry: Entry, width: int, colour_of: Callable[[str], str]) -> None:
        theme, self.text = colours(), words_of(entry)
        self.banded = entry.heading and is_round_heading(self.text)
        ink, face, self.above = theme.muted if entry.heading else theme.text, font(12), 2
        if self.banded:
            face, self.above = font(11, True), 12
        elif entry.heading and _TURN.fullmatch(entry.text):
            ink, face, self.above = colour_of(self.text), font(TEXT_SIZE, True), 9
        self.ink, self.height = QColor(ink), self.above
        self.layout = layout = QTextLayout(self.text, face)
        layout.setTextOption(_CENTRED if self.banded else _PLAIN)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, self.height))
            self.height += round(line.height())
        layout.endLayout()

    def place_at(self, x: float, y: float) -> int:
        """In its text, counted as Qt does, in UTF-16."""
        lines = [self.layout.lineAt(index) for index in range(self.layout.lineCount())]
        return next((it for it in lines if y < it.y() + it.height()), lines[-1]).xToCursor(x)


class Passage(Mark, frozen=True):
    line: LogLine
    start: int = 0
    end: int = 0
    """Of what is selected."""

    def draw(self, on: Easel) -> None:
        painter, line, corner = on.painter, self.line, QPointF(self.x, self.y)
        if line.banded:
            band = QRectF(self.x, self.y + line.above, self.width, self.height - line.above)
            painter.fillRect(band, on.theme.raised)
        painter.setPen(line.ink)
        if self.start == self.end:
            line.layout.draw(painter, corner)
            return
        chosen = QTextLayout.FormatRange()
        chosen.start, chosen.length = self.start, self.end - self.start
        chosen.format.setBackground(QColor(on.theme.accent))
        chosen.format.setForeground(QColor(on.theme.on_tone))
        line.layout.draw(painter, corner, [chosen])

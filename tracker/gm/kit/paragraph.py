"""A few lines of plain text that lay nothing else out when they change."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.canvas.text import draw_text, wrapped
from tracker.canvas.theme import TEXT_SIZE, colours
from tracker.gm.kit.widgets import tip

_LINE = 17
_SMALL = 11, 12
"""The size and the pitch that it falls back on, rather than cut its last line short."""


class Paragraph(QWidget):
    """It takes the room that it is given. Its tooltip has the whole text."""

    def __init__(self) -> None:
        super().__init__()
        self._text, self.ink = "", "text"
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def text(self) -> str:
        return self._text

    def show_text(self, text: str, ink: str) -> None:
        """`ink` is the name of one of the theme's colours."""
        if (text, ink) != (self._text, self.ink):
            self._text, self.ink = text, ink
            self.setAccessibleName(text)
            tip(self, text).update()

    def heightForWidth(self, width: int) -> int:
        return _LINE * len(wrapped(self._text, width, TEXT_SIZE))

    def paintEvent(self, event: QPaintEvent) -> None:
        for size, pitch in ((TEXT_SIZE, _LINE), _SMALL):
            lines, most = wrapped(self._text, self.width(), size), max(1, self.height() // pitch)
            if len(lines) <= most:
                break
        shown = [*lines[: most - 1], " ".join(lines[most - 1 :])][: len(lines)]
        top, ink = (self.height() - pitch * len(shown)) / 2, getattr(colours(), self.ink)
        with QPainter(self) as painter:
            for index, line in enumerate(shown):
                box = QRectF(0, top + index * pitch, self.width(), pitch)
                draw_text(painter, box, line, size, ink)

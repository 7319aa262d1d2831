"""The painted parts of the Ritual panel: the meter of levels, and sums with their working."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.canvas.text import RIGHT, draw_text, elided, text_width
from tracker.canvas.theme import TEXT_SIZE, colours, font
from tracker.gm.kit.facts import Fact, Facts

_GAP, _MOST = 3, 14
_FIGURE = 90
"""Pixels that a long name leaves for its figure."""


class Meter(QWidget):
    """A cell for each level that the caster can cast: the spell's, those added, and the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.levels = 0, 0, 0
        self.setFixedHeight(20)

    def show_levels(self, own: int, added: int, limit: int) -> None:
        self.levels = own, added, limit
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        (own, added, limit), theme = self.levels, colours()
        cells = min(_MOST, max(1, limit, own + added))
        step = (self.width() + _GAP) / cells
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(12, True))
            for level in range(1, cells + 1):
                used = level <= own + added
                tone = (
                    theme.danger if level > limit else theme.accent if level <= own else theme.magic
                )
                box = QRectF((level - 1) * step, 0, step - _GAP, self.height())
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(tone if used else theme.raised))
                painter.drawRoundedRect(box, 4, 4)
                painter.setPen(QColor(theme.on_tone if used else theme.muted))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(level))


class Sums(Facts):
    """A fact's name may go on, after a tab, with its working. A dim value is no figure."""

    def draw_line(self, painter: QPainter, fact: Fact, box: QRectF) -> None:
        name, _, working = fact.name.partition("\t")
        name = elided(name, box.width() - _FIGURE, TEXT_SIZE)
        draw_text(painter, box, name, TEXT_SIZE, colours().text)
        rest = box.adjusted(text_width(name, TEXT_SIZE) + 5, 0, 0, 0)
        draw_text(painter, rest, fact.value, TEXT_SIZE, fact.ink, not fact.dim, RIGHT)
        between = rest.adjusted(0, 0, -text_width(fact.value, TEXT_SIZE, not fact.dim) - 6, 0)
        if between.width() > 24:
            draw_text(painter, between, working, TEXT_SIZE, colours().muted)

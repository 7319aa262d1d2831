"""The small charts of a rehearsal."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.canvas.ink import rounded
from tracker.canvas.text import draw_text, elided
from tracker.canvas.theme import colours
from tracker.display.scene import Tone
from tracker.planner.tally import Estimate

_ROW, _BAR, _NAMES, _FIGURES, _TEXT = 26, 10, 150, 128, 13
_MOST_COLUMNS = 20
_MIDDLE = Qt.AlignmentFlag.AlignHCenter


class Share(NamedTuple):
    name: str
    estimate: Estimate
    tone: Tone


class Shares(QWidget):
    """A bar for each, with a whisker across its margin of error and both in figures."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Share] = ()
        self.setMinimumWidth(_NAMES + _FIGURES + 120)

    def show_shares(self, rows: Sequence[Share]) -> None:
        self.rows = rows
        self.setFixedHeight(_ROW * len(rows))
        self.setAccessibleName("; ".join(f"{row.name}: {row.estimate.percent}" for row in rows))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, length = colours(), self.width() - _NAMES - _FIGURES
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (name, estimate, tone) in enumerate(self.rows):
                top, y = index * _ROW, (index + 0.5) * _ROW
                name = elided(name, _NAMES - 8, _TEXT)
                draw_text(painter, QRectF(0, top, _NAMES, _ROW), name, _TEXT, theme.text)
                for share, colour in ((1, theme.line), (estimate.value, getattr(theme, tone))):
                    bar = QRectF(_NAMES, y - _BAR / 2, length * share, _BAR)
                    painter.fillPath(rounded(bar, min(3, bar.width() / 2)), QColor(colour))
                low, high = (_NAMES + length * each for each in (estimate.low, estimate.high))
                painter.setPen(QPen(QColor(theme.text), 1.5))
                painter.drawLine(QPointF(low, y), QPointF(high, y))
                for x in (low, high):
                    painter.drawLine(QPointF(x, y - _BAR * 0.7), QPointF(x, y + _BAR * 0.7))
                figures = QRectF(_NAMES + length + 10, top, _FIGURES - 10, _ROW)
                draw_text(painter, figures, estimate.percent, _TEXT, theme.text)


class Histogram(QWidget):
    """How many fights lasted each number of rounds. The last column takes all that were longer."""

    def __init__(self) -> None:
        super().__init__()
        self.counts: dict[str, int] = {}
        self.setFixedHeight(92)

    def show_counts(self, lengths: Mapping[int, int]) -> None:
        last = min(_MOST_COLUMNS, max([8, *lengths]))
        self.counts = {str(rounds): lengths.get(rounds, 0) for rounds in range(1, last)}
        longer = sum(count for rounds, count in lengths.items() if rounds >= last)
        self.counts[f"{last}+" if max([0, *lengths]) > last else str(last)] = longer
        self.setAccessibleName("; ".join(f"{r} rounds: {n}" for r, n in self.counts.items() if n))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, floor = colours(), self.height() - 18
        width, most = self.width() / max(1, len(self.counts)), max([1, *self.counts.values()])
        with QPainter(self) as painter:
            painter.fillRect(QRectF(0, floor, self.width(), 1), QColor(theme.line))
            for index, (rounds, count) in enumerate(self.counts.items()):
                x, height = index * width, (floor - 16) * count / most
                bar = QRectF(x + 3, floor - height, width - 6, height)
                painter.fillRect(bar, QColor(theme.accent))
                above = QRectF(x, bar.top() - 16, width, 16)
                draw_text(painter, above, str(count or ""), 11, theme.text, False, _MIDDLE)
                below = QRectF(x, floor + 2, width, 16)
                draw_text(painter, below, rounds, 11, theme.muted, False, _MIDDLE)

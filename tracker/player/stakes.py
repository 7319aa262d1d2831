"""What is at stake: large countdowns, and notes such as who has the prize."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import rounded
from tracker.canvas.text import CENTRE, draw_text, text_width
from tracker.canvas.theme import blend, colours
from tracker.display.view import Countdown, Note
from tracker.player.lettering import GAP, LINE, TEXT, Panel, draw_bar, draw_card, wrapped

_MOST_SEGMENTS, _BESIDE_ICON, _BESIDE_NUMBER = 20, 40, 60


class Stake(NamedTuple):
    note: Note
    lines: list[str]
    top: int
    height: int
    large: bool


def stacked(notes: tuple[Note, ...], width: int, room: int, *, large: bool) -> tuple[Stake, ...]:
    """As many as fit, countdowns first. Only the first of those can be large."""
    found, top, inner = list[Stake](), 0, width - 2 * GAP
    for note in sorted(notes, key=lambda each: not each.countdown):
        big = large and not found
        if note.countdown and big:
            lines = wrapped(note.countdown.title, inner - 26, 3, TEXT, True)
            height = 78 + LINE * len(lines)
        elif note.countdown:
            lines = wrapped(_in_brief(note.countdown), inner - _BESIDE_NUMBER - 8, 3)
            height = max(40, 10 + LINE * len(lines))
        else:
            lines = wrapped(note.text, inner - _BESIDE_ICON - 4, 3)
            height = 6 + LINE * len(lines)
        if found and top + height > room:
            break
        found.append(Stake(note, lines, top, height, big))
        top += height + 4
    return tuple(found)


def height_of(stakes: tuple[Stake, ...]) -> int:
    return stakes[-1].top + stakes[-1].height + GAP if stakes else 0


def _unit(countdown: Countdown) -> str:
    return f"{countdown.unit}{'s' * (countdown.left != 1)} left"


def _in_brief(countdown: Countdown) -> str:
    return f"{_unit(countdown)}: {countdown.title}"


class Stakes(Panel[tuple[Stake, ...]]):
    surface = "panel"

    def draw(self, painter: QPainter, box: QRectF) -> None:
        for note, lines, top, height, large in self.shown:
            theme, place = colours(), QRectF(GAP, top, box.width() - 2 * GAP, height)
            colour, count = theme.tone(note.tone), note.countdown
            if count:
                colour = theme.danger if count.left <= 1 else colour
                draw_card(painter, place, colour, blend(theme.panel, colour, 0.14))
            words = QRectF(
                place.x(), place.center().y() - LINE * len(lines) / 2, place.width(), LINE
            )
            if count and large:
                words = QRectF(place.x() + 13, top + 11, place.width() - 26, LINE)
                _draw_count(
                    painter, QRectF(words.x(), top + height - 68, words.width(), 56), count, colour
                )
            elif count:
                number = QRectF(place.x() + 2, top, _BESIDE_NUMBER - 4, height)
                size = 32 if count.left < 100 else TEXT
                draw_text(painter, number, str(count.left), size, theme.text, True, CENTRE)
                words.adjust(_BESIDE_NUMBER, 0, -8, 0)
            else:
                draw_icon(
                    painter, note.icon, QPointF(place.x() + 20, words.center().y()), 22, colour
                )
                words.adjust(_BESIDE_ICON, 0, -4, 0)
            for index, line in enumerate(lines):
                bold = bool(count and large)
                draw_text(painter, words.translated(0, index * LINE), line, TEXT, colour, bold)


def _draw_count(painter: QPainter, box: QRectF, count: Countdown, colour: str) -> None:
    """The number, over a segment for each round. Those still to come are filled."""
    theme, number = colours(), str(count.left)
    draw_text(painter, QRectF(box.x(), box.y(), box.width(), 44), number, 40, theme.text, True)
    beside = text_width(number, 40, True) + 9
    unit = QRectF(box.x() + beside, box.y() + 13, box.width() - beside, 30)
    draw_text(painter, unit, _unit(count), 21, theme.text)
    bar = QRectF(box.x(), box.bottom() - 9, box.width(), 9)
    if count.total > _MOST_SEGMENTS:
        draw_bar(painter, bar, count.left / count.total, colour)
        return
    pitch = (bar.width() + 3) / max(1, count.total)
    for index in range(count.total):
        segment = rounded(QRectF(bar.x() + index * pitch, bar.y(), pitch - 3, 9), 3)
        painter.fillPath(
            segment, QColor(colour if index < count.left else blend(theme.panel, colour, 0.34))
        )

"""What comes between the map and the band now and then: a duel, or the fight's summary."""

from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tracker.canvas.faces import draw_face
from tracker.canvas.text import RIGHT, draw_text, text_width
from tracker.canvas.theme import colours
from tracker.display.view import Card, Summary
from tracker.player.lettering import GAP, LINE, TEXT, Panel, draw_card

_SIDES, _TITLE, _CARD_LINE, _TALLY_WIDTH, _TALLY = 12, 54, 28, 280, 50


def _columns(width: float) -> int:
    return max(1, int(width - 2 * _SIDES - 32) // _TALLY_WIDTH)


def interlude_height(shown: Card | Summary | None, width: int, room: int) -> int:
    if isinstance(shown, Summary):
        rows = ceil(len(shown.tallies) / _columns(width))
        return GAP + min(room, _TITLE + LINE * len(shown.lines[1:]) + rows * _TALLY + 8)
    return GAP + min(room, _TITLE + 2 + _CARD_LINE * len(shown.lines)) if shown else 0


class Interlude(Panel[Card | Summary | None]):
    def draw(self, painter: QPainter, box: QRectF) -> None:
        box = box.adjusted(_SIDES, GAP, -_SIDES, 0)
        if isinstance(self.shown, Summary):
            self._draw_summary(painter, box, self.shown)
        elif self.shown:
            _draw_lines(painter, box, self.shown)

    def _draw_summary(self, painter: QPainter, box: QRectF, summary: Summary) -> None:
        theme, inner = colours(), box.adjusted(16, 10, -16, 0)
        draw_card(painter, box, theme.tone(summary.tone))
        line = QRectF(inner.x(), inner.y(), inner.width(), 36)
        first, *rest = summary.lines or [""]
        size = 28 if text_width(f"{summary.title} {first}", 28, True) <= line.width() else 21
        draw_text(painter, line, summary.title, size, theme.tone(summary.tone), True)
        draw_text(painter, line, first, 21, theme.text, align=RIGHT)
        top = box.y() + _TITLE
        for words in rest:
            draw_text(
                painter, QRectF(inner.x(), top - 4, inner.width(), LINE), words, TEXT, theme.gold
            )
            top += LINE
        columns = _columns(self.width())
        wide, rows = inner.width() / columns, int(box.bottom() - top) // _TALLY
        for index, tally in enumerate(summary.tallies[: columns * rows]):
            row, column = divmod(index, columns)
            x, y = round(inner.x() + column * wide), top + row * _TALLY
            draw_face(painter, QRectF(x, y + 5, 36, 36), tally.face, self.pictures)
            line = QRectF(x + 45, y, wide - 48, LINE)
            draw_text(painter, line, tally.name, TEXT, theme.text, True)
            words = f"Dealt {tally.dealt}, took {tally.taken}, felled {tally.felled}"
            draw_text(painter, line.translated(0, LINE - 1), words, TEXT, theme.muted)


def _draw_lines(painter: QPainter, box: QRectF, card: Card) -> None:
    """As many of the latest lines as there is room for."""
    theme = colours()
    draw_card(painter, box, theme.magic, theme.card)
    line = QRectF(box.left() + 18, box.top() + 12, box.width() - 36, _CARD_LINE)
    draw_text(painter, line, card.title, 22, theme.magic, True)
    room = max(1, int(box.height() - _TITLE) // _CARD_LINE)
    for number, text in enumerate(card.lines[-room:], 1):
        draw_text(painter, line.translated(0, 4 + number * _CARD_LINE), text, 19, theme.text)

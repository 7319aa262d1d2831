"""The words round the players' map: the round, the notes, the last result and the cards."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import PLAYERS_TEXT, rounded
from tracker.canvas.text import CENTRE, draw_text, elided, text_width
from tracker.canvas.theme import colours
from tracker.display.view import Card, Note, OfferCard, PlayerView

HEADING_HEIGHT, RESULT_HEIGHT = 94, 62
_NOTE_LINES, _NOTE_LINE, _NOTE_INSET = 3, 24, 52
_CARD_LINE = 28
_OFFER_GAP, _OFFER_LINE, _OFFER_WIDTH = 8, 23, 310


def draw_heading(painter: QPainter, box: QRectF, view: PlayerView) -> None:
    theme, width = colours(), box.width() - 26
    draw_text(painter, QRectF(16, 16, width, 40), view.round, 30, theme.text, True)
    draw_text(painter, QRectF(16, 56, width, 26), view.turn, PLAYERS_TEXT, theme.muted)


def _note_lines(note: Note, width: float) -> list[str]:
    """The last line takes all that is left, and is cut short when drawn."""
    first, *words = note.text.split(" ")
    lines = [first]
    for word in words:
        longer = f"{lines[-1]} {word}"
        if len(lines) == _NOTE_LINES or text_width(longer, PLAYERS_TEXT) <= width - _NOTE_INSET - 8:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def note_height(note: Note, width: float) -> int:
    return 10 + _NOTE_LINE * len(_note_lines(note, width))


def draw_note(painter: QPainter, box: QRectF, note: Note) -> None:
    colour = colours().tone(note.tone)
    line = QRectF(_NOTE_INSET, box.top() + 5, box.width() - _NOTE_INSET - 8, _NOTE_LINE)
    draw_icon(painter, note.icon, QPointF(30, line.center().y()), 22, colour)
    for number, text in enumerate(_note_lines(note, box.width())):
        draw_text(painter, line.translated(0, number * _NOTE_LINE), text, PLAYERS_TEXT, colour)


def draw_result(painter: QPainter, box: QRectF, view: PlayerView) -> None:
    theme = colours()
    if view.headline or view.detail:
        painter.fillPath(rounded(box.adjusted(0, 0, -20, 0), 8), QColor(theme.tone(view.tone)))
        painter.fillPath(rounded(box.adjusted(4, 0, 0, 0), 6), QColor(theme.panel))
    words = box.adjusted(18, 5, -14, -5)
    half = words.height() / 2 if view.detail else 0
    # A long headline gives up some size before it gives up words.
    size = 22 if text_width(view.headline, 22, True) <= words.width() else PLAYERS_TEXT
    draw_text(painter, words.adjusted(0, 0, 0, -half), view.headline, size, theme.text, True)
    draw_text(painter, words.adjusted(0, half, 0, 0), view.detail, PLAYERS_TEXT, theme.muted)


def card_height(card: Card) -> int:
    return 56 + _CARD_LINE * len(card.lines)


def draw_card(painter: QPainter, box: QRectF, card: Card) -> None:
    """As many of the latest lines as there is room for."""
    theme = colours()
    outline = rounded(box.adjusted(1, 1, -1, -1), 10)
    painter.fillPath(outline, QColor(theme.card))
    painter.strokePath(outline, QPen(QColor(theme.magic), 2))
    line = QRectF(box.left() + 18, box.top() + 12, box.width() - 36, _CARD_LINE)
    draw_text(painter, line, card.title, 22, theme.magic, True)
    room = max(1, int(box.height() - 56) // _CARD_LINE)
    for number, text in enumerate(card.lines[-room:], 1):
        draw_text(painter, line.translated(0, 4 + number * _CARD_LINE), text, 19, theme.text)


def _offer_grid(count: int, width: int, room: int) -> tuple[int, int, int]:
    """The columns, the rows, and the lines on a card. Cards lose lines before any is left out."""
    columns = max(1, min(count, (width + _OFFER_GAP) // (_OFFER_WIDTH + _OFFER_GAP)))
    rows = ceil(count / columns)
    lines = next((n for n in (3, 2) if rows * _offer_pitch(n) <= room), 1)
    return columns, min(rows, max(1, room // _offer_pitch(lines))), lines


def _offer_pitch(lines: int) -> int:
    return lines * _OFFER_LINE + 10 + _OFFER_GAP


def offers_height(count: int, width: int, room: int) -> int:
    """With the gap above them."""
    _, rows, lines = _offer_grid(count, width, room)
    return rows * _offer_pitch(lines)


def draw_offers(painter: QPainter, box: QRectF, offers: Sequence[OfferCard]) -> None:
    """If even single lines do not fit, the last card names the heroes whose offers are left."""
    columns, rows, lines = _offer_grid(len(offers), int(box.width()), int(box.height()))
    width, pitch = (box.width() + _OFFER_GAP) / columns, _offer_pitch(lines)
    fitting = len(offers) if len(offers) <= columns * rows else columns * rows - 1

    def place(index: int) -> QRectF:
        row, column = divmod(index, columns)
        corner = box.topLeft() + QPointF(column * width, row * pitch + _OFFER_GAP)
        return QRectF(corner.x(), corner.y(), width - _OFFER_GAP, pitch - _OFFER_GAP)

    for index, offer in enumerate(offers[:fitting]):
        _draw_offer(painter, place(index), offer, lines)
    if rest := offers[fitting:]:
        words = f"{len(rest)} more: {', '.join(dict.fromkeys(each.who for each in rest))}"
        inset = place(fitting).adjusted(12, 0, 0, 0)
        draw_text(painter, inset, words, PLAYERS_TEXT, colours().gold, True)


def _draw_offer(painter: QPainter, box: QRectF, offer: OfferCard, lines: int) -> None:
    theme = colours()
    colour = theme.teal if offer.free else theme.gold
    outline = rounded(box.adjusted(1, 1, -1, -1), 8)
    painter.fillPath(outline, QColor(theme.card))
    painter.strokePath(outline, QPen(QColor(colour), 2))
    draw_icon(painter, offer.icon, QPointF(box.left() + 21, box.center().y()), 26, theme.side(0))
    line = QRectF(box.left() + 40, box.top() + 5, box.width() - 46, _OFFER_LINE)
    # A long name is cut short before the reaction's title is.
    room = max(70.0, line.width() - text_width(f": {offer.title}", PLAYERS_TEXT, True) - 2)
    title = f"{elided(offer.who, room, PLAYERS_TEXT, True)}: {offer.title}"
    draw_text(painter, line, title, PLAYERS_TEXT, colour, True)
    below = (offer.effect, theme.text), (offer.cost, theme.muted)
    for number, (text, ink) in enumerate(below[: lines - 1], 1):
        draw_text(painter, line.translated(0, number * _OFFER_LINE), text, PLAYERS_TEXT, ink)


def draw_blank(painter: QPainter, box: QRectF) -> None:
    theme = colours()
    draw_icon(painter, "mdi6.dice-d20", box.center() - QPointF(0, 40), 96, theme.line)
    draw_text(painter, box.translated(0, 44), "One moment", 24, theme.muted, align=CENTRE)

"""The party's offers at a stop, as a grid of cards."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tracker.canvas.faces import draw_face
from tracker.canvas.pictures import Pictures
from tracker.canvas.text import draw_text, elided, text_width
from tracker.canvas.theme import colours
from tracker.display.view import OfferCard
from tracker.player.lettering import TEXT, draw_card

_WIDTH, _LINE, _GAP = 300, 22, 6


def _grid(count: int, width: float, room: float) -> tuple[int, int, int]:
    """The columns, the rows, and the lines on a card. Cards lose lines before any is left out."""
    columns = max(1, min(max(2, count), int(width + _GAP) // (_WIDTH + _GAP)))
    rows = ceil(count / columns)
    lines = next((n for n in (3, 2) if rows * _pitch(n) <= room), 1)
    return columns, min(rows, max(1, int(room) // _pitch(lines))), lines


def _pitch(lines: int) -> int:
    return lines * _LINE + 10 + _GAP


def offers_height(count: int, width: float, room: float) -> int:
    """With the gap above them."""
    _, rows, lines = _grid(count, width, room)
    return rows * _pitch(lines)


def draw_offers(
    painter: QPainter, box: QRectF, offers: Sequence[OfferCard], pictures: Pictures
) -> None:
    """If even single lines do not fit, the last card names the heroes whose offers are left."""
    columns, rows, lines = _grid(len(offers), box.width(), box.height())
    width, pitch = (box.width() + _GAP) / columns, _pitch(lines)
    fitting = len(offers) if len(offers) <= columns * rows else columns * rows - 1

    def place(index: int) -> QRectF:
        row, column = divmod(index, columns)
        left, top = box.x() + column * width, box.y() + row * pitch + _GAP
        return QRectF(round(left), top, round(width) - _GAP, pitch - _GAP)

    for index, offer in enumerate(offers[:fitting]):
        _draw_offer(painter, place(index), offer, lines, pictures)
    if rest := offers[fitting:]:
        words = f"{len(rest)} more: {', '.join(dict.fromkeys(each.who for each in rest))}"
        draw_text(painter, place(fitting).adjusted(12, 0, 0, 0), words, TEXT, colours().gold, True)


def _price(offer: OfferCard, width: float) -> str:
    """The bonus and the cost. The pool's long name gives way to the bonus."""
    whole = " · ".join(filter(None, [offer.to_hit, offer.cost]))
    brief = " · ".join(filter(None, [offer.to_hit, offer.cost.rpartition(", ")[2]]))
    return whole if text_width(whole, TEXT) <= width else brief


def _draw_offer(
    painter: QPainter, box: QRectF, offer: OfferCard, lines: int, pictures: Pictures
) -> None:
    theme, size = colours(), 32 if lines > 1 else 22
    colour = theme.teal if offer.free else theme.gold
    draw_card(painter, box, colour)
    line = QRectF(box.left() + 12, box.top() + 5, box.width() - 18, _LINE)
    # The face gives way to the words.
    widest = text_width(f"{offer.who}: {offer.title}", TEXT, True), text_width(offer.effect, TEXT)
    if max(widest) <= line.width() - size - 5:
        face = QRectF(box.left() + 9, box.center().y() - size / 2, size, size)
        draw_face(painter, face, offer.face, pictures)
        line.setLeft(face.right() + 8)
    # A long name is cut short before the reaction's title is.
    room = max(40.0, line.width() - text_width(f": {offer.title}", TEXT, True) - 2)
    draw_text(
        painter, line, f"{elided(offer.who, room, TEXT, True)}: {offer.title}", TEXT, colour, True
    )
    price = _price(offer, line.width()), theme.text if offer.to_hit else theme.muted
    below = (offer.effect, theme.text), price
    for number, (text, ink) in enumerate(below[: lines - 1], 1):
        draw_text(painter, line.translated(0, number * _LINE), text, TEXT, ink)

"""Draws one row of the initiative order, for the GM or, larger, for the players."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from tracker.canvas.icons import pixmap
from tracker.canvas.ink import PLAYERS_TEXT, rounded
from tracker.canvas.sprites import sprite
from tracker.canvas.text import RIGHT, draw_text, text_width
from tracker.canvas.theme import blend, colours
from tracker.display.view import OrderRow

ROW_HEIGHTS = {False: 46, True: 64}  # by whether it is the players' list


def draw_row(painter: QPainter, box: QRectF, row: OrderRow, players: bool) -> None:
    ratio = painter.device().devicePixelRatioF()

    def make(painter: QPainter) -> None:
        painter.scale(ratio, ratio)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_row(painter, box.translated(-box.topLeft()), row, players, ratio)

    size = (box.size() * ratio).toSize()
    key = row, players, colours().name, ratio
    painter.drawPixmap(box.topLeft(), sprite(key, size.width(), size.height(), make, ratio))


def _draw_row(painter: QPainter, box: QRectF, row: OrderRow, players: bool, ratio: float) -> None:
    theme = colours()
    if row.current:
        painter.fillRect(box, QColor(theme.selected))
        painter.fillRect(QRectF(0, box.top(), 4 if players else 3, box.height()), theme.accent)
    size, left = (36, 17) if players else (26, 34)
    side = blend(theme.side(row.side), theme.panel, 0.5 if row.dimmed else 0)
    icon = pixmap(row.icon, side, size, ratio)
    painter.drawPixmap(QPointF(left, box.center().y() - size / 2), icon)
    words = box.adjusted(left + size + (13 if players else 8), 0, -10, 0)
    (_draw_for_players if players else _draw_for_gm)(painter, words, row)


def draw_selection(painter: QPainter, box: QRectF, selected: bool, focused: bool) -> None:
    pen = QPen(QColor(colours().accent if selected else colours().muted), 2 if focused else 1)
    painter.strokePath(rounded(box.adjusted(1.5, 1.5, -1.5, -1.5), 5), pen)


def _line(words: QRectF, middle: float) -> QRectF:
    return QRectF(words.left(), words.top() + middle - 10, words.width(), 20)


def _draw_for_players(painter: QPainter, words: QRectF, row: OrderRow) -> None:
    theme = colours()
    status = " · ".join(part for part in (row.hp, row.status) if part)
    name = _line(words, 20 if status else words.height() / 2)
    hp = text_width(row.hp, PLAYERS_TEXT) + 1
    if row.status and text_width(status, PLAYERS_TEXT) > words.width():
        status = row.status
        draw_text(painter, name, row.hp, PLAYERS_TEXT, theme.muted, align=RIGHT)
        name.adjust(0, 0, -hp - 6, 0)
    draw_text(painter, name, row.name, 22, theme.muted if row.dimmed else theme.text, True)
    draw_text(painter, _line(words, 45), status, PLAYERS_TEXT, theme.muted)


def _draw_for_gm(painter: QPainter, words: QRectF, row: OrderRow) -> None:
    theme = colours()
    count = QRectF(3, words.top(), 24, words.height())
    draw_text(painter, count, row.count, 13, theme.muted, align=RIGHT)
    middle = 12 if row.status else 19
    top = _line(words, middle)
    hp = min(text_width(row.hp, 13) + 1, top.width() / 2)
    draw_text(
        painter, top.adjusted(top.width() - hp, 0, 0, 0), row.hp, 13, theme.muted, align=RIGHT
    )
    colour = theme.muted if row.dimmed else theme.text
    draw_text(painter, top.adjusted(0, 0, -hp - 6, 0), row.name, 13, colour, True)
    if row.health is not None:
        bar = QRectF(words.left(), words.top() + middle + 10, words.width(), 3)
        painter.fillPath(rounded(bar, 1.5), QColor(theme.line))
        bar.setWidth(bar.width() * min(1, max(0, row.health)))
        colour = blend(theme.health(row.health), theme.panel, 0.5 if row.dimmed else 0)
        painter.fillPath(rounded(bar, 1.5), QColor(colour))
    draw_text(painter, _line(words, 35), row.status, 11, theme.muted)

"""Draws one line of the initiative order."""

from operator import attrgetter

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from tracker.canvas.faces import draw_face, kind_of
from tracker.canvas.ink import rounded
from tracker.canvas.pictures import Pictures
from tracker.canvas.sprites import sprite
from tracker.canvas.text import RIGHT, draw_text, text_width
from tracker.canvas.theme import TEXT_SIZE, blend, colours
from tracker.display.view import OrderRow
from tracker.gm.fight import order_lines
from tracker.gm.fight.order_lines import (
    BETWEEN,
    LEFT,
    NAME_LINE,
    STATUS_LINE,
    STATUS_SIZE,
    Line,
    Part,
)

_FACE = 29
_BAR_OF = attrgetter("health", "dimmed")
_BAR, _MOST_BARS = 4, 12


def draw_line(painter: QPainter, box: QRectF, line: Line, pictures: Pictures) -> None:
    ratio = painter.device().devicePixelRatioF()

    def make(painter: QPainter) -> None:
        painter.scale(ratio, ratio)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw(painter, QRectF(LEFT, 0, box.width() - LEFT - order_lines.RIGHT, 22), line)

    size = (box.size() * ratio).toSize()
    row = replace(line.row, current=line.row.current and line.kind == "member", face=None)
    key = line.kind, row, tuple(map(_BAR_OF, line.members)), line.status, colours().name, ratio
    painter.drawPixmap(box.topLeft(), sprite(key, size.width(), size.height(), make, ratio))
    if line.kind != "member" and (face := line.row.face):
        painter.setOpacity(0.5 if line.row.dimmed else 1)
        place = QRectF(LEFT - _FACE - 7, box.top() + 5, _FACE, _FACE)
        draw_face(painter, place, replace(face, number="", likeness=kind_of(face)), pictures)
        painter.setOpacity(1)


def draw_turn(painter: QPainter, box: QRectF) -> None:
    """The card behind whoever acts, or behind their whole group."""
    shape = rounded(box.adjusted(3.5, 0.5, -3.5, -0.5), 8)
    painter.fillPath(shape, QColor(colours().selected))
    painter.strokePath(shape, QPen(QColor(colours().accent), 1))


def draw_selection(painter: QPainter, box: QRectF, selected: bool, focused: bool) -> None:
    pen = QPen(QColor(colours().accent if selected else colours().muted), 2 if focused else 1)
    painter.strokePath(rounded(box.adjusted(3.5, 0.5, -3.5, -0.5), 8), pen)


def _draw(painter: QPainter, top: QRectF, line: Line) -> None:
    theme, row, member = colours(), line.row, line.kind == "member"
    top = top.translated(0, 0 if member else 3)
    hp = min(text_width(row.hp, TEXT_SIZE) + 1, top.width() / 2)
    name = top.adjusted(0, 0, -hp - 6, 0)
    draw_text(painter, top, row.hp, TEXT_SIZE, theme.muted, align=RIGHT)
    ink, more = theme.muted if row.dimmed else theme.text, NAME_LINE * len(line.name[1:])
    if member:
        # The head has the name, so where that is long the number is enough.
        short = text_width(row.name, TEXT_SIZE, True) < top.width() * 0.42
        text = row.name if short else f"No. {order_lines.stem_and_number(row.name)[1]}"
        draw_text(painter, name, text, TEXT_SIZE, ink, row.current)
        start, end = top.left() + top.width() * 0.44, top.right() - max(hp, 30) - 6
        _draw_bar(painter, QRectF(start, top.center().y() - 2, max(0, end - start), _BAR), row)
        if row.current:
            draw_text(painter, top.translated(-12, 0), "▸", TEXT_SIZE, theme.accent, True)
    else:
        draw_text(painter, QRectF(3, 10, 24, 20), row.count, TEXT_SIZE, theme.muted, align=RIGHT)
        size = TEXT_SIZE - (text_width(line.name[0], TEXT_SIZE, True) > name.width()) * 2
        for index, text in enumerate(line.name):
            box = top.translated(0, index * NAME_LINE) if index else name
            draw_text(painter, box, text, size, ink, True)
        if line.kind != "open head":
            bars = QRectF(top.left(), top.bottom() + 1 + more, top.width(), _BAR)
            _draw_bars(painter, bars, line.members or (row,))
    for index, parts in enumerate(line.status):
        y = (19 if member else 34) + more + index * STATUS_LINE
        _draw_status(painter, QRectF(top.left(), y, top.width() + 4, STATUS_LINE), parts)


def _draw_bars(painter: QPainter, box: QRectF, rows: tuple[OrderRow, ...]) -> None:
    """One for each of a group, or for an even sample of a crowd."""
    rows = rows[:: -(-len(rows) // _MOST_BARS)]
    step = (box.width() + 3) / len(rows)
    for index, row in enumerate(rows):
        _draw_bar(painter, QRectF(box.left() + index * step, box.top(), step - 3, _BAR), row)


def _draw_bar(painter: QPainter, box: QRectF, row: OrderRow) -> None:
    if row.health is None:
        return
    theme = colours()
    painter.fillPath(rounded(box, _BAR / 2), QColor(theme.line))
    left = QRectF(box.left(), box.top(), box.width() * min(1, max(0, row.health)), _BAR)
    colour = blend(theme.health(row.health), theme.panel, 0.5 if row.dimmed else 0)
    painter.fillPath(rounded(left, _BAR / 2), QColor(colour))


def _draw_status(painter: QPainter, box: QRectF, parts: tuple[Part, ...]) -> None:
    for index, (part, ink) in enumerate(parts, 1):
        text = part + BETWEEN.rstrip() * (index < len(parts))
        draw_text(painter, box, text, STATUS_SIZE, getattr(colours(), ink))
        box = box.adjusted(text_width(part + BETWEEN, STATUS_SIZE), 0, 0, 0)

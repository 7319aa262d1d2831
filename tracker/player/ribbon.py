"""The order across the top: whoever acts, and then everyone to come."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from tracker.canvas.faces import draw_face
from tracker.canvas.ink import rounded
from tracker.canvas.text import draw_text, text_width
from tracker.canvas.theme import colours
from tracker.display.scene import Face
from tracker.display.view import OrderRow
from tracker.player.lettering import TEXT, Panel

HEIGHT = 58
_FACE, _BETWEEN, _LONGEST_NAME, _MOST_SEATS = 34, 10, 270, 48


class Seat(NamedTuple):
    """A creature, or several of a kind that act one after another."""

    name: str
    face: Face
    size: int = 1
    current: bool = False


def seats(rows: Sequence[OrderRow]) -> tuple[Seat, ...]:
    """From the current creature round to the one before it, without foes that are down."""
    start = next((index for index, row in enumerate(rows) if row.current), 0)
    found, sizes, group = list[Seat](), list[int](), None
    for row in chain(rows[start:], rows[:start]):
        face = row.face or Face(row.icon, row.side)
        if not row.current and (row.dimmed or (face.state != "up" and not face.party)):
            continue
        kind = row.name.removesuffix(face.number).rstrip()
        if face.number and (kind, face.side) == group:
            sizes[-1] += 1
        elif len(found) == _MOST_SEATS:
            break
        else:
            found.append(Seat(row.name, face, current=row.current))
            sizes.append(1)
            group = (kind, face.side) if face.number and not row.current else None
    return tuple(map(_folded, found, sizes))


def _folded(first: Seat, size: int) -> Seat:
    kind = first.name.removesuffix(first.face.number).rstrip()
    return Seat(kind, replace(first.face, number=""), size) if size > 1 else first


class Placed(NamedTuple):
    seat: Seat
    left: float
    words: str
    width: float


def placed(order: Sequence[Seat], width: float) -> list[Placed]:
    """As many seats as fit. Those nearest their turn have names, as far as the room goes."""

    def measure(seat: Seat, named: bool) -> tuple[str, float]:
        words = f"{seat.name * named} {f'×{seat.size}' * (seat.size > 1)}".strip()
        wide = min(_LONGEST_NAME, text_width(words, TEXT, seat.current) + 8) if words else 0
        return words, _FACE + wide + 20 * seat.current

    named, bare = ([measure(seat, each)[1] for seat in order] for each in (True, False))

    def fits(count: int, names: int) -> bool:
        return sum(named[:names] + bare[names:count]) + _BETWEEN * (count - 1) <= width - 20 * (
            count < len(order)
        )

    count = next((n for n in range(len(order), 0, -1) if fits(n, 1)), min(1, len(order)))
    names = next((n for n in range(count, 1, -1) if fits(count, n)), 1)
    found, left = list[Placed](), 0.0
    for index, seat in enumerate(order[:count]):
        found.append(Placed(seat, left, *measure(seat, index < names)))
        left += found[-1].width + _BETWEEN
    return found


class Ribbon(Panel[tuple[str, tuple[Seat, ...]]]):
    """It shows a heading, in a narrow window, and the seats."""

    def draw(self, painter: QPainter, box: QRectF) -> None:
        (heading, order), theme = self.shown, colours()
        start = 12 + (text_width(heading, 20, True) + 14 if heading else 0)
        draw_text(painter, box.adjusted(12, 0, 0, 0), heading, 20, theme.text, True)
        row = placed(order, box.width() - start - 10)
        for seat, left, words, width in row:
            place = QRectF(start + left, 7, width, 46)
            if seat.current:
                painter.fillPath(rounded(place, 23), QColor(theme.text))
                place.adjust(9, 0, -9, 0)
            draw_face(painter, QRectF(place.x(), 13, _FACE, _FACE), seat.face, self.pictures)
            ink = theme.window if seat.current else theme.muted
            draw_text(painter, place.adjusted(_FACE + 7, 0, 0, 0), words, TEXT, ink, seat.current)
        if len(row) < len(order):
            end = start + row[-1].left + row[-1].width + 6
            draw_text(painter, QRectF(end, 7, 24, 46), "…", TEXT, theme.muted)

"""The order across the top: whoever acts, and then everyone to come."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from tracker.canvas.marks import Mark, Portrait, Sheet, bar
from tracker.canvas.text import text_width, wrapped
from tracker.display.scene import Face
from tracker.display.view import OrderRow
from tracker.player.lettering import TEXT, paragraph, words

HEIGHT = 58
_FACE, _BETWEEN, _MOST_SEATS = 34, 10, 48
_SMALL_FACE, _SQUEEZE = 26, 13
"""Before any seat is left out, those without names get small faces and so much less room."""
_ONE_LINE, _STEP = 150, 10
"""A name that is wider takes two lines, and is widened in steps until it needs no more."""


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
        if (kind, face.side) == group:
            sizes[-1] += 1
        elif len(found) == _MOST_SEATS:
            break
        else:
            found.append(Seat(row.name, face, current=row.current))
            sizes.append(1)
            group = (kind, face.side) if not row.current else None
    return tuple(map(_folded, found, sizes))


def _folded(first: Seat, size: int) -> Seat:
    kind = first.name.removesuffix(first.face.number).rstrip()
    return Seat(kind, replace(first.face, number=""), size) if size > 1 else first


@lru_cache(maxsize=256)
def _label(seat: Seat, named: bool, widest: int) -> tuple[Sheet, float]:
    """A seat's words, and its whole width with them."""
    text = f"{seat.name * named} {f'×{seat.size}' * (seat.size > 1)}".strip()
    bold, colour = seat.current, "window" if seat.current else "muted"
    whole = text_width(text, TEXT, bold)
    longest_word = max((text_width(word, TEXT, bold) for word in text.split()), default=0)
    wide = min(widest, int(max(_ONE_LINE, whole / 2, longest_word)) + 1)
    while wide < widest and wrapped(text, wide, TEXT, bold)[2:]:
        wide += _STEP
    label = paragraph(text, wide, TEXT, colour, bold, most=2)
    return label, _FACE + max((mark.width + 7 for mark in label.marks), default=0) + 22 * bold


@lru_cache(maxsize=32)
def ribbon(heading: str, order: tuple[Seat, ...], width: int) -> Sheet:
    """As many seats as fit. The first two have names, and so have more as far as the room goes."""
    title = words(12, 17, heading, 20, bold=True)
    left = 12 + (title.width + 14 if heading else 0)
    room = width - left - 10
    widest = max(_STEP, int(room / 2) - _FACE - 40)
    named, bare = ([_label(seat, each, widest) for seat in order] for each in (True, False))

    def fits(count: int, names: int) -> bool:
        taken = sum(wide + _BETWEEN for _, wide in named[:names] + bare[names:count]) - _BETWEEN
        return taken + 20 * (count < len(order)) <= room

    if squeezed := not fits(len(order), 2):
        bare = [(label, wide - _SQUEEZE * (not label.marks)) for label, wide in bare]
    count = next((n for n in range(len(order), 1, -1) if fits(n, 2)), min(2, len(order)))
    names = next((n for n in range(count, 2, -1) if not squeezed and fits(count, n)), 2)
    marks: list[Mark] = [title]
    for seat, (label, wide) in zip(order, named[:names] + bare[names:count], strict=False):
        high, x = max(46, label.height + 6), left + 8 * seat.current
        marks += [bar(left, 30 - high / 2, wide, high, "text")] * seat.current
        face = _FACE if wide >= _FACE else _SMALL_FACE
        marks.append(Portrait(x, 30 - face // 2, face, face, seat.face))
        marks += label.at(x + _FACE + 7, 30 - label.height / 2)
        left += wide + _BETWEEN
    marks += [words(left - 4, 18, "…", colour="muted")] * (count < len(order))
    return Sheet(tuple(marks), HEIGHT)

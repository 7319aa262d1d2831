"""The marks of one line of the initiative order."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from tracker.canvas.faces import kind_of
from tracker.canvas.marks import Blend, Box, Mark, Portrait, Stamp, Words
from tracker.canvas.text import RIGHT, text_width
from tracker.canvas.theme import TEXT_SIZE, health_tone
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

_FACE, _FIRST_LINE = 29, 22
_BAR, _MOST_BARS = 4, 12


@lru_cache(maxsize=256)
def marks_of_line(line: Line, width: int) -> tuple[Mark, ...]:
    """Measured from its own corner."""
    room = width - LEFT - order_lines.RIGHT
    words = Stamp(0, 0, width, line.height, tuple(_words_and_bars(line, room)))
    if line.kind == "member" or not (face := line.row.face):
        return (words,)
    face = replace(face, number="", likeness=kind_of(face))
    return words, Portrait(LEFT - _FACE - 7, 5, _FACE, _FACE, face, 10, line.row.dimmed)


def card(top: int, bottom: int, width: int, fill: str, edge: str, thickness: int = 1) -> Box:
    """Behind whoever acts, or round a line that is selected."""
    return Box(3.5, top + 0.5, width - 7, bottom - top - 1, 8, fill, edge, thickness)


def _words_and_bars(line: Line, room: int) -> Iterator[Mark]:
    row, member = line.row, line.kind == "member"
    y, hp = 0 if member else 3, min(text_width(row.hp, TEXT_SIZE) + 1, room / 2)
    ink, more = "muted" if row.dimmed else "text", NAME_LINE * len(line.name[1:])
    yield Words(LEFT, y, room, _FIRST_LINE, row.hp, TEXT_SIZE, "muted", align=RIGHT)
    if member:
        # The head has the name, so where that is long the number is enough.
        short = text_width(row.name, TEXT_SIZE, True) < room * 0.42
        text = row.name if short else f"No. {order_lines.stem_and_number(row.name)[1]}"
        yield Words(LEFT, y, room - hp - 6, _FIRST_LINE, text, TEXT_SIZE, ink, row.current)
        start, end = room * 0.44, room - max(hp, 30) - 6
        yield from _bar(LEFT + start, _FIRST_LINE / 2 - 2, max(0, end - start), row)
        if row.current:
            yield Words(LEFT - 12, y, room, _FIRST_LINE, "▸", TEXT_SIZE, "accent", True)
    else:
        yield Words(3, 10, 24, 20, row.count, TEXT_SIZE, "muted", align=RIGHT)
        size = TEXT_SIZE - (text_width(line.name[0], TEXT_SIZE, True) > room - hp - 6) * 2
        for index, text in enumerate(line.name):
            wide = room if index else room - hp - 6
            yield Words(LEFT, y + index * NAME_LINE, wide, _FIRST_LINE, text, size, ink, True)
        if line.kind != "open head":
            yield from _bars(y + _FIRST_LINE + 1 + more, room, line.members or (row,))
    for index, parts in enumerate(line.status):
        yield from _status((19 if member else 34) + more + index * STATUS_LINE, room + 4, parts)


def _bars(y: float, width: float, rows: tuple[OrderRow, ...]) -> Iterator[Mark]:
    """One for each of a group, or for an even sample of a crowd."""
    rows = rows[:: -(-len(rows) // _MOST_BARS)]
    step = (width + 3) / len(rows)
    for index, row in enumerate(rows):
        yield from _bar(LEFT + index * step, y, step - 3, row)


def _bar(x: float, y: float, width: float, row: OrderRow) -> Iterator[Mark]:
    if row.health is not None:
        colour = Blend(health_tone(row.health), "panel", 0.5 * row.dimmed)
        yield Box(x, y, width, _BAR, _BAR / 2, "line")
        yield Box(x, y, width * min(1, max(0, row.health)), _BAR, _BAR / 2, colour)


def _status(y: float, width: float, parts: tuple[Part, ...]) -> Iterator[Mark]:
    x = 0.0
    for index, (part, ink) in enumerate(parts, 1):
        text = part + BETWEEN.rstrip() * (index < len(parts))
        yield Words(LEFT + x, y, width - x, STATUS_LINE, text, STATUS_SIZE, ink)
        x += text_width(part + BETWEEN, STATUS_SIZE)

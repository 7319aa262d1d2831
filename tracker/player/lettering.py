"""Sets the words of the panels round the players' map: lines, paragraphs and chips."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from tracker.canvas.ink import PLAYERS_TEXT
from tracker.canvas.marks import Colour, Mark, Sheet, Words, bar
from tracker.canvas.text import text_width, wrapped
from tracker.display.view import Chip
from tracker.player.marks import plate

TEXT = PLAYERS_TEXT
LINE = TEXT + 5
GAP = 8
SIDES = 12
"""The margin on either side of what lies under the map."""


def words(
    x: float, y: float, text: str, size: int = TEXT, colour: Colour = "text", bold: bool = False
) -> Words:
    """One line, as wide as it needs."""
    return Words(x, y, ceil(text_width(text, size, bold)), size + 5, text, size, colour, bold)


@lru_cache(maxsize=512)
def paragraph(
    text: str,
    width: float,
    size: int = TEXT,
    colour: Colour = "text",
    bold: bool = False,
    most: int = 40,
) -> Sheet:
    """Only what needs more than `most` lines is cut short."""
    lines, pitch = wrapped(text, width, size, bold), size + 5
    marks = [words(0, n * pitch, line, size, colour, bold) for n, line in enumerate(lines[:most])]
    if marks and lines[most:]:
        rest = " ".join(lines[most - 1 :])
        marks[-1] = Words(0, marks[-1].y, width, pitch, rest, size, colour, bold)
    return Sheet(tuple(marks), pitch * len(marks))


def headline(text: str, width: float, sizes: Sequence[int], colour: Colour = "text") -> Sheet:
    """At the largest size at which it takes one line, or else wrapped at the last."""
    size = next((each for each in sizes if text_width(text, each, True) <= width), sizes[-1])
    return paragraph(text, width, size, colour, True)


@lru_cache(maxsize=256)
def chips(told: tuple[Chip, ...], width: float, *, pills: bool) -> Sheet:
    """In rows. One too long for a row goes on in the next. Without pills, dots part them."""
    inset, gap, pitch = (9, 3, 28) if pills else (0, 14, 21)
    marks, x, y = list[Mark](), 0.0, 0
    for chip in told:
        for text in wrapped(chip.text, width - 2 * inset - 1, TEXT, pills):
            wide = ceil(text_width(text, TEXT, pills)) + 2 * inset
            if x and x + wide > width:
                x, y = 0, y + pitch
            if pills:
                marks.append(plate(x, y, wide, 26, tint=chip.tone))
            elif x:
                marks.append(bar(x - 9, y + 9, 4, 4, "muted"))
            marks.append(words(x + inset, y + (1.5 if pills else -1), text, TEXT, chip.tone, pills))
            x += wide + gap
    return Sheet(tuple(marks), y + pitch if marks else 0)

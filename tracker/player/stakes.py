"""What is at stake: large countdowns, and notes such as who has the prize."""

from functools import lru_cache

from tracker.canvas.marks import Blend, Icon, Mark, Sheet, bar, gauge, stacked
from tracker.canvas.text import text_width
from tracker.display.view import Countdown, Note
from tracker.player.lettering import GAP, TEXT, paragraph, words
from tracker.player.marks import plate

_MOST_SEGMENTS, _BESIDE_ICON, _BESIDE_NUMBER, _MOST_LINES = 20, 40, 60, 5


@lru_cache(maxsize=16)
def stakes(notes: tuple[Note, ...], width: int, room: int, *, large: bool) -> Sheet:
    """As many as fit, countdowns first. Only the first of those can be large."""
    found, inner = Sheet(), width - 2 * GAP
    for note in sorted(notes, key=lambda each: not each.countdown):
        if count := note.countdown:
            # A spell of one round is never near its end: that is all there is of it.
            colour = "danger" if count.left <= 1 < count.total else note.tone
            sheet = (_large if large and not found.height else _small)(count, inner, colour)
        else:
            sheet = _note(note, inner)
        if found.height and found.height + 4 + sheet.height > room:
            break
        found = stacked([found, sheet], 4)
    return Sheet(tuple(found.at(GAP, 0)), found.height + GAP * bool(notes))


def _unit(count: Countdown) -> str:
    return f"{count.unit}{'s' * (count.left != 1)} left"


def _note(note: Note, width: int) -> Sheet:
    told = paragraph(note.text, width - _BESIDE_ICON - 4, colour=note.tone, most=_MOST_LINES)
    icon = Icon(9, 3, 22, 22, note.icon, note.tone)
    return Sheet((icon, *told.at(_BESIDE_ICON, 3)), told.height + 6)


def _small(count: Countdown, width: int, colour: str) -> Sheet:
    text, number = f"{_unit(count)}: {count.title}", str(count.left)
    told = paragraph(text, width - _BESIDE_NUMBER - 8, colour=colour, most=_MOST_LINES)
    high, size = max(40, told.height + 10), 32 if count.left < 100 else TEXT
    x = (_BESIDE_NUMBER - text_width(number, size, True)) / 2
    marks = (
        plate(0, 0, width, high, colour, colour),
        words(x, (high - size - 5) / 2, number, size, bold=True),
        *told.at(_BESIDE_NUMBER, (high - told.height) / 2),
    )
    return Sheet(marks, high)


def _large(count: Countdown, width: int, colour: str) -> Sheet:
    """The number, over a segment for each round. Those still to come are filled."""
    inner = width - 26
    title = paragraph(count.title, inner, colour=colour, bold=True, most=_MOST_LINES)
    number = words(13, title.height + 10, str(count.left), 40, bold=True)
    marks: list[Mark] = [
        plate(0, 0, width, title.height + 78, colour, colour),
        *title.at(13, 11),
        number,
        words(number.width + 22, number.y + 15, _unit(count), 21),
    ]
    y, pitch = title.height + 57, (inner + 3) / max(1, count.total)
    if count.total > _MOST_SEGMENTS:
        marks += gauge(13, y, inner, 9, count.left / count.total, colour)
    else:
        for index in range(count.total):
            ink = colour if index < count.left else Blend("panel", colour, 0.4)
            marks.append(bar(13 + index * pitch, y, pitch - 3, 9, ink))
    return Sheet(tuple(marks), title.height + 78)

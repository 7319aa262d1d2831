"""The well: a few lines of advice or of a notice, with buttons at their right."""

from collections.abc import Sequence
from functools import lru_cache

from tracker.canvas.marks import Box, Icon, Mark, Words
from tracker.canvas.text import wrapped
from tracker.canvas.theme import TEXT_SIZE
from tracker.gm.kit.board import Layer
from tracker.gm.kit.pushes import GAP, HEIGHT, Push, width_of

_LINE = 17
_MOST_BREAKS = 1
_SMALL = 11, 12
"""The size and the pitch that it falls back on, rather than cut its last line short."""
_LEFT, _RIGHT, _ABOVE_AND_BELOW, _ICON = 11, 6, 6, 18


def _wrapped(text: str, width: int, size: int) -> list[str]:
    """A line break in the text is kept."""
    return [line for part in text.split("\n", _MOST_BREAKS) for line in wrapped(part, width, size)]


@lru_cache(maxsize=64)
def _lines(text: str, ink: str, x: int, y: int, width: int, height: int) -> list[Words]:
    for size, pitch in ((TEXT_SIZE, _LINE), _SMALL):
        lines, most = _wrapped(text, width, size), max(1, height // pitch)
        if len(lines) <= most:
            break
    shown = [*lines[: most - 1], " ".join(lines[most - 1 :])][: len(lines)]
    top = y + (height - pitch * len(shown)) / 2
    return [
        Words(x, top + n * pitch, width, pitch, line, size, ink) for n, line in enumerate(shown)
    ]


def _room(width: int, pushes: Sequence[Push]) -> int:
    return width - _LEFT - _RIGHT - sum(width_of(push.look) + GAP for push in pushes)


def height_for(text: str, width: int, pushes: Sequence[Push]) -> int:
    """Of a well that holds all of the text at its usual size."""
    return _LINE * len(_wrapped(text, _room(width, pushes), TEXT_SIZE)) + _ABOVE_AND_BELOW


def well(
    box: tuple[int, int, int, int], text: str, ink: str, pushes: Sequence[Push], icon: str = ""
) -> Layer:
    """`ink` is the name of one of the theme's colours. Its tooltip has the whole text."""
    x, y, width, height = box
    ground = Box(x + 0.5, y + 0.5, width - 1, height - 1, 7.5, "window", "line")
    marks: list[Mark] = [ground]
    left, right = x + _LEFT, x + _LEFT + _room(width, pushes)
    if icon:
        marks.append(Icon(left + 1, y + (height - 16) / 2, 16, 16, icon, "gold"))
        left += _ICON + GAP
    layer = Layer([*marks, *_lines(text, ink, left, y + 1, right - left, height - 2)], [], [])
    layer.tips.append((ground, text))
    layer.add_row(pushes, right + GAP, y + (height - HEIGHT) // 2)
    return layer

"""Buttons as plain values, for a `Board` to show."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from tracker.canvas.keys import key_name
from tracker.canvas.marks import Box, Icon, Mark, Words
from tracker.canvas.text import CENTRE, text_width
from tracker.canvas.theme import TEXT_SIZE

GAP, HEIGHT, TALL = 6, 28, 34
_ICON, _SMALL = 16, 11


class Look(NamedTuple):
    words: str
    key: str = ""
    ink: str = "text"
    """The name of one of the theme's colours, or `primary` for the next thing to do."""
    icon: str = ""
    note: str = ""
    """Fainter, after the words."""
    dim: bool = False
    tall: bool = False
    key_first: bool = False
    wordless: bool = False
    """Only a screen reader gets its words."""


class Push(Struct, frozen=True):
    look: Look
    do: Callable[[QWidget], object]
    """It is given the button, for a menu to stand on."""
    hint: str = ""
    menu: Callable[[QPoint], object] | None = None
    """For a right click, at this place on the screen."""


class Touch(NamedTuple):
    hovered: bool = False
    down: bool = False
    focused: bool = False


def _is_bold(look: Look) -> bool:
    return look.tall or look.ink == "primary"


def _margin(look: Look) -> int:
    return 10 if look.tall else 9 if look.key else 8 if look.wordless else 12


def _parts(look: Look) -> dict[str, float]:
    """The widths of those that it has, from left to right."""
    words = min(190 if look.tall else 230, text_width(look.words, TEXT_SIZE, _is_bold(look)) + 1)
    key = max(16.0, text_width(key_name(look.key), _SMALL) + 8) * bool(look.key)
    parts = [
        ("key", key * look.key_first),
        ("icon", _ICON * bool(look.icon)),
        ("words", 0 if look.wordless else words),
        ("note", (text_width(look.note, _SMALL) + 1) * bool(look.note)),
        ("key", 0 if look.key_first else key),
    ]
    return {part: width for part, width in parts if width}


@lru_cache(maxsize=512)
def width_of(look: Look) -> int:
    return round(sum(each + GAP for each in _parts(look).values())) - GAP + 2 * _margin(look)


def height_of(look: Look) -> int:
    return TALL if look.tall else HEIGHT


def _ground(look: Look, touch: Touch) -> list[Mark]:
    width, height, radius = width_of(look), height_of(look), 8 if look.tall else 6
    primary, lit = look.ink == "primary", "selected" if touch.down else "hover" * touch.hovered

    def edge(colour: str, thickness: int) -> Box:
        return Box(1, 1, width - 2, height - 2, radius - 1, "", colour, thickness)

    fill = Box(0, 0, width, height, radius, "accent" if primary else lit or "raised")
    marks: list[Mark] = [edge("line", 1) if look.dim and not lit else fill]
    if touch.focused:
        marks.append(edge("text" if primary else "accent", 2))
    elif primary and lit:
        marks.append(edge("muted", 2))
    return marks


@lru_cache(maxsize=256)
def marks_of(look: Look, touch: Touch) -> tuple[Mark, ...]:
    primary, height = look.ink == "primary", height_of(look)
    ink = "on_tone" if primary else "muted" if look.dim else look.ink
    faint, marks, x = ink if primary else "muted", _ground(look, touch), float(_margin(look))
    for part, width in _parts(look).items():
        if part == "icon":
            marks.append(Icon(x + 1, height / 2 - 7, 14, 14, look.icon, ink))
        elif part == "words":
            marks.append(Words(x, 0, width, height, look.words, TEXT_SIZE, ink, _is_bold(look)))
        elif part == "note":
            marks.append(Words(x, 1, width, height, look.note, _SMALL, faint))
        else:
            cap = int(x) + 0.5, height / 2 - 7.5, width, 15
            marks.append(Box(*cap, 4, "", faint))
            marks.append(Words(*cap, key_name(look.key), _SMALL, faint, align=CENTRE))
        x += width + GAP
    return tuple(marks)

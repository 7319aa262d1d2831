"""Plain text: broken into lines, cut to fit one, or as a tooltip."""

import re
from bisect import bisect_right
from functools import cache, lru_cache
from math import floor
from typing import cast

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QStaticText

from tracker.canvas.theme import font

LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight

_Box = tuple[float, float, float, float]
_SHARE_BEFORE = {CENTRE: 0.5, RIGHT: 1.0}
_AT_END = Qt.TextElideMode.ElideRight
_LONGEST = 400  # characters, which is more than any line has room for
_MOST_WRAPPED = 2000  # characters
_BREAK = re.compile(r"(?<![+-]\d)(?<![+-]\d\d)(?:(?<![a-z]) | (?!\d{1,3}\b))")
"""Any space but those of `Orc 2` and `+6 Strength`."""


@lru_cache(maxsize=4096)
def text_width(text: str, pixels: int, bold: bool = False) -> float:
    return _metrics(pixels, bold).horizontalAdvance(text[:_LONGEST])


@lru_cache(maxsize=4096)
def elided(text: str, width: float, pixels: int, bold: bool = False) -> str:
    """The text on one line. A closing number is kept, as it tells Goblin 2 from Goblin 3."""
    text = " ".join(text[:_LONGEST].split())
    if text_width(text, pixels, bold) <= width:
        return text
    metrics = _metrics(pixels, bold)
    numbered = re.fullmatch(r"([^·]+)( \d{1,4})", text)
    name, number = numbered.groups() if numbered else (text, "")
    return metrics.elidedText(name, _AT_END, width - metrics.horizontalAdvance(number)) + number


@lru_cache(maxsize=2048)
def wrapped(text: str, width: float, pixels: int, bold: bool = False) -> tuple[str, ...]:
    """In lines, so that none of it is cut short. A word is broken only if it is wider than one."""
    lines: list[str] = []
    words = text[:_MOST_WRAPPED].split()
    if words and len(text) <= _LONGEST and text_width(text, pixels, bold) <= width:
        return (" ".join(words),)
    for word in _BREAK.split(" ".join(words)) if words else ():
        if lines and text_width(longer := f"{lines[-1]} {word}", pixels, bold) <= width:
            lines[-1] = longer
        else:
            lines += _broken(word, width, pixels, bold)
    return tuple(lines)


def _broken(word: str, width: float, pixels: int, bold: bool) -> list[str]:
    if len(word) < 2 or width < 3 * pixels or text_width(word, pixels, bold) <= width:
        return [word]
    if " " in word:
        return [line for part in word.split() for line in _broken(part, width, pixels, bold)]
    metrics = _metrics(pixels, bold)
    ends = range(2, min(len(word), _LONGEST))
    end = 1 + bisect_right(ends, width, key=lambda n: metrics.horizontalAdvance(word[:n]))
    return [word[:end], *_broken(word[end:], width, pixels, bold)]


def as_tooltip(text: str, *, wrap: bool = True) -> str:
    # Importing `html` for this would cost every launch its table of entities.
    plain = text.replace("&", "&amp;").replace("<", "&lt;")
    return text and f"<p style='white-space:{'pre-wrap' if wrap else 'pre'}'>{plain}</p>"


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    pixels: int,
    colour: str,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """It is centred from top to bottom. The painter is left with its font and pen."""
    draw_text_in(painter, cast(_Box, box.getRect()), text, pixels, colour, bold, align)


def draw_text_in(
    painter: QPainter,
    box: _Box,
    text: str,
    pixels: int,
    colour: str,
    bold: bool,
    align: Qt.AlignmentFlag,
) -> None:
    """For a box that is plain numbers already."""
    if not text:
        return
    x, y, width, height = box
    line, face, left, high = _laid_out(text, width, pixels, bold, align)
    painter.setFont(face)
    painter.setPen(_pen(colour))
    painter.drawStaticText(floor(x + left + 0.5), floor(y + (height - high) / 2 + 0.5), line)


@lru_cache(maxsize=1024)
def _laid_out(
    text: str, width: float, pixels: int, bold: bool, align: Qt.AlignmentFlag
) -> tuple[QStaticText, QFont, float, float]:
    """What fits, its font, how far along its box it starts, and its height."""
    text = elided(text, width, pixels, bold)
    left = 0 if align is LEFT else (width - text_width(text, pixels, bold)) * _SHARE_BEFORE[align]
    return _shaped(text, pixels, bold), font(pixels, bold), left, line_height(pixels, bold)


@lru_cache(maxsize=1024)
def _shaped(text: str, pixels: int, bold: bool) -> QStaticText:
    """It keeps its glyphs for one font, so each font has its own."""
    line = QStaticText(text)
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line


@lru_cache(maxsize=256)
def _pen(colour: str) -> QPen:
    return QPen(QColor(colour))


@cache
def line_height(pixels: int, bold: bool) -> float:
    return _metrics(pixels, bold).height()


@lru_cache(maxsize=64)
def _metrics(pixels: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(pixels, bold))

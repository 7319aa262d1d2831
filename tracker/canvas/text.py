"""Plain text: one line of it cut to fit, or a tooltip."""

import html
import re
from functools import cache, lru_cache
from math import ceil, floor
from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QStaticText

from tracker.canvas.sprites import passing_sprite, sprite
from tracker.canvas.theme import font

LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight

_SHARE_BEFORE = {LEFT: 0.0, CENTRE: 0.5, RIGHT: 1.0}
_AT_END = Qt.TextElideMode.ElideRight
_SPILL = 3  # pixels by which a letter may stick out of its line
_LARGEST_KEPT = 3_500  # pixels
_LONGEST = 400  # characters, which is more than any line has room for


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


def as_tooltip(text: str) -> str:
    return text and f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>"


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    pixels: int,
    colour: str,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """It is centred from top to bottom."""
    if not text:
        return
    ratio = painter.deviceTransform().m11()
    x, y, width, height = cast(tuple[float, ...], box.getRect())
    text, left, wide, high = _laid_out(text, width, pixels, bold, align)

    def draw(painter: QPainter) -> None:
        painter.scale(ratio, ratio)
        painter.setFont(font(pixels, bold))
        painter.setPen(QColor(colour))
        line = QStaticText(text)
        line.setTextFormat(Qt.TextFormat.PlainText)
        painter.drawStaticText(_SPILL, _SPILL, line)

    # Copying letters is several times as quick as blending them.
    size = ceil((wide + 2 * _SPILL) * ratio), ceil((high + 2 * _SPILL) * ratio)
    keep = passing_sprite if wide * high > _LARGEST_KEPT else sprite
    made = keep((text, pixels, colour, bold, ratio), *size, draw, ratio)
    x, y = x + left - _SPILL, y + (height - high) / 2 - _SPILL
    painter.drawPixmap(
        QPointF(floor(x * ratio + 0.5) / ratio, floor(y * ratio + 0.5) / ratio), made
    )


@lru_cache(maxsize=2048)
def _laid_out(
    text: str, width: float, pixels: int, bold: bool, align: Qt.AlignmentFlag
) -> tuple[str, float, float, float]:
    """What fits, how far along its box that starts, and its width and height."""
    text = elided(text, width, pixels, bold)
    wide = text_width(text, pixels, bold)
    return text, (width - wide) * _SHARE_BEFORE[align], wide, line_height(pixels, bold)


@cache
def line_height(pixels: int, bold: bool) -> float:
    return _metrics(pixels, bold).height()


@lru_cache(maxsize=64)
def _metrics(pixels: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(pixels, bold))

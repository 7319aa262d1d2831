"""Draws a creature's face, alike on the map and in lists and cards."""

import math
from zlib import crc32

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from tracker.canvas.icons import draw_icon, placed
from tracker.canvas.ink import centred, rounded
from tracker.canvas.pictures import Picture, Pictures
from tracker.canvas.sprites import sprite
from tracker.canvas.text import CENTRE, draw_text, text_width
from tracker.canvas.theme import CASING, MARKS, WHITE, blend, colours, faded, legible
from tracker.display.scene import Face

BOLT = "mdi6.lightning-bolt"
SKULL = "mdi6.skull"

_HEROES = (
    "#4f9cf7", "#45c48b", "#edc358", "#c58cf2", "#5fd6e6", "#f58fc0", "#f5a05a", "#b9dc5c",
)  # fmt: skip
_ALLY = "#b4c6dc"
_SIDES = ("#ad372d", "#4f7a1c", "#9c2f7f", "#a85a12", "#17707f", "#6e5c42")
_KINDS = ("#fdf1ea", "#ffe08a", "#bfe6ff", "#d3f5ae", "#f0cdff", "#ffc9a0")
_COLOUR_WORDS = {
    "black": "#17181d", "blue": "#8cc4ff", "green": "#9be88a", "red": "#ffb3a3", "white": "#ffffff",
    "brass": "#e8d27a", "bronze": "#d9a866", "copper": "#ffa877", "gold": "#ffd23e",
    "silver": "#cfd8e3",
}  # fmt: skip
_DOWN = "#565b66"


def fill_of(face: Face) -> str:
    """The party is bright, with dark icons. Everyone else is deep, with light ones."""
    if face.party:
        return _HEROES[(face.hero - 1) % len(_HEROES)] if face.hero else _ALLY
    return _SIDES[(face.side - 1) % len(_SIDES)] if face.side else "#2a5fa8"


def kind_of(face: Face) -> str:
    """Its name without its number."""
    return face.likeness.removesuffix(face.number).strip(" #").casefold()


def _tint(face: Face) -> str:
    """Of a foe's icon and rim. It tells apart kinds that share an icon, as dragons do."""
    kind = kind_of(face)
    named = (_COLOUR_WORDS[word] for word in kind.split() if word in _COLOUR_WORDS)
    return next(named, _KINDS[crc32(kind.encode()) % len(_KINDS)])


def face_colour(face: Face) -> str:
    """The creature's own colour, for words and outlines on the theme's panels."""
    return legible(fill_of(face)) if face.party else colours().side(face.side)


def draw_face(
    painter: QPainter, box: QRectF, face: Face, pictures: Pictures | None = None, smallest: int = 10
) -> None:
    """Fill a square box of a widget. The number sticks out, in type of `smallest` pixels or more.

    A portrait shows once `pictures` has it, which a token on the map sees to.
    """
    portrait = pictures.held(pictures.key_for(face)) if pictures else None
    ratio, size = painter.deviceTransform().m11(), box.width()
    pixels = max(smallest, size * 0.4)
    margin = math.ceil(pixels * max(0.75, len(face.number) / 3))

    def draw(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        inner = QRectF(margin * ratio, margin * ratio, size * ratio, size * ratio)
        paint_face(painter, inner, face, portrait, max(1.5, size / 20) * ratio)
        corner = inner.topRight() + QPointF(-1, 1) * inner.width() * 0.1
        paint_number(painter, corner, face.number, round(pixels * ratio))

    side = math.ceil((size + 2 * margin) * ratio)
    made = sprite(
        ("face", face, portrait_key(portrait), size, pixels, ratio), side, side, draw, ratio
    )
    painter.drawPixmap(round(box.x()) - margin, round(box.y()) - margin, made)


def draw_bolts(painter: QPainter, start: QPointF, size: float, left: int, spent: int = 0) -> float:
    """A row of actions of opportunity, from the middle of its left end. Returns its width."""
    step = size * 0.68
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for index in range(left + spent):
        centre = start + QPointF(step * (index + 0.5), 0)
        draw_icon(
            painter, BOLT, centre, size, colours().gold if index < left else colours().disabled
        )
    return step * (left + spent)


def portrait_key(portrait: Picture | None) -> int:
    return portrait.levels[0].cacheKey() if portrait and portrait.levels else 0


def outline_of(party: bool, box: QRectF, grow: float = 0) -> QPainterPath:
    radius = box.width() * (0.5 if party else 0.2) + grow
    return rounded(box.adjusted(-grow, -grow, grow, grow), radius)


def paint_face(
    painter: QPainter,
    box: QRectF,
    face: Face,
    portrait: Picture | None,
    rim: float,
    aside: bool = False,
) -> None:
    """Without its number. `aside` moves the icon out from under a rider."""
    fill = fill_of(face)
    if face.state != "up":
        fill = blend(fill, _DOWN, 0.75)
    painter.fillPath(outline_of(face.party, box, rim * 0.5), faded(CASING, 0.85))
    body = outline_of(face.party, box, -rim / 2)
    painter.fillPath(body, QColor(fill))
    edge = WHITE if face.party else blend(fill, _tint(face), 0.7)
    if portrait and portrait.levels and face.state != "dead":
        whole = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        size = QSizeF(portrait.size).scaled(box.size(), whole)
        painter.save()
        painter.setClipPath(body)
        portrait.draw(painter, centred(box.center(), size.width(), size.height()))
        painter.restore()
        if face.state == "down":
            painter.fillPath(body, faded(_DOWN, 0.6))
        # The rim is all that is left to carry its colour.
        edge, rim = fill if face.party else blend(fill, MARKS.side(face.side), 0.5), rim * 1.6
        body = outline_of(face.party, box, -rim / 2)
    else:
        icon = SKULL if face.state == "dead" else face.icon
        centre = box.center() + QPointF(0.12, 0.16) * box.width() * aside
        size_of_icon = box.width() * (0.46 if aside else 0.58 if face.party else 0.64)
        draw_icon(painter, icon, centre, size_of_icon, CASING if face.party else _tint(face))
    painter.strokePath(body, QPen(QColor(edge), rim))
    if face.state == "down":
        cross = placed("mdi6.close-thick", box.center(), box.width() * 0.5)
        painter.strokePath(cross, QPen(QColor(CASING), rim * 1.5))
        painter.fillPath(cross, QColor(MARKS.danger))


def paint_number(
    painter: QPainter, centre: QPointF, number: str, pixels: int, colour: str = WHITE
) -> None:
    if number:
        height = pixels * 1.2
        box = centred(centre, max(height, text_width(number, pixels, True) + pixels * 0.4), height)
        painter.fillPath(rounded(box, height / 2), QColor(CASING))
        painter.strokePath(rounded(box, height / 2), QPen(faded(colour, 0.7), max(1, pixels / 14)))
        draw_text(painter, box, number, pixels, colour, True, CENTRE)

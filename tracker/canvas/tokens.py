"""Draws creatures. What looks alike shares one sprite."""

import math
from collections.abc import Callable, Hashable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainterPath

from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import DASHED, Ink, centred, diamond, disc, rounded
from tracker.canvas.pictures import Picture
from tracker.canvas.scene import token_extent
from tracker.canvas.text import CENTRE, draw_text, shortened
from tracker.canvas.theme import blend, faded
from tracker.display.emblems import condition_icon
from tracker.display.scene import Token

_LARGEST_SPRITE = 400
_SMALLEST_FACE = 12  # pixels to a square
_MOST_PIPS = 3

_Place = tuple[int, int, int]
"""A token's left, top and size in pixels."""


def draw_token(ink: Ink, token: Token, portrait: Picture | None = None, opacity: float = 1) -> None:
    if portrait and not portrait.levels:
        portrait = None
    if token.hidden or token.state == "dead":
        opacity *= 0.6
    alike = replace(token, square=(0, 0), slot=0, label="", health=None, height=0)
    if opacity == 1:
        _draw_body(ink, alike, _place(ink, token), portrait)
        return

    def whole(ink: Ink, box: QRectF) -> None:
        _draw_body(ink, alike, (round(box.x()), round(box.y()), round(box.width())), portrait)

    # As one sprite, so that its parts do not show through each other.
    ink.painter.setOpacity(opacity)
    _stamp(ink, _place(ink, token), (alike, _key_of(portrait)), whole)
    ink.painter.setOpacity(1)


def _key_of(portrait: Picture | None) -> int:
    return portrait.levels[0].cacheKey() if portrait else 0


def _stamp(ink: Ink, place: _Place, key: Hashable, draw: Callable[[Ink, QRectF], None]) -> None:
    """Draw something in and round a token's box, through a sprite unless that would be huge."""
    x, y, size = place
    if size > _LARGEST_SPRITE:
        draw(ink, QRectF(x, y, size, size))
        return
    margin = round(ink.cell * 0.2) + 2
    box = x - margin, y - margin, size + 2 * margin, size + 2 * margin
    ink.stamp(key, box, lambda ink: draw(ink, QRectF(margin, margin, size, size)))


def draw_name(ink: Ink, token: Token) -> None:
    """The label, height and health bar, which go over every token so that none is covered."""
    if not ink.look.detailed:
        return
    colours, text = ink.colours, ink.look.text
    left, top, size = _place(ink, token)
    middle, thickness = left + size / 2, ink.look.line(3)
    if token.space < 1 and not ink.look.players:
        text = max(round(9 * ink.look.ratio), round(text * 0.75))
    rise = -0.2 if token.space < 1 else 0.25 if ink.look.players else 0.5
    level = top + size - thickness - text * rise
    if token.shared and token.space >= 1 and token.slot % 2 == 0:
        # The upper of two in one space has its name above, clear of the other.
        level = top - text * 0.35
    # Any wider, and its backing would cover the number of the token beside it.
    widest = size - text * 0.25 if token.space >= 1 else max(size, text * 2.2)
    faint = token.hidden or token.state == "dead"
    label = shortened(token.label, widest, text)
    ink.plate(QPointF(middle, level), label, math.inf, colours.muted if faint else "", text)
    if token.height:
        height = f"{'↑' if token.height > 0 else '↓'}{abs(token.height)}"
        ink.plate(QPointF(left + size - text / 2, top + size / 2), height, text * 3, colours.accent)
    if token.health is not None and token.state != "dead":
        width = round(min(size * 0.72, ink.cell * 1.2))
        _draw_health(ink, round(middle - width / 2), round(level + text * 0.6), width, token.health)


def _draw_health(ink: Ink, x: int, y: int, width: int, health: float) -> None:
    thickness, colour = ink.look.line(3), ink.colours.health(health)
    filled = max(thickness, round(width * min(1, health))) if health > 0 else 0

    def draw(ink: Ink) -> None:
        ink.shape(rounded(QRectF(0, 0, width, thickness), thickness / 2), ink.colours.line)
        ink.shape(rounded(QRectF(0, 0, filled, thickness), thickness / 2), colour)

    ink.stamp(("health", filled, colour), (x, y, width, math.ceil(thickness)), draw)


def _place(ink: Ink, token: Token) -> _Place:
    left, top, right, _ = token_extent(token)
    return round(left * ink.cell), round(top * ink.cell), round((right - left) * ink.cell)


def _outline(token: Token, box: QRectF, inset: float) -> QPainterPath:
    box = box.adjusted(inset, inset, -inset, -inset)
    return rounded(box, box.width() * (0.5 if token.party else 0.22))


def _draw_body(ink: Ink, token: Token, place: _Place, portrait: Picture | None) -> None:
    """In parts, since few of them change at once and many creatures share each."""
    x, y, size = place
    box = QRectF(x, y, size, size)
    if token.current and token.space > 2:  # Its sprite would be large, and used for one turn.
        _draw_ring(ink, token, box)
    elif token.current:
        _stamp(ink, place, ("ring", token.party), lambda ink, box: _draw_ring(ink, token, box))
    if token.ritual is not None and ink.look.scale >= _SMALLEST_FACE:
        _draw_ritual(ink, box, token.ritual)
    face = token.icon, token.side, token.party, token.state, token.hidden, _key_of(portrait)
    _stamp(ink, place, face, lambda ink, box: _draw_face(ink, token, box, portrait))
    if ink.look.detailed and token.state != "dead":
        if token.pips or token.spent:
            centre = box.topRight() + QPointF(-1, 1) * size * 0.15
            key = "pips", token.pips, token.spent
            ink.stamp_about(centre, ink.cell * 0.6, key, partial(_draw_pips, token=token))
        _draw_marks(ink, token, box)


def _inset(ink: Ink, box: QRectF) -> float:
    return min(box.width(), ink.cell) * 0.075


def _draw_ring(ink: Ink, token: Token, box: QRectF) -> None:
    ring = _outline(token, box, _inset(ink, box) - ink.look.line(4))
    ink.shape(ring, ink.colours.plate, ink.pen(ink.colours.text, 2.2))


def _draw_face(ink: Ink, token: Token, box: QRectF, portrait: Picture | None) -> None:
    colours, painter = ink.colours, ink.painter
    side = colours.muted if token.state == "dead" else colours.side(token.side)
    body = _outline(token, box, _inset(ink, box))
    if ink.look.scale < _SMALLEST_FACE:
        ink.shape(body, side)
        return
    ink.shape(body, blend(colours.plate, side, 0.24 if token.state == "up" else 0.08))
    if portrait and token.state != "dead":
        size = QSizeF(portrait.size).scaled(
            box.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding
        )
        painter.save()
        painter.setClipPath(body)
        portrait.draw(painter, centred(box.center(), size.width(), size.height()))
        painter.restore()
    else:
        icon = "mdi6.skull-crossbones" if token.state == "dead" else token.icon
        lift = QPointF(0, min(box.width(), ink.cell) * 0.085 if ink.look.detailed else 0)
        colour = blend(colours.text, side, 0.15) if token.state == "up" else colours.muted
        draw_icon(painter, icon, box.center() - lift, box.width() * 0.52, colour)
    if token.state == "down":
        slash = centred(box.center(), box.width() * 0.56, box.width() * 0.56)
        ink.polyline((slash.bottomLeft(), slash.topRight()), ink.pen(colours.danger, 3))
    ink.shape(body, None, ink.pen(side, 2.2, DASHED if token.hidden else ()))


def _draw_ritual(ink: Ink, box: QRectF, done: float) -> None:
    size = box.width() + ink.cell * 0.2
    ring = centred(box.center(), size, size)
    ink.shape(disc(box.center(), size / 2), None, ink.pen(faded(ink.colours.magic, 0.3), 3.5))
    ink.painter.setPen(ink.pen(ink.colours.magic, 3.5))
    ink.painter.drawArc(ring, 90 * 16, -round(360 * 16 * min(1, done)))


def _draw_pips(ink: Ink, centre: QPointF, token: Token) -> None:
    """Full diamonds for actions of opportunity left, hollow for spent; a figure for many."""
    colours = ink.colours
    radius = min(ink.cell * 0.105, 9 * ink.look.ratio)
    if token.pips > _MOST_PIPS:
        mark = diamond(centre, ink.look.text * 0.85)
        ink.shape(mark, colours.gold, ink.pen(colours.plate, 1))
        size = round(ink.look.text * 0.9)
        draw_text(
            ink.painter, mark.boundingRect(), str(token.pips), size, colours.on_tone, True, CENTRE
        )
        return
    for index in range(min(_MOST_PIPS, token.pips + token.spent)):
        place = centre - QPointF(index * radius * 1.9, 0)
        ink.shape(diamond(place, radius * 1.25), colours.plate)
        if index < token.pips:
            ink.shape(diamond(place, radius), colours.gold)
        else:
            ink.shape(diamond(place, radius * 0.82), None, ink.pen(colours.gold, 1))


def _draw_marks(ink: Ink, token: Token, box: QRectF) -> None:
    """Badges and conditions down the left edge."""
    colours = ink.colours
    size = min(ink.cell * 0.33, 26 * ink.look.ratio)
    marks = [(icon, colours.gold) for icon in token.badges]
    marks += [(condition_icon(name), colours.text) for name in token.marks]
    room = max(2, int((box.height() - ink.look.text) / (size * 0.9)))
    if len(marks) > room:
        marks[room - 1 :] = [("mdi6.plus-thick", colours.text)]
    for index, (icon, colour) in enumerate(marks):
        centre = box.topLeft() + QPointF(size * 0.3, size * (0.35 + 0.9 * index))
        ink.badge(centre, size, icon, colour)

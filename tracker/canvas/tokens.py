"""Draws creatures on the map. What looks alike shares one sprite."""

import math
from collections.abc import Callable, Hashable

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from tracker.canvas.faces import (
    BOLT,
    SKULL,
    fill_of,
    kind_of,
    outline_of,
    paint_face,
    paint_number,
    portrait_key,
)
from tracker.canvas.ink import DASHED, DOTTED, Ink, Measures, centred, rounded
from tracker.canvas.pictures import Picture
from tracker.canvas.scene import token_extent
from tracker.canvas.theme import CASING, MARKS, WHITE, faded
from tracker.display.emblems import condition_icon
from tracker.display.scene import Token

_LARGEST_SPRITE = 400
_SMALLEST_FACE = 12  # pixels to a square
_RITUAL_SEGMENTS = 10


def box_of(ink: Measures, token: Token) -> QRectF:
    """A token's place, in whole pixels."""
    left, top, right, _ = token_extent(token)
    size = round((right - left) * ink.cell)
    return QRectF(round(left * ink.cell), round(top * ink.cell), size, size)


def draw_token(ink: Ink, token: Token, portrait: Picture | None = None, opacity: float = 1) -> None:
    """Its face, and the rings that lie round it."""
    box, face = box_of(ink, token), replace(token.face, number="", likeness=kind_of(token.face))
    if token.state == "dead":
        ink.painter.setOpacity(0.75 * opacity)
        ink.emblem(box.center(), min(box.width() * 0.55, ink.cell), SKULL, "#e4e0d6")
        ink.painter.setOpacity(1)
        return
    if token.ritual is not None and ink.look.scale >= _SMALLEST_FACE:
        done = math.floor(min(1, token.ritual) * _RITUAL_SEGMENTS + 0.001)
        _stamp(ink, box, ("ritual", done), lambda ink, box: _draw_ritual(ink, box, done), 0.5)
    flying = token.height > 0 and not token.carrier

    def draw(ink: Ink, box: QRectF) -> None:
        body = _body(ink, box)
        if ink.look.scale < _SMALLEST_FACE:
            ink.shape(outline_of(face.party, box), fill_of(face), ink.pen(CASING, 1))
            return
        drop = ink.cell * (0.17 if flying else 0.04)
        ink.shape(outline_of(face.party, body.translated(drop, drop)), faded(CASING, 0.42))
        paint_face(ink.painter, body, face, portrait, ink.look.line(2), token.laden)
        if token.summoned:
            ink.cased(outline_of(face.party, body), MARKS.magic, 3.5, DOTTED)
        elif token.hidden:
            ink.cased(outline_of(face.party, body), WHITE, 2, DASHED)

    def ring(ink: Ink, box: QRectF) -> None:
        ink.cased(outline_of(face.party, _body(ink, box), ink.look.line(3.2)), WHITE, 3)

    looks = token.laden, token.summoned, token.hidden, flying
    faint = token.hidden or (token.state == "down" and not token.party)
    if (opacity := opacity * (0.6 if faint else 1)) < 1:
        ink.painter.setOpacity(opacity)
    _stamp(ink, box, (face, looks, portrait_key(portrait)), draw)
    if token.current and ink.look.scale >= _SMALLEST_FACE:
        _stamp(ink, box, ("acting", face.party), ring)
    if opacity < 1:
        ink.painter.setOpacity(1)


def draw_trimmings(ink: Ink, token: Token) -> None:
    """Its number, health, conditions and height, which keep to its edge and top every token."""
    if not ink.look.detailed or token.state == "dead":
        return
    box, text = box_of(ink, token), ink.look.text
    if box.width() < ink.cell * 0.9 and not ink.look.players:
        text = max(round(9 * ink.look.ratio), round(text * 0.8))
    inset = min(box.width(), ink.cell) * 0.13
    if token.health is not None and token.health < 1 and (token.party or token.state == "up"):
        _draw_health(ink, box, token.health)
    _draw_badges(ink, token, box)
    if token.pips or token.spent:
        _draw_bolt(ink, box.topLeft() + QPointF(inset, inset * 1.3), token.pips)
    corner = box.topRight() + QPointF(-inset, inset)
    _draw_number(ink, corner, token.number, text, WHITE)
    if token.players_number:
        told = f"“{token.players_number}”"
        _draw_number(ink, corner + QPointF(0, text * 1.2), told, round(text * 0.85), MARKS.good)
    below, widest = QPointF(box.center().x(), box.bottom() + text * 0.5), box.width() + ink.cell
    if token.height and not token.carrier:
        height = f"{'↑' if token.height > 0 else '↓'}{abs(token.height)} ft"
        ink.plate(below, height, widest, MARKS.accent, text)
        below.setY(box.top() - text * 0.5)
    ink.plate(below, token.caption, widest, size=text)


def _stamp(
    ink: Ink, box: QRectF, key: Hashable, draw: Callable[[Ink, QRectF], None], spill: float = 0.2
) -> None:
    """Draw something in and round a token's box, through a sprite unless that would be huge."""
    x, y, size = int(box.x()), int(box.y()), int(box.width())
    if size > _LARGEST_SPRITE:
        draw(ink, box)
        return
    margin = round(ink.cell * spill) + 3
    place = x - margin, y - margin, size + 2 * margin, size + 2 * margin
    ink.stamp(key, place, lambda ink: draw(ink, QRectF(margin, margin, size, size)))


def _body(ink: Ink, box: QRectF) -> QRectF:
    inset = min(box.width(), ink.cell) * 0.06
    return box.adjusted(inset, inset, -inset, -inset)


def _draw_number(ink: Ink, centre: QPointF, number: str, pixels: int, colour: str) -> None:
    if number:
        ink.stamp_about(
            centre,
            pixels * (0.4 + 0.35 * len(number)),
            ("number", number, pixels, colour),
            lambda ink, centre: paint_number(ink.painter, centre, number, pixels, colour),
        )


def _draw_bolt(ink: Ink, centre: QPointF, left: int) -> None:
    """One for each action of opportunity left, up to three. A grey one when all are spent."""
    size = min(ink.cell * 0.36, 26 * ink.look.ratio)
    colour = MARKS.gold if left else MARKS.disabled
    for index in reversed(range(max(1, min(left, 3)))):
        ink.emblem(centre + QPointF(size * 0.45 * index, 0), size, BOLT, colour)


def _draw_health(ink: Ink, box: QRectF, health: float) -> None:
    edge, thickness = round(ink.look.line(1.2)), round(ink.look.line(4.5))
    width = round(min(box.width() * 0.74, ink.cell * 1.3))
    filled = max(thickness, round(width * health)) if health > 0 else 0
    colour, high = MARKS.health(health), thickness + 2 * edge

    def draw(ink: Ink) -> None:
        ink.shape(rounded(ink.bounds, high / 2), CASING)
        ink.shape(rounded(QRectF(edge, edge, width, thickness), thickness / 2), MARKS.line)
        ink.shape(rounded(QRectF(edge, edge, filled, thickness), thickness / 2), colour)

    left, top = round(box.center().x() - width / 2) - edge, round(box.bottom()) - high
    ink.stamp(("health", filled, colour), (left, top, width + 2 * edge, high), draw)


def _draw_ritual(ink: Ink, box: QRectF, done: int) -> None:
    size, sweep = box.width() * 1.2 + ink.cell * 0.42, 360 / _RITUAL_SEGMENTS
    size = min(size, box.width() + ink.cell * 0.7)
    ring = centred(box.center(), size, size)
    for index in range(_RITUAL_SEGMENTS):
        arc, start = QPainterPath(), 90 - sweep * (index + 0.2)
        arc.arcMoveTo(ring, start)
        arc.arcTo(ring, start, -sweep * 0.6)
        ink.cased(arc, MARKS.magic if index < _RITUAL_SEGMENTS - done else "#5d5873", 4.5)


def _draw_badges(ink: Ink, token: Token, box: QRectF) -> None:
    """Badges and conditions, up the left edge and then the right."""
    size = min(max(ink.cell * 0.32, 12 * ink.look.ratio), 24 * ink.look.ratio)
    badges = [(icon, MARKS.gold) for icon in token.badges]
    badges += [(condition_icon(name), WHITE) for name in token.marks]
    rows = max(1, int(box.height() * 0.7 / size))
    if len(badges) > 2 * rows:
        badges[2 * rows - 1 :] = [("mdi6.plus-thick", WHITE)]
    for index, (icon, colour) in enumerate(badges):
        row, right = divmod(index, 2)
        x = box.right() - size * 0.2 if right else box.left() + size * 0.2
        ink.badge(QPointF(x, box.bottom() - size * (0.75 + row)), size, icon, colour)

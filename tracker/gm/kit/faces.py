"""A creature's token, small, for the action bar and the panels."""

from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from tracker.canvas.faces import draw_face, face_colour, portrait_key
from tracker.canvas.sprites import sprite
from tracker.canvas.theme import colours
from tracker.gm.kit.desk import Desk
from tracker.model.record import Id
from tracker.projection.tokens import face
from tracker.rules.creature.naming import creature_called
from tracker.rules.creature.profile import profile


def face_of(desk: Desk, id: Id, size: int) -> QPixmap:
    """`size` includes the room for its number."""
    shown = face(desk.fight, profile(desk.fight, id), players=False)
    ratio, inner = desk.widget.devicePixelRatioF(), round(size * 0.8)

    def draw(painter: QPainter) -> None:
        painter.scale(ratio, ratio)
        draw_face(painter, QRectF(1, size - inner - 2, inner, inner), shown, desk.pictures)

    portrait = portrait_key(desk.pictures.held(desk.pictures.key_for(shown)))
    side = ceil(size * ratio)
    return sprite(("small face", shown, portrait, size, ratio), side, side, draw, ratio)


def colour_of(desk: Desk, name: str) -> str:
    """For the name of a creature, in text. One that has gone has none of its own."""
    fight = desk.fight
    found = creature_called(fight, name)
    if not found:
        return colours().text
    return face_colour(face(fight, profile(fight, found.id), players=False))

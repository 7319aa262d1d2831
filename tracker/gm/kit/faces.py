"""A creature's token, small, for the action bar and the panels."""

from math import ceil

from PySide6.QtGui import QPainter, QPixmap

from tracker.canvas.faces import face_colour, portrait_key
from tracker.canvas.marks import Easel, Portrait
from tracker.canvas.sprites import sprite
from tracker.canvas.theme import colours
from tracker.gm.kit.desk import Desk
from tracker.model.record import Id
from tracker.projection.tokens import face
from tracker.rules.creature.naming import creature_called
from tracker.rules.creature.profile import profile


def portrait_of(desk: Desk, id: Id, x: int, y: int, size: int) -> Portrait:
    """`size` includes the room for its number."""
    shown, inner = face(desk.fight, profile(desk.fight, id), players=False), round(size * 0.8)
    return Portrait(x + 1, y + size - inner - 2, inner, inner, shown, smallest=10)


def face_of(desk: Desk, id: Id, size: int) -> QPixmap:
    """The same, for a label."""
    mark, ratio = portrait_of(desk, id, 0, 0, size), desk.widget.devicePixelRatioF()
    shown = mark.face

    def draw(painter: QPainter) -> None:
        painter.scale(ratio, ratio)
        mark.draw(Easel(painter, colours(), ratio, desk.pictures))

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

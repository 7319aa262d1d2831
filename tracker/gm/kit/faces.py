"""A creature's token, small, for the order, the action bar and the panels."""

from PySide6.QtGui import QPixmap

from tracker.canvas.icons import pixmap
from tracker.canvas.theme import colours
from tracker.gm.kit.desk import Desk
from tracker.model.creature import Creature
from tracker.model.record import Id
from tracker.projection.tokens import token
from tracker.rules.creature.profile import profile


def face_of(desk: Desk, id: Id, size: int) -> QPixmap:
    shown = token(desk.fight, profile(desk.fight, id), players=False, current=False)
    return pixmap(shown.icon, colours().side(shown.side), size, desk.widget.devicePixelRatioF())


def colour_of(desk: Desk, name: str) -> str:
    """For the name of a creature, in text. One that has gone has none of its own."""
    fight = desk.fight
    found = next((each for each in fight.all(Creature) if each.name == name), None)
    if not found:
        return colours().text
    return colours().side(token(fight, profile(fight, found.id), players=False, current=False).side)

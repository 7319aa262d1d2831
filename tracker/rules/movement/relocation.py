"""Putting a creature somewhere else without its passing through what lies between."""

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import Space, Square
from tracker.model.record import Id
from tracker.rules.creature.profile import profile
from tracker.rules.movement.walking import UNDERFOOT
from tracker.rules.space.carrying import set_down
from tracker.rules.space.ground import ground, occupant
from tracker.rules.space.placing import free_squares


def relocate(fight: Fight, id: Id, square: Square, height: int | None = None) -> Square:
    """Put a creature on a square, or on the nearest with room, and return which.

    It provokes nothing. It leaves whatever carried it, takes its own passengers, and sets off
    what is underfoot.
    """
    set_down(fight, id)
    if height is not None:
        fight.update(id, height=height)
    it = profile(fight, id)
    fits = ground(fight).contains(Space(*square, it.side)) and not occupant(fight, it, square)
    at = square if fits else next(free_squares(fight, it.side, square), None)
    if at is None:
        raise Refused(f"The map has no room for {it}.")
    fight.update(id, at=at)
    fight.settle()
    UNDERFOOT(fight, id, it.space)
    return at

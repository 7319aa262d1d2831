"""Putting a creature somewhere else without its passing through what lies between."""

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import Space, Square
from tracker.model.record import Id
from tracker.rules.creature.profile import Profile, profile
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


def room_along(fight: Fight, it: Profile, way: tuple[int, int], squares: int) -> list[Square]:
    """As many of the next squares in one direction as walls and bodies leave open."""
    land, here, found = ground(fight), it.space, list[Square]()
    while len(found) < squares:
        to = Square(here.x + way[0], here.y + way[1])
        open_ground = land.contains(here.moved_to(to)) and land.step(here, to, False)
        if not open_ground or occupant(fight, it, to):
            break
        here = here.moved_to(to)
        found.append(to)
    return found

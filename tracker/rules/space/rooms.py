"""What walls close in."""

from tracker.engine.fight import Fight
from tracker.grid.links import DIRECTIONS
from tracker.grid.segments import Point, first_hit
from tracker.grid.squares import Space, Square
from tracker.model.encounter import Board
from tracker.rules.space.ground import ground, squares_joined

LARGEST_ROOM = 1000
"""Squares."""


def room_at(fight: Fight, square: Square) -> set[tuple[int, int]]:
    """The squares that walls close in with one, or none if it lies in the open."""
    land, board = ground(fight), fight.one(Board)
    if not land.contains(Space(*square)):
        return set()
    (x, y), room = square, set[tuple[int, int]]()
    # In the open, making for the nearest edge shows that soonest.
    _, heading = min((board.width - 1 - x, 0), (board.height - 1 - y, 2), (x, 4), (y, 6))
    for x, y in squares_joined(fight, [square], heading):
        room.add((x, y))
        rim = x in (0, board.width - 1) or y in (0, board.height - 1)
        beyond = ((x + dx, y + dy) for dx, dy in DIRECTIONS[::2] if rim)
        if len(room) > LARGEST_ROOM or any(
            is_clear(fight, (x + 0.5, y + 0.5), (far_x + 0.5, far_y + 0.5))
            for far_x, far_y in beyond
            if not land.contains(Space(far_x, far_y))
        ):
            return set()
    return room


def is_clear(fight: Fight, start: Point, end: Point) -> bool:
    return first_hit(start, end, ground(fight).solid.along(start, end)) is None

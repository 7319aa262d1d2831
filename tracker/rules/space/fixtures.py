"""Swinging a door, and taking props away."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import Square
from tracker.model.battlefield import Door
from tracker.model.places import Prop, next_square, prop_id
from tracker.rules.space.fog import line_shown


def swing(fight: Fight, door: Door, *, open: bool) -> None:
    """It is then unlocked. Out of the players' sight, their map keeps it as they last saw it."""
    as_remembered = line_shown(fight, door.ends) or open == door.looks_open
    left_open = None if as_remembered else door.looks_open
    fight.put(replace(door, open=open, left_open=left_open, lock=0))


def remove_props(fight: Fight, squares: Iterable[Square]) -> None:
    """What is left of a longer one is closed off."""
    for square in squares:
        if prop := fight.get(Prop, prop_id(square)):
            fight.remove(prop.id)
            for other in (fight.get(Prop, prop_id(next_square(square, way))) for way in prop.joins):
                if other:
                    joins = tuple(w for w in other.joins if next_square(other.square, w) != square)
                    fight.put(replace(other, joins=joins))

"""Bursts, spreads, cones and lines laid on the map, and who is caught in them."""

from collections.abc import Collection
from math import atan2, cos, pi, sin
from typing import NamedTuple

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid import areas
from tracker.grid.segments import Point
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_across
from tracker.model.spell import Aim, Shape
from tracker.rules.creature.profile import Profile
from tracker.rules.space.ground import creatures_in, ground


class Template(NamedTuple):
    shape: Shape
    feet: int
    centred: bool = False
    """It surrounds the caster, so needs no aiming."""

    def __str__(self) -> str:
        return f"{self.feet}-ft {self.shape}"

    @property
    def pointed(self) -> bool:
        return self.shape in ("cone", "line")


class Laid(NamedTuple):
    origin: Square
    squares: frozenset[Square]
    caught: list[Profile]
    """The dead are left out."""


def lay(fight: Fight, template: Template, aim: Aim, caster: Profile | None = None) -> Laid:
    land, space = ground(fight), caster.space if caster else None
    if template.centred and space and aim.point is None:
        origin = space.corner
        squares = _around(fight, template, space)
    elif aim.point is None:
        raise Refused(f"Say where the {template} goes.")
    elif not template.pointed:
        origin = Square(round(aim.point[0]), round(aim.point[1]))
        if not (0 <= origin.x <= land.width and 0 <= origin.y <= land.height):
            raise Refused(f"{origin} is off the map.")
        fill = areas.burst if template.shape == "burst" else areas.spread
        squares = fill(land, origin, template.feet, space)
    else:
        origin, squares = _pointed(fight, template, aim.point, aim.origin, space)
    inside = within(fight, squares)
    if template.pointed:
        inside = [it for it in inside if not caster or it.id != caster.id]
        squares -= set(space.squares() if space else ())
    # Height counts from the caster for what it shoots, and from the ground for the rest.
    level = caster.creature.height if caster and (template.pointed or template.centred) else 0
    caught = [it for it in inside if _low_enough(it, origin, level, template.feet)]
    return Laid(origin, frozenset(squares), caught)


def within(fight: Fight, squares: Collection[Square]) -> list[Profile]:
    """Those still standing or lying alive with any square in an area."""
    if not squares:
        return []
    (xs, ys), area = zip(*squares, strict=True), set(squares)
    near = creatures_in(fight, min(xs), min(ys), max(xs), max(ys))
    return [it for it in near if not it.dead and not area.isdisjoint(it.space.squares())]


def feet_to_corner(space: Space, corner: Square) -> int:
    """From the nearest corner of a space."""
    across = max(0, space.x - corner.x, corner.x - space.x - space.side)
    down = max(0, space.y - corner.y, corner.y - space.y - space.side)
    return feet_across(across, down)


def _low_enough(it: Profile, origin: Square, level: int, feet: int) -> bool:
    height = it.creature.height
    rise = max(0, height - level, level - height - (it.side - 1) * FEET_PER_SQUARE)
    along = feet_to_corner(it.space, origin)
    return not rise or feet_across(along // FEET_PER_SQUARE, rise // FEET_PER_SQUARE) < feet


def _around(fight: Fight, template: Template, space: Space) -> set[Square]:
    """Measured from every corner of the caster, so that it is even on all sides."""
    fill = areas.spread if template.shape == "spread" else areas.burst
    edges = (0, space.side)
    corners = [Square(space.x + dx, space.y + dy) for dx in edges for dy in edges]
    return set(space.squares()).union(
        *(fill(ground(fight), corner, template.feet, space) for corner in corners)
    )


def _pointed(
    fight: Fight, template: Template, point: Point, origin: Square | None, space: Space | None
) -> tuple[Square, set[Square]]:
    source = Space(*origin, 0) if origin else space
    if source is None:
        raise Refused(f"Say where the {template} starts.")
    run, rise = point[0] - source.centre[0], point[1] - source.centre[1]
    if not (run or rise):
        raise Refused(f"Point the {template} away from where it starts.")
    start, land = areas.corner_toward(source, point), ground(fight)
    if template.shape == "cone":
        angle = round(atan2(rise, run) / (pi / 4)) * pi / 4
        way = round(cos(angle)), round(sin(angle))
        return start, areas.cone(land, start, way, template.feet, space)
    toward = _along_a_row(source, start, point, template.feet // FEET_PER_SQUARE)
    return start, areas.line(land, start, toward, template.feet, space)


def _along_a_row(source: Space, start: Square, point: Point, length: int) -> Point:
    """A line aimed at the middle of a square in the caster's own row or column stays in it."""
    run, rise = point[0] - start.x, point[1] - start.y
    if source.y < point[1] < source.y + source.side and abs(rise) == 0.5 and run:
        return start.x + length * run / abs(run), start.y + 2 * rise
    if source.x < point[0] < source.x + source.side and abs(run) == 0.5 and rise:
        return start.x + 2 * run, start.y + length * rise / abs(rise)
    return point

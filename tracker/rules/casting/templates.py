"""Bursts, spreads, cones and lines laid on the map, and who is caught in them."""

from collections.abc import Collection
from itertools import product
from math import atan, atan2, copysign, cos, dist, isqrt, pi, sin
from typing import Literal, NamedTuple

from tracker.engine.fight import Fight
from tracker.engine.table import kept_by_state
from tracker.errors import Refused
from tracker.grid import areas
from tracker.grid.segments import Point
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_across, feet_between
from tracker.model.spell import Aim, Origin, Shape
from tracker.patterns import regex
from tracker.rules.creature.profile import Profile
from tracker.rules.space.ground import creatures_in, ground
from tracker.rules.vocabulary.times import plain

SIDES = ("largest", "60 ft", "40 ft", "30 ft", "20 ft", "10 ft", "row", "column")
"""The choices of a spell whose area is a square that its caster may keep small, or string out."""
_BLOCKS = regex(r"(?:([0-9]{1,2}) )?([0-9]{1,3})-ft\.? (square|cube)s?(/([0-9] )?level)?")
_EYE = regex(r"([0-9]{1,2})-ft eye")
FACINGS = {
    "north half": (0, -1),
    "east half": (1, 0),
    "south half": (0, 1),
    "west half": (-1, 0),
    "northeast quarter": (1, -1),
    "southeast quarter": (1, 1),
    "southwest quarter": (-1, 1),
    "northwest quarter": (-1, -1),
}
"""The parts of a circle that an area can name. North is the top of the map."""


class Template(NamedTuple):
    shape: Shape | Literal["square"]
    feet: int
    centred: bool = False
    """It surrounds the caster, so needs no aiming."""
    height: int = 0
    """How high a cylinder or a cloud stands. With none, it is a sphere."""
    strip: tuple[int, int] | None = None
    """The feet across and down of blocks that are laid in a line, and not as a square."""
    shapeable: int = 0
    """The squares that it can cover, if it may be drawn as rectangles."""
    stacks: bool = False
    """It is of cubes, so those that a drawn shape has to spare are piled on it."""
    reach: int = 0
    """The spell's range in feet, beyond which a drawn shape is wasted."""
    facing: tuple[int, int] = (0, 0)
    """The half or the quarter of a circle that it fills."""
    eye: int = 0
    """The feet across a hole in its middle."""
    clearings: bool = False
    """Rectangles may be left out of it."""
    width: int = 0
    """The feet across and high of a line that is broader than usual."""

    def __str__(self) -> str:
        return (
            "{}-by-{}-ft strip".format(*self.strip)
            if self.strip
            else f"{self.feet}-ft {self.shape}"
        )

    @property
    def pointed(self) -> bool:
        return self.shape in ("cone", "line")


class Laid(NamedTuple):
    origin: Square
    squares: frozenset[Square]
    caught: list[Profile]
    """The dead are left out."""


def ground_template(origin: Origin) -> Template | None:
    """For such as `two 10-ft cubes/level`: the largest square that they make, or a chosen one."""
    if not (match := _BLOCKS.search(plain(origin.spell.area))):
        return None
    blocks = int(match[1] or 1)
    if match[4]:
        blocks *= max(1, origin.caster_level // int(match[5] or 1))
    blocks += 4 * ("four more" in origin.spell.area)
    edge = int(match[2])
    feet = isqrt(blocks * (edge // FEET_PER_SQUARE) ** 2) * FEET_PER_SQUARE
    if origin.choice in SIDES and origin.choice.endswith(" ft"):
        feet = min(feet, int(origin.choice.split()[0]))
    strip = {"row": (blocks * edge, edge), "column": (edge, blocks * edge)}.get(origin.choice)
    height = edge if match[3] == "cube" else 2 * FEET_PER_SQUARE
    most = blocks * (edge // FEET_PER_SQUARE) ** 2 if match[4] else 0
    return Template(
        "square", feet, height=height, strip=strip, shapeable=most, stacks=match[3] == "cube"
    )


def trimmed(template: Template, area: str) -> Template:
    """With what an area's words take from a circle: `north half`, `20-ft eye`, `clearings`."""
    eye = _EYE.search(area)
    facing = next((way for words, way in FACINGS.items() if words in area), (0, 0))
    return template._replace(
        facing=facing, eye=int(eye[1]) if eye else 0, clearings="clearings" in area
    )


def drawn_squares(aim: Aim) -> set[Square]:
    spans = (
        [range(min(two), max(two) + 1) for two in zip(*ends, strict=True)]
        for ends in aim.rectangles
    )
    return {Square(*each) for span in spans for each in product(*span)}


def middle_of(one: Square, other: Square) -> Point:
    """The corner nearest the middle of a rectangle."""
    return float((one.x + other.x + 1) // 2), float((one.y + other.y + 1) // 2)


def height_of(template: Template, aim: Aim) -> int:
    if template.stacks and template.shapeable and aim.rectangles:
        return template.height * max(1, template.shapeable // len(drawn_squares(aim)))
    return template.height


def _shaped(template: Template, aim: Aim, caster: Space | None) -> set[Square]:
    if any(one.x == other.x or one.y == other.y for one, other in aim.rectangles):
        raise Refused("No part of a shaped area can be less than 10 ft across.")
    squares = drawn_squares(aim)
    if len(squares) > template.shapeable:
        raise Refused(f"That is {len(squares):,} squares, and it covers {template.shapeable:,}.")
    if caster and template.reach:
        return {each for each in squares if feet_between(caster, Space(*each)) <= template.reach}
    return squares


def _trim(template: Template, aim: Aim, middle: Square, squares: set[Square]) -> set[Square]:
    (east, south), clear = template.facing, drawn_squares(aim)
    return {
        each
        for each in squares - clear
        if (each.x + 0.5 - middle.x) * east >= 0
        and (each.y + 0.5 - middle.y) * south >= 0
        and 2 * FEET_PER_SQUARE * dist(Space(*each).centre, middle) > template.eye
    }


def lay(fight: Fight, template: Template, aim: Aim, caster: Profile | None = None) -> Laid:
    land, space = ground(fight), caster.space if caster else None
    if template.centred and space and aim.point is None:
        origin = space.corner
        squares = set(_around(fight, template, space))
    elif aim.point is None:
        raise Refused(f"Say where the {template} goes.")
    elif not template.pointed:
        origin = Square(round(aim.point[0]), round(aim.point[1]))
        if not (0 <= origin.x <= land.width and 0 <= origin.y <= land.height):
            raise Refused(f"{origin} is off the map.")
        if template.shapeable and aim.rectangles:
            squares = _shaped(template, aim, space)
            template = template._replace(height=height_of(template, aim))
        elif template.shape == "square":
            squares = _block(fight, origin, template.strip or (template.feet, template.feet))
        else:
            fill = areas.burst if template.shape == "burst" else areas.spread
            squares = fill(land, origin, template.feet, space)
            if template.eye or template.clearings or any(template.facing):
                squares = _trim(template, aim, origin, squares)
    else:
        origin, squares = _pointed(fight, template, aim.point, aim.origin, space)
    inside = within(fight, squares)
    if template.pointed:
        inside = [it for it in inside if not caster or it.id != caster.id]
        squares -= set(space.squares() if space else ())
    level = caster.creature.height if caster else 0
    if template.pointed and aim.point:
        caught = _in_the_path(template, inside, origin, level, aim.point)
    else:
        caught = _in_the_round(template, inside, origin, level if template.centred else None)
    return Laid(origin, frozenset(squares), caught)


def _block(fight: Fight, middle: Square, feet: tuple[int, int]) -> set[Square]:
    land, (across, down) = ground(fight), (each // FEET_PER_SQUARE for each in feet)
    left, top = middle.x - across // 2, middle.y - down // 2
    columns = range(max(0, left), min(land.width, left + across))
    rows = range(max(0, top), min(land.height, top + down))
    return {Square(*each) for each in product(columns, rows)}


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


def _rise(it: Profile, level: float) -> float:
    """Feet between a level and the nearest of a creature's, which is as tall as it is wide."""
    height = it.creature.height
    return max(0, height - level, level - height - (it.side - 1) * FEET_PER_SQUARE)


def _is_within(it: Profile, origin: Square, level: int, feet: int) -> bool:
    rise, along = int(_rise(it, level)), feet_to_corner(it.space, origin)
    return not rise or feet_across(along // FEET_PER_SQUARE, rise // FEET_PER_SQUARE) < feet


def _in_the_round(
    template: Template, inside: list[Profile], origin: Square, level: int | None
) -> list[Profile]:
    """Those that a burst or a spread reaches from a level.

    With none given it starts on the ground or, if that catches nobody, beside the nearest flier.
    """
    if template.height:
        floor = level or 0
        low = (it for it in inside if it.creature.height < floor + template.height)
        return [it for it in low if it.creature.height >= floor or not _rise(it, floor)]
    caught = [it for it in inside if _is_within(it, origin, level or 0, template.feet)]
    if caught or not inside or level is not None:
        return caught
    nearest = min(inside, key=lambda it: feet_to_corner(it.space, origin))
    near = feet_to_corner(nearest.space, origin) == 0
    return _in_the_round(template, inside, origin, nearest.creature.height) if near else []


def _in_the_path(
    template: Template, inside: list[Profile], origin: Square, level: int, point: Point
) -> list[Profile]:
    """Those that a cone or a line reaches from a level.

    It slopes towards the lowest creature at the point that it is aimed at, or else to the ground.
    """
    spot = Space(int(point[0]), int(point[1]))
    there = (it.creature.height for it in inside if it.space.gap(spot) == (0, 0))
    slope = (min(there, default=0) - level) / max(1, dist(origin, point) * FEET_PER_SQUARE)

    def is_caught(it: Profile) -> bool:
        if not slope and not _rise(it, level):
            return True
        if not _is_within(it, origin, level, template.feet):
            return False
        along = dist(origin, it.space.centre) * FEET_PER_SQUARE
        if template.shape == "cone":
            climb = copysign(_rise(it, level), it.creature.height - level)
            return abs(atan2(climb, along) - atan(slope)) <= pi / 4
        leeway = max(template.width, FEET_PER_SQUARE * max(1, abs(slope) * it.side / 2))
        return _rise(it, level + slope * along) < leeway

    return list(filter(is_caught, inside))


@kept_by_state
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
        way = _cone_way(atan2(rise, run), point[0] - start.x, point[1] - start.y)
        return start, areas.cone(land, start, way, template.feet, space)
    if template.width:
        return start, _broad_line(fight, template, start, point, space)
    toward = _along_a_row(source, start, point, template.feet // FEET_PER_SQUARE)
    return start, areas.line(land, start, toward, template.feet, space)


def _broad_line(
    fight: Fight, template: Template, start: Square, point: Point, space: Space | None
) -> set[Square]:
    """The squares ahead whose middles are within half its width of its axis.

    Aimed at a square beside a grid line from its start, it runs along that line.
    """
    run, rise = point[0] - start.x, point[1] - start.y
    angle = atan2(rise * (abs(rise) > 0.5 or abs(run) <= 0.5), run * (abs(run) > 0.5))

    def is_inside(square: Square) -> bool:
        x, y = square.x + 0.5 - start.x, square.y + 0.5 - start.y
        aside = abs(y * cos(angle) - x * sin(angle)) * FEET_PER_SQUARE
        return x * cos(angle) + y * sin(angle) > 0.01 and aside <= template.width / 2

    return set(filter(is_inside, areas.burst(ground(fight), start, template.feet, space)))


def _cone_way(angle: float, run: float, rise: float) -> tuple[int, int]:
    """Of the eight directions, the nearest to an angle that takes in the point at this offset."""
    eighths = sorted(range(-4, 5), key=lambda n: (abs(n - angle / (pi / 4)), n % 2))
    ways = [(round(cos(n * pi / 4)), round(sin(n * pi / 4))) for n in eighths]

    def takes_in(dx: int, dy: int) -> bool:
        if dx and dy:
            return run * dx >= 0 and rise * dy >= 0
        return run * dx + rise * dy >= abs(run * dy + rise * dx)

    return next(way for way in ways if takes_in(*way))


def _along_a_row(source: Space, start: Square, point: Point, length: int) -> Point:
    """A line aimed at the middle of a square in the caster's own row or column stays in it."""
    run, rise = point[0] - start.x, point[1] - start.y
    if source.y < point[1] < source.y + source.side and abs(rise) == 0.5 and run:
        return start.x + length * run / abs(run), start.y + 2 * rise
    if source.x < point[0] < source.x + source.side and abs(run) == 0.5 and rise:
        return start.x + 2 * run, start.y + length * rise / abs(rise)
    return point


def point_in(space: Space, *, middle: bool) -> Point:
    """Where an area is aimed when a square or a creature is named: its `middle`, or a corner."""
    return space.centre if middle else (space.x + space.side // 2, space.y + space.side // 2)

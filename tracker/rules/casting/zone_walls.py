"""Steps that raise a wall: along a line, in a ring, or round a creature."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from math import dist, floor, hypot
from typing import Literal

from tracker.errors import Refused
from tracker.grid.segments import Point, sections
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_across
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.templates import within
from tracker.rules.casting.zone_ground import crosses
from tracker.rules.casting.zone_steps import Zone, is_low_enough
from tracker.rules.creature.profile import Profile
from tracker.rules.space.ground import creatures_in, ground
from tracker.rules.vocabulary.impact import Formula, Impact, dice_of
from tracker.rules.vocabulary.steps import Pointing, SummaryLine

Path = tuple[Point, ...]
Blocks = Literal["", "wall", "window", "low"]
RING, NEAR_SIDE = "ring", "near side"
"""Words of a choice. A ring's corners are its centre and its rim."""


def middle(section: tuple[Point, Point]) -> Point:
    (x, y), (far_x, far_y) = section
    return (x + far_x) / 2, (y + far_y) / 2


def beside(path: Iterable[Point], away: float = 0.25) -> list[Square]:
    """The square next to each section, `away` squares to its right as the path goes."""
    found = []
    for (start, end), (x, y) in ((each, middle(each)) for each in sections(path)):
        run, rise = end[0] - start[0], end[1] - start[1]
        scale = away / hypot(run, rise)
        found.append(Square(floor(x - rise * scale), floor(y + run * scale)))
    return list(dict.fromkeys(found))


def box(left: float, top: float, side: float) -> Path:
    """Its right-hand side is the outside."""
    right, bottom = left + side, top + side
    return (left, top), (left, bottom), (right, bottom), (right, top), (left, top)


def ring(centre: Square, radius: int) -> Path:
    """The outline of a burst's squares. Its right-hand side is the outside."""
    widths = [
        max(x for x in range(1, radius + 1) if x == 1 or feet_across(x, y) <= radius * 5)
        for y in range(1, radius + 1)
    ]
    quarter = [(x, y + dy) for y, x in enumerate(widths) for dy in (0, 1)]
    half = [(x, -y) for x, y in reversed(quarter)] + quarter
    around = dict.fromkeys([*((-x, y) for x, y in half), *reversed(half)])
    points = [(float(centre.x + x), float(centre.y + y)) for x, y in around]
    return *points, points[0]


def encloses(path: Path, space: Space) -> bool:
    """Whether the middle of a space is inside a closed wall."""
    x, y = space.centre
    legs = (leg for leg in pairwise(path) if (leg[0][1] > y) != (leg[1][1] > y))
    return path[0] == path[-1] and sum(start[0] > x for start, _ in legs) % 2 == 1


class WallZone(Zone):
    """A zone along the line between two corners, at most `feet` long.

    Its squares are on the far side of the line from its caster, or on the `near side` if that is
    the casting's choice. With the choice `ring` they are outside it, or inside.
    """

    feet: Formula
    blocks: Blocks = ""
    """A `wall` stops everything, a `window` all but sight, and a `low` one only slows."""
    radius: Formula = 0
    """The most feet that a ring of it can have."""
    domed: bool = False
    """A ring of it is closed overhead."""
    needs_room: bool = False
    """It cannot be raised through a creature."""

    face: Formula = 0
    """Its square feet, where a shorter wall is a higher one."""
    rises: Formula = 0
    """Its height, where that goes by its caster's level. With neither, it has no top."""

    pointing: Pointing | None = "wall"

    def _ends(self, impact: Impact) -> tuple[Square, Square]:
        start, point = impact.aim.origin, impact.aim.point
        if not (start and point):
            raise Refused(f"{impact.origin.spell} needs two corners to run between.")
        return start, Square(round(point[0]), round(point[1]))

    def _is_a_ring(self, origin: Origin) -> bool:
        return bool(self.radius) and RING in origin.choice

    def _span(self, impact: Impact) -> int:
        start, end = self._ends(impact)
        return feet_across(abs(end.x - start.x), abs(end.y - start.y))

    def path(self, impact: Impact) -> Path:
        """It runs so that the wall's squares are on its right."""
        (start, end), caster = self._ends(impact), impact.present
        if self._is_a_ring(impact.origin):
            path = ring(start, self._span(impact) // FEET_PER_SQUARE)
        else:
            x, y = caster.space.centre if caster else start
            facing = (end.x - start.x) * (y - start.y) - (end.y - start.y) * (x - start.x) > 0
            path = (end, start) if facing else (start, end)
        points = tuple((float(x), float(y)) for x, y in path)
        return points[::-1] if NEAR_SIDE in impact.origin.choice else points

    def objections(self, impact: Impact) -> Iterator[str]:
        origin = impact.origin
        if not (feet := self._span(impact)):
            raise Refused("A wall needs two different corners.")
        is_ring = self._is_a_ring(origin)
        if feet > (most := dice_of(self.radius if is_ring else self.feet, origin).flat):
            measure = "in radius" if is_ring else "long"
            yield f"That is {feet} ft, and {origin.spell} is at most {most} ft {measure}."
        for it in cut_through(impact, self.path(impact)) if self.needs_room else ():
            yield f"{origin.spell} cannot be raised through {it}."

    def raise_along(self, impact: Impact, path: Path, **fields: object) -> SpellArea:
        land = ground(impact.fight)
        squares = tuple(each for each in beside(path) if land.contains(Space(*each)))
        area = self.leave(impact, squares=squares, wall=path, blocks=self.blocks, **fields)
        impact.new_zones.append(area.id)
        if self.begins:
            self.begins(replace(impact, zone=area.id, area=True), area)
        return area

    def once(self, impact: Impact) -> None:
        path, origin = self.path(impact), impact.origin
        length = sum(dist(*leg) for leg in pairwise(path)) * FEET_PER_SQUARE
        top = self.height or dice_of(self.rises, origin).flat
        if face := dice_of(self.face, origin).flat:
            top = max(1, int(face / length) // FEET_PER_SQUARE) * FEET_PER_SQUARE
        self.raise_along(impact, path, height=0 if self.domed and path[0] == path[-1] else top)

    def reaches(self, impact: Impact) -> bool:
        return False

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """Whoever stands in it meets `appears` once it is up."""

    def figures(self, origin: Origin) -> Iterator[SummaryLine]:
        if feet := dice_of(self.feet, origin).flat:
            yield SummaryLine("Length", f"{feet} ft")


def next_to(impact: Impact, path: Path) -> list[Profile]:
    """Those on either side of a wall."""
    return within(impact.fight, [*beside(path), *beside(path, -0.25)])


def divides(area: SpellArea, one: Profile | None, other: Profile) -> bool:
    """Whether a wall stands between two creatures."""
    placed = one and one.creature.at and other.creature.at
    low = one and (is_low_enough(area, one) or is_low_enough(area, other))
    return bool(one and placed and low and crosses(area, one.space, other.space))


def cut_through(impact: Impact, path: Path) -> list[Profile]:
    """Those whose space a wall would divide."""
    found = {}
    for x, y in map(middle, sections(path)):
        for it in creatures_in(impact.fight, floor(x), floor(y), floor(x), floor(y)):
            left, top, side = it.space
            if not it.dead and left < x < left + side and top < y < top + side:
                found[it.id] = it
    return list(found.values())

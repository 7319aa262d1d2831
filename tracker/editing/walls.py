"""The GM's walls, doors and windows."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from tracker.editing.easel import spans_of
from tracker.editing.floors import floor_beside, pave
from tracker.engine.action import Action, Rectangle
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.chunks import chunks_around
from tracker.grid.cutting import NEAR, along, in_box
from tracker.grid.segments import Point
from tracker.grid.squares import Square
from tracker.model import limits
from tracker.model.battlefield import Door, DoorMake, Label, Wall, WallKind
from tracker.rules.harm.objects import DOORS, is_broken
from tracker.rules.space.fixtures import swing
from tracker.rules.space.walls import (
    WallOrDoor,
    barriers_in,
    check_line,
    cut_barriers,
    make_opening,
    portal_at,
    portals_beside,
    raise_wall,
    wall_along,
)

Piece = Literal["wall", "window", "low", "closed", "open", "secret"]
"""A kind of wall, or the state of a door."""
PortalKind = Literal["open", "closed", "secret", "door", "window", "wall", "locked", DoorMake]
AVERAGE_LOCK = 25


class MapEdit(Action, frozen=True, kw_only=True):
    edit = True


def build(fight: Fight, piece: Piece, corners: tuple[Point, ...]) -> None:
    points = [(float(x), float(y)) for x, y in corners]
    if piece == "wall" or piece == "window" or piece == "low":
        raise_wall(fight, points, piece)
        if piece == "wall":
            floor_beside(fight, points)
        return
    check_line(fight, points)
    start, end, secret = points[0], points[-1], piece == "secret"
    disguise = wall_along(fight, start, end) if secret else ()
    ends = make_opening(fight, start, end)
    fight.add(Door(ends=ends, open=piece == "open", secret=secret, disguise=disguise))


class Build(MapEdit, frozen=True, kw_only=True):
    """A wall or a door between any points, on the grid or off it."""

    verb = "build"
    title = "Build"
    typed = False

    piece: Piece
    points: tuple[Point, ...]

    def perform(self, fight: Fight) -> None:
        build(fight, self.piece, self.points)


class BuildWall(MapEdit, frozen=True, kw_only=True):
    """A wall from corner to corner. F7 means the top-left corner of F7."""

    verb = "wall"
    title = "Wall"
    kind: ClassVar[WallKind] = "wall"

    corners: tuple[Square, ...]

    def perform(self, fight: Fight) -> None:
        build(fight, self.kind, self.corners)


class BuildWindow(BuildWall, frozen=True, kw_only=True):
    """A window, which stops movement and attacks but not sight. It is cut into any wall there."""

    verb = "window"
    title = "Window"
    kind = "window"


class BuildLow(BuildWall, frozen=True, kw_only=True):
    """A low obstacle. It costs 10 more feet to cross, and gives cover to those near it."""

    verb = "low"
    title = "Low obstacle"
    kind = "low"


class BuildDoor(MapEdit, frozen=True, kw_only=True):
    """A door between two corners, cut into any wall there. Players see a secret one as wall."""

    verb = "door"
    title = "Door"

    corner: Square
    other: Square
    state: Literal["closed", "open", "secret"] = "closed"

    def perform(self, fight: Fight) -> None:
        build(fight, self.state, (self.corner, self.other))


class Room(MapEdit, frozen=True, kw_only=True):
    """Walls and a floor for a block of squares, such as `room B2:F6`."""

    verb = "room"
    title = "Room"

    squares: Rectangle

    def perform(self, fight: Fight) -> None:
        (left, right), (top, bottom) = (sorted(each) for each in zip(*self.squares, strict=True))
        right, bottom = right + 1, bottom + 1
        ring = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
        raise_wall(fight, [(float(x), float(y)) for x, y in ring])
        pave(fight, spans_of(left, top, right - 1, bottom - 1))


def change_portal(
    fight: Fight, portal: WallOrDoor, kind: PortalKind, dc: int = AVERAGE_LOCK
) -> None:
    """Closing a broken door mends it, and so does giving a door its make."""
    if kind == "window" or kind == "wall":
        fight.put(Wall(id=portal.id, points=portal.points, kind=kind))
        return
    ends = portal.points[0], portal.points[-1]
    door = portal if isinstance(portal, Door) else Door(id=portal.id, ends=ends)
    if kind in DOORS:
        fight.put(replace(door, make=kind, wounds=0))
        return
    if kind in ("secret", "door"):
        secret = kind == "secret"
        fight.put(replace(door, secret=secret, open=door.open and not secret, left_open=None))
        return
    swing(fight, replace(door, wounds=0) if is_broken(door) else door, open=kind == "open")
    if kind == "locked" and (shut := fight.get(Door, door.id)):
        fight.put(replace(shut, lock=dc))


class ChangePortalAt(MapEdit, frozen=True, kw_only=True):
    """Change the door or window at a point."""

    verb = "portal at"
    title = "Door"
    typed = False

    point: Point
    kind: PortalKind
    dc: int = AVERAGE_LOCK

    def perform(self, fight: Fight) -> None:
        portal = portal_at(fight, self.point)
        if portal is None:
            raise Refused("There is no door or window there.")
        change_portal(fight, portal, self.kind, self.dc)


class ChangePortal(MapEdit, frozen=True, kw_only=True):
    """Open or close the door beside a square, or make it secret, a plain door, a window or wall.

    A door's make gives its hit points and break DC: `simple`, `good` or `strong` wood, `barred`
    or `iron`. A `locked` one has an Open Lock `dc`, and `closed` unlocks it. Where a square has
    several, also name the square on the other side.
    """

    verb = "portal"
    title = "Door"

    kind: PortalKind
    square: Square
    beyond: Square | None = None
    dc: int = AVERAGE_LOCK

    def perform(self, fight: Fight) -> None:
        found = portals_beside(fight, self.square)
        if self.beyond:
            found = [each for each in portals_beside(fight, self.beyond) if each in found]
        if not found:
            raise Refused(f"There is no such door or window beside {self.square}.")
        if len(found) > 1:
            raise Refused(f"{self.square} has several. Name the square on the other side too.")
        if not 0 < self.dc <= limits.NUMBER:
            raise Refused(f"A lock’s DC is from 1 to {limits.NUMBER:,}.")
        change_portal(fight, found[0], self.kind, self.dc)


def erase(fight: Fight, one: Point, other: Point, *, line: bool) -> None:
    (left, right), (top, bottom) = (sorted(each) for each in zip(one, other, strict=True))
    if one == other:
        raise Refused("That needs two different corners.")
    mark = fight.mark()
    line = line or left == right or top == bottom
    cutter = along(one, other) if line else in_box(left, top, right, bottom)
    cut_barriers(fight, barriers_in(fight, chunks_around((one, other), NEAR)), cutter)
    for label in () if line else fight.all(Label):
        if left <= label.square.x + 0.5 <= right and top <= label.square.y + 0.5 <= bottom:
            fight.remove(label.id)
    if mark == fight.mark():
        raise Refused("There is no wall, door or label there to erase.")


class EraseBetween(MapEdit, frozen=True, kw_only=True):
    """Erase along a line, or within the box that it spans."""

    verb = "erase between"
    title = "Erase"
    typed = False

    ends: tuple[Point, Point]
    line: bool = False

    def perform(self, fight: Fight) -> None:
        erase(fight, *self.ends, line=self.line)


class Erase(MapEdit, frozen=True, kw_only=True):
    """Erase the walls, doors and labels between two corners: along a line, or in a box."""

    verb = "erase"
    title = "Erase"

    corner: Square
    other: Square

    def perform(self, fight: Fight) -> None:
        erase(fight, self.corner, self.other, line=False)

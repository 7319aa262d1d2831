"""Finding, raising and cutting walls and doors."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.errors import Refused
from tracker.grid.chunks import Chunk, chunks_around
from tracker.grid.cutting import NEAR, Cutter, along, cut
from tracker.grid.segments import Point, nearest_point
from tracker.grid.squares import Space, Square
from tracker.model import limits
from tracker.model.battlefield import Door, Wall, WallKind
from tracker.model.encounter import Board
from tracker.model.history import Changes
from tracker.model.record import Id, Record, in_order_made

WallOrDoor = Wall | Door

_RUN = 32
"""Segments in one record, so that cutting a cave's outline rewrites little of it."""


def chunks_of(barrier: WallOrDoor) -> list[Chunk]:
    return chunks_around(barrier.points, NEAR)


class _Index:
    watches = Wall, Door

    def __init__(self, fight: Fight) -> None:
        self.by_chunk: defaultdict[Chunk, dict[Id, WallOrDoor]] = defaultdict(dict)
        self.segments = 0
        for barrier in (*fight.all(Wall), *fight.all(Door)):
            self.changed(None, barrier)

    def changed(self, before: Record | None, after: Record | None) -> None:
        if isinstance(before, WallOrDoor):
            self.segments -= len(before.points) - 1
            for chunk in chunks_of(before):
                del self.by_chunk[chunk][before.id]
        if isinstance(after, WallOrDoor):
            self.segments += len(after.points) - 1
            for chunk in chunks_of(after):
                self.by_chunk[chunk][after.id] = after


def barriers_in(fight: Fight, chunks: Iterable[Chunk]) -> list[WallOrDoor]:
    """Every wall and door in some chunks, and perhaps a few more, oldest first."""
    index = fight.view(_Index).by_chunk
    found = {id: barrier for chunk in chunks for id, barrier in index.get(chunk, {}).items()}
    return [found[id] for id in sorted(found, key=in_order_made)]


def is_portal(barrier: WallOrDoor) -> bool:
    return isinstance(barrier, Door) or barrier.kind == "window"


def nearest_barriers(
    fight: Fight, point: Point, within: float
) -> list[tuple[float, WallOrDoor, tuple[Point, Point]]]:
    """The segments near a point, each with its distance and its record, nearest first."""
    found = [
        (gap, barrier, (a, b))
        for barrier in barriers_in(fight, chunks_around([point], within))
        for a, b in pairwise(barrier.points)
        if a != b and (gap := dist(point, nearest_point((*a, *b), point))) <= within
    ]
    return sorted(found, key=lambda each: (round(each[0], 6), not is_portal(each[1])))


def portal_at(fight: Fight, point: Point, within: float = 0.25) -> WallOrDoor | None:
    """The door or window that a click at a point means."""
    nearest = (barrier for _, barrier, _ in nearest_barriers(fight, point, within))
    return next(filter(is_portal, nearest), None)


def add_walls(fight: Fight, runs: Iterable[Sequence[Point]], kind: WallKind = "wall") -> None:
    for points in runs:
        for first in range(0, len(points) - 1, _RUN):
            fight.add(Wall(points=tuple(points[first : first + _RUN + 1]), kind=kind))


@SETTLE.during(Settling.LIMITS)
def _within_the_limit(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """However they came to be: a door or a cut adds segments too, and no file may hold more."""
    built = any(isinstance(after, WallOrDoor) for _, after in changes.values())
    if built and fight.view(_Index).segments > limits.WALL_SEGMENTS:
        raise Refused(f"A map holds at most {limits.WALL_SEGMENTS:,} wall segments.")


def cut_barriers(
    fight: Fight, barriers: Iterable[WallOrDoor], cutter: Cutter, *, keep: bool = False
) -> list[Point]:
    """Take a stretch out of walls and doors. Returns the ends of what was taken."""
    ends: list[Point] = []
    for barrier in barriers:
        gone = cut(barrier.points, cutter, keep=not keep)
        if not gone:
            continue
        ends += [point for run in gone for point in (run[0], run[-1])]
        fight.remove(barrier.id)
        left = cut(barrier.points, cutter, keep=keep)
        if isinstance(barrier, Wall):
            add_walls(fight, left, barrier.kind)
        else:
            for run in left:
                fight.add(replace(barrier, ends=(run[0], run[-1]), disguise=()))
    return ends


def check_line(fight: Fight, points: Sequence[Point]) -> None:
    board = fight.one(Board)
    if not all(0 <= x <= board.width and 0 <= y <= board.height for x, y in points):
        raise Refused(f"That goes off the map, which is {board.width} × {board.height} squares.")
    if len(set(points)) < 2:
        raise Refused("That needs two different corners.")


def wall_along(fight: Fight, start: Point, end: Point) -> tuple[tuple[Point, ...], ...]:
    """The plain wall that an opening would take away, if there is wall all along it."""
    runs = [
        run
        for each in barriers_in(fight, chunks_around((start, end), NEAR))
        if isinstance(each, Wall) and each.kind == "wall"
        for run in cut(each.points, along(start, end), keep=True)
    ]
    length = sum(dist(a, b) for run in runs for a, b in pairwise(run))
    return tuple(runs) if length > dist(start, end) - 1e-6 else ()


def make_opening(fight: Fight, start: Point, end: Point) -> tuple[Point, Point]:
    """Clear a line of walls and doors. Returns it moved on to the wall that it was cut from."""
    there = barriers_in(fight, chunks_around((start, end), NEAR))
    jambs = cut_barriers(fight, there, along(start, end))

    def fitted(point: Point) -> Point:
        nearest = min(jambs, key=lambda jamb: dist(jamb, point), default=point)
        return nearest if dist(nearest, point) <= min(NEAR, dist(start, end) / 3) else point

    return fitted(start), fitted(end)


def raise_wall(fight: Fight, points: Sequence[Point], kind: WallKind = "wall") -> None:
    """It replaces what lies along it, but a longer plain wall leaves doors and windows in it."""
    check_line(fight, points)
    for start, end in pairwise(points):
        if start == end:
            continue
        if kind != "wall":
            add_walls(fight, [make_opening(fight, start, end)], kind)
            continue
        cutter, length = along(start, end), dist(start, end)
        there = barriers_in(fight, chunks_around((start, end), NEAR))
        staying = [
            each
            for each in there
            if is_portal(each) and dist(each.points[0], each.points[-1]) < length - NEAR
        ]
        jambs = cut_barriers(fight, [each for each in there if each not in staying], cutter)
        runs: list[tuple[Point, ...]] = [(start, end)]
        for portal in staying:
            for gap in cut(portal.points, cutter, keep=True):
                runs = [rest for run in runs for rest in cut(run, along(gap[0], gap[-1]))]
        # A wall that was a little off this line is joined to it, or sight would leak between.
        joints = [(tip, j) for tip in (start, end) for j in jambs if 1e-6 < dist(tip, j) <= NEAR]
        add_walls(fight, [*runs, *joints])


def portals_beside(fight: Fight, square: Square) -> list[WallOrDoor]:
    nearest = nearest_barriers(fight, Space(*square).centre, 0.7)
    return list(dict.fromkeys(barrier for _, barrier, _ in nearest if is_portal(barrier)))

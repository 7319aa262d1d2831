"""The GM's props: trees, pillars, furniture, stairs and bridges."""

from itertools import product
from typing import Literal
from zlib import crc32

from tracker.editing.easel import Easel
from tracker.editing.walls import MapEdit
from tracker.engine.action import Rectangle
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import Space, Square
from tracker.model.places import (
    BARE,
    LETTERS,
    SOLID,
    WAYS,
    Heading,
    Prop,
    PropKind,
    next_square,
    prop_id,
)
from tracker.rules.space.fixtures import remove_props
from tracker.rules.space.ground import check_squares, ground, near, room_around
from tracker.rules.space.land import PLAIN, land
from tracker.rules.space.rooms import LARGEST_ROOM, room_at
from tracker.rules.space.walls import portals_beside

MOST_PROPS = 20_000
JOINED: tuple[PropKind, ...] = ("table", "altar", "stairs", "bridge")
"""A block of these is one thing."""
_FERTILE = BARE + LETTERS["grass"] + LETTERS["snow"]


def _block(corners: Rectangle) -> list[Square]:
    (left, right), (top, bottom) = (sorted(each) for each in zip(*corners, strict=True))
    return [Square(*at) for at in product(range(left, right + 1), range(top, bottom + 1))]


def _luck(square: Square, why: str) -> int:
    """From 0 to 99, and the same every time."""
    return crc32(f"{why} {square.x * 7919} {square.y * 104729}".encode()) // 7 % 100


def _heading(fight: Fight, kind: PropKind, squares: list[Square]) -> Heading:
    """A bridge leads to dry land and stairs lead up. Otherwise it runs the longer way."""
    lie, inside = land(fight), set(squares)

    def fitness(way: Heading) -> tuple[float, int]:
        ends = [lie.at(at) for each in squares if (at := next_square(each, way)) not in inside]
        if kind == "stairs":
            return max(spot.feet for spot in ends), -len(ends)
        wet = [spot.ground not in ("", "snow") for spot in ends]
        return -sum(wet) / len(wet), -len(ends)

    headings: tuple[Heading, ...] = ("east", "north", "west", "south")
    return max(headings, key=fitness)


def place(fight: Fight, kind: PropKind, squares: list[Square]) -> None:
    if fight.count(Prop) + len(squares) > MOST_PROPS:
        raise Refused(f"A map holds at most {MOST_PROPS:,} props.")
    remove_props(fight, squares)
    joined = set(squares) if kind in JOINED else set()
    heading = _heading(fight, kind, squares) if kind in ("stairs", "bridge") else "east"
    for square in squares:
        joins = tuple(way for way in WAYS if next_square(square, way) in joined)
        fight.put(Prop(id=prop_id(square), square=square, kind=kind, heading=heading, joins=joins))


def plant(fight: Fight, squares: list[Square]) -> None:
    """Trees with room between them, and undergrowth, on open ground only."""
    easel, lie, mark = Easel(fight), land(fight), fight.mark()
    squares = [each for each in squares if ground(fight).contains(Space(*each))]
    fertile = [each for each in squares if easel.letter_at(each) in _FERTILE]
    trees: set[Square] = set()
    for square in sorted(fertile, key=lambda each: _luck(each, "tree")):
        around = [Square(square.x + x, square.y + y) for x, y in product((-1, 0, 1), repeat=2)]
        free = not any(each in trees or lie.at(each).prop for each in around)
        if free and (_luck(square, "tree") < 45 or not trees):
            trees.add(square)
    easel.strew((each for each in fertile if _luck(each, "bush") < 22), "undergrowth")
    easel.finish()
    place(fight, "tree", sorted(trees))
    if mark == fight.mark():
        raise Refused("There is no open ground there for more trees.")


class PlaceProp(MapEdit, frozen=True, kw_only=True):
    """Put a prop on each of some squares. A block makes one long table, altar, stair or bridge.

    `woods` scatters trees and undergrowth over open ground, and `none` takes props away.
    """

    verb = "prop"
    title = "Prop"

    kind: Literal[
        "tree", "pillar", "boulder", "table", "crate", "altar", "stairs", "bridge", "brazier",
        "woods", "none",
    ]  # fmt: skip
    squares: tuple[Rectangle, ...]

    def perform(self, fight: Fight) -> None:
        check_squares(fight, (square for block in self.squares for square in block))
        blocks = [_block(each) for each in self.squares]
        squares = list(dict.fromkeys(square for block in blocks for square in block))
        if self.kind == "woods":
            plant(fight, squares)
        elif self.kind == "none":
            if not any(fight.get(Prop, prop_id(each)) for each in squares):
                raise Refused("There is no prop there.")
            remove_props(fight, squares)
        else:
            for square in squares if self.kind in SOLID else ():
                if there := near(fight, Space(*square)):
                    raise Refused(f"{there[0]} is in the way at {square}.")
            for block in blocks:
                place(fight, self.kind, block)


def _furnish(fight: Fight, room: set[Square]) -> None:
    """It keeps clear of doors and creatures, and leaves a corridor bare."""
    xs, ys = [each.x for each in room], [each.y for each in room]
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    across, down, lie = right - left + 1, bottom - top + 1, land(fight)
    if min(across, down) < 3 or any(lie.at(each).prop for each in room):
        return

    def put(kind: PropKind, *squares: Square) -> None:
        if all(
            each in room
            and lie.at(each)._replace(feet=0) == PLAIN
            and not (near(fight, Space(*each)) or portals_beside(fight, each))
            for each in squares
        ):
            place(fight, kind, list(squares))

    luck = _luck(Square(left, top), "room")
    corners = [Square(left, top), Square(right, top), Square(right, bottom), Square(left, bottom)]
    put("crate", corners[luck % 4])
    put("brazier", corners[(luck + 2) % 4])
    if min(across, down) >= 6:
        for at in product((left + 1, right - 1), (top + 1, bottom - 1)):
            put("pillar", Square(*at))
    elif across * down >= 16:
        put("crate", corners[(luck + 1) % 4])
    x, y = (left + right) // 2, (top + bottom) // 2
    longer = [Square(x + 1, y)] if across >= down else [Square(x, y + 1)]
    put("altar" if luck % 3 == 0 else "table", Square(x, y), *longer[: max(across, down) > 3])


class Furnish(MapEdit, frozen=True, kw_only=True):
    """Put a few props in each empty room that has one of these squares."""

    verb = "furnish"
    title = "Furnish"

    squares: Rectangle

    def perform(self, fight: Fight) -> None:
        check_squares(fight, self.squares)
        mark, done = fight.mark(), set[tuple[int, int]]()
        for square in _block(self.squares):
            if square not in done:
                room = room_at(fight, square)
                done |= room or room_around(fight, [square], LARGEST_ROOM)
                if room:
                    _furnish(fight, {Square(*each) for each in room})
        if mark == fight.mark():
            raise Refused("There is no empty room there that is three squares wide or more.")

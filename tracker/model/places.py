"""Painted ground, props and the GM's pen."""

import re
from typing import Annotated, Literal, cast

from msgspec import Meta

from tracker.grid.chunks import SIDE, Chunk, squares_in
from tracker.grid.squares import Square
from tracker.model.battlefield import Bits, Point
from tracker.model.record import Barrier, Id, Record

FINE = 4
"""Ground is painted in dots, so many to the side of a square."""
DOTS = SIDE * FINE
BARE = "."
LETTERS = {
    "grass": "g",
    "sand": "a",
    "snow": "n",
    "road": "r",
    "shallow water": "w",
    "deep water": "d",
    "ice": "i",
    "lava": "l",
    "chasm": "c",
    "stone": "s",
    "wood": "p",
}
"""The letter that stands for each kind of ground."""
HIGHEST = 1000
MOST_POINTS = 2000

PropKind = Literal[
    "tree", "pillar", "boulder", "table", "crate", "altar", "stairs", "bridge", "brazier"
]
PenColour = Literal["white", "black", "red", "gold", "green", "blue"]
Heading = Literal["north", "east", "south", "west"]

WAYS: dict[Heading, tuple[int, int]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}
SOLID: tuple[PropKind, ...] = ("pillar", "boulder")
FURNITURE: tuple[PropKind, ...] = ("table", "crate", "altar")
_RUNS = re.compile(r"(\d+)(\D)")
_ALIKE = re.compile("|".join(f"[{dot}]+" for dot in (BARE, *LETTERS.values())) + "|.")


def next_square(square: tuple[int, int], way: str) -> Square:
    step = WAYS[cast("Heading", way)]
    return Square(square[0] + step[0], square[1] + step[1])


def packed(dots: str) -> str:
    return "".join([f"{len(run)}{run[0]}" for run in _ALIKE.findall(dots.rstrip(BARE))])


def paint_id(chunk: Chunk) -> Id:
    return f"paint:{chunk[0]},{chunk[1]}"


def prop_id(square: Square) -> Id:
    return f"prop:{square}"


class Paint(Record, frozen=True, kw_only=True):
    """The ground of one chunk of the map, so that a stroke changes little."""

    chunk: Chunk
    ground: Annotated[str, Meta(pattern=r"^(?:[0-9]{1,4}[a-z.]){0,4096}$")] = ""
    """Its dots row by row, as runs: `70g58r` is 70 of grass and then 58 of road."""
    rubble: Bits = ""
    undergrowth: Bits = ""
    levels: tuple[tuple[Square, Annotated[int, Meta(ge=-HIGHEST, le=HIGHEST)]], ...] = ()
    """The squares that are raised, or part of a chasm, each with its feet."""

    def dots(self) -> str:
        whole = "".join([dot * int(count) for count, dot in _RUNS.findall(self.ground)])
        return whole[: DOTS * DOTS].ljust(DOTS * DOTS, BARE)

    def litter(self) -> dict[Square, str]:
        kinds = ("rubble", self.rubble), ("undergrowth", self.undergrowth)
        return {
            at: kind for kind, bits in kinds for at in squares_in(self.chunk, int(bits or "0", 16))
        }


class Prop(Record, frozen=True, kw_only=True):
    """A thing on one square, or one square of a longer thing."""

    square: Square
    kind: PropKind
    heading: Heading = "east"
    """The way over a bridge, or up stairs."""
    joins: tuple[Heading, ...] = ()
    """The sides on which it goes on into the next square."""
    wounds: Annotated[int, Meta(ge=0)] = 0
    """The hit points that it has lost."""

    def barrier(self) -> Barrier | None:
        """A little inside its square, so that the square itself can be seen."""
        if self.kind not in (*SOLID, *FURNITURE):
            return None
        x, y = self.square
        near, far = 0.12, 0.88
        ring = (near, near), (far, near), (far, far), (near, far), (near, near)
        points = tuple((x + dx, y + dy) for dx, dy in ring)
        return Barrier(points, "wall" if self.kind in SOLID else "cover")


class Drawing(Record, frozen=True, kw_only=True):
    """A stroke of the pen. It has no rule."""

    id: Id = ""
    points: Annotated[tuple[Point, ...], Meta(min_length=2, max_length=MOST_POINTS)]
    colour: PenColour = "white"

"""The passing things on a map: previews, selections and pointers, each set under a name."""

from collections.abc import Collection, Hashable
from typing import Literal, Protocol

from tracker.display.scene import Data, Energy, Point, Shape, Space, Square, Token, Tone

PROSPECTS = ("double", "move", "threat", "flank")
"""The kinds of shade that show what a creature can do from where it stands."""


class Squares(Collection[Square], Hashable, Protocol):
    """A frozenset or a tuple of squares, or a `grid.patch.Patch`."""


class Shade(Shape, frozen=True):
    """Squares tinted and outlined, beneath the tokens. Flank squares are marked one by one."""

    squares: Squares
    kind: Literal["move", "double", "threat", "template", "flank", "brush"]
    text: str = ""  # "Fireball · 3 foes, no friends", above it
    energy: Energy = ""  # colours a template


class Provocation(Data, frozen=True):
    """Where the mover stands when it provokes, and the spaces of those it provokes."""

    square: Square
    foes: tuple[Space, ...] = ()


class Route(Shape, frozen=True):
    """A move, by top-left squares. `planned` starts where `walked` ends."""

    planned: tuple[Square, ...]
    walked: tuple[Square, ...] = ()
    side: int = 1  # of the mover's space
    text: str = ""  # "25 ft · flanks"
    bonus: str = ""  # "+2", in the ring at the end
    provocations: tuple[Provocation, ...] = ()
    waypoints: tuple[Square, ...] = ()
    tone: Tone = "accent"


class Arrow(Shape, frozen=True):
    """An attack."""

    start: Space
    end: Space
    text: str = ""
    tone: Tone = "danger"


class CoverLines(Shape, frozen=True):
    clear: tuple[tuple[Point, Point], ...] = ()
    blocked: tuple[tuple[Point, Point], ...] = ()


class Ruler(Shape, frozen=True):
    points: tuple[Point, ...]
    text: str


class Sketch(Shape, frozen=True):
    """A line being drawn, with a dot on each point. One point alone shows where it will snap."""

    points: tuple[Point, ...]
    tone: Tone = "accent"


class Daub(Shape, frozen=True):
    """A stroke of a brush that is being made, so many squares wide."""

    points: tuple[Point, ...]
    width: float


class Box(Shape, frozen=True):
    """A rectangle being dragged out: a room, or a selection."""

    start: Point
    end: Point
    text: str = ""
    tone: Tone = "accent"


class Rings(Shape, frozen=True):
    """Marks round selected or targeted creatures."""

    spaces: tuple[Space, ...]
    tone: Tone = "accent"


class Names(Shape, frozen=True):
    """Shows the full names of the creatures in these spaces. Rings and arrows do so too."""

    spaces: tuple[Space, ...]


class Legend(Shape, frozen=True):
    """The key to the marks, in a corner of the view."""


class Cursor(Shape, frozen=True):
    """The keyboard's square."""

    square: Square


class Ghost(Shape, frozen=True):
    """A see-through token, where it would land."""

    token: Token


class Ping(Shape, frozen=True):
    square: Square


Overlay = (
    Shade
    | Route
    | Arrow
    | CoverLines
    | Ruler
    | Sketch
    | Daub
    | Box
    | Rings
    | Names
    | Legend
    | Cursor
    | Ghost
    | Ping
)

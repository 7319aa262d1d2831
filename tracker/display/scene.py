"""The lasting things on a map. Every position is in squares, from the top left of A1."""

from typing import Literal

import msgspec

Square = tuple[int, int]
Point = tuple[float, float]
Space = tuple[int, int, int]  # column, row and side

Tone = Literal["accent", "danger", "gold", "good", "magic", "teal", "muted"]
Energy = Literal[
    "", "fire", "cold", "acid", "electricity", "sonic", "force", "positive", "negative"
]
ZoneLook = Literal[
    "magic", "fog", "poison", "web", "fire", "ice", "force", "stone", "thorns", "darkness",
    "light", "grease", "wind", "storm", "blades", "silence", "tentacles", "swarm", "water", "ward",
]  # fmt: skip

UNSEEN, EXPLORED, VISIBLE = "#", "-", "."
BRIGHT, FIRELIT, MOONLIT, SHADOWY, DARKVISION, DARK = ".", "+", "m", "-", "v", "#"
FINE, BARE = 4, "."
PICTURE_PIXELS = 250_000_000
"""The most that one picture may have."""


class Data(msgspec.Struct, frozen=True, omit_defaults=True):
    """Plain data that can be compared, hashed and written as JSON."""


class Shape(Data, frozen=True, tag=str.lower):
    """Something drawn on a map. Its JSON says which kind it is."""


class Board(Shape, frozen=True):
    """The ground. With `fog`, every square that no `Fog` chunk covers is unseen."""

    columns: int
    rows: int
    picture: str = ""
    pixels_per_square: float = 70.0
    offset: Point = (0.0, 0.0)  # where the picture's top-left corner lies
    fog: bool = False
    grid: bool = True
    light: str = BRIGHT  # the shade of every square that no `Shadows` chunk covers


class Face(Data, frozen=True):
    """What tells one creature from another, on the map and in every list and card."""

    icon: str = "mdi6.account"
    side: int = 1  # a colour: 0 is the party's
    party: bool = False  # round; everyone else is square
    hero: int = 0  # a colour of its own, from 1
    number: str = ""  # the 2 of Orc 2
    portrait: str = ""
    state: Literal["up", "down", "dead"] = "up"
    likeness: str = ""  # the name to look for in the folder of token pictures


class Token(Shape, frozen=True):
    """A creature. One under a square wide, or whose space is `shared`, takes its `slot`th place."""

    square: Square
    label: str = ""  # its full name, shown while it acts, is targeted or is pointed at
    icon: str = "mdi6.account"
    space: float = 1
    slot: int = 0
    shared: bool = False
    portrait: str = ""
    side: int = 1  # a colour: 0 is the party's
    party: bool = False  # round; everyone else is square
    health: float | None = None
    marks: tuple[str, ...] = ()  # names of conditions
    pips: int = 0  # actions of opportunity left
    spent: int = 0
    height: int = 0  # feet
    current: bool = False
    hidden: bool = False
    state: Literal["up", "down", "dead"] = "up"
    ritual: float | None = None  # the fraction done
    badges: tuple[str, ...] = ()  # icon names
    hero: int = 0
    number: str = ""
    players_number: str = ""  # for the GM, where players know it by another
    likeness: str = ""
    caption: str = ""  # a short name that the GM chose, always shown
    summoned: bool = False
    carrier: int = 0  # the side of the space of what it rides, or is held in
    laden: bool = False  # it carries another

    @property
    def face(self) -> Face:
        return Face(*(getattr(self, field) for field in Face.__struct_fields__))


class Link(Shape, frozen=True):
    """A relation from the first space to the second; back-to-back lists its whole group."""

    kind: Literal["flank", "back-to-back", "engagement", "bind", "disregard", "grapple", "aim"]
    ends: tuple[Space, ...]
    on: Space | None = None  # the creature that is flanked


class Wall(Shape, frozen=True):
    points: tuple[Point, ...]
    kind: Literal["wall", "window", "low"] = "wall"
    look: ZoneLook | None = None  # of a wall that a spell has made


class Door(Shape, frozen=True):
    start: Point
    end: Point
    open: bool = False
    secret: bool = False


class Terrain(Shape, frozen=True):
    """A chunk of difficult ground."""

    squares: tuple[Square, ...]


class Paint(Shape, frozen=True):
    """A chunk of painted ground."""

    corner: Square
    rows: tuple[str, ...]  # of dots, FINE to a square's side, each the letter of a kind of ground
    rubble: tuple[Square, ...] = ()
    undergrowth: tuple[Square, ...] = ()
    raised: tuple[tuple[Square, int], ...] = ()  # with the feet


class Prop(Shape, frozen=True):
    """A thing on one square, or one square of a longer thing."""

    square: Square
    kind: str
    heading: str = "east"
    joins: tuple[str, ...] = ()  # the points of the compass towards which it goes on


class Drawing(Shape, frozen=True):
    """A line of the GM's pen, in several runs where fog has cut it."""

    runs: tuple[tuple[Point, ...], ...]
    colour: str = "white"


class Label(Shape, frozen=True):
    at: Point  # its centre
    text: str
    hidden: bool = False


class Marker(Shape, frozen=True):
    square: Square
    kind: Literal["trap", "prize", "place", "presence"]
    text: str = ""
    hidden: bool = False
    spent: bool = False  # sprung or disabled


class Area(Shape, frozen=True):
    """A lasting area, such as a spell's."""

    squares: tuple[Square, ...]
    name: str = ""
    tone: Tone = "magic"
    look: ZoneLook = "magic"


class Fog(Shape, frozen=True):
    """A chunk of fog: a string for each row, of UNSEEN, EXPLORED and VISIBLE. None overlap."""

    corner: Square
    rows: tuple[str, ...]


class Shadows(Shape, frozen=True):
    """A chunk of light: a string for each row, of shades from BRIGHT to DARK. None overlap."""

    corner: Square
    rows: tuple[str, ...]


class Lamp(Shape, frozen=True):
    """A source of light."""

    space: Space
    radius: int = 0  # of its glow
    icon: Literal["", "flame", "spell"] = ""


Item = (
    Board
    | Token
    | Link
    | Wall
    | Door
    | Terrain
    | Paint
    | Prop
    | Drawing
    | Label
    | Marker
    | Area
    | Fog
    | Shadows
    | Lamp
)


class SceneChange(Data, frozen=True):
    """Empty the scene if `reset`, then remove, then put. Keys never affect what is drawn."""

    put: dict[str, Item] = msgspec.field(default_factory=dict)
    remove: tuple[str, ...] = ()
    reset: bool = False

    def then(self, later: "SceneChange") -> "SceneChange":
        """One change with the effect of this one followed by a later one."""
        if later.reset:
            return later
        gone = dict.fromkeys(later.remove)
        kept = {key: item for key, item in self.put.items() if key not in gone}
        return SceneChange(kept | later.put, tuple(dict.fromkeys(self.remove) | gone), self.reset)

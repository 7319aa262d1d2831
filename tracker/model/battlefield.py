"""What stands on the map besides creatures. Positions are in squares."""

from typing import Annotated, Literal

from msgspec import Meta

from tracker.grid.chunks import Chunk
from tracker.grid.squares import Square
from tracker.model import limits
from tracker.model.dice import Dice
from tracker.model.record import Barrier, Id, Record
from tracker.model.weapon import Save

_Length = Annotated[float, Meta(ge=-limits.MAP_SIDE, le=2 * limits.MAP_SIDE)]
Point = tuple[_Length, _Length]
WallKind = Literal["wall", "window", "low"]
DoorMake = Literal["simple", "good", "strong", "barred", "iron"]
FogMode = Literal["off", "hand", "sight"]
LightLevel = Literal["bright", "shadowy", "dark", "sunlight", "moonlit"]
TrapState = Literal["armed", "sprung", "disabled"]
Bits = Annotated[str, Meta(pattern="^[0-9a-f]{0,64}$")]
"""The squares of a chunk, a bit each, in hexadecimal."""

IN_VIEW = "fog:in view"
CHANGED_UNSEEN = "door:changed unseen"


class Wall(Record, frozen=True, kw_only=True):
    """A run of free segments."""

    id: Id = ""
    points: Annotated[tuple[Point, ...], Meta(min_length=2)]
    kind: WallKind = "wall"

    def barrier(self) -> Barrier:
        return Barrier(self.points, self.kind)


class Door(Record, frozen=True, kw_only=True):
    id: Id = ""
    ends: tuple[Point, Point]
    open: bool = False
    secret: bool = False
    disguise: tuple[tuple[Point, ...], ...] = ()
    """The wall that it was cut from, bends and all, which players see while it is secret."""
    left_open: bool | None = None
    """How the players last saw it, if it has been opened or closed out of their sight."""
    make: DoorMake = "good"
    wounds: Annotated[int, Meta(ge=0)] = 0
    """The hit points that it has lost. A door that has lost them all stands open."""
    lock: Annotated[int, Meta(ge=0, le=limits.NUMBER)] = 0
    """The Open Lock DC, while it is locked."""

    def filed_under(self) -> tuple[str, ...]:
        return () if self.left_open is None else (CHANGED_UNSEEN,)

    def barrier(self) -> Barrier | None:
        return None if self.open else Barrier(self.ends)

    @property
    def points(self) -> tuple[Point, ...]:
        return self.ends

    @property
    def looks_open(self) -> bool:
        return self.open if self.left_open is None else self.left_open

    @property
    def looks_like_wall(self) -> bool:
        return self.secret and not self.looks_open


class Terrain(Record, frozen=True, kw_only=True):
    """The difficult squares of one chunk of the map, so that painting changes little."""

    squares: tuple[Square, ...]


class Label(Record, frozen=True, kw_only=True):
    id: Id = ""
    square: Square
    text: str
    hidden: bool = False


class Backdrop(Record, frozen=True, kw_only=True):
    """The picture under the grid."""

    id: Id = "backdrop"
    picture: str = ""
    pixels: tuple[int, int] = (0, 0)
    pixels_per_square: Annotated[float, Meta(ge=0.001, le=limits.NUMBER)] = 70.0
    offset: Point = (0.0, 0.0)
    """Where its top-left corner lies."""
    grid: bool = True
    """The tracker draws its own grid lines."""

    def pictures(self) -> tuple[str, ...]:
        return (self.picture,) if self.picture else ()


class Ambient(Record, frozen=True, kw_only=True):
    """The ambient light of the whole map."""

    id: Id = "ambient"
    level: LightLevel = "bright"


class Fog(Record, frozen=True, kw_only=True):
    id: Id = "fog"
    mode: FogMode = "off"
    feet: Annotated[int, Meta(ge=0, le=limits.NUMBER)] = 120
    """How far the party sees."""


class FogChunk(Record, frozen=True, kw_only=True):
    """What the players know of one chunk of the map. With no record, they know nothing."""

    chunk: Chunk
    explored: Bits = ""
    """They know the ground."""
    lifted: Bits = ""
    """The GM shows it, with whoever stands there."""
    in_view: Bits = ""
    """The party sees it now."""

    def filed_under(self) -> tuple[str, ...]:
        return (self.id, IN_VIEW) if self.in_view else (self.id,)


def traps_at(square: Square) -> str:
    return f"traps:{square.x},{square.y}"


class Trap(Record, frozen=True, kw_only=True):
    """It attacks, or calls for a save, or does both, or with neither never misses."""

    id: Id = ""
    name: str
    squares: tuple[Square, ...] = ()
    search: int = 20
    disable: int = 20
    attack: int | None = None
    multiplier: int = 2
    save: Save | None = None
    dc: int = 15
    half: bool = False
    """A save halves the damage, where otherwise it avoids the trap."""
    damage: Dice = Dice()
    traits: tuple[str, ...] = ()
    condition: str = ""
    automatic: bool = False
    """It resets itself."""
    touch: bool = False
    strikes: Dice = Dice(flat=1)
    """How many attacks it makes on each victim."""
    spikes: Dice | None = None
    """The damage of each spike that hits whoever falls in."""
    poison: str = ""
    """Its DC, first damage and second: `DC 14: 1d4 con / 1d4 con`."""
    spell: str = ""
    caster_level: int = 0
    everyone: bool = False
    """It catches all who are on its squares, and not only whoever springs it."""
    delay: int = 0
    """The rounds from its being set off until it acts."""
    countdown: int = 0
    """What is left of them."""
    left: str = ""
    """What the GM must still do."""
    spares: str = ""
    """A side that knows how to pass it."""
    veiled: bool = False
    """It is a foe's spell, which players are not told the name of."""
    state: TrapState = "armed"
    known: TrapState | None = None
    """The state that the players know it to be in. None until it is found."""

    def filed_under(self) -> tuple[str, ...]:
        return tuple(map(traps_at, self.squares))

"""Light on the map, and what the party makes out by it."""

from typing import Annotated

from msgspec import Meta

from tracker.grid.chunks import Chunk
from tracker.grid.squares import Square
from tracker.model.battlefield import Bits, LightLevel
from tracker.model.record import Id, Record

FARTHEST_LIGHT, MOST_LIGHTS = 1000, 500
Feet = Annotated[int, Meta(ge=0, le=FARTHEST_LIGHT)]
Sign = Annotated[int, Meta(ge=-1, le=1)]


class AmbientPatch(Record, frozen=True, kw_only=True):
    """The squares of one chunk whose ambient light is not the map's."""

    chunk: Chunk
    levels: tuple[tuple[LightLevel, Bits], ...] = ()


def patch_id(chunk: Chunk) -> Id:
    return f"ambient:{chunk[0]},{chunk[1]}"


class Light(Record, frozen=True, kw_only=True):
    """A source of light that stands on a square, or that a creature carries."""

    id: Id = ""
    kind: str = ""
    """With none, it came with the map's picture, which shows it."""
    square: Square | None = None
    by: Id = ""
    bright: Feet = 0
    shadowy: Feet = 0
    facing: tuple[Sign, Sign] | None = None
    """The way that it points, if it lights only a cone."""

    def about(self) -> tuple[Id, ...]:
        return (self.by,) if self.by else ()


class Sighted(Record, frozen=True, kw_only=True):
    """The squares of one chunk that are dark by nature, and that the party sees into now."""

    chunk: Chunk
    squares: Bits = ""

    def filed_under(self) -> tuple[str, ...]:
        return (self.id,)


def sighted_id(chunk: Chunk) -> Id:
    return f"sighted:{chunk[0]},{chunk[1]}"


class Unseen(Record, frozen=True, kw_only=True):
    """A foe that none of the party sees, for some cause other than the dark."""

    of: Id

    def about(self) -> tuple[Id, ...]:
        return (self.of,)


class Located(Record, frozen=True, kw_only=True):
    """A foe whose square the party knows, though none of them sees it."""

    of: Id
    square: Square

    def about(self) -> tuple[Id, ...]:
        return (self.of,)


class Vanished(Record, frozen=True, kw_only=True):
    """An invisible foe, which is hidden from the players whenever the party cannot see it."""

    of: Id
    seen: bool = False

    def about(self) -> tuple[Id, ...]:
        return (self.of,)


class Pinpointed(Record, frozen=True, kw_only=True):
    """Some creatures know where one stands, for as long as it stays there."""

    of: Id
    square: Square
    by: tuple[Id, ...]

    def about(self) -> tuple[Id, ...]:
        return (self.of,)


class Lurking(Record, frozen=True, kw_only=True):
    """A creature is hiding, with the results of its checks."""

    of: Id
    hide: int = 0
    move_silently: int = 0
    unseen_by: tuple[Id, ...] = ()

    def about(self) -> tuple[Id, ...]:
        return (self.of,)


def id_of(kind: type[Record], creature: Id) -> Id:
    return f"{kind.__name__.lower()}:{creature}"

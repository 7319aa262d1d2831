"""What a spell leaves on the map."""

from typing import Literal

from msgspec import field
from msgspec.structs import replace

from tracker.grid.squares import Square
from tracker.model.effect import Moment, coming_from
from tracker.model.record import Barrier, Id, Record
from tracker.model.spell import Origin


class SpellArea(Record, frozen=True, kw_only=True):
    """A zone, an aura or a wall, or a spell that goes on harming one creature.

    It outlasts its caster.
    """

    id: Id = ""
    origin: Origin = field(name="weave")
    kind: str = ""
    """The name of its entry's zone. With none, it is its spell's first."""
    squares: tuple[Square, ...] = ()
    centre: Square | None = None
    """Its point of origin."""
    floor: int = 0
    height: int = 0
    """How many feet it rises above its floor. With 0 it has no top."""
    around: Id = ""
    """The creature with which it moves."""
    heading: tuple[float, float] | None = None
    """The squares by which it drifts each round."""
    wall: tuple[tuple[float, float], ...] | None = None
    """The points through which it stands."""
    wounds: tuple[tuple[tuple[float, float], int], ...] = ()
    """The damage that it has taken, by the middle of each section."""
    blocks: Literal["", "wall", "window", "low"] = ""
    """The kind of barrier that its wall is, if any."""
    on: Id = ""
    entered: tuple[Id, ...] = ()
    """Those who have met what it does on entering, and have not walked out since."""
    passed: tuple[Id, ...] = ()
    """Those who have got the better of it once and for all."""
    repelled: tuple[Id, ...] = ()
    """Those who have tried to, and failed."""
    target: Id = ""
    """Whom it has been directed against."""
    count: int = 0
    """What its entry keeps count of, such as its rounds or the colours that it has lost."""
    trap: Id = ""
    """The trap that sets it off. It does nothing while it has one."""
    ends: Moment | None = None
    strikes: Moment | None = None
    """When it next affects those inside it."""
    hidden: bool = False
    named: bool = False
    """Players know what it is."""

    def about(self) -> tuple[Id, ...]:
        return tuple(filter(None, (self.on, self.around)))

    def filed_under(self) -> tuple[str, ...]:
        return (self.id, *self.about(), *([coming_from(self.origin.id)] if self.origin.id else []))

    def bearing(self) -> "SpellArea":
        """Less when it next strikes, and who has been counted as entering it."""
        return replace(self, strikes=None, entered=())

    def barrier(self) -> Barrier | None:
        return Barrier(self.wall, self.blocks) if self.wall and self.blocks else None

"""A creature as it stands in the fight. Its printed numbers are in its sheet."""

from msgspec.structs import replace

from tracker.grid.squares import Square
from tracker.model.record import Id, Record

PARTY = "party"
FOES = "foes"

Place = tuple[int, float]
"""A place in the round: minus the initiative count, then the tie-break. Lower acts sooner."""


class Creature(Record, frozen=True, kw_only=True):
    name: str
    label: str = ""
    """The short name on its token."""
    alias: str = ""
    """What the GM wants players to call it."""
    known_as: str = ""
    """What players call it. Given when they first see it, so numbers betray no hidden twin."""
    side: str = FOES
    hidden: bool = False
    at: Square | None = None
    """Its top-left square. None while it is held back, off the map and out of the order."""
    height: int = 0
    """Feet above the ground."""
    floor: int = 0
    """The height of that ground: raised, or the bottom of a chasm."""

    carried_by: Id = ""
    """Whose space it is in, and goes along with: its mount, or what has swallowed it."""
    hp: int = 10
    hp_from_effects: int = 0
    """The part of `hp` that follows its Constitution and other effects."""
    nonlethal: int = 0
    holding: tuple[str, ...] = ()
    """The weapons in its hands."""
    gold_spent: int = 0
    used: tuple[str, ...] = ()
    """The name of a daily power, once for each use today."""
    ran: tuple[int, int] = (0, 0)
    """The last round in which it ran, and for how many rounds on end."""

    initiative: int | None = None
    tie: float = 0.0
    group: str = ""
    """Creatures of one group share one initiative roll."""
    surprised: bool = False
    last_turn: int | None = None
    """The round of its latest turn."""
    waiting: bool = False
    """That turn has begun and is still to be played, when its place comes up."""

    opportunities_used: int = 0
    immediate_used: bool = False
    """Its swift action is the same allowance."""
    provoked: tuple[Id, ...] = ()
    """The foes that have had their opportunity against its movement this round."""

    def __str__(self) -> str:
        return self.name

    def about(self) -> tuple[Id, ...]:
        return (self.id,)

    def filed_under(self) -> tuple[str, ...]:
        return (self.id, carried_by(self.carried_by)) if self.carried_by else (self.id,)

    def bearing(self) -> "Creature":
        """Less when it last played, its spent reactions, and wounds that bring no condition."""
        unharmed = 0 <= self.nonlethal < self.hp
        return replace(
            self,
            hp=1 if unharmed else self.hp,
            nonlethal=0 if unharmed else self.nonlethal,
            last_turn=None if self.last_turn is None else 0,
            waiting=False,
            opportunities_used=0,
            immediate_used=False,
            provoked=(),
        )

    @property
    def altitude(self) -> int:
        return self.floor + self.height

    @property
    def place(self) -> Place | None:
        """Its place in the order, if it has one."""
        if self.initiative is None or self.at is None:
            return None
        return -self.initiative, self.tie


def carried_by(carrier: Id) -> str:
    return f"carried by:{carrier}"


class Flanked(Record, frozen=True, kw_only=True):
    """The flanking pairs that a creature has already been told of, so only new ones prompt."""

    of: Id
    pairs: tuple[tuple[Id, Id], ...]

    def about(self) -> tuple[Id, ...]:
        return (self.of,)

    def filed_under(self) -> tuple[str, ...]:
        return self.of, *(flanking_by(flanker) for pair in self.pairs for flanker in pair)

    def bearing(self) -> None:
        return None


def flanking_by(flanker: Id) -> str:
    return f"flanking:{flanker}"

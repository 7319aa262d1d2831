"""What happened, as data: the screens make result cards and motion of it. No rule reads it."""

from typing import Literal

from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.record import Id, Value


class Figure(Value, frozen=True):
    """A creature at the moment when something happened to it."""

    id: Id
    space: tuple[int, int, int] | None = None
    seen_as: str = ""
    """What players called it. Empty if they could not see it."""
    hero: bool = False


class Throw(Value, frozen=True):
    """A hero's d20, with the modifiers that its player knows of."""

    natural: int
    terms: tuple[Modifier, ...] = ()


class Walked(Value, frozen=True, tag=True):
    who: Figure
    path: tuple[Square, ...]


class Attacked(Value, frozen=True, tag=True):
    who: Figure
    target: Figure
    outcome: Literal["miss", "hit", "critical"]
    ranged: bool = False
    touch: bool = False
    throw: Throw | None = None


class Checked(Value, frozen=True, tag=True):
    """A save or a skill check."""

    who: Figure
    purpose: str
    made: bool
    throw: Throw | None = None


class Harmed(Value, frozen=True, tag=True):
    who: Figure
    rolled: int
    taken: int
    """After its defences, which are a secret unless it is a hero."""
    energy: str = ""
    source: Id = ""


class Healed(Value, frozen=True, tag=True):
    who: Figure
    amount: int


class Fell(Value, frozen=True, tag=True):
    who: Figure
    dead: bool = False
    was_down: bool = False


class Unleashed(Value, frozen=True, tag=True):
    """A spell or a power has taken effect, on an area or on targets."""

    who: Figure | None
    name: str
    squares: tuple[Square, ...] = ()
    centre: Square | None = None
    targets: tuple[Figure, ...] = ()


Cue = Walked | Attacked | Checked | Harmed | Healed | Fell | Unleashed

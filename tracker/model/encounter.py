"""The records that an encounter has one of."""

from typing import Literal

from tracker.grid.squares import Square
from tracker.model.creature import Place
from tracker.model.record import Id, Record
from tracker.model.weapon import Swing

StandingAnswer = Literal["never", "offer", "always"]


class Board(Record, frozen=True, kw_only=True):
    """The map's size in squares."""

    id: Id = "board"
    width: int = 30
    height: int = 20


class Clock(Record, frozen=True, kw_only=True):
    """Where the fight stands. The surprise round is round 0."""

    id: Id = "clock"
    started: bool = False
    alert: bool = False
    """Nobody joins the fight flat-footed."""
    round: int = 0
    place: Place = (0, 0.0)
    """Kept apart from the creature, so that editing the order cannot move the round on."""


class Turn(Record, frozen=True, kw_only=True):
    """Whose turn it is, and what they have spent of it."""

    id: Id = "turn"
    of: Id = ""
    standard: bool = False
    moves: int = 0
    full_round: bool = False
    stepped: bool = False
    feet: int = 0
    """Moved so far, a 5-foot step aside."""
    feet_left: int = 0
    """What the latest move action did not use."""
    feet_free: int = 0
    """What it may still move at no cost, as the rest of a move that an attack has split."""
    odd_diagonal: bool = False
    heading: int | None = None
    """The way that it last flew, in steps of 45° clockwise from east."""
    line: tuple[Square, ...] = ()
    """The squares run in a straight line so far, which a further run must continue."""
    attacking: bool = False
    """The standard action is committed to attacks."""
    attacks: int = 0
    swings: tuple[Swing, ...] | None = None
    """The attacks that are left, once the first is made or a routine is declared."""
    swings_paid: bool = False
    """Those attacks belong to an action that is already spent, so need no full-round action."""
    hits: tuple[tuple[str, Id], ...] = ()
    """The weapon and the target of each of its hits so far."""
    done: tuple[str, ...] = ()
    """The verbs of its actions so far."""

    def bearing(self) -> Id:
        return self.of


class Settings(Record, frozen=True, kw_only=True):
    """The GM's standing decisions."""

    id: Id = "settings"
    switches: dict[str, bool] = {}
    stances: dict[str, StandingAnswer] = {}
    """Standing answers by `WHO/REACTION`, where WHO is an id, `side:NAME` or `all`."""
    typed_dice: dict[str, bool] = {}
    """Whose dice the GM types, by WHO."""
    typed_totals: bool = False
    """A typed number is the roll's total rather than what the dice show."""


class Serials(Record, frozen=True, kw_only=True):
    """How many ids have been given out."""

    id: Id = "serials"
    count: int = 0

    def bearing(self) -> None:
        return None


class Luck(Record, frozen=True, kw_only=True):
    """The tracker's own dice. As a record they save and undo."""

    id: Id = "luck"
    seed: int = 0
    draws: int = 0

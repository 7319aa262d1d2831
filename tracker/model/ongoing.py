"""The action under way: its command, the answers so far and the question it has stopped at."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta

from tracker.grid.squares import Square
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice
from tracker.model.history import Entry
from tracker.model.record import Id, Record, Value

_Count = Annotated[int, Meta(ge=0)]

Command = dict[str, Any]
"""An action as plain data: its verb and its inputs."""


def records_in(data: object) -> Iterator[dict[str, Any]]:
    """Those that commands carry, as plain data."""
    waiting = [data]
    while waiting:
        each = waiting.pop()
        if isinstance(each, dict) and "record" in each:
            yield each
        elif isinstance(each, dict | list):
            waiting += each.values() if isinstance(each, dict) else each


def portraits_in(commands: list[Command]) -> tuple[str, ...]:
    """A command that is kept for later needs the pictures of the creatures that it adds."""
    return tuple(str(key) for each in records_in(commands) if (key := each.get("portrait")))


class Offer(Value, frozen=True):
    """A reaction that a creature may take."""

    actor: Id
    verb: str
    target: Id = ""
    instead: str = ""
    """A maneuver to make in place of the attack, as the JSON of its command."""


class Roll(Value, frozen=True):
    """Dice that a rule needs."""

    key: str
    roller: Id
    purpose: str
    dice: Dice
    bonus: Breakdown = Breakdown()
    against: Breakdown | None = None
    """The AC or DC to reach."""
    chance: float | None = None
    typed: bool = False
    """The GM types this creature's dice."""


class Window(Value, frozen=True):
    """The offers that answer one event."""

    key: str
    offers: tuple[Offer, ...]
    cause: Entry | None = None
    """What set them off. Players are told of no offer whose cause is secret."""


class Question(Value, frozen=True):
    """A stop: the reactions that are open now, and the dice that follow if none is taken."""

    key: str
    """Where the action stands, and so where the GM's edits are applied."""
    trail: tuple[Entry, ...]
    """What is going on, outermost first."""
    windows: tuple[Window, ...] = ()
    rolls: tuple[Roll, ...] = ()
    mover: Id = ""
    path: tuple[Square, ...] = ()
    """The whole of a move under way, from its first square."""
    threat: tuple[Id, ...] = ()
    """The attacker and the target of an attack under way."""

    @property
    def offers(self) -> list[Offer]:
        return list(dict.fromkeys(offer for window in self.windows for offer in window.offers))

    def unworded(self) -> "Question":
        """What is asked, without the wording and the drawing, which differ between releases."""
        windows = tuple(Window(window.key, window.offers) for window in self.windows)
        rolls = tuple(
            Roll(roll.key, roll.roller, roll.purpose, roll.dice, _total(roll.bonus))
            for roll in self.rolls
        )
        return Question(self.key, (), windows, rolls)


def _total(working: Breakdown) -> Breakdown:
    return Breakdown("", (Modifier(working.total),))


class Rolled(Value, frozen=True, tag=True):
    """The faces that came up. Typed dice that were summed are one face."""

    key: str
    faces: tuple[int, ...]
    dice: Dice


class Taken(Value, frozen=True, tag=True):
    key: str
    offer: Offer


class Declined(Value, frozen=True, tag=True):
    key: str
    offers: tuple[Offer, ...]


class Edited(Value, frozen=True, tag=True):
    """The GM's edit during a stop, kept as a command so that a re-run makes it again."""

    key: str
    command: Command


class Decided(Value, frozen=True, tag=True):
    """What a played turn was to consist of, kept so that a re-run need not work it out again."""

    key: str
    commands: tuple[Command, ...]


Answer = Rolled | Taken | Declined | Edited | Decided


class Missed(Value, frozen=True):
    """Offers that went by, and how far the answers and the log had got: a point to rewind to."""

    window: Window
    answers: _Count
    logged: _Count


class Ongoing(Record, frozen=True, kw_only=True):
    """The open action. One that has ended stays, with no question, while it can be rewound."""

    id: Id = "ongoing"
    command: Command = {}
    answers: tuple[Answer, ...] = ()
    question: Question | None = None
    images: dict[Id, Any] = {}
    """Each record that the action wrote as it was before, as plain data or None."""
    logged: _Count = 0
    cued: _Count = 0
    missed: tuple[Missed, ...] = ()

    def commands(self) -> list[Command]:
        return [self.command, *(each.command for each in self.answers if isinstance(each, Edited))]

    def pictures(self) -> tuple[str, ...]:
        return portraits_in(self.commands())

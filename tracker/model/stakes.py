"""What a fight is about: factions, the prize, the ways to find it, the endgame, and people."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.effect import Moment
from tracker.model.ongoing import Command, portraits_in
from tracker.model.record import Id, Record, Value

MethodKind = Literal["automatic", "repeatable", "tally", "once"]
Trigger = Literal["gm", "round", "hands", "gained", "lost", "alerted", "time"]
EndgameKind = Literal["deliver", "hold", "clock", "use", "hide", "destroy"]
Attitude = Literal["hostile", "unfriendly", "indifferent", "friendly", "helpful"]
Colour = Literal["red", "green", "pink", "orange", "cyan", "sand"]

COLOURS: tuple[Colour, ...] = get_args(Colour)
"""In the order of the themes' colours for sides, after the party's."""
PRIZE = "prize"
"""The id of an encounter's first prize."""
PACTS = "pacts"
"""The key of the records that decide which sides are allies."""


class Faction(Record, frozen=True, kw_only=True):
    """What the GM has noted of a side. A side needs no such record in order to fight."""

    side: str
    name: str
    wants: str = ""
    aims: tuple[str, ...] = ()
    opposes: tuple[str, ...] = ()
    steals: str = ""
    guards: str = ""
    colour: Colour | None = None
    """With none, it follows from the name."""
    front: str = ""
    """The side that players take it for. Having one is what makes a faction secret."""
    alerted_to: tuple[str, ...] = ()
    """The sides that it has caught searching for the prize."""
    former_front: str = ""
    """The one that it has come out from behind, which no prepared encounter then gives back."""
    broke_with: tuple[str, ...] = ()
    """The sides whose alliance it has broken, which no prepared encounter then renews."""

    def filed_under(self) -> tuple[str, ...]:
        return (PACTS,)


class Alliance(Record, frozen=True, kw_only=True):
    sides: tuple[str, str]

    def filed_under(self) -> tuple[str, ...]:
        return (PACTS,)


class Whereabouts(Value, frozen=True):
    """Where the prize is, or is thought to be. With no field set it is off the map."""

    holder: Id = ""
    at: Square | None = None
    fate: Literal["", "hidden for good", "destroyed"] = ""


class Custody(Value, frozen=True):
    """One link of the chain. It keeps names, since it outlasts the creatures."""

    text: str
    round: int | None = None
    """None outside this fight's rounds."""
    side: str = ""
    """Whose hands it came into, if anybody's."""
    unseen: bool = False
    """The party did not see it happen."""


class Prize(Record, frozen=True, kw_only=True):
    id: Id = PRIZE
    name: str
    where: Whereabouts = Whereabouts()
    in_plain_sight: bool = False
    dropped_by: Id = ""
    """Its last holder, while it has none: picking it up again is no change of hands."""
    gives: str = ""
    """Its holder's modifiers, as the GM typed them."""
    modifiers: tuple[Modifier, ...] = ()
    guard: str = ""
    """How it is guarded while no faction has it."""
    beliefs: dict[str, Whereabouts] = {}
    """Where each side thinks it is. After an unseen theft they are wrong."""
    guard_known: dict[str, str] = {}
    """What each side has learned of how it is guarded."""
    custody: tuple[Custody, ...] = ()
    earlier: tuple["Prize", ...] = ()
    """In a file of format 1, those that were set aside. The next encounter takes them up."""
    cloaked: bool = False
    """Only a method that `pierces` the cloak finds it."""

    def about(self) -> tuple[Id, ...]:
        """It lets go of each of these before they are removed."""
        places = self.where, *self.beliefs.values()
        return tuple(dict.fromkeys(each.holder for each in places if each.holder))


class Method(Record, frozen=True, kw_only=True):
    """A way of finding the prize."""

    name: str
    prize: Id = PRIZE
    kind: MethodKind
    skill: str = "search"
    dc: int = 15
    cost: str = ""
    needs: int = 1
    """The successes that make up a tally."""
    reveals_guard: bool = False
    alerts: str = ""
    pierces: bool = False
    tries: dict[str, int] = {}
    successes: dict[str, int] = {}


class Change(Value, frozen=True):
    """One of the GM's edits, kept for later, with the line that was typed for it."""

    line: str
    command: Command


class FactionMove(Record, frozen=True, kw_only=True):
    """One step of a faction's progression."""

    id: Id = ""
    side: str
    text: str
    when: Trigger = "gm"
    round: int = 0
    wait: int = 0
    """The rounds until it fires, in a fight or out of one, when time sets it off."""
    every: int = 0
    """The rounds after which it fires again."""
    say: str = ""
    """What the players are told."""
    changes: tuple[Change, ...] = ()
    fired: bool = False

    def pictures(self) -> tuple[str, ...]:
        return portraits_in([change.command for change in self.changes])


class Tenure(Value, frozen=True):
    """Who has the prize, and when they will have held it long enough."""

    side: str
    due: Moment


class Endgame(Record, frozen=True, kw_only=True):
    kind: EndgameKind
    prize: Id = PRIZE
    side: str = ""
    """Empty when it is open to everyone."""
    place: tuple[Square, Square] | None = None
    """The top-left and bottom-right squares."""
    rounds: Annotated[int, Meta(ge=1)] = 1
    """How many to hold it or to work at it, or the last round on the clock."""
    timed: bool = False
    """Its rounds are a length of time, which also runs between fights."""
    spent: int = 0
    """What has run off a timed clock."""
    known: bool = False
    """The players have been told of it."""
    tenure: Tenure | None = None
    seeming: Tenure | None = None
    """The tenure as the party believes it, so that their count betrays no theft."""
    work: int = 0
    reached: bool = False
    winner: str = ""
    told: bool = False
    """The players have been told that it is reached."""


class Memory(Value, frozen=True):
    text: str
    earlier: bool = False
    """It is from an earlier encounter."""


class Person(Record, frozen=True, kw_only=True):
    """A non-player character. It goes by name, so that it outlasts any one creature."""

    name: str
    goal: str = ""
    attitude: Attitude = "indifferent"
    memories: tuple[Memory, ...] = ()


class Bond(Record, frozen=True, kw_only=True):
    """What one hero is to another, in the words of the first one's player."""

    id: Id = ""
    of: Id
    to: Id
    text: str

    def about(self) -> tuple[Id, ...]:
        return self.of, self.to

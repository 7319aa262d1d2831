"""What runs on from fight to fight: the time, experience, and how the last fight ended."""

from tracker.model.record import Id, Record, Value


class Timeline(Record, frozen=True, kw_only=True):
    """Time is in rounds."""

    id: Id = "timeline"
    passed: int = 0
    """Apart from the rounds of a fight that is still going on."""
    awake: int = 0
    """What has passed between fights since the party last camped."""


class Experience(Record, frozen=True, kw_only=True):
    id: Id = "experience"
    formula: str = ""
    """The GM's own, in place of the usual one."""
    earned: dict[str, int] = {}
    """By hero, over all the fights so far."""


class Loot(Value, frozen=True):
    """What one fallen foe carried."""

    name: str
    things: tuple[str, ...]
    seen: tuple[str, ...] = ()
    """Those that players can see, by their plain names."""


class Outcome(Record, frozen=True, kw_only=True):
    """How the last fight in this encounter ended."""

    id: Id = "outcome"
    rounds: int = 0
    overcome: tuple[Id, ...] = ()
    earlier: tuple[Id, ...] = ()
    """Those who fell in the fights before it, and count no more."""
    xp: dict[str, int] = {}
    working: tuple[str, ...] = ()
    loot: tuple[Loot, ...] = ()
    shown: bool = False
    """Its summary is on the players' screen."""

"""Conditions and other effects on one creature, and links between two."""

from tracker.model.breakdown import Modifier
from tracker.model.creature import Place
from tracker.model.record import Id, Record, Value
from tracker.model.sheet import Sheet
from tracker.model.spell import Origin
from tracker.model.weapon import Rider


class Moment(Value, frozen=True, order=True):
    """A place in a round."""

    round: int
    place: Place


class Until(Value, frozen=True):
    """Ends an effect or a link when `trigger` next happens to `who`."""

    trigger: str
    who: Id


class Effect(Record, frozen=True, kw_only=True):
    id: Id = ""
    on: Id
    name: str
    source: Id = ""
    origin: Origin | None = None
    zone: Id = ""
    """The zone that it lasts only within."""
    conditions: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    """What it forbids or takes away, in the words that conditions use."""
    modifiers: tuple[Modifier, ...] = ()
    features: tuple[str, ...] = ()
    """What it grants, as a stat block would print it."""
    form: Sheet | None = None
    """Another body that it gives, as polymorph does."""
    weapon: str = ""
    """When set, its features and modifiers belong to this weapon and not to the creature."""
    suppressed: str = ""
    """Why it does nothing for now. Its time still runs."""
    against: Id = ""
    """When set, it counts only against this creature."""
    amount: int = 0
    """What the effect keeps count of, such as temporary hit points."""
    secret: bool = False
    """Players are not told of it, even on one of their own."""
    veiled: bool = False
    """Players see its conditions, but neither its name nor its timer."""
    note: str = ""
    """The GM's own words, such as what a readied action waits for."""
    rider: Rider | None = None
    """A poison whose secondary damage comes when this runs out."""
    quiet: bool = False
    """Something else already says it under the creature's name."""
    ends: Moment | None = None
    until: tuple[Until, ...] = ()

    def about(self) -> tuple[Id, ...]:
        others = [self.against] if self.against else []
        return (self.on, *others, *(until.who for until in self.until))

    def filed_under(self) -> tuple[str, ...]:
        timer = [ending_in(self.ends.round)] if self.ends else []
        origin = [coming_from(self.origin.id)] if self.origin and self.origin.id else []
        return (*self.about(), *timer, *origin, *map(flagged, self.flags))


def flagged(flag: str) -> str:
    return f"flag:{flag}"


def coming_from(origin: Id) -> str:
    return f"from:{origin}"


def ending_in(round: int) -> str:
    return f"ends:{round}"


class Link(Record, frozen=True, kw_only=True):
    """A relation from one creature to another. `kind` is the verb that made it."""

    id: Id = ""
    kind: str
    source: Id
    target: Id
    weapon: str = ""
    """The source's weapon."""
    item: str = ""
    """The target's item."""
    bonus: int = 0
    until: tuple[Until, ...] = ()

    def about(self) -> tuple[Id, ...]:
        return self.source, self.target

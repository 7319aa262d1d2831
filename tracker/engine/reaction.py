"""Events, and the reactions that answer them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Settings, Stance
from tracker.model.history import Entry
from tracker.model.ongoing import Offer

if TYPE_CHECKING:
    from tracker.engine.fight import Fight

EVERYONE = "all"
ANY_REACTION = "*"


class Event:
    """A moment at which creatures may react. Reactions answer by changing its fields."""

    def headline(self, fight: "Fight") -> Entry | None:
        """What the strip says, when the action's own title does not say enough."""
        return None


E = TypeVar("E", bound=Event)

REACTIONS: dict[str, "Reaction[Any]"] = {}


class Reaction(Generic[E]):
    """A subclass with a `verb` is offered at its events. Its docstring is its help."""

    verb: ClassVar[str]
    title: ClassVar[str]
    cost: ClassVar[str] = "action of opportunity"
    events: ClassVar[tuple[type[Event], ...]]
    rank: ClassVar[int] = 0
    """At one event, a lower rank comes first. Initiative orders the rest."""
    names_target: ClassVar[bool] = False
    """One creature may have several such offers, told apart by their target."""
    replaceable: ClassVar[bool] = False
    """A maneuver can be made in place of its attack."""
    foes: ClassVar[Stance] = "never"
    """What creatures outside the party do until the GM says otherwise."""

    def __init_subclass__(cls) -> None:
        if "verb" in vars(cls):
            REACTIONS[cls.verb] = cls()

    def offers(self, fight: "Fight", event: E) -> Iterator[Offer]:
        """Only what is legal and affordable now."""
        raise NotImplementedError

    def take(self, fight: "Fight", event: E, offer: Offer) -> None:
        raise NotImplementedError


def offers_for(fight: "Fight", event: Event) -> list[Offer]:
    """Every offer that answers an event, in initiative order."""
    answering = sorted(verb for verb, each in REACTIONS.items() if isinstance(event, each.events))
    offers = [offer for verb in answering for offer in REACTIONS[verb].offers(fight, event)]
    return sorted(
        offers,
        key=lambda each: (REACTIONS[each.verb].rank, fight.creature(each.actor).place or (0, 0.0)),
    )


def side_key(side: str) -> str:
    return f"side:{side}"


def _settings_keys(creature: Creature) -> tuple[str, ...]:
    return creature.id, side_key(creature.side), EVERYONE


def stance(fight: "Fight", creature: Creature, verb: str) -> Stance:
    """A creature's standing answer: its own, else its side's, else everyone's, else the default."""
    stances = fight.one(Settings).stances
    own = [f"{creature.id}/{verb}", f"{creature.id}/{ANY_REACTION}"]
    for who in _settings_keys(creature):
        for key in (f"{who}/{verb}", f"{who}/{ANY_REACTION}"):
            if key in stances:
                return _discreet(fight, creature, stances[key]) if key not in own else stances[key]
    return "offer" if creature.side == PARTY else _discreet(fight, creature, REACTIONS[verb].foes)


def _discreet(fight: "Fight", creature: Creature, answer: Stance) -> Stance:
    """An unseen creature does not give itself away, unless it was told to by name."""
    return "offer" if answer == "always" and not fight.public_name(creature) else answer


def types_dice(fight: "Fight", creature: Creature) -> bool:
    typed = fight.one(Settings).typed_dice
    given = (typed[who] for who in _settings_keys(creature) if who in typed)
    return next(given, creature.side == PARTY)

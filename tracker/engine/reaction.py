"""Events, and the reactions that answer them."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from tracker import index
from tracker.index import Registry
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Settings, StandingAnswer
from tracker.model.history import Entry
from tracker.model.ongoing import Offer

if TYPE_CHECKING:
    from tracker.engine.fight import Fight

EVERYONE = "all"
ANY_REACTION = "*"
OPPORTUNITY = "action of opportunity"


class Event(Struct):
    """A moment at which creatures may react. Reactions answer by changing its fields."""

    plain: ClassVar[bool] = False
    """Reactions only assign to its fields, and alter nothing that those hold. See `Run.once`."""

    def headline(self, fight: "Fight") -> Entry | None:
        """What the strip says, when the action's own title does not say enough."""
        return None


E = TypeVar("E", bound=Event)

REACTIONS: Registry["Reaction[Any]"] = Registry("reaction")
_AT_EVENTS = "reactions"


class Reaction(Generic[E]):
    """A subclass with a `verb` is offered at its events. Its docstring is its help."""

    verb: ClassVar[str]
    title: ClassVar[str]
    cost: ClassVar[str] = OPPORTUNITY
    effect: ClassVar[str]
    """What it does, in about 30 letters, for the players' card. `{target}` names its target."""
    events: ClassVar[tuple[type[Event], ...]]
    rank: ClassVar[int] = 0
    """At one event, a lower rank comes first. Initiative orders the rest."""
    names_target: ClassVar[bool] = False
    """One creature may have several such offers, told apart by their target."""
    replaceable: ClassVar[bool] = False
    """A maneuver can be made in place of its attack."""
    foes: ClassVar[StandingAnswer] = "never"
    """What creatures outside the party do until the GM says otherwise."""

    def __init_subclass__(cls) -> None:
        if "verb" in vars(cls):
            REACTIONS[cls.verb] = cls()
            index.declare(index.COMMON, _AT_EVENTS)
            _answering.cache_clear()

    def offers(self, fight: "Fight", event: E) -> Iterator[Offer]:
        """Only what is legal and affordable now."""
        raise NotImplementedError

    def take(self, fight: "Fight", event: E, offer: Offer) -> None:
        raise NotImplementedError


@cache
def _answering(kind: type) -> list[Reaction[Any]]:
    found = (each for each in REACTIONS.in_play(_AT_EVENTS) if issubclass(kind, each.events))
    return sorted(found, key=lambda each: each.verb)


def offers_for(fight: "Fight", event: Event) -> list[Offer]:
    """Every offer that answers an event, in initiative order."""
    kind: type = type(event)
    offers = [offer for each in _answering(kind) for offer in each.offers(fight, event)]
    return sorted(
        offers,
        key=lambda each: (REACTIONS[each.verb].rank, fight.creature(each.actor).place or (0, 0.0)),
    )


def side_key(side: str) -> str:
    return f"side:{side}"


def _keys_of_side(side: str) -> tuple[str, ...]:
    return side_key(side), EVERYONE


def _set_for(fight: "Fight", keys: Iterable[str], verb: str) -> StandingAnswer | None:
    stances = fight.one(Settings).stances
    asked = (f"{who}/{each}" for who in keys for each in (verb, ANY_REACTION))
    return next((stances[key] for key in asked if key in stances), None)


def side_stance(fight: "Fight", side: str, verb: str) -> StandingAnswer:
    """A side's standing answer, else everyone's, else the default."""
    usual = "offer" if side == PARTY else REACTIONS[verb].foes
    return _set_for(fight, _keys_of_side(side), verb) or usual


def stance(fight: "Fight", creature: Creature, verb: str) -> StandingAnswer:
    """A creature's standing answer: its own, else its side's."""
    own = _set_for(fight, [creature.id], verb)
    return own or _discreet(fight, creature, side_stance(fight, creature.side, verb))


def has_standing_answer(fight: "Fight", creature: Creature, verb: str) -> bool:
    """Whether the GM has set one, as against leaving the default."""
    return _set_for(fight, [creature.id, *_keys_of_side(creature.side)], verb) is not None


def _discreet(fight: "Fight", creature: Creature, answer: StandingAnswer) -> StandingAnswer:
    """An unseen creature does not give itself away, unless it was told to by name."""
    return "offer" if answer == "always" and not fight.public_name(creature) else answer


def side_types_dice(fight: "Fight", side: str) -> bool:
    typed = fight.one(Settings).typed_dice
    return next((typed[who] for who in _keys_of_side(side) if who in typed), side == PARTY)


def types_dice(fight: "Fight", creature: Creature) -> bool:
    return fight.one(Settings).typed_dice.get(creature.id, side_types_dice(fight, creature.side))

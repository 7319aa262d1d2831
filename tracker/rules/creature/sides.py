"""Who is on whose side, and whom the party knows of."""

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.engine.table import kept_by_bearing
from tracker.model.creature import PARTY, Creature
from tracker.model.effect import Effect, flagged
from tracker.model.record import Id

ALLIED: Hook[[Fight, str, str], bool] = Hook()
"""Whether two different sides are allies."""

SWAYED = "swayed"
"""The flag of an effect that keeps a creature from attacking the effect's source."""
SERVES = "serves"
"""With that, the flag of one that makes it fight for its source's side."""


def _sways(fight: Fight, key: str) -> dict[Id, list[Effect]]:
    found: dict[Id, list[Effect]] = {}
    for effect in fight.filed(Effect, key):
        if not effect.suppressed:
            found.setdefault(effect.on, []).append(effect)
    return found


_SWAYS = flagged(SWAYED)


def sways_on(fight: Fight, id: Id) -> list[Effect]:
    """The charms and compulsions that now tie a creature to another, oldest first."""
    sways = fight.derived(_SWAYS, _sways).get(id, ())
    return [effect for effect in sways if fight.exists(effect.source)]


def side_of(fight: Fight, creature: Creature) -> str:
    """The side that it fights for. What players are told of it still follows its own."""
    served = [creature.id]
    while masters := [
        each.source
        for each in sways_on(fight, served[-1])
        if SERVES in each.flags and each.source not in served
    ]:
        served.append(masters[-1])
    return fight.creature(served[-1]).side if served[1:] else creature.side


def allied(fight: Fight, one: Creature, other: Creature) -> bool:
    ours, theirs = one.side, other.side
    if fight.derived(_SWAYS, _sways):
        ours, theirs = side_of(fight, one), side_of(fight, other)
    return ours == theirs or _in_league(fight, ours, theirs)


def hostile(fight: Fight, one: Creature, other: Creature) -> bool:
    """A charmed creature and its charmer are neither allies nor foes."""
    if allied(fight, one, other):
        return False
    pairs = ((one.id, other.id), (other.id, one.id)) if fight.derived(_SWAYS, _sways) else ()
    return not any(each.source == by for id, by in pairs for each in sways_on(fight, id))


@kept_by_bearing
def _in_league(fight: Fight, one: str, other: str) -> bool:
    return any(ALLIED(fight, one, other))


def knows_of(fight: Fight, creature: Creature, other: Creature) -> bool:
    """The party plans and reacts only by what the players can see."""
    return creature.side != PARTY or fight.in_sight(other)

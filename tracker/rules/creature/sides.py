"""Who is on whose side, and whom the party knows of."""

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.engine.table import until_changed
from tracker.model.creature import PARTY, Creature

ALLIED: Hook[[Fight, str, str], bool] = Hook()
"""Whether two different sides are allies."""


def allied(fight: Fight, one: Creature, other: Creature) -> bool:
    return one.side == other.side or _in_league(fight, one.side, other.side)


def hostile(fight: Fight, one: Creature, other: Creature) -> bool:
    return not allied(fight, one, other)


@until_changed
def _in_league(fight: Fight, one: str, other: str) -> bool:
    return any(ALLIED(fight, one, other))


def knows_of(fight: Fight, creature: Creature, other: Creature) -> bool:
    """The party plans and reacts only by what the players can see."""
    return creature.side != PARTY or fight.in_sight(other)

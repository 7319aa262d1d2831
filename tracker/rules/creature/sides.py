"""Who is on whose side, and who can see whom."""

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.engine.table import until_changed
from tracker.model.creature import PARTY, Creature
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile

ALLIED: Hook[[Fight, str, str], bool] = Hook()
"""Whether two different sides are allies."""


def allied(fight: Fight, one: Creature, other: Creature) -> bool:
    return one.side == other.side or _in_league(fight, one.side, other.side)


def hostile(fight: Fight, one: Creature, other: Creature) -> bool:
    return not allied(fight, one, other)


@until_changed
def _in_league(fight: Fight, one: str, other: str) -> bool:
    return any(ALLIED(fight, one, other))


def sees(viewer: Profile, other: Profile) -> bool:
    if viewer.is_("blinded"):
        return False
    return not other.is_("invisible") or (
        Flag.SEES_INVISIBLE in viewer.flags
        or viewer.has("see invisibility")
        or viewer.has("true seeing")
    )


def knows_of(fight: Fight, creature: Creature, other: Creature) -> bool:
    """The party plans and reacts only by what the players can see."""
    return creature.side != PARTY or fight.in_sight(other)


def aware(fight: Fight, viewer: Profile, other: Profile) -> bool:
    return sees(viewer, other) and knows_of(fight, viewer.creature, other.creature)

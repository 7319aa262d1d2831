"""The pool of actions of opportunity, and the immediate action that backs it up."""

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.model.record import Id
from tracker.rules.creature.profile import Profile, profile

REACTED: Hook[[Fight, Id], None] = Hook()
"""A creature has spent an action of opportunity on something other than an attack."""

QUICK_TO_REACT = "quick to react"
"""The flag that adds the Dexterity bonus to the pool, and opens it while flat-footed."""


def pool_size(it: Profile) -> int:
    return 1 + (max(0, it.modifier("dex")) if QUICK_TO_REACT in it.flags else 0)


def pool_left(it: Profile) -> int:
    return max(0, pool_size(it) - it.creature.opportunities_used)


def has_immediate(it: Profile) -> bool:
    return not it.creature.immediate_used and not it.is_("flat-footed")


def can_react(it: Profile) -> bool:
    """Whether it can pay for an action of opportunity."""
    if it.unable or it.creature.at is None:
        return False
    if it.is_("flat-footed"):
        return QUICK_TO_REACT in it.flags and pool_left(it) > 0
    return pool_left(it) > 0 or has_immediate(it)


def spend_opportunity(fight: Fight, id: Id, *, attack: bool = False) -> None:
    it = profile(fight, id)
    if pool_left(it):
        fight.update(id, opportunities_used=it.creature.opportunities_used + 1)
    else:
        fight.update(id, immediate_used=True)
        fight.log("{} pays with an immediate action.", it.creature, secret=True)
    if not attack:
        REACTED(fight, id)

"""Falling, and what brings a flier down."""

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Hook
from tracker.engine.reaction import Event
from tracker.engine.rolling import Ask
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.space.land import floor_under, underfoot

_FEET_A_DIE, _MOST_DICE = 10, 20

BREAKS_FALL: Hook[[Fight, Id, int], int] = Hook()
"""Given the feet that a creature falls, how many of them do no harm. The best counts."""
LANDED: Hook[[Fight, Id, int], None] = Hook()
"""A creature has fallen so many feet, and taken the damage."""


class Falling(Event):
    """A creature is about to fall far enough to be hurt."""

    faller: Id


def fall(
    fight: Fight, id: Id, feet: int | None = None, *, gently: bool = False, thrown: bool = False
) -> None:
    """Bring a creature to the ground, with the damage for its height or for `feet`.

    With `thrown`, the damage takes the GM's own dice if any are queued.
    """

    def roll(purpose: str, dice: Dice) -> int:
        return fight.roll(Ask("", purpose, dice)).total if thrown else fight.draw(purpose, dice)

    if not gently and (fight.creature(id).height if feet is None else feet) >= _FEET_A_DIE:
        fight.run.window(Falling(id))  # It may come while things settle, so nothing settles first.
    before = fight.creature(id)
    landed = profile(fight, fight.update(id, height=0).id)
    if feet is None:
        feet = before.height + max(0, before.floor - floor_under(fight, landed))
    verb = "floats down" if gently else "falls"
    fight.log("{} {} {} ft.", landed.creature, verb, feet)
    if gently or profile(fight, id).dead:
        return
    dice = (feet - max(BREAKS_FALL(fight, id, feet), default=0)) // _FEET_A_DIE
    parts = []
    if any(spot.ground == "deep water" for spot in underfoot(fight, landed)):
        # The first 20 feet do no harm, and the next 20 only bruise.
        if (soft := min(2, dice - 2)) > 0:
            parts.append(Damage(roll("falling into water", Dice(soft, 3)), nonlethal=True))
        dice -= 4
    if dice > 0:
        parts.append(Damage(roll("falling damage", Dice(min(dice, _MOST_DICE), 6))))
    if parts:
        deal(fight, id, parts)
    if fight.exists(id):
        LANDED(fight, id, feet)


def _has_lost_flight(it: Profile, changes: Changes) -> bool:
    """A creature that has a height and never had a fly speed is on a ledge."""
    working = {effect.id for effect in it.effects}
    changed = (old for old, _ in changes.values() if isinstance(old, Effect) and old.on == it.id)
    own = [effect for effect in changed if not effect.suppressed and effect.id not in working]
    return bool(own and it.supposing(effects=[*it.effects, *own]).fly_speed)


@SETTLE.during(Settling.FALLING)
def _drop(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """A flier falls once it is helpless or can no longer fly. The incorporeal weigh nothing."""
    for id in filter(fight.exists, touched):
        it = profile(fight, id)
        aloft = it.creature.height and not (it.creature.carried_by or it.is_("incorporeal"))
        if aloft and (it.helpless if it.fly_speed else _has_lost_flight(it, changes)):
            fall(fight, id)

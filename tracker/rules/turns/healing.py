"""Fast healing and regeneration."""

from tracker.engine.fight import Fight
from tracker.engine.wording import private
from tracker.model.record import Id
from tracker.rules.creature.profile import profile
from tracker.rules.harm.damage import announce_state, heal
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart

MENDS_FAST = "mends fast"
"""The flag of a creature that a night's rest heals twice as much."""
UNMENDED = "wounds beyond fast healing"
"""The effect whose amount is damage that fast healing leaves."""


def mend(fight: Fight, id: Id, rounds: int = 1) -> None:
    """Regeneration heals only nonlethal damage. Fast healing heals that first."""
    if not fight.exists(id):
        return
    it = profile(fight, id)
    fast = rounds * max([it.fast_healing, *(each.value for each in it.modifiers("fast healing"))])
    regeneration, nonlethal = rounds * it.regeneration, it.creature.nonlethal
    if mended := min(nonlethal, fast + regeneration):
        creature = fight.update(id, nonlethal=nonlethal - mended)
        fight.log("{}’s wounds close{}.", creature, private(creature, f": {mended} nonlethal"))
        announce_state(fight, it)
    left = fast - max(0, mended - regeneration)
    unmended = sum(each.amount for each in it.effects if each.name == UNMENDED)
    if left and it.creature.hp < it.max_hp - unmended:
        heal(fight, id, min(left, it.max_hp - unmended - it.creature.hp), "fast healing")


TURN_BEGINS.during(TurnStart.HEALING)(mend)

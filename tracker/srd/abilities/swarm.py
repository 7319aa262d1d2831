"""A swarm wounds whatever it has settled on."""

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import strike
from tracker.rules.creature.profile import profile
from tracker.rules.space.ground import standing_in
from tracker.rules.space.threat import rise
from tracker.rules.turns.economy import turn_of
from tracker.rules.turns.rounds import TURN_ENDS


@TURN_ENDS.add
def _swarm(fight: Fight, id: Id) -> None:
    """At the end of a turn that it has played, unless the GM has made its attack by hand."""
    it, turn = profile(fight, id), turn_of(fight, id)
    weapon = next((each for each in it.sheet.weapons if each.automatic), None)
    if not weapon or it.unable or not it.creature.at or turn.attacks:
        return
    for other in standing_in(fight, it.space):
        victim = other.id != id and not (other.dead or other.swarm or rise(it, other))
        if victim and fight.exists(other.id):
            strike(fight, plain_attack(id, other.id, weapon))

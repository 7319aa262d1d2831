"""What a blow from an unseen foe gives away."""

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import STRUCK, AttackOutcome
from tracker.rules.creature.profile import profile
from tracker.rules.space.noticing import pinpoint
from tracker.rules.space.perception import sees
from tracker.rules.space.threat import distance


@STRUCK.during(Phase.EARLY)
def _felt(fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    """One that is struck from the next square knows which square that is."""
    if attack.weapon.ranged or not (fight.exists(attack.attacker) and fight.exists(attack.target)):
        return
    it, target = profile(fight, attack.attacker), profile(fight, attack.target)
    if not sees(fight, target, it) and distance(it, target) <= FEET_PER_SQUARE:
        pinpoint(fight, it, target.id)

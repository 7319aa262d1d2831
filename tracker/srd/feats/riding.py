"""The feats of mounted combat."""

from tracker.engine.fight import Fight
from tracker.engine.rolling import Result
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import DEFLECTS, MULTIPLES, strike
from tracker.rules.creature.checks import skill_check
from tracker.rules.creature.effects import add_effect, effects_named, until_next_turn
from tracker.rules.creature.profile import own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Feature, Has
from tracker.rules.space.carrying import passengers
from tracker.srd.special_attacks.mounted_combat import MOUNTED, mount_of

MOUNTED_COMBAT = Feature(
    "Mounted Combat",
    "Once a round, a Ride check that beats the attack roll undoes a hit on its mount.",
    kind="feat",
)
MOUNTED_ARCHERY = Feature(
    "Mounted Archery", "Half the penalty for shooting from a moving mount.", kind="feat"
)
RIDE_BY_ATTACK = Feature(
    "Ride-By Attack",
    "After a mounted charge it can move on in a line, and that foe gets no attack of opportunity.",
    kind="feat",
)
SPIRITED_CHARGE = Feature(
    "Spirited Charge", "A mounted charge deals double damage, or triple with a lance.", kind="feat"
)
TRAMPLE = Feature(
    "Trample feat",
    "A foe cannot avoid its mounted overrun, and takes a hoof attack if knocked down.",
    kind="feat",
)
_SWERVED = "has swerved"


def _of_the_rider(fight: Fight, attack: Attack, roll: Result) -> list[Has]:
    return [has for rider in passengers(fight, attack.target) for has in own(fight, rider.id)]


@MOUNTED_COMBAT.on(DEFLECTS, _of_the_rider)
def _swerve(has: Has, fight: Fight, attack: Attack, roll: Result) -> str:
    for rider in (profile(fight, each.id) for each in passengers(fight, attack.target)):
        able = rider.having(MOUNTED_COMBAT) and mount_of(fight, rider.id) and not rider.unable
        if able and not effects_named(fight, rider.id, _SWERVED):
            until = until_next_turn(rider.id)
            add_effect(fight, Effect(on=rider.id, name=_SWERVED, quiet=True, until=until))
            if skill_check(fight, rider.id, "ride", difficulty(roll.total + 1)):
                return has.title
    return ""


@SPIRITED_CHARGE.on(MULTIPLES, of_attacker)
def _spirited(has: Has, fight: Fight, attack: Attack) -> int:
    return 1 + bool(attack.charge and profile(fight, attack.attacker).having(MOUNTED))


def tramples(fight: Fight, id: Id) -> bool:
    return bool(mount_of(fight, id) and profile(fight, id).having(TRAMPLE))


def ride_down(fight: Fight, id: Id, foe: Id) -> None:
    """With Trample, the mount's attack on a foe that its rider has overrun."""
    if tramples(fight, id):
        steed = profile(fight, mount_of(fight, id))
        hooves = [each for each in steed.weapons if each.name in ("hoof", "hooves")]
        if hooves:
            strike(fight, plain_attack(steed.id, foe, hooves[0]))

"""Swarms: hard to hit with weapons, easy to catch in an area, and a wound to all they cover."""

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import strike
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import ENERGIES, INCOMING, Blow, Damage, Defence
from tracker.rules.harm.hazards import SHARE, Hazard
from tracker.rules.space.ground import standing_in
from tracker.rules.space.threat import rise
from tracker.rules.turns.economy import turn_of
from tracker.rules.turns.rounds import TURN_ENDS

SWARM = Feature(
    "Swarm traits",
    "Wounds whatever it covers. Weapons do it half damage or none, and areas half as much again.",
    kind="ability",
    also=("swarm",),
    flags=immune_to("critical", "flanking", "massive damage"),
)


def _is_a_weapon(part: Damage) -> bool:
    return part.weapon and set(ENERGIES).isdisjoint(part.traits)


def _cuts(part: Damage) -> bool:
    edged = "slashing" in part.traits or "piercing" in part.traits
    return _is_a_weapon(part) and edged and "bludgeoning" not in part.traits


@SWARM.on(INCOMING, own, Defence.BODY)
def _scatter(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    if profile(fight, id).size in ("fine", "diminutive"):
        blow.scale(0, "a swarm too small for weapons", _is_a_weapon)
    else:
        blow.scale(0.5, "half against a swarm", _cuts)


@SWARM.on(SHARE, own)
def _caught_whole(has: Has, fight: Fight, id: Id, hazard: Hazard, saved: bool) -> float:
    return 1.5 if hazard.area else 1


@SWARM.on(TURN_ENDS, own)
def _swarm(has: Has, fight: Fight, id: Id) -> None:
    """At the end of a turn that it has played, unless the GM has made its attack by hand."""
    it, turn = profile(fight, id), turn_of(fight, id)
    weapon = next((each for each in it.weapons if each.automatic), None)
    if not weapon or it.unable or not it.creature.at or turn.attacks:
        return
    for other in standing_in(fight, it.space):
        victim = other.id != id and not (other.dead or other.swarm or rise(it, other))
        if victim and fight.exists(other.id):
            strike(fight, plain_attack(id, other.id, weapon))

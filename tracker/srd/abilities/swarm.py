"""Swarms: hard to hit with weapons, easy to catch in an area, and a wound to all they cover."""

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.rules.attacks.flanking import UNFLANKABLE
from tracker.rules.attacks.opportunity import HOLDS_BACK
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import strike
from tracker.rules.casting.concentration import DISTRACTIONS
from tracker.rules.casting.delivery import WARDS
from tracker.rules.creature.effects import end_effects
from tracker.rules.creature.holders import holders
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import (
    DAMAGED,
    ENERGIES,
    INCOMING,
    Blow,
    Damage,
    Defence,
    Hurting,
    kill,
)
from tracker.rules.harm.hazards import SHARE, Hazard
from tracker.rules.harm.saves import IMMUNE, Peril
from tracker.rules.space.ground import standing_in
from tracker.rules.space.threat import distance, rise, threateners
from tracker.rules.turns.economy import turn_of
from tracker.rules.turns.rounds import TURN_BEGINS, TURN_ENDS, TurnEnd, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.srd.abilities.kit.declaring import ability
from tracker.srd.abilities.kit.steps import Printed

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


@SWARM.on(TURN_ENDS, own, TurnEnd.FEATURES)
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


DISTRACTION = ability(
    "Distraction",
    "Whoever lives and begins a turn in it must save or be nauseated, and needs Concentration to "
    "cast.",
    "dc",
)
HIVE_MIND = ability(
    "Hive mind",
    "None of a hive is flat-footed or flanked unless all are. A swarm has a mind only while it "
    "has a hit point for each Hit Die.",
)
ability(
    "Inhabit",
    "Takes a minute to crawl into a helpless or dead body.",
    standing="left",
    left="It animates or dominates its host, and takes half of the damage dealt to it.",
)
ability(
    "Immunity to weapon damage",
    "A swarm's size settles what weapons do to it.",
    also=("immune to weapon damage", "half damage from slashing and piercing"),
    standing="included",
)


@SWARM.on(WARDS, own)
def _too_many_to_target(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    """A hive mind is one mind."""
    it, spell = profile(fight, id), impact.origin.spell
    aimed = impact.origin.kind == "spell" and not (impact.area or impact.zone or spell.area)
    one_mind = "mind" in impact.traits.kinds and it.having(HIVE_MIND)
    return "a swarm is no single target" if aimed and not one_mind else ""


@SWARM.on(HOLDS_BACK, lambda fight, it, other: it.features)
def _never_threatens(has: Has, fight: Fight, it: Profile, other: Profile) -> bool:
    return True


def _covering(fight: Fight, id: Id) -> list[tuple[Profile, Has]]:
    swarms = holders(fight, DISTRACTION)
    it = profile(fight, id) if swarms and fight.exists(id) else None
    if not (it and it.creature.at) or it.lifeless or it.swarm:
        return []
    return [(each, has) for each, has in swarms if not (each.unable or distance(each, it))]


@TURN_BEGINS.during(TurnStart.SWARMS)
def _distract(fight: Fight, id: Id) -> None:
    for swarm, has in _covering(fight, id):
        if has.dc:
            sickness = Save(Gives("nauseated", "1 round"))
            Printed(has, sickness, save="Fortitude negates").befall(fight, swarm, [id])


@DISTRACTIONS.add
def _crawling(fight: Fight, id: Id) -> list[Modifier]:
    return [Modifier(20, "a swarm")] if _covering(fight, id) else []


def _hive(fight: Fight, it: Profile) -> list[Profile]:
    members = (each for each, _ in holders(fight, HIVE_MIND) if not (each.swarm or each.helpless))
    return [each for each in members if each.creature.side == it.creature.side]


@HIVE_MIND.on(TURN_BEGINS, own, TurnStart.STANCES)
def _alert_the_hive(has: Has, fight: Fight, id: Id) -> None:
    for member in () if profile(fight, id).swarm else _hive(fight, profile(fight, id)):
        end_effects(fight, member.id, "flat-footed")


@HIVE_MIND.on(UNFLANKABLE, own)
def _many_eyes(has: Has, fight: Fight, id: Id) -> bool:
    """One that fewer than two foes threaten is not flanked, and watches for the rest."""
    others = (each for each in _hive(fight, profile(fight, id)) if each.id != id)
    return any(len(threateners(fight, each)) < 2 for each in others)


@HIVE_MIND.on(IMMUNE, own)
def _scattered_wits(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    it = profile(fight, id)
    return "mindless" if it.swarm and it.creature.hp < it.hit_dice and "mind" in peril.kinds else ""


@SWARM.on(DAMAGED, own, Hurting.FEATURES)
def _break_up(has: Has, fight: Fight, id: Id, taken: int) -> None:
    if fight.creature(id).hp <= 0:
        kill(fight, id)


ONLY_WITH = (DISTRACTION,)

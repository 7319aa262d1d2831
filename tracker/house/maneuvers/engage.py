"""Engage: spend an attack now for a free strike if the foe turns away."""

from collections.abc import Iterator
from typing import Any

from tracker.engine.fight import Fight
from tracker.engine.reaction import Reaction
from tracker.errors import Refused
from tracker.grid.squares import feet_between
from tracker.model.breakdown import Modifier
from tracker.model.effect import Link
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import WeaponDeed
from tracker.rules.attacks.opportunity import OpportunityDeclared
from tracker.rules.attacks.resolve import AttackDeclared, declare, strike
from tracker.rules.creature.checks import skill_check
from tracker.rules.creature.effects import until_next_turn
from tracker.rules.creature.profile import profile
from tracker.rules.creature.relation import Relation
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.status import FACTS
from tracker.rules.movement.walking import LeavingSquare
from tracker.rules.space.threat import in_reach, threat_weapons
from tracker.rules.switches import Switch
from tracker.rules.turns.economy import strain

STRIKES_AGAIN = Switch(
    "engage-repeats",
    "Engage strikes once for every trigger",
    "It strikes once, and the engagement ends.",
)

Trigger = LeavingSquare | AttackDeclared | OpportunityDeclared


def _weapon(fight: Fight, link: Link) -> Weapon | None:
    """The engaging weapon, while it still threatens the foe."""
    engager, foe = profile(fight, link.source), profile(fight, link.target)
    weapons = (each for each in threat_weapons(fight, engager) if each.name == link.weapon)
    return next((each for each in weapons if in_reach(fight, engager, each, foe)), None)


def _holds(fight: Fight, link: Link) -> bool:
    foe = profile(fight, link.target)
    at_odds = hostile(fight, fight.creature(link.source), foe.creature)
    return at_odds and not foe.dead and _weapon(fight, link) is not None


ENGAGEMENT = Relation("engagement", "Engaging {}", "Engaged by {}", _holds)


class Engage(WeaponDeed, frozen=True, kw_only=True):
    """Give up one melee attack to tie down a foe within reach, until your next turn.

    If it moves away or attacks anyone else, you may strike it first, at that attack's bonus +2.
    No roll is needed to engage. You can engage several foes, but each only once.
    """

    verb = "engage"
    title = "Engage"
    menu = "Maneuver"
    key = "G"

    def obstacles(self, fight: Fight, attack: Attack) -> Iterator[str]:
        engager = profile(fight, self.actor)
        if not hostile(fight, engager.creature, fight.creature(self.target)):
            raise Refused(f"{fight.creature(self.target)} is no foe of {engager}.")
        if ENGAGEMENT.between(fight, self.actor, self.target):
            yield f"{engager} is already engaging {fight.creature(self.target)}."
        if attack.weapon.grip == "unarmed" and attack.weapon not in threat_weapons(fight, engager):
            yield f"{engager} is unarmed, so threatens nobody."

    def deliver(self, fight: Fight, attack: Attack) -> None:
        if earlier := ENGAGEMENT.between(fight, self.actor, self.target):
            fight.remove(earlier.id)
        ENGAGEMENT.link(
            fight,
            self.actor,
            self.target,
            weapon=attack.weapon.name,
            bonus=attack.bonus,
            until=until_next_turn(self.actor),
        )
        fight.log("{} engages {}.", fight.creature(self.actor), fight.creature(self.target))


def _moves_away(fight: Fight, link: Link, event: LeavingSquare) -> bool:
    walk, weapon = event.walk, _weapon(fight, link)
    if not weapon or not walk.voluntary or link.source in (*walk.spared_by, *walk.answered):
        return False
    engager, foe = profile(fight, link.source), profile(fight, link.target)
    there = foe.space.moved_to(event.to)
    farther = feet_between(engager.space, there) > feet_between(engager.space, foe.space)
    return farther or not in_reach(fight, engager, weapon, foe, target_at=there)


def _triggered(fight: Fight, event: Trigger) -> list[Link]:
    if isinstance(event, LeavingSquare):
        links = ENGAGEMENT.made_on(fight, event.walk.mover)
        return [link for link in links if _moves_away(fight, link, event)]
    if isinstance(event, AttackDeclared):
        foe, targets = event.attacker, set(event.targets)
    elif event.prevented:
        return []
    else:
        foe, targets = event.attack.attacker, {event.attack.declared}
    return [link for link in ENGAGEMENT.made_on(fight, foe) if targets - {link.source, foe}]


def planned_strike(fight: Fight, offer: Offer) -> Attack | None:
    link = ENGAGEMENT.between(fight, offer.actor, offer.target)
    weapon = _weapon(fight, link) if link else None
    if not link or not weapon:
        return None
    edge = Modifier(2, "Engage", "circumstance", "attack")
    return Attack(link.source, link.target, weapon, link.bonus, modifiers=[edge])


class EngageStrike(Reaction[Trigger]):
    """The attack that Engage holds ready. It comes first and costs no action of opportunity.

    If it wounds a foe that was about to make an attack of opportunity on someone else, that foe
    loses the opportunity unless it makes a Concentration check, DC 10 + the damage.
    """

    verb = "strike"
    title = "Engage strike"
    cost = "free"
    effect = "attack {target} first, at +2"
    events = (LeavingSquare, AttackDeclared, OpportunityDeclared)
    rank = -1
    foes = "always"

    def offers(self, fight: Fight, event: Trigger) -> Iterator[Offer]:
        return (Offer(link.source, self.verb, link.target) for link in _triggered(fight, event))

    def take(self, fight: Fight, event: Trigger, offer: Offer) -> None:
        link = ENGAGEMENT.between(fight, offer.actor, offer.target)
        attack = planned_strike(fight, offer)
        if not link or not attack:
            return
        if isinstance(event, LeavingSquare):
            event.walk.answered.add(offer.actor)
        # Off the table while it strikes, so that a ring of engagers cannot go round for ever.
        fight.remove(link.id)
        engager = profile(fight, link.source)
        fight.log("{} strikes as {} turns away.", engager.creature, fight.creature(link.target))
        damage = strike(fight, attack).damage if declare(fight, link.source, link.target) else 0
        strain(fight, engager)
        if STRIKES_AGAIN.on(fight) and all(map(fight.exists, link.about())):
            fight.put(link)
        hurt = damage and attack.target == link.target and not profile(fight, link.target).unable
        if isinstance(event, OpportunityDeclared) and hurt:
            dc = difficulty(10, Modifier(damage, "damage"))
            event.prevented = not skill_check(fight, link.target, "concentration", dc)


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    return {"engaging": [fight.creature(each).name for each in ENGAGEMENT.targets(fight, id)]}

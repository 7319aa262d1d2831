"""The house maneuvers that foes make for each other: Engage, Back-to-Back and Protect."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.engine.reaction import has_standing_answer
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.house.maneuvers.back_to_back import BACK_TO_BACK, BackToBack, StandApart
from tracker.house.maneuvers.engage import ENGAGEMENT, Engage
from tracker.house.maneuvers.protect import Protect
from tracker.model.breakdown import Modifier
from tracker.model.ongoing import Offer
from tracker.model.weapon import Swing, Weapon
from tracker.planner.footwork import Legs
from tracker.planner.imagining import imagining, suppose
from tracker.planner.odds import odds_of
from tracker.planner.outlook import Outlook
from tracker.planner.plans import NOTHING, Idea, Plan
from tracker.planner.strikes import rough_worth
from tracker.planner.worth import might
from tracker.rules.attacks.flanking import flankers
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.threat import (
    adjacent,
    distance,
    threat_weapons,
    threatened_by,
    threateners,
)
from tracker.rules.turns.economy import Cost

_EDGE = Modifier(2, "Engage", stat="attack")


def engage_ideas(legs: Legs) -> Iterator[Idea]:
    """It pays against a foe that wants to get at someone else, and is otherwise second best."""
    outlook = legs.outlook
    fight, it = outlook.fight, outlook.it
    if not (outlook.clever and outlook.can_afford(Cost.ATTACK)):
        return
    for weapon in threat_weapons(fight, it)[:1]:
        for foe in outlook.foes:
            near = distance(it, foe) <= it.reach + legs.level.feet(outlook.actions - 1)
            if near and not foe.unable and not ENGAGEMENT.made_on(fight, foe.id):
                share = 1.4 if outlook.menaces_ward(foe) else 0.3
                hope = share * rough_worth(outlook, foe, weapon, 2)
                yield Idea(hope, partial(_engage, legs, foe, weapon, hope, share))


def _engage(legs: Legs, foe: Profile, weapon: Weapon, hope: float, share: float) -> Iterator[Plan]:
    outlook, work = legs.outlook, legs.level
    if way := work.to_strike(foe, weapon, work.feet(outlook.actions - 1), hope):
        with imagining(outlook.fight, outlook.id):
            suppose(outlook.fight, *way.steps)
            worth = (
                share * odds_of(outlook, foe.id, [Swing(weapon.name, weapon.bonus)], _EDGE).worth
            )
        engage = Engage(actor=outlook.id, target=foe.id, weapon=weapon.name)
        why = f", to keep it from {outlook.ward}" if outlook.menaces_ward(foe) else ""
        score = outlook.after(way, worth)
        yield Plan(score, (engage,), f"engage {foe}{why}", (), foe.id, "engage").after(way)


def closing_ranks(outlook: Outlook) -> Plan:
    """Back-to-Back, while flanks would cost the pair more than the −2 does, and no longer."""
    fight, it = outlook.fight, outlook.it
    if not (outlook.clever and outlook.care):
        return NOTHING
    if links := BACK_TO_BACK.links(fight, it.id):
        group = (profile(fight, id) for link in links for id in link.about())
        pressed = any(len(threateners(fight, each)) > 1 for each in group)
        return NOTHING if pressed else Plan(0, (StandApart(actor=it.id),), "leave back-to-back")
    for ally in outlook.allies:
        if distance(it, ally) <= FEET_PER_SQUARE and not ally.unable and adjacent(fight, it, ally):
            foes = {*flankers(fight, it), *flankers(fight, ally)}
            danger = sum(might(profile(fight, id)) for id in foes)
            if danger * outlook.care >= 0.8 * (might(it) + might(ally)):
                join = BackToBack(actor=it.id, allies=(ally.id,))
                return Plan(0, (join,), f"stand back-to-back with {ally}")
    return NOTHING


def holds_its_ground(outlook: Outlook, ranks: Plan) -> bool:
    """Whether it is to be back-to-back after `ranks`, with a foe at hand and no reason to leave."""
    fight, it = outlook.fight, outlook.it
    together = bool(BACK_TO_BACK.links(fight, it.id)) != bool(ranks.steps)
    errand = outlook.terrors or outlook.lures or outlook.prizes or outlook.tactics.target
    known = {foe.id for foe in outlook.known} if together and not errand else set()
    return bool(known) and any(foe.id in known for foe in threatened_by(fight, it))


def protects(fight: Fight, side: str, offer: Offer) -> bool:
    """Whether one of a side steps in for its fellow, where the GM has not said what it does."""
    if offer.verb != Protect.verb:
        return False
    it = profile(fight, offer.actor)
    willing = it.creature.side == side and (it.score("int") or 0) > 2
    seen = bool(fight.public_name(it.creature))
    return willing and seen and not has_standing_answer(fight, it.creature, offer.verb)

"""The party's offers at a stop, as cards for the player window."""

from tracker.display.view import OfferCard
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.engine.reaction import OPPORTUNITY, REACTIONS
from tracker.engine.wording import capital, listed
from tracker.house.maneuvers.engage import EngageStrike, planned_strike
from tracker.model.creature import PARTY
from tracker.model.ongoing import Offer
from tracker.projection.stop import seen_offers
from tracker.projection.tokens import face
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import attack_bonus
from tracker.rules.attacks.opportunity import AttackOfOpportunity, opening
from tracker.rules.creature.cues import known_terms
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.turns.pool import pool_left

OFFERED_ATTACK: Hook[[Fight, Offer], Attack | None] = Hook()
"""The attack that taking an offer would make, for the bonus on its card."""


def party_offers(fight: Fight) -> dict[Offer, str]:
    """Those that give no secret away, in the order of the stop, each with what set it off."""
    seen = seen_offers(fight).items()
    return {offer: cause for offer, cause in seen if fight.creature(offer.actor).side == PARTY}


def offer_cards(fight: Fight) -> tuple[OfferCard, ...]:
    """One card for each hero and reaction. It lists the targets where there is a choice."""
    alike: dict[tuple[str, str], list[Offer]] = {}
    for offer in party_offers(fight):
        alike.setdefault((offer.actor, offer.verb), []).append(offer)
    return tuple(_card(fight, offers) for offers in alike.values())


def _card(fight: Fight, offers: list[Offer]) -> OfferCard:
    hero, reaction = profile(fight, offers[0].actor), REACTIONS[offers[0].verb]
    targets = [fight.public_name(fight.creature(each.target)) for each in offers if each.target]
    return OfferCard(
        who=fight.public_name(hero.creature),
        title=reaction.title,
        cost=capital(_cost(hero, reaction.cost)),
        effect=capital(reaction.effect.format(target=listed(targets, "or"))),
        face=face(fight, hero, players=True),
        free=reaction.cost == "free",
        to_hit=_to_hit(fight, offers[0]) if len(offers) == 1 else "",
    )


def _to_hit(fight: Fight, offer: Offer) -> str:
    on_the_map = fight.exists(offer.target) and fight.creature(offer.target).at
    attack = next(filter(None, OFFERED_ATTACK(fight, offer)), None) if on_the_map else None
    if attack is None:
        return ""
    terms = known_terms(fight, offer.actor, attack_bonus(fight, attack), offer.target)
    return f"{sum(term.value for term in terms):+} to hit"


@OFFERED_ATTACK.add
def _opportunity(fight: Fight, offer: Offer) -> Attack | None:
    if offer.verb != AttackOfOpportunity.verb:
        return None
    weapon = opening(fight, profile(fight, offer.actor), profile(fight, offer.target))
    if weapon is None:
        return None
    return Attack(offer.actor, offer.target, weapon, weapon.bonus, opportunity=True)


@OFFERED_ATTACK.add
def _engage_strike(fight: Fight, offer: Offer) -> Attack | None:
    return planned_strike(fight, offer) if offer.verb == EngageStrike.verb else None


def _cost(hero: Profile, cost: str) -> str:
    """When the pool is empty, the immediate action pays for an action of opportunity."""
    if cost != OPPORTUNITY:
        return cost
    left = pool_left(hero)
    return f"{cost}, {left} left" if left else "immediate action"

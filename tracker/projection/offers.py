"""The party's offers at a stop, as cards for the player window."""

from tracker.display.view import OfferCard
from tracker.engine.fight import Fight
from tracker.engine.reaction import OPPORTUNITY, REACTIONS
from tracker.engine.wording import capital, listed
from tracker.model.creature import PARTY
from tracker.model.ongoing import Offer
from tracker.projection.stop import seen_offers
from tracker.projection.tokens import player_icon
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.turns.pool import pool_left


def party_offers(fight: Fight) -> dict[Offer, str]:
    """Those that give no secret away, in the order of the stop, each with what set it off."""
    seen = seen_offers(fight).items()
    return {offer: cause for offer, cause in seen if fight.creature(offer.actor).side == PARTY}


def offer_cards(fight: Fight) -> tuple[OfferCard, ...]:
    """One card for each hero and reaction. It lists the targets where there is a choice."""
    targets: dict[tuple[str, str], list[str]] = {}
    for offer in party_offers(fight):
        names = targets.setdefault((offer.actor, offer.verb), [])
        if offer.target:
            names.append(fight.public_name(fight.creature(offer.target)))
    return tuple(
        _card(fight, profile(fight, id), verb, names) for (id, verb), names in targets.items()
    )


def _card(fight: Fight, hero: Profile, verb: str, targets: list[str]) -> OfferCard:
    reaction = REACTIONS[verb]
    return OfferCard(
        who=fight.public_name(hero.creature),
        title=reaction.title,
        cost=capital(_cost(hero, reaction.cost)),
        effect=capital(reaction.effect.format(target=listed(targets, "or"))),
        icon=player_icon(fight, hero),
        free=reaction.cost == "free",
    )


def _cost(hero: Profile, cost: str) -> str:
    """When the pool is empty, the immediate action pays for an action of opportunity."""
    if cost != OPPORTUNITY:
        return cost
    left = pool_left(hero)
    return f"{cost}, {left} left" if left else "immediate action"

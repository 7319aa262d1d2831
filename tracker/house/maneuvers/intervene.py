"""Intervene: take an attack in an ally's place."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.reaction import Reaction
from tracker.model.ongoing import Offer
from tracker.rules.attacks.resolve import AttackAimed
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import allied
from tracker.rules.space.ground import near
from tracker.rules.space.perception import aware
from tracker.rules.space.threat import adjacent
from tracker.rules.turns.pool import can_react, spend_opportunity


class Intervene(Reaction[AttackAimed]):
    """Before the roll, take an attack meant for an ally within 5 feet.

    It is rolled against your AC, and a miss misses you both. Nobody moves. You must see the
    attacker, and only one creature can intervene in an attack.
    """

    verb = "intervene"
    title = "Intervene"
    effect = "take the attack for your ally"
    events = (AttackAimed,)

    def offers(self, fight: Fight, event: AttackAimed) -> Iterator[Offer]:
        attack = event.attack
        if attack.target != attack.declared:
            return
        attacker, target = profile(fight, attack.attacker), profile(fight, attack.target)
        for guard in near(fight, target.space, 1):
            if (
                guard.id not in (attacker.id, target.id)
                and allied(fight, guard.creature, target.creature)
                and can_react(guard)
                and aware(fight, guard, attacker)
                and adjacent(fight, guard, target)
            ):
                yield Offer(guard.id, self.verb)

    def take(self, fight: Fight, event: AttackAimed, offer: Offer) -> None:
        spend_opportunity(fight, offer.actor)
        event.attack.target = offer.actor
        fight.redirect(event.attack.attacker, offer.actor)
        pair = map(fight.creature, (offer.actor, event.attack.declared))
        fight.log("{} takes the attack meant for {}.", *pair)

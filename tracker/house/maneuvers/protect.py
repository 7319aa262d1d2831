"""Protect: keep a foe from its attack of opportunity on someone else."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.reaction import Reaction
from tracker.model.ongoing import Offer
from tracker.rules.attacks.opportunity import OpportunityDeclared, may_attack_off_turn
from tracker.rules.attacks.opposed_rolls import opposed_attack, plain_attack
from tracker.rules.attacks.resolve import declare
from tracker.rules.creature.profile import profile
from tracker.rules.space.perception import aware
from tracker.rules.space.threat import threateners, threatening_weapon
from tracker.rules.turns.economy import strain
from tracker.rules.turns.pool import spend_opportunity


class Protect(Reaction[OpportunityDeclared]):
    """When a foe that you threaten is about to make an attack of opportunity on someone else, win
    an opposed attack roll to stop it.

    You pay either way. A foe that is stopped keeps its action of opportunity, but not that chance.
    """

    verb = "protect"
    title = "Protect"
    effect = "opposed roll to stop the attack"
    events = (OpportunityDeclared,)

    def offers(self, fight: Fight, event: OpportunityDeclared) -> Iterator[Offer]:
        foe = profile(fight, event.attack.attacker)
        if event.prevented or foe.unable:
            return
        for protector in threateners(fight, foe):
            able = may_attack_off_turn(fight, protector, foe) and aware(fight, protector, foe)
            if able and protector.id != event.attack.declared:
                yield Offer(protector.id, self.verb)

    def take(self, fight: Fight, event: OpportunityDeclared, offer: Offer) -> None:
        protector, foe = profile(fight, offer.actor), profile(fight, event.attack.attacker)
        weapon = threatening_weapon(fight, protector, foe)
        spend_opportunity(fight, protector.id, attack=True)
        with fight.doing(
            "{} tries to hold off {}",
            protector.creature,
            foe.creature,
            threat=(protector.id, foe.id),
        ):
            if not weapon or not declare(fight, protector.id, foe.id):
                return
            mine = plain_attack(protector.id, foe.id, weapon)
            theirs = plain_attack(foe.id, protector.id, event.attack.weapon)
            event.prevented = opposed_attack(fight, self.title, mine, theirs)
        strain(fight, protector)
        if event.prevented:
            fight.log("{} protects {}.", protector.creature, fight.creature(event.attack.declared))

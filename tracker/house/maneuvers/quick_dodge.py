"""Quick Dodge: +2 AC against one attack."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.reaction import Reaction
from tracker.model.breakdown import Modifier
from tracker.model.ongoing import Offer
from tracker.rules.attacks.bonuses import dex_denied
from tracker.rules.attacks.resolve import AttackImminent
from tracker.rules.creature.profile import profile
from tracker.rules.turns.pool import can_react, spend_opportunity


class QuickDodge(Reaction[AttackImminent]):
    """Before the roll, gain a +2 dodge bonus against one attack and its confirmation.

    It works once an attack, and only while you have your Dexterity bonus against it.
    """

    verb = "quickdodge"
    title = "Quick Dodge"
    effect = "+2 AC against this attack"
    events = (AttackImminent,)

    def offers(self, fight: Fight, event: AttackImminent) -> Iterator[Offer]:
        target = event.attack.target
        if can_react(profile(fight, target)) and not dex_denied(fight, event.attack):
            yield Offer(target, self.verb)

    def take(self, fight: Fight, event: AttackImminent, offer: Offer) -> None:
        spend_opportunity(fight, offer.actor)
        event.attack.modifiers.append(Modifier(2, self.title, "dodge", "ac"))
        fight.log("{} makes a quick dodge.", fight.creature(offer.actor))

"""Out-of-Turn Dodge: give up the next turn for +4 AC."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.reaction import Reaction
from tracker.model.effect import Effect, Until
from tracker.model.ongoing import Offer
from tracker.rules.attacks.bonuses import dex_denied
from tracker.rules.attacks.resolve import AttackImminent
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import When, add_effect, bonus, end_effects
from tracker.rules.creature.profile import profile
from tracker.rules.turns.pool import REACTED, has_immediate
from tracker.rules.turns.rounds import give_up_turn


class OutOfTurnDodge(Reaction[AttackImminent]):
    """Before the roll, give up your next turn for a +4 dodge bonus against everyone.

    It lasts through the skipped turn, until the one after begins. You must have your Dexterity
    bonus against the attack. A delayed turn or a readied action is lost.
    """

    verb = "dodge"
    title = "Out-of-Turn Dodge"
    cost = "immediate action"
    effect = "+4 AC, but lose your next turn"
    events = (AttackImminent,)
    rank = 1

    def offers(self, fight: Fight, event: AttackImminent) -> Iterator[Offer]:
        dodger = profile(fight, event.attack.target)
        able = has_immediate(dodger) and not dodger.unable and Flag.SKIPS_TURN not in dodger.flags
        if able and not dex_denied(fight, event.attack):
            yield Offer(dodger.id, self.verb)

    def take(self, fight: Fight, event: AttackImminent, offer: Offer) -> None:
        id = offer.actor
        fight.log("{} dodges, and gives up the next turn.", fight.update(id, immediate_used=True))
        end_effects(fight, id, self.title)
        modifiers, until = (bonus("ac", 4, "dodge"),), (Until(When.TURN_TAKEN, id),)
        add_effect(fight, Effect(on=id, name=self.title, modifiers=modifiers, until=until))
        give_up_turn(fight, id)
        REACTED(fight, id)

"""Aid Another: help a friend's next attack, AC or flank against one foe."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.action import Ally, Who
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import private
from tracker.errors import Refused
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.rules.attacks.bonuses import attack_bonus
from tracker.rules.attacks.flanking import GIVES_FLANK, partners
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import declare, finish
from tracker.rules.creature.checks import chance_to_succeed, numbers, succeeds
from tracker.rules.creature.effects import When, add_effect, until_next_turn
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import allied
from tracker.rules.creature.weapons import usual_weapon
from tracker.rules.space.threat import in_reach, threatening_weapon, threatens
from tracker.rules.turns.economy import Cost, Deed

_TARGET = Breakdown("AC", (Modifier(10, "Aid Another"),))
_SCALES_FROM_BAB = 5
_FLANKS = "aided flank"
_USED_UP = {"attack": When.ATTACKS, "ac": When.ATTACKED, "flank": When.ATTACKS_IN_MELEE}


class AidAnother(Deed, frozen=True, kw_only=True):
    """Hit AC 10 with a melee attack roll to help a friend against a foe that you can reach.

    The friend gets +2 on its next attack, or +2 AC against the foe's next attack, or a flank from
    wherever you stand, until your next turn. From base attack +5, every 10 points above 10 on the
    roll add +1 more.
    """

    verb = "aid"
    title = "Aid Another"
    menu = "Maneuver"
    cost = Cost.STANDARD

    friend: Ally
    target: Who
    kind: Literal["attack", "ac", "flank"] = "attack"

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if len({self.actor, self.friend, self.target}) < 3:
            raise Refused("Aid Another takes three different creatures.")
        helper, friend, foe = (profile(fight, id) for id in (self.actor, self.friend, self.target))
        bare = not helper.weapons and in_reach(fight, helper, usual_weapon(fight, helper), foe)
        if not allied(fight, helper.creature, friend.creature):
            yield f"{friend} is no ally of {helper}."
        if not threatens(fight, helper, foe) and not (bare and self.kind != "flank"):
            yield f"{helper} cannot make a melee attack on {foe}."
        if not threatens(fight, foe, friend) and not threatens(fight, friend, foe):
            yield f"{friend} is not in melee with {foe}."
        if self.kind == "flank" and helper.id in partners(fight, friend, foe):
            yield f"{helper} already gives {friend} a flank."

    def carry_out(self, fight: Fight) -> None:
        if not declare(fight, self.actor, self.target):
            return
        helper, foe = profile(fight, self.actor), profile(fight, self.target)
        weapon = threatening_weapon(fight, helper, foe) or usual_weapon(fight, helper, melee=True)
        attack = plain_attack(helper.id, foe.id, weapon)
        result = fight.roll(
            Ask(
                helper.id,
                "Aid Another",
                bonus=lambda: attack_bonus(fight, attack),
                against=lambda: _TARGET,
                chance=chance_to_succeed,
            )
        )
        finish(fight, attack)
        friend = fight.creature(self.friend)
        if not succeeds(result):
            fight.log(
                "{} fails to aid {}{}.",
                helper.creature,
                friend,
                numbers(result),
                working=result.working,
            )
            return
        extra = max(0, (result.total - 10) // 10) if helper.bab >= _SCALES_FROM_BAB else 0
        flank = self.kind == "flank"
        stat, value = ("melee attack", extra) if flank else (self.kind, 2 + extra)
        add_effect(
            fight,
            Effect(
                on=friend.id,
                name=f"aided by {fight.public_name(helper.creature) or 'an ally'}",
                source=helper.id,
                against=foe.id,
                flags=(_FLANKS,) if flank else (),
                modifiers=(Modifier(value, f"Aid Another from {helper}", "circumstance", stat),),
                until=(*until_next_turn(helper.id), Until(_USED_UP[self.kind], friend.id)),
            ),
        )
        gift = (
            "a flank" + f" and {value:+}" * bool(value)
            if flank
            else f"{value:+} {'AC' if stat == 'ac' else stat}"
        )
        fight.log(
            "{} aids {} against {}{}{}.",
            helper.creature,
            friend,
            foe.creature,
            private(friend, f", for {gift}"),
            numbers(result),
            working=result.working,
        )


@GIVES_FLANK.add
def _aiders(fight: Fight, attacker: Id, target: Id) -> list[Id]:
    effects = profile(fight, attacker).effects
    return [each.source for each in effects if _FLANKS in each.flags and each.against == target]

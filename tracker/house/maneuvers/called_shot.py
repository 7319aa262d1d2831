"""Called Shot: accuracy for the round against damage on the first attack."""

from collections.abc import Mapping
from typing import Annotated, Any

from tracker.engine.action import Suggest
from tracker.engine.fight import FINISHED, Fight
from tracker.engine.wording import private
from tracker.model.effect import Effect, Until
from tracker.model.encounter import Turn
from tracker.rules.attacks.base_actions import TradeOff
from tracker.rules.creature.effects import (
    When,
    add_effect,
    bonus,
    effects_named,
    end_effect,
    until_next_turn,
)
from tracker.rules.creature.profile import profile


def _penalties(fight: Fight, inputs: Mapping[str, Any]) -> range:
    return range(2, max(2, profile(fight, inputs["actor"]).bab) + 1, 2)


class CalledShot(TradeOff, frozen=True, kw_only=True):
    """Take an even penalty, up to your base attack bonus, on all attacks until your next turn.

    Your first attack deals +1 damage for every −2, hit or miss. It works at range, and cannot be
    combined with Power Attack.
    """

    verb = "calledshot"
    title = "Called Shot"
    per = 2
    buys = "damage"

    penalty: Annotated[int, Suggest(_penalties, "−{}")]

    def most(self, fight: Fight) -> int:
        return profile(fight, self.actor).bab

    def carry_out(self, fight: Fight) -> None:
        id, penalty = self.actor, abs(self.penalty)
        cost, gain = bonus("attack", -penalty), bonus("damage", penalty // 2)
        first = Until(When.ATTACKS, id), Until(When.TURN_ENDS, id)
        add_effect(
            fight, Effect(on=id, name=self.title, modifiers=(cost,), until=until_next_turn(id))
        )
        add_effect(fight, Effect(on=id, name=self.title, modifiers=(gain,), until=first))
        creature = fight.creature(id)
        terms = private(creature, f": −{penalty} to hit, {gain.value:+} damage")
        fight.log("{} calls a shot{}.", creature, terms)


@FINISHED.add
def _spent_without_a_roll(fight: Fight, edit: bool) -> None:
    """The first attack takes the bonus with it even when it is an Engage, or is foiled."""
    turn = fight.one(Turn)
    if turn.attacks and not fight.run.nested:
        for effect in effects_named(fight, turn.of, CalledShot.title):
            if Until(When.ATTACKS, turn.of) in effect.until:
                end_effect(fight, effect)

"""Combat Expertise."""

from collections.abc import Mapping
from typing import Annotated, Any

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.engine.wording import private
from tracker.model.effect import Effect
from tracker.rules.attacks.base_actions import TradeOff
from tracker.rules.creature.effects import add_effect, bonus, until_next_turn
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Feature

COMBAT_EXPERTISE = Feature(
    "Combat Expertise",
    "Trade up to 5 of its melee attack bonus for dodge AC.",
    kind="feat",
    needs=(score("int", 13),),
)


def most_expertise(it: Profile) -> int:
    return min(5, it.bab)


def _penalties(fight: Fight, inputs: Mapping[str, Any]) -> range:
    return range(1, max(1, most_expertise(profile(fight, inputs["actor"]))) + 1)


class CombatExpertise(TradeOff, frozen=True, kw_only=True):
    """In melee, take up to 5 off your attacks until your next turn, for as much dodge AC.

    The limit is also your base attack bonus. It stacks with Fight Defensively.
    """

    verb = "expertise"
    title = "Combat Expertise"
    needs = COMBAT_EXPERTISE
    melee_only = True

    penalty: Annotated[int, Suggest(_penalties, "−{}")]

    def most(self, fight: Fight) -> int:
        return most_expertise(profile(fight, self.actor))

    def carry_out(self, fight: Fight) -> None:
        id, penalty = self.actor, abs(self.penalty)
        modifiers = bonus("attack", -penalty), bonus("ac", penalty, "dodge")
        add_effect(
            fight, Effect(on=id, name=self.title, modifiers=modifiers, until=until_next_turn(id))
        )
        creature = fight.creature(id)
        terms = private(creature, f": Combat Expertise −{penalty} to hit, +{penalty} AC")
        fight.log("{} fights warily{}.", creature, terms)

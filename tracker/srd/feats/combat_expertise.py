"""Combat Expertise."""

from collections.abc import Mapping
from typing import Annotated, Any

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.engine.wording import private
from tracker.model.effect import Effect
from tracker.model.sheet import Sheet
from tracker.rules.attacks.base_actions import TradeOff
from tracker.rules.creature.effects import add_effect, bonus, until_next_turn


def most_expertise(sheet: Sheet) -> int:
    return min(5, sheet.bab)


def _penalties(fight: Fight, inputs: Mapping[str, Any]) -> range:
    return range(1, max(1, most_expertise(fight.sheet(inputs["actor"]))) + 1)


class CombatExpertise(TradeOff, frozen=True, kw_only=True):
    """In melee, take up to 5 off your attacks until your next turn, for as much dodge AC.

    The limit is also your base attack bonus. It stacks with Fight Defensively.
    """

    verb = "expertise"
    title = feat = "Combat Expertise"
    melee_only = True

    penalty: Annotated[int, Suggest(_penalties, "−{}")]

    def most(self, fight: Fight) -> int:
        return most_expertise(fight.sheet(self.actor))

    def carry_out(self, fight: Fight) -> None:
        id, penalty = self.actor, abs(self.penalty)
        modifiers = bonus("attack", -penalty), bonus("ac", penalty, "dodge")
        add_effect(
            fight, Effect(on=id, name=self.title, modifiers=modifiers, until=until_next_turn(id))
        )
        creature = fight.creature(id)
        terms = private(creature, f": Combat Expertise −{penalty} to hit, +{penalty} AC")
        fight.log("{} fights warily{}.", creature, terms)

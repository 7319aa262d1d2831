"""Power Attack."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.engine.wording import private
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import TradeOff
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.creature.effects import (
    add_effect,
    bonus,
    effects_named,
    end_effects,
    until_next_turn,
)
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import profile
from tracker.rules.features import Feature

NAME = "Power Attack"
POWER_ATTACK = Feature(
    NAME, "Trade melee attack bonus for damage.", kind="feat", needs=(score("str", 13),)
)
_PER_POINT = {"two-handed": 2, "light": 0}


def _penalties(fight: Fight, inputs: Mapping[str, Any]) -> range:
    return range(1, max(1, profile(fight, inputs["actor"]).bab) + 1)


class PowerAttack(TradeOff, frozen=True, kw_only=True):
    """Until your next turn, move up to your base attack bonus from melee attacks to their damage.

    A two-handed weapon adds twice as much and a light weapon nothing. It cannot be combined with
    Called Shot.
    """

    verb = "powerattack"
    title = NAME
    needs = POWER_ATTACK
    buys = "damage"
    melee_only = True
    commits = False

    penalty: Annotated[int, Suggest(_penalties, "−{}")]

    def most(self, fight: Fight) -> int:
        return profile(fight, self.actor).bab

    def carry_out(self, fight: Fight) -> None:
        id, penalty = self.actor, abs(self.penalty)
        cost, until = (bonus("melee attack", -penalty),), until_next_turn(id)
        end_effects(fight, id, NAME)
        add_effect(fight, Effect(on=id, name=NAME, amount=penalty, modifiers=cost, until=until))
        creature = fight.creature(id)
        fight.log("{} swings hard{}.", creature, private(creature, f": Power Attack −{penalty}"))


@MODIFIERS.add
def _damage(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    weapon = attack.weapon
    for effect in effects_named(fight, attack.attacker, NAME) if not weapon.touch else ():
        yield Modifier(effect.amount * _PER_POINT.get(weapon.grip, 1), NAME, stat="melee damage")

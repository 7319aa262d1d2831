"""Fight Defensively: accuracy against a dodge bonus."""

from collections.abc import Mapping
from typing import Annotated, Any

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.engine.wording import private
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.sheet import ability_modifier
from tracker.rules.attacks.base_actions import TradeOff
from tracker.rules.creature.effects import add_effect, bonus, until_next_turn
from tracker.rules.creature.profile import Profile, profile
from tracker.srd.feats.shields import ON_THE_DEFENSIVE

OPEN_TO_ALL = 4


def greatest_penalty(fighter: Profile) -> int:
    return max(OPEN_TO_ALL, fighter.bab) // 2 * 2


def tumbles_well(fighter: Profile) -> bool:
    """Five ranks, judged from the check modifier where the ranks are not given."""
    listed, at_rest = fighter.listed_skill("tumble"), fighter.supposing(effects=[])
    implied = 0 if listed is None else listed - ability_modifier(at_rest.changed_score("dex"))
    return (fighter.ranks("tumble") or implied) >= 5


def _penalties(fight: Fight, inputs: Mapping[str, Any]) -> range:
    return range(2, greatest_penalty(profile(fight, inputs["actor"])) + 1, 2)


class FightDefensively(TradeOff, frozen=True, kw_only=True):
    """In melee, take an even penalty on all attacks until your next turn, for half as much AC.

    The limit is your base attack bonus, or 4 if that is lower. Five ranks of Tumble add +1 from −4.
    """

    verb = "defensively"
    title = "Fight Defensively"
    per = 2
    melee_only = True

    penalty: Annotated[int, Suggest(_penalties, "−{}")] = OPEN_TO_ALL

    def most(self, fight: Fight) -> int:
        return greatest_penalty(profile(fight, self.actor))

    def carry_out(self, fight: Fight) -> None:
        id, penalty = self.actor, abs(self.penalty)
        tumble = int(penalty >= OPEN_TO_ALL and tumbles_well(profile(fight, id)))
        modifiers = (
            bonus("attack", -penalty),
            bonus("ac", penalty // 2, "dodge"),
            Modifier(tumble, "Tumble", "dodge", "ac"),
        )
        add_effect(
            fight,
            Effect(
                on=id,
                name=self.title,
                flags=(ON_THE_DEFENSIVE,),
                modifiers=modifiers,
                until=until_next_turn(id),
            ),
        )
        creature = fight.creature(id)
        terms = private(creature, f": −{penalty} to hit, {penalty // 2 + tumble:+} AC")
        fight.log("{} fights defensively{}.", creature, terms)

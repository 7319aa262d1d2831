"""Demoralize: Intimidate against a level check."""

from collections.abc import Iterator

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.model.breakdown import Breakdown, Modifier
from tracker.rules.creature.checks import opposed, skill_bonus
from tracker.rules.creature.effects import apply_condition
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import profile
from tracker.rules.creature.stacking import stack
from tracker.rules.space.perception import sees
from tracker.rules.space.threat import threatens
from tracker.rules.turns.economy import Cost, Deed, require_another


class Demoralize(Deed, frozen=True, kw_only=True):
    """Beat a foe's level check with Intimidate, and it is shaken for 1 round.

    You must threaten it, and it must see you. It adds its Hit Dice, any Wisdom bonus and its
    bonuses against fear. You add 4 for each size that you are larger, and lose 4 for each smaller.
    The mindless and the fearless are not cowed.
    """

    verb = "demoralize"
    title = "Demoralize"
    menu = "Maneuver"
    cost = Cost.STANDARD

    target: Who

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, foe = profile(fight, self.actor), profile(fight, self.target)
        require_another(fight, self.actor, self.target)
        if not threatens(fight, it, foe):
            yield f"{it} does not threaten {foe}."
        elif not sees(fight, foe, it):
            yield f"{foe} cannot see {it}."

    def carry_out(self, fight: Fight) -> None:
        def menace() -> Breakdown:
            it, foe = profile(fight, self.actor), profile(fight, self.target)
            size = Modifier(4 * (it.size_rank - foe.size_rank), "size")
            return skill_bonus(it, "intimidate", size)

        def nerve() -> Breakdown:
            foe = profile(fight, self.target)
            wisdom = foe.ability_term("wis")
            terms = [Modifier(foe.hit_dice, "Hit Dice"), *[wisdom] * (wisdom.value > 0)]
            brave = foe.modifiers("saves against fear", "will against fear")
            return stack("Level check", [*terms, *brave])

        won = opposed(fight, "demoralize", (self.actor, menace), (self.target, nerve)) >= 0
        foe = profile(fight, self.target)
        if won and (foe.score("int") is None or immunity(foe, "fear", "mind-affecting")):
            fight.log("{} is not cowed.", foe.creature)
        elif won:
            apply_condition(fight, foe.id, "shaken", 1, self.actor)

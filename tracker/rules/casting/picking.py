"""Steps that pick out their own creatures, before any spell resistance is rolled."""

from collections.abc import Iterable
from typing import Literal

from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import touch
from tracker.rules.casting.cast_spell import range_of
from tracker.rules.casting.delivery import reach
from tracker.rules.casting.targets import reached, why_unaffected
from tracker.rules.casting.templates import feet_to_corner
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.harm.saves import why_immune
from tracker.rules.space.ground import ground, within_reach_of
from tracker.rules.space.threat import distance
from tracker.rules.vocabulary.impact import Formula, Impact, dice_of
from tracker.rules.vocabulary.metamagic import dice_worded
from tracker.rules.vocabulary.steps import HARMS, All, Do, Step, SummaryLine
from tracker.rules.vocabulary.wounds import hazard_of


class Pool(All):
    """Steps for so many Hit Dice of the creatures that a spell includes and could affect."""

    def __init__(
        self,
        size: Formula,
        *steps: Step,
        first: Literal["weakest", "nearest", "named"] = "weakest",
        heads: bool = False,
        at_least_one: bool = False,
        in_range: bool = False,
    ) -> None:
        """With `heads` it counts creatures. With `in_range` it includes everybody in range."""
        super().__init__(*steps)
        self.size, self.first, self.heads = size, first, heads
        self.at_least_one, self.in_range = at_least_one, in_range
        self.pointing = "nothing" if in_range else None

    def _included(self, impact: Impact) -> list[Profile]:
        fight, caster, feet = impact.fight, impact.present, range_of(impact.origin)
        if not (self.in_range and caster and feet):
            return reached(fight, impact.origin, impact.aim)[1]
        return [
            it
            for it in within_reach_of(fight, caster.space, feet.feet // FEET_PER_SQUARE)
            if it.id != caster.id
            and distance(caster, it) <= feet.feet
            and ground(fight).line_of_effect(caster.space, it.space)
        ]

    def _rank(self, impact: Impact, it: Profile) -> tuple[int, int]:
        centre = impact.centre or (impact.present or it).space.corner
        feet = feet_to_corner(it.space, centre)
        return {"weakest": (it.hit_dice, feet), "nearest": (0, feet), "named": (0, 0)}[self.first]

    def once(self, impact: Impact) -> None:
        fight, hazard = impact.fight, hazard_of(impact)
        left = impact.amount(self.size, "creatures" if self.heads else "Hit Dice")
        chosen, passed_over = list[Id](), list[Id]()
        for it in sorted(self._included(impact), key=lambda it: self._rank(impact, it)):
            if it.dead or it.id in chosen:
                continue
            if why_unaffected(impact, it) or why_immune(fight, it.id, hazard):
                passed_over += [it.id] if impact.aim.targets else []
                continue
            left -= 1 if self.heads else it.hit_dice
            if left >= 0 or (self.at_least_one and not chosen):
                chosen.append(it.id)
            else:
                fight.log("{} is more than the spell can affect.", it.creature, secret=True)
        if not (chosen or passed_over):
            fight.log("The {} finds nobody that it can affect.", impact.origin.spell, secret=True)
        reach(impact, All(*self.steps), [*chosen, *passed_over])

    def reaches(self, impact: Impact) -> bool:
        return False

    def figures(self, origin: Origin) -> Iterable[SummaryLine]:
        size = dice_worded(origin, dice_of(self.size, origin))
        return [SummaryLine("Affects", f"{size} {'creatures' if self.heads else 'Hit Dice'}")]

    def rolls_dice(self, origin: Origin) -> bool:
        return bool(dice_of(self.size, origin).count)


def let_in(impact: Impact, ids: list[Id]) -> list[Id]:
    """Those of some creatures whose wards, immunities and spell resistance let a spell through."""
    through = list[Id]()
    reach(impact, Do(lambda _, it: through.append(it.id), HARMS), ids)
    return through


def touches(impact: Impact, id: Id) -> bool:
    """Whether the caster hits a creature with a ranged touch that has no damage of its own."""
    if not (caster := impact.caster):
        return False
    ray = touch_attack(caster, ranged=True)
    return touch(impact.fight, Attack(caster.id, id, ray, ray.bonus), "aims at")

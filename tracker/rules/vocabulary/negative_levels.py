"""Negative levels, and the save a day later that decides whether a level is lost for good."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.effects import (
    RAN_OUT,
    add_effect,
    after_rounds,
    apply_condition,
    bonus,
    effects_named,
)
from tracker.rules.creature.profile import DRAINED, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.damage import announce_state, kill
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.vocabulary.times import DAY

LOST_LEVELS = "lost levels"
"""The name of the effect that stands for levels drained for good. Its amount counts them."""
LEVEL_PAID = "level lost to death"
"""The start of the name of each effect that stands for a level that being raised has cost."""
_MAY_STAY = "may become a lost level"
"""The flag of a negative level whose amount is the DC of the save to shake it off."""

LEVEL_DRAINED: Hook[[Fight, Id], None] = Hook()
"""A creature has gained one negative level."""


def bestow_levels(
    fight: Fight, id: Id, levels: int, *, source: Id = "", rounds: int | None = None, dc: int = 0
) -> None:
    """They go after `rounds`. Or else, given a `dc`, each calls for a Fortitude save in a day."""
    before = profile(fight, id)
    for _ in range(levels):
        apply_condition(fight, id, DRAINED, rounds, source)
        if dc and not rounds:
            level = effects_named(fight, id, DRAINED)[-1]
            fight.put(replace(level, flags=(_MAY_STAY,), amount=dc, ends=after_rounds(fight, DAY)))
        LEVEL_DRAINED(fight, id)
    if profile(fight, id).dead and not before.dead:
        # They stay on the dead, who would otherwise get up when they ran out.
        for level in effects_named(fight, id, DRAINED):
            fight.put(replace(level, ends=None))
    announce_state(fight, before)


def change_lost_levels(fight: Fight, id: Id, change: int) -> None:
    """Until its sheet is changed, each lost level costs what a negative level does."""
    earlier = effects_named(fight, id, LOST_LEVELS)
    for effect in earlier:
        fight.remove(effect.id)
    if (lost := change + sum(effect.amount for effect in earlier)) > 0:
        costs = (*CONDITIONS[DRAINED].modifiers, ("caster level", -1))
        modifiers = tuple(bonus(stat, value * lost) for stat, value in costs)
        add_effect(fight, Effect(on=id, name=LOST_LEVELS, amount=lost, modifiers=modifiers))
    if lost >= profile(fight, id).hit_dice:
        kill(fight, id)


@RAN_OUT.add
def _a_day_later(fight: Fight, effect: Effect) -> None:
    if _MAY_STAY in effect.flags and fight.exists(id := effect.on):
        peril = Peril("losing a level", "fort", difficulty(effect.amount))
        if not resists(fight, id, peril):
            creature = fight.creature(id)
            fight.log("{} loses a level.", creature)
            words = "Left to the GM: take a level off {}’s sheet, and end its “{}”."
            fight.log(words, creature, LOST_LEVELS, secret=True)
            change_lost_levels(fight, id, 1)

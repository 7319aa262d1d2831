"""Quick Aim: trade later attacks of a full attack for +2 each on the next."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.engine.wording import counted, private
from tracker.errors import Refused
from tracker.model.effect import Effect, Until
from tracker.rules.attacks.full_attack import swings_left
from tracker.rules.attacks.make_attack import reasons_against_full_attack
from tracker.rules.creature.effects import When, add_effect, bonus, effects_named, end_effects
from tracker.rules.creature.profile import profile
from tracker.rules.turns.economy import Cost, Deed, spend, unaffordable

NAME = "Quick Aim"


def _spare(fight: Fight, inputs: Mapping[str, Any]) -> range:
    return range(1, max(2, len(swings_left(fight, profile(fight, inputs["actor"])))))


class QuickAim(Deed, frozen=True, kw_only=True):
    """Give up the lowest attacks left in a full attack. The next attack gets +2 for each.

    At least one attack must be kept. Declare it again before a later attack to spread the bonus.
    """

    verb = "quickaim"
    title = NAME
    menu = "Stance"
    cost = Cost.FREE
    declaration = True

    attacks: Annotated[int, Suggest(_spare, "give up {}")] = 1

    def price(self) -> str:
        return counted(self.attacks, "attack")

    def hindrances(self, fight: Fight) -> Iterator[str]:
        aimer = profile(fight, self.actor)
        left = len(swings_left(fight, aimer))
        if self.attacks < 1:
            raise Refused("Quick Aim gives up at least one attack.")
        if self.attacks >= left:
            yield f"{aimer} has {counted(left, 'attack')} left, and must keep one."
        elif why := unaffordable(fight, aimer, Cost.ATTACK):
            yield why
        else:
            yield from reasons_against_full_attack(fight, aimer.id)

    def carry_out(self, fight: Fight) -> None:
        aimer = profile(fight, self.actor)
        swings = swings_left(fight, aimer)
        best_first = sorted(range(len(swings)), key=lambda index: -swings[index].bonus)
        kept = tuple(swings[i] for i in sorted(best_first[: max(1, len(swings) - self.attacks)]))
        spend(fight, aimer.id, standard=True, attacking=True, full_round=True, swings=kept)
        value = 2 * self.attacks + sum(each.amount for each in effects_named(fight, aimer.id, NAME))
        end_effects(fight, aimer.id, NAME)
        add_effect(
            fight,
            Effect(
                on=aimer.id,
                name=NAME,
                amount=value,
                modifiers=(bonus("attack", value, "circumstance"),),
                until=(Until(When.ATTACKS, aimer.id), Until(When.TURN_ENDS, aimer.id)),
            ),
        )
        fight.log(
            "{} takes quick aim{}.", aimer.creature, private(aimer.creature, f", for {value:+}")
        )

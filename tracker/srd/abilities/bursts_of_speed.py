"""Jet, sprint, rush and quickness."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import bonus
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Has
from tracker.rules.movement.charge import CHARGE_FEET
from tracker.rules.movement.routes import Going
from tracker.rules.movement.walking import Walk, reasons_to_stay, walk_along
from tracker.rules.turns.economy import Cost, actions_left, spend, turn_of
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import for_the_turn

_SPRINT = 10
JET = ability(
    "Jet", "A full round's straight flight through water, which provokes nothing.", "range"
)
SPRINT = ability("Sprint", "Now and then it charges ten times its speed.")
RUSH = ability("Rush", "Now and then it has this speed for a turn.", "range")
QUICKNESS = ability(
    "Quickness", "Once its turn is spent, `use quickness` gives it one more action."
)


@power(JET, Cost.FULL_ROUND)
def _jet(has: Has, it: Profile) -> Usable:
    def line(fight: Fight, use: Use) -> list[Square]:
        return Going(fight, it).straight([use.square] if use.square else [])

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        yield from reasons_to_stay(fight, it, line(fight, use))
        if Going(fight, it).along(line(fight, use)) is None:
            yield "Something blocks that line."

    def jet(fight: Fight, use: Use) -> None:
        walk_along(fight, Walk(it.id, line(fight, use), "jets", provokes=False))

    return Usable(jet, aimed="square", feet=figures_of(has).range, hindrances=hindrances)


def _burst_of_speed(name: str, modifier: Modifier) -> Usable:
    return Usable(lambda fight, use: for_the_turn(fight, use.user, name, modifiers=(modifier,)))


@power(SPRINT, Cost.FREE)
def _sprint(has: Has, it: Profile) -> Usable:
    return _burst_of_speed("burst of speed", bonus(CHARGE_FEET, (_SPRINT - 2) * it.speed))


@power(RUSH, Cost.FREE)
def _rush(has: Has, it: Profile) -> Usable:
    return _burst_of_speed("rushing", bonus("speed", figures_of(has).range - it.body.speed))


@power(QUICKNESS, Cost.FREE)
def _quickness(has: Has, it: Profile) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if not turn_of(fight, it.id).standard and actions_left(fight, it):
            yield f"{it} has yet to spend its usual actions."

    def act_again(fight: Fight, use: Use) -> None:
        fresh = {"standard": False, "full_round": False, "attacking": False, "swings": None}
        spend(fight, it.id, **fresh, attacks=0, moves=1)

    return Usable(act_again, recharge=Dice(flat=1), hindrances=hindrances)

"""A monster's venom, with its second dose a minute later."""

import re

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.riders import afflict, harm, leave_to_gm, on_hit, peril_of, rolled
from tracker.rules.creature.ability_figures import AbilityFigures, figures_of
from tracker.rules.creature.effects import (
    RAN_OUT,
    add_effect,
    after_rounds,
    apply_condition,
    effects_named,
)
from tracker.rules.creature.profile import profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import resists, why_immune
from tracker.rules.vocabulary import wounds
from tracker.rules.vocabulary.afflictions import DELAYS_POISON, Poison
from tracker.rules.vocabulary.impact import Impact

MINUTE, HOUR = 10, 600
STOPS_HEALING = "stops healing"
"""Such a poison is played once the bite's damage is known."""
_HOURS_ASLEEP = Dice(2, 4)

POISON = Feature(
    "Poison",
    "A wound calls for a Fortitude save, and for another a minute later.",
    kind="ability",
    bodily=True,
)


def _knocks_out(rider: Rider) -> bool:
    return rider.condition == "unconscious" and not rider.rounds


@on_hit(POISON, needs_wound=True)
def _envenom(fight: Fight, attack: Attack, rider: Rider) -> None:
    """The second save is due whether or not the first is made."""
    id = attack.target
    if rider.dc is None:
        leave_to_gm(fight, attack.attacker, rider.name)
        return
    has = profile(fight, attack.attacker).having(POISON)
    if has and STOPS_HEALING in figures_of(has).words:
        return
    unusual = _unusual(has)
    if unusual or DELAYS_POISON in profile(fight, id).flags:
        origin = Origin.named(rider.name, attack.attacker, difficulty(rider.dc))
        (unusual or _as_a_step(rider)).apply(Impact(fight, origin), [id])
        return
    lingers = rider.secondary or _knocks_out(rider)
    if lingers and not why_immune(fight, id, peril_of(rider, attack.attacker, "poison")):
        ends = after_rounds(fight, MINUTE)
        dose = Effect(on=id, name=rider.name, flags=(wounds.POISON,), secret=True, rider=rider)
        add_effect(fight, replace(dose, ends=ends))
    first = replace(rider, rounds=Dice(flat=MINUTE)) if _knocks_out(rider) else rider
    if afflict(fight, attack, first, "poison"):
        _mark_as_poison(fight, id, rider.condition)


def _mark_as_poison(fight: Fight, id: Id, condition: str) -> None:
    """So that a remedy for poison ends the condition that it has just brought."""
    for effect in effects_named(fight, id, condition)[-1:] if fight.exists(id) else ():
        fight.put(replace(effect, flags=(wounds.POISON,)))


def _unusual(has: Has | None) -> Poison | None:
    """What a rider cannot hold: two abilities at once, or a sleep of its own length.

    `then unconscious for 5d6 minutes` gives the second dose in the words of a `Poison`.
    """
    figures = figures_of(has) if has else AbilityFigures()
    later = [
        each.removeprefix("then ") for each in figures.words if re.match(r"then .* for ", each)
    ]
    asleep = figures.condition == "unconscious" and figures.lasts
    if not (later or asleep or len(figures.harm) > 1):
        return None
    first, second = ([f"{x.dice} {x.kind}" for x in each] for each in (figures.harm, figures.then))
    first += [f"unconscious for {figures.lasts}"] if asleep else []
    return Poison(", ".join(first), ", ".join([*second, *later]))


def _as_a_step(rider: Rider) -> Poison:
    if _knocks_out(rider):
        return Poison("unconscious for 1 minute", f"unconscious for {_HOURS_ASLEEP} hours")
    lasts = f" for {rider.rounds} rounds" if rider.rounds else ""
    first = f"{rider.damage} {rider.damage_type}" if rider.damage else rider.condition + lasts
    return Poison(first, f"{rider.secondary} {rider.secondary_type}" if rider.secondary else "")


@RAN_OUT.add
def _second_dose(fight: Fight, effect: Effect) -> None:
    rider, id = effect.rider, effect.on
    if not rider or not fight.exists(id):
        return
    with fight.doing("The {} in {} takes its second effect", rider.name, fight.creature(id)):
        if resists(fight, id, peril_of(rider, "", "poison")):
            return
        amount = rolled(fight, "", rider.name, rider.secondary or _HOURS_ASLEEP)
        if fight.exists(id) and rider.secondary:
            harm(fight, id, amount, rider.secondary_type, "")
        elif fight.exists(id):
            apply_condition(fight, id, rider.condition, amount * HOUR, extend=True)
            _mark_as_poison(fight, id, rider.condition)

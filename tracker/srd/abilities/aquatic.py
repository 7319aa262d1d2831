"""An aboleth's slime and mucus, and what fresh water does to a sahuagin."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.riders import on_hit
from tracker.rules.casting.usables import Usable
from tracker.rules.creature.effects import RAN_OUT
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import kill
from tracker.rules.space.ground import SWIMMING
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import TURN_BEGINS, TURN_ENDS, TurnEnd, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of, of_effect
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.wounds import DISEASE, Harm
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.exposure import others_within
from tracker.srd.abilities.kit.steps import Printed
from tracker.srd.places.water import in_deep_water

SLIME = ability(
    "Slime",
    "A hit begins a change of skin, unless a Fortitude save is made: minutes later, −1 to natural "
    "armor, and 1d12 damage for each 10 minutes out of water.",
    "dc",
)
MUCUS_CLOUD = ability(
    "Mucus cloud",
    "In water, a neighbour that fails a Fortitude save cannot breathe air for 3 hours, and "
    "suffocates after 2d6 minutes out of the water.",
    "dc",
)


def _skin(impact: Impact, it: Profile) -> str:
    return "-1 natural AC" if it.body.natural else ""


SLIMY = Lasting("slimy skin", _skin, lasts="10 minutes")
TURNING = Lasting("turning to slime", lasts="1d4+1 minutes", flags=(DISEASE,))


def _slime_spreads(has: Has, fight: Fight, effect: Effect) -> None:
    if fight.exists(effect.on) and not (it := profile(fight, effect.on)).dead:
        impact = impact_of(fight, effect)
        if has.feature is SLIMY.feature and not in_deep_water(fight, it):
            Harm("1d12").apply(impact, [it.id])
        SLIMY.apply(impact, [it.id])


for _stage in (TURNING, SLIMY):
    _stage.on(RAN_OUT, of_effect)(_slime_spreads)


@on_hit(SLIME)
def _smear(fight: Fight, attack: Attack, rider: Rider) -> None:
    it, foe = profile(fight, attack.attacker), profile(fight, attack.target)
    if (has := it.having(SLIME)) and not (TURNING.effects_on(foe) or SLIMY.effects_on(foe)):
        Printed(has, Save(TURNING)).befall(fight, it, [foe.id])


GILLED = Lasting("breathes only water", lasts="3 hours")
GASPING = Lasting(
    "gasping",
    lasts="2d6 minutes",
    holds=lambda impact, it: GILLED.effects_on(it) and not in_deep_water(impact.fight, it),
)


@MUCUS_CLOUD.on(TURN_ENDS, own, TurnEnd.FEATURES)
def _coat(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    beside = others_within(fight, it, FEET_PER_SQUARE) if in_deep_water(fight, it) else []
    swimmers = (
        each for each in beside if in_deep_water(fight, each) and "aquatic" not in each.kinds
    )
    fresh = [each.id for each in swimmers if not GILLED.effects_on(each)]
    Printed(has, Save(GILLED)).befall(fight, it, fresh if has.dc else ())


@GILLED.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _out_of_water(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    if has.effect and not (in_deep_water(fight, it) or GASPING.effects_on(it)):
        GASPING.apply(impact_of(fight, has.effect), [id])


@GASPING.on(RAN_OUT, of_effect)
def _suffocate(has: Has, fight: Fight, effect: Effect) -> None:
    if fight.exists(effect.on):
        kill(fight, effect.on)


FRESHWATER = ability(
    "Freshwater sensitivity",
    "The map's water counts as salt. Use `fresh water` where it is not: in deep water it then "
    "saves every 10 minutes or is fatigued.",
    "dc",
)
STEEPED = Lasting(
    "in fresh water", lasts="10 minutes", holds=lambda impact, it: in_deep_water(impact.fight, it)
)


def _steep(fight: Fight, it: Profile) -> None:
    if has := it.having(FRESHWATER):
        Printed(has, Save(Gives("fatigued"), made=STEEPED)).befall(fight, it, [it.id])


@power(FRESHWATER, Cost.FREE)
def _fresh_water(has: Has, it: Profile) -> Iterator[Usable]:
    if SWIMMING in it.flags and not STEEPED.effects_on(it):
        yield Usable(lambda fight, use: _steep(fight, it), name="fresh water")


@STEEPED.on(RAN_OUT, of_effect)
def _steep_again(has: Has, fight: Fight, effect: Effect) -> None:
    if fight.exists(effect.on):
        _steep(fight, profile(fight, effect.on))

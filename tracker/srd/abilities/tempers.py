"""What wounds and shocks stir in a monster, and what its touch leaves behind."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import STRUCK, Outcome
from tracker.rules.attacks.riders import on_hit, rolled
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature.ability_figures import ROUNDS_IN
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import (
    RAN_OUT,
    add_effect,
    after_rounds,
    bonus,
    effects_named,
    end_effects,
    relieve,
)
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import DAMAGED, DIED, INCOMING, Blow, Defence, kill
from tracker.rules.harm.saves import IMMUNE, Peril
from tracker.rules.space.land import afoot
from tracker.rules.turns.economy import Cost, pay
from tracker.rules.turns.rounds import TURN_BEGINS, TURN_ENDS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of, of_effect
from tracker.rules.vocabulary.presets import apply_named
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do
from tracker.rules.vocabulary.wounds import DISEASE, Harm
from tracker.srd.abilities.gaits import SWIMMING
from tracker.srd.abilities.printed import Printed, ability, others_within, power
from tracker.srd.places.water import in_deep_water

BLOOD_FRENZY = ability(
    "Blood frenzy", "Once a day, on the turn after a wound: +2 Strength and Constitution, −2 AC."
)
WOUNDED_RAGE = ability(
    "Wounded rage", "On the turn after a wound: +4 Strength and Constitution, −2 AC, for the fight."
)
INVIGORATED = ability(
    "Invigorated by electricity", "Each shock gives it 1d4 Constitution for some hours."
)
FATAL_STING = ability("Dies after stinging", "It dies once its sting has hit.")
UNKILLABLE = ability(
    "Unkillable",
    "What would slay it outright deals nonlethal damage of its hit points and 10 instead. "
    "Mark it dead once a wish or a miracle follows that.",
    flags=immune_to("bleeding"),
)
PETRIFICATION = ability("Petrification", "Its bite petrifies, except its own kind.")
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
GROUND_MANIPULATION = ability(
    "Ground manipulation",
    "Softens the ground beside it. Whoever begins a turn there spends a move action or is mired.",
)
_STIRRED = "stirred"
_FURIES = {BLOOD_FRENZY: "+2 Str and Con, -2 AC", WOUNDED_RAGE: "+4 Str and Con, -2 AC"}


def _stir(has: Has, fight: Fight, id: Id, taken: int) -> None:
    if has.key not in fight.creature(id).used and not effects_named(fight, id, _STIRRED):
        add_effect(fight, Effect(on=id, name=_STIRRED, quiet=True, secret=True))


def _fly_into_it(has: Has, fight: Fight, id: Id) -> None:
    if has.feature and effects_named(fight, id, _STIRRED) and not profile(fight, id).helpless:
        end_effects(fight, id, _STIRRED)
        if not effects_named(fight, id, has.key):
            fight.log("{} flies into a fury.", fight.creature(id))
            apply_named(fight, id, has.key, _FURIES[has.feature])
            fight.update(id, used=(*fight.creature(id).used, *[has.key] * bool(has.per_day)))


for _feature in _FURIES:
    _feature.on(DAMAGED, own)(_stir)
    _feature.on(TURN_BEGINS, own, TurnStart.STANCES)(_fly_into_it)
power(BLOOD_FRENZY)(lambda has, it: ())


def _invigorate(fight: Fight, id: Id) -> None:
    points = rolled(fight, "", "Constitution gained", Dice(1, 4))
    ends = after_rounds(fight, points * ROUNDS_IN["hour"])
    name = (
        f"invigorated ({1 + sum(e.name.startswith('invig') for e in profile(fight, id).effects)})"
    )
    add_effect(fight, Effect(on=id, name=name, modifiers=(bonus("con", points),), ends=ends))
    fight.log("{} swells with vigor.", fight.creature(id))


@INVIGORATED.on(INCOMING, own, Defence.REACTS)
def _shocked(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    if any("electricity" in part.traits for part in blow.parts):
        _invigorate(fight, id)


@FATAL_STING.on(STRUCK, of_attacker, Phase.LATE)
def _sting_and_die(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    if attack.weapon.name == "sting":
        kill(fight, attack.attacker)


@UNKILLABLE.on(DIED, own, Phase.EARLY)
def _rise_again(has: Has, fight: Fight, id: Id) -> None:
    """Once it has that much nonlethal damage, death takes."""
    it = profile(fight, id)
    if it.creature.nonlethal < it.max_hp + 10:
        relieve(fight, id, "dead")
        creature = fight.update(id, nonlethal=it.max_hp + 10)
        fight.log("{} lies senseless, and is not dead.", creature)


def _of_the_source(fight: Fight, id: Id, peril: Peril) -> list[Has]:
    return own(fight, peril.source)


@PETRIFICATION.on(IMMUNE, _of_the_source)
def _spares_its_kind(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    return (
        "its own kind" if peril.name == has.key and profile(fight, id).having(PETRIFICATION) else ""
    )


def _skin(impact: Impact, it: Profile) -> str:
    return "-1 natural AC" if it.body.natural else ""


SLIMY = Lasting("slimy skin", _skin, lasts="10 minutes", dispellable=False)
TURNING = Lasting("turning to slime", lasts="1d4+1 minutes", flags=(DISEASE,), dispellable=False)


def _slime_spreads(has: Has, fight: Fight, effect: Effect) -> None:
    if fight.exists(effect.on) and not (it := profile(fight, effect.on)).dead:
        impact = impact_of(fight, replace(effect, ends=None))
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


GILLED = Lasting("breathes only water", lasts="3 hours", dispellable=False)
GASPING = Lasting(
    "gasping",
    lasts="2d6 minutes",
    holds=lambda impact, it: GILLED.effects_on(it) and not in_deep_water(impact.fight, it),
    dispellable=False,
)


@MUCUS_CLOUD.on(TURN_ENDS, own)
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


def _wallow(impact: Impact, it: Profile) -> None:
    if it.having(GROUND_MANIPULATION) or not afoot(it):
        return
    if it.unable or Flag.IMMOBILE in it.flags:
        Gives("pinned", name="mired").apply(impact, [it.id])
    else:
        pay(impact.fight, it.id, Cost.MOVE)
        impact.fight.log("{} spends a move action to keep from sinking.", it.creature)


_MORASS = Zone(name="morass", each_turn=Do(_wallow, HARMS), height=5, dispellable=False)


@power(GROUND_MANIPULATION)
def _soften(has: Has, it: Profile) -> Usable:
    mire = Template("spread", FEET_PER_SQUARE, centred=True)
    return Usable(Does(_MORASS, lasts="1 hour"), aimed="area", template=mire)


FRESHWATER = ability(
    "Freshwater sensitivity",
    "The map's water counts as salt. Use `fresh water` where it is not: in deep water it then "
    "saves every 10 minutes or is fatigued.",
    "dc",
)
STEEPED = Lasting(
    "in fresh water",
    lasts="10 minutes",
    holds=lambda impact, it: in_deep_water(impact.fight, it),
    dispellable=False,
)


def _steep(fight: Fight, it: Profile) -> None:
    if has := it.having(FRESHWATER):
        Printed(has, Save(Gives("fatigued")), STEEPED).befall(fight, it, [it.id])


@power(FRESHWATER, Cost.FREE)
def _fresh_water(has: Has, it: Profile) -> Iterator[Usable]:
    if SWIMMING in it.flags and not STEEPED.effects_on(it):
        yield Usable(lambda fight, use: _steep(fight, it), name="fresh water")


@STEEPED.on(RAN_OUT, of_effect)
def _steep_again(has: Has, fight: Fight, effect: Effect) -> None:
    if fight.exists(effect.on):
        _steep(fight, profile(fight, effect.on))

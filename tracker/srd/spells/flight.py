"""Spells that lift a creature off the ground, or let it tread where it could not."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.grid.squares import Space, feet_between
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect, coming_from
from tracker.model.record import Id
from tracker.model.sheet import SIZES
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.resolve import ATTACK_OVER
from tracker.rules.attacks.riders import leave_to_gm
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_steps import TREADS_MUD
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import EFFECT_ENDED, add_effect, after_rounds, end_effect
from tracker.rules.creature.profile import CARRIED_SPEED, OWN_MODIFIERS, Profile, mine, own, profile
from tracker.rules.features import Has
from tracker.rules.movement.falling import BREAKS_FALL, fall
from tracker.rules.movement.flying import Fly
from tracker.rules.space.carrying import passengers
from tracker.rules.space.land import WALKS_ON_LIQUID
from tracker.rules.turns.economy import ACTED, FORBIDS, Cost, Deed, of_actor
from tracker.rules.turns.rounds import TURN_BEGINS, TURN_ENDS, TurnEnd, TurnStart
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, of_effect, use_up
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All, Choice, OnCaster, Step
from tracker.rules.vocabulary.who import foe
from tracker.srd.places.water import BREATHES_WATER
from tracker.srd.spells.winds import blow_along

_SINKS, _CLIMB, _MOST_UNSTEADY = 60, 20, 5
_SHIFTS = {
    f"{way} {feet}": sign * feet
    for way, sign in (("up", 1), ("down", -1))
    for feet in (20, 15, 10, 5)
}

FLOATING = Lasting("floating down")


def _sink(fight: Fight, id: Id, rounds: int) -> None:
    """Float down for one of the rounds that are left, and after the last one fall."""
    height = fight.creature(id).height
    if height <= _SINKS and rounds:
        fall(fight, id, gently=True)
    elif not rounds:
        fall(fight, id)
    else:
        fight.log("{} floats down {} ft.", fight.update(id, height=height - _SINKS), _SINKS)
        held_up = (Modifier(5, stat="fly"),)
        effect = Effect(on=id, name=FLOATING.name, features=FLOATING.features(), amount=rounds - 1)
        add_effect(fight, replace(effect, modifiers=held_up, flags=(Flag.IMMOBILE,)))


@FLOATING.on(TURN_BEGINS, own, TurnStart.ZONES)
def _go_on_sinking(has: Has, fight: Fight, id: Id) -> None:
    if has.effect:
        end_effect(fight, has.effect)
        if fight.creature(id).height and not profile(fight, id).fly_speed:
            _sink(fight, id, has.effect.amount)


def _fail_slowly(has: Has, fight: Fight, effect: Effect) -> None:
    if fight.exists(effect.on) and not effect.suppressed:
        it = profile(fight, effect.on)
        if it.creature.height and not (it.fly_speed or it.creature.carried_by):
            ask = Ask("", "rounds of floating", Dice(1, 6))
            _sink(fight, it.id, 1 if it.creature.height <= _SINKS else fight.roll(ask).total)


def _no_running(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    it = profile(fight, deed.actor)
    if deed.verb in ("run", "sprint") and it.creature.height and not it.speeds.get("fly"):
        yield f"{it} cannot run while {has.title} holds it up."


_LADEN = "heavier load"


def _weigh_its_burden(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    """The tracker knows no weights."""
    for other in passengers(fight, deed.actor) if isinstance(deed, Fly) else ():
        leave_to_gm(fight, deed.actor, f"load: {has.title} lifts {other} only within its maximum")


def magic_flight(name: str, feet: int, laden: int, agility: str = "good") -> Step:
    """`laden` is its speed in medium or heavy armor, or with such a load."""
    flight = Lasting(name, flags=(f"{agility} maneuverability",))
    flight.on(ACTED, of_actor)(_weigh_its_burden)
    flight.on(EFFECT_ENDED, of_effect)(_fail_slowly)
    flight.on(FORBIDS, of_actor)(_no_running)

    @flight.on(OWN_MODIFIERS, mine)
    def speed(has: Has, it: Profile) -> Iterator[Modifier]:
        loaded = has.effect and has.effect.origin and has.effect.origin.choice == _LADEN
        slowed = loaded or it.armor in ("medium", "heavy")
        yield Modifier(laden if slowed else feet, name, stat="fly")

    return Choice({"light load": flight, _LADEN: flight})


Entry("overland flight", Save(magic_flight("overland flight", 40, 30, "average")))

AIR_WALK = Lasting("air walk", flags=("walking maneuverability",))
AIR_WALK.on(EFFECT_ENDED, of_effect)(_fail_slowly)
Entry(
    "air walk",
    AIR_WALK,
    unaffected={"it is too large": lambda _, it: it.size == SIZES[-1]},
)


@AIR_WALK.on(OWN_MODIFIERS, mine)
def _tread_the_air(has: Has, it: Profile) -> Iterator[Modifier]:
    yield Modifier(it.body.speed, has.title, stat="fly")


@AIR_WALK.on(TURN_ENDS, own, TurnEnd.FEATURES)
def _drift(has: Has, fight: Fight, id: Id) -> None:
    if fight.creature(id).height:
        blow_along(fight, id)


@AIR_WALK.on(FORBIDS, of_actor)
def _no_steeper_than_a_hill(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    it = profile(fight, deed.actor)
    if isinstance(deed, Fly) and not it.speeds.get("fly"):
        stops = [it.space.corner, *deed.squares]
        across = sum(feet_between(Space(*a), Space(*b)) for a, b in pairwise(stops))
        if abs(deed.height - it.creature.height) > across:
            yield f"{it} walks on air, so must go at least as far across as up or down."


LEVITATING = Lasting("levitate")
LIFTING = Lasting("directing levitation", shape=lambda _, it, effect: replace(effect, quiet=True))
Entry("levitate", LEVITATING, OnCaster(LIFTING), unaffected={"it is unwilling": foe})


def _shift(fight: Fight, id: Id, choice: str) -> int:
    """Move a creature straight up or down. Returns by how much."""
    before = fight.creature(id).height
    height = max(0, before + _SHIFTS[choice])
    fight.log("{} is now {} ft up.", fight.update(id, height=height), height)
    return height - before


def _lift(directing: Effect, fight: Fight, use: Use) -> None:
    for effect in fight.filed(Effect, coming_from(directing.origin.id)) if directing.origin else ():
        if LEVITATING.feature.name in effect.features and not effect.suppressed:
            _shift(fight, effect.on, use.choice)
            adrift = fight.creature(effect.on).height and not profile(fight, effect.on).fly_speed
            fight.put(replace(effect, flags=(Flag.IMMOBILE,) if adrift else ()))


@usable(LIFTING.feature, Cost.MOVE)
def _direct(has: Has, it: Profile) -> Iterator[Usable]:
    if has.effect:
        yield Usable(partial(_lift, has.effect), name="levitate", choices=tuple(_SHIFTS))


@usable(LEVITATING.feature, Cost.FULL_ROUND)
def _steady(has: Has, it: Profile) -> Iterator[Usable]:
    if (effect := has.effect) and effect.amount:
        steadied = replace(effect, amount=0)
        yield Usable(lambda fight, _: fight.write(effect.id, steadied), name="steady")


@LEVITATING.on(MODIFIERS, of_attacker)
def _unsteady(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if has.effect and Flag.IMMOBILE in has.effect.flags:
        yield Modifier(-min(_MOST_UNSTEADY, has.effect.amount + 1), "levitating", stat="attack")


@LEVITATING.on(ATTACK_OVER, of_attacker)
def _sway(has: Has, fight: Fight, attack: Attack) -> None:
    if has.effect and Flag.IMMOBILE in has.effect.flags:
        fight.put(replace(has.effect, amount=has.effect.amount + 1))


@LEVITATING.on(EFFECT_ENDED, of_effect)
def _drop(has: Has, fight: Fight, effect: Effect) -> None:
    if fight.exists(effect.on) and Flag.IMMOBILE in effect.flags:
        fall(fight, effect.on)


CLIMBING = Lasting("spider climb")
CLIMBING.on(FORBIDS, of_actor)(_no_running)
Entry("spider climb", Save(CLIMBING))


def _is_clinging(effect: Effect | None, it: Profile) -> bool:
    """Its amount is how far it has climbed."""
    return bool(effect and effect.amount and it.creature.height and not it.fly_speed)


def _hands_full(fight: Fight, use: Use) -> Iterator[str]:
    it = profile(fight, use.user)
    if it.creature.holding:
        yield f"{it} needs its hands free to climb."


@usable(CLIMBING.feature, Cost.MOVE)
def _climb(has: Has, it: Profile) -> Usable:
    def climb(fight: Fight, use: Use) -> None:
        gained = _shift(fight, use.user, use.choice)
        if has.effect:
            fight.put(replace(has.effect, amount=max(0, has.effect.amount + gained)))

    return Usable(
        climb, name="climb", choices=tuple(_SHIFTS), provokes=True, hindrances=_hands_full
    )


@CLIMBING.on(OWN_MODIFIERS, mine)
def _climb_speed(has: Has, it: Profile) -> Iterator[Modifier]:
    if _is_clinging(has.effect, it):
        yield Modifier(_CLIMB, has.title, stat=CARRIED_SPEED)


@CLIMBING.on(EFFECT_ENDED, of_effect)
def _lose_grip(has: Has, fight: Fight, effect: Effect) -> None:
    if fight.exists(effect.on) and _is_clinging(effect, profile(fight, effect.on)):
        fall(fight, effect.on)


Entry("water walk", Save(Gives(flags=(WALKS_ON_LIQUID, TREADS_MUD))))


def _shared_out(impact: Impact, it: Profile, effect: Effect) -> Effect:
    rounds = (impact.rounds or 1) // len(set(impact.aim.targets) or {it.id})
    return replace(effect, ends=after_rounds(impact.fight, max(1, rounds)))


Entry("water breathing", Save(Gives(flags=(BREATHES_WATER,), shape=_shared_out)))

Entry("fly", Save(magic_flight("fly", 60, 40)))


class _Within(All):
    """Each size above Medium counts double against the creatures that it can bear."""

    def objections(self, impact: Impact) -> Iterator[str]:
        sizes = (profile(impact.fight, id).size_rank for id in set(impact.aim.targets))
        if sum(2 ** max(0, rank) for rank in sizes) > (most := impact.origin.caster_level):
            yield f"It bears at most the equal of {most} Medium creatures."


FEATHER_FALL = Lasting("feather fall")
Entry(
    "feather fall",
    _Within(Save(FEATHER_FALL)),
)


@FEATHER_FALL.on(BREAKS_FALL, own)
def _land_softly(has: Has, fight: Fight, id: Id, feet: int) -> int:
    if has.effect:
        use_up(fight, has.effect)
    return feet

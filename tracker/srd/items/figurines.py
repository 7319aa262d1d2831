"""Statuettes that come to life: the figurines of wondrous power and the stone horse."""

from collections.abc import Iterator
from dataclasses import replace as changed
from functools import partial
from typing import NamedTuple

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.does import Does
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.items import Item, read_entry, written_with
from tracker.rules.creature.profile import MORE_WEAPONS, Profile, mine
from tracker.rules.creature.weapon_numbers import worked_out
from tracker.rules.features import Has
from tracker.rules.movement.charge import CHARGES_WITH, Charge
from tracker.rules.space.carrying import passengers
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, of_actor
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.steps import Do, Forecast, If, Step
from tracker.rules.vocabulary.times import DAY, HOUR
from tracker.rules.vocabulary.who import foe
from tracker.srd.abilities.kit.declaring import leaves
from tracker.srd.abilities.kit.steps import as_fear
from tracker.srd.items.conjuring import brings, one_at_a_time
from tracker.srd.items.kit import (
    MONTH,
    WEEK,
    all_round,
    count_of,
    over,
    seldom,
    set_count,
    sorts_of,
    uses_within,
    weapon_of,
)
from tracker.srd.items.spell_holders import casts


class _Figurine(NamedTuple):
    creature: str
    hours: int
    times: int = 1
    within: int = WEEK
    number: int = 1
    gains: str = ""
    lasting: Lasting | None = None


_TERROR, _OWL, _GIANT_FORMS = "goat of terror", "serpentine owl", "giant forms"
_DREADFUL = Lasting("terrible to behold", dispellable=False)
_PLANAR = Lasting("planar steed", dispellable=False)
casts(_PLANAR.feature, 15, {"plane shift": None, "ethereal jaunt": None})
_HORNED = Lasting("wicked horns", dispellable=False)
_HARMLESS = Lasting("makes no attacks", flags=(Flag.NO_THREAT,), dispellable=False)


_FIGURINES = {
    "bronze griffon": _Figurine("griffon", 6, 2),
    "ebony fly": _Figurine("hippogriff", 12, 3, lasting=_HARMLESS),
    "golden lions": _Figurine("lion", 1, within=DAY, number=2),
    "goat of traveling": _Figurine("heavy horse", 24),
    "goat of travail": _Figurine("nightmare", 12, within=MONTH, lasting=_HORNED),
    _TERROR: _Figurine("light warhorse", 3, within=2 * WEEK, lasting=_DREADFUL),
    "marble elephant": _Figurine("elephant", 24, 4, MONTH),
    "obsidian steed": _Figurine("heavy warhorse", 24, gains="fly 40", lasting=_PLANAR),
    "onyx dog": _Figurine("riding dog", 6, gains="see invisibility, +4 Spot and Search"),
    _OWL: _Figurine("giant owl", 8, within=DAY),
    "silver raven": _Figurine("raven", 24, gains="DR 10/-"),
}
_STEED = "obsidian steed"
FIGURINE = Item(
    "figurine of wondrous power",
    "Becomes the creature that is written with it, as long and as often as its kind does.",
    caster_level=11,
    also=(*_FIGURINES, "ivory goats"),
    offered=tuple(f"figurine of wondrous power ({each})" for each in _FIGURINES),
)
_LOWER_PLANES = "Where it takes a good rider, one time in ten."
leaves(FIGURINE, lambda has, _: _STEED in sorts_of(has, _FIGURINES), _LOWER_PLANES)


@usable(FIGURINE)
def _animate(has: Has, it: Profile) -> Iterator[Usable]:
    goats = [each for each in _FIGURINES if "goat" in each and written_with(has, ["goats"])]
    for name in goats or sorts_of(has, _FIGURINES):
        kind = _FIGURINES[name]
        gains: list[Step] = [Gives(kind.gains)] * bool(kind.gains)
        gains += filter(None, [kind.lasting])
        gains += [Do(partial(_count_a_form, has.printed), Forecast())] * (name == _OWL)
        gains += [Do(_warn_of_the_steed, Forecast())] * (name == _STEED)
        power = brings(FIGURINE, kind.creature, kind.hours * HOUR, *gains, count=kind.number)
        if count_of(has.printed, _GIANT_FORMS, 3):
            yield seldom(it, changed(power, name=name), kind.times, kind.within)


def _warn_of_the_steed(impact: Impact, steed: Profile) -> None:
    impact.fight.log("Left to the GM, of the {}: {}", _STEED, _LOWER_PLANES, secret=True)


def _count_a_form(printed: str, impact: Impact, owl: Profile) -> None:
    left = count_of(printed, _GIANT_FORMS, 3) - 1
    set_count(impact.fight, impact.roller, read_entry(printed), printed, _GIANT_FORMS, left)


@_HARMLESS.on(FORBIDS, of_actor)
def _never_attacks(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, AttackDeed | Charge):
        yield f"{fight.creature(deed.actor)} makes no attacks."


@_HORNED.on(MORE_WEAPONS, mine)
def _horns(has: Has, it: Profile) -> list[Weapon]:
    return [worked_out(it, Weapon("horn", damage=Dice(1, 8), grip="natural", traits=("piercing",)))]


_HORNED.on(CHARGES_WITH, mine)(lambda has, it: next(iter(_horns(has, it))))


@_HORNED.on(MODIFIERS, of_attacker)
def _gore(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if attack.charge and attack.weapon.name == "horn":
        yield Modifier(6, has.title, stat="damage")


def _is_unridden(fight: Fight, use: Use) -> Iterator[str]:
    if not passengers(fight, use.user):
        yield f"Nobody is riding {fight.creature(use.user)}."


_DREAD = Does(If(foe, as_fear("11 rounds")), save="Will partial", traits="fear, mind", dc=16)
usable(_DREADFUL.feature, Cost.FREE)(
    lambda has, it: seldom(
        it, over(_DREAD, all_round(30), name="radiate fear", hindrances=_is_unridden), rounds=1
    )
)


@FIGURINE.on(MORE_WEAPONS, mine)
def _goats_horns(has: Has, it: Profile) -> Iterator[Weapon]:
    if it.creature.carried_by and uses_within(it, _TERROR):
        yield from (weapon_of(it, f"{each} (horn)") for each in ("+3 lance", "+5 longsword"))


HORSE = Item(
    "stone horse",
    "Comes to life with hardness 10: a courser as a heavy horse, a destrier as a heavy warhorse.",
    caster_level=14,
    offered=("stone horse (courser)", "stone horse (destrier)"),
)


@usable(HORSE)
def _wake(has: Has, it: Profile) -> Usable:
    name = "heavy warhorse" if written_with(has, ["destrier"]) else "heavy horse"
    return brings(HORSE, name, None, Gives("DR 10/-"), hindrances=partial(one_at_a_time, HORSE))

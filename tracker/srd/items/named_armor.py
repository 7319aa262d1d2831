"""The armors and shields that have names of their own."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask, Result
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.spell import Aim
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.bonuses import armor_class, attack_bonus
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.full_attack import iteratives
from tracker.rules.attacks.resolve import (
    DEFLECTS,
    EXTRA_DAMAGE,
    STRUCK,
    AttackOutcome,
    Extra,
    strike,
)
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import succeeds
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.profile import MORE_WEAPONS, OWN_MODIFIERS, Profile, mine, profile
from tracker.rules.creature.weapon_numbers import standing_attack, worked_out
from tracker.rules.creature.weapons import weapon_named
from tracker.rules.creature.worn_armor import ArmorProperty, piece_of
from tracker.rules.features import Has
from tracker.rules.harm.saves import Peril
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.steps import HARMS, Do
from tracker.rules.vocabulary.times import DAY
from tracker.srd.abilities.corrosion import destroy_weapon
from tracker.srd.items.kit import (
    at_a_foe,
    burden,
    by_the_round,
    power_of,
    release,
    seldom,
    unaided,
    weapon_of,
)
from tracker.srd.items.spell_holders import casts
from tracker.srd.items.worn import with_charisma
from tracker.srd.places.water import BREATHES_WATER


def _armor(name: str, is_: str, help: str = "", **more: Any) -> ArmorProperty:
    return ArmorProperty(name, f"{is_.capitalize()}. {help}".strip(), stands_for=is_, **more)


_armor("elven chain", "mithral chainmail", mundane=True)
_armor("mithral shirt", "mithral chain shirt", mundane=True)
_armor("dwarven plate", "adamantine full plate", mundane=True)
_armor("dragonhide plate", "dragonhide full plate", mundane=True)
_armor("darkwood shield", "darkwood heavy shield", mundane=True)
_armor("caster's shield", "+1 light shield", "List the spell on it among its bearer’s scrolls.")
_armor(
    "plate armor of the deep",
    "+1 full plate",
    "Its wearer breathes water, and swims as if unarmored.",
    flags=(BREATHES_WATER,),
).on(OWN_MODIFIERS, mine)(
    lambda has, it: [Modifier(-2 * piece_of(has).penalty, has.title, stat="swim")]
)
_armor(
    "breastplate of command",
    "+2 breastplate",
    "+2 competence on checks of Charisma.",
    modifiers=lambda has: with_charisma(2),
)
_LIGHT_AS_AIR: dict[str, int | str] = {
    "max_dex": 8,
    "weight": "light",
    "penalty": -2,
    "failure": 15,
}
for _flier in (
    _armor(
        "celestial armor", "+3 chainmail", "Light, and flies once a day.", differs=_LIGHT_AS_AIR
    ),
    _armor("winged shield", "+3 heavy shield", "Flies once a day."),
):
    casts(_flier, 5, {"fly": 1}, own=True)
usable(_armor("mithral full plate of speed", "+1 mithral full plate", "10 rounds of haste a day."))(
    partial(by_the_round, name="haste", rounds=10, cost=Cost.FREE)
)
RHINO_HIDE = _armor("rhino hide", "+2 hide", "+2d6 damage on a charge.", differs={"penalty": -1})


@RHINO_HIDE.on(EXTRA_DAMAGE, of_attacker)
def _gore(has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    if attack.charge:
        yield Extra(has.title, Dice(2, 6))


LUCKY_MAIL = _armor(
    "banded mail of luck",
    "+3 banded mail",
    "Once a week, at any time: the next attack that hits its wearer is rolled again.",
)
CHARMED = Lasting("lucky mail")


@usable(LUCKY_MAIL, Cost.FREE)
def _call_on_it(has: Has, it: Profile) -> Usable:
    return seldom(it, Usable(Does(CHARMED), name=LUCKY_MAIL.name, any_time=True))


@CHARMED.on(DEFLECTS, of_target)
def _roll_again(has: Has, fight: Fight, attack: Attack, roll: Result) -> str:
    assert has.effect
    end_openly(fight, has.effect)
    bonus, ac = partial(attack_bonus, fight, attack), partial(armor_class, fight, attack)
    again = fight.roll(Ask(attack.attacker, "attack (again)", bonus=bonus, against=ac))
    return "" if succeeds(again) else f"its second roll is {again}"


DEMON = _armor(
    "demon armor",
    "+4 full plate",
    "Its claws deal 1d10 at +1 and bring contagion (DC 14). The nonevil have a negative level.",
)
_CLAW = "+1 demon claw"
DEMON.on(OWN_MODIFIERS, mine)(lambda has, it: burden(has, "evil" not in it.kinds))
DEMON.on(MORE_WEAPONS, mine)(lambda has, it: [weapon_of(it, _CLAW, damage=Dice(1, 10))])


@DEMON.on(STRUCK, of_attacker)
def _infect(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if attack.weapon.name == _CLAW and not profile(fight, attack.target).dead:
        release(fight, attack.attacker, "contagion", 13, Aim((attack.target,)), 14, attack="")


def _bite(fight: Fight, use: Use) -> None:
    it, foe = profile(fight, use.user), use.targets[0]
    jaws = Weapon("lion’s bite", damage=Dice(2, 6), grip="natural", traits=("piercing", "magic"))
    for place in iteratives(it.bab):
        if not place or (fight.exists(foe) and not profile(fight, foe).helpless):
            strike(fight, unaided(it, foe, jaws, it.bab + place))


def _shoot_a_spine(fight: Fight, use: Use) -> None:
    spine = Weapon(
        "shield’s dart", damage=Dice(1, 10), threat=19, ranged=True, increment=120, enhancement=1
    )
    it = profile(fight, use.user)
    shot = unaided(it, use.targets[0], spine, standing_attack(it, worked_out(it, spine)).total, 1)
    strike(fight, shot)


power_of(
    _armor("lion's shield", "+2 heavy shield", "Three times a day it bites for 2d6, freely."),
    at_a_foe(_bite, 5, cost=Cost.FREE, per_day=3),
)
power_of(
    _armor("spined shield", "+1 heavy shield", "Three times a day it shoots a spine for 1d10+1."),
    at_a_foe(_shoot_a_spine, 1200, per_day=3),
)

ABSORBING = _armor(
    "absorbing shield",
    "+1 heavy shield",
    "Every two days, a touch destroys the weapon in a foe’s hand (Fortitude DC 19).",
)


def _disintegrate(impact: Impact, it: Profile) -> None:
    peril = Peril(ABSORBING.name, "fort", impact.origin.dc, objects=True)
    for name in it.creature.holding[:1]:
        destroy_weapon(impact.fight, it.id, weapon_named(it, name), peril)


@usable(ABSORBING)
def _absorb(has: Has, it: Profile) -> Usable:
    does = Does(Do(_disintegrate, HARMS), attack="melee touch", dc=19)
    return seldom(it, at_a_foe(does, 5, name=ABSORBING.name), rounds=2 * DAY)

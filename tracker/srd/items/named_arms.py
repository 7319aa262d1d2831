"""The weapons, armors and shields that have names of their own."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_attacker, of_weapon
from tracker.rules.attacks.bonuses import MODIFIERS, dex_denied, flanking_with
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import EXTRA_DAMAGE, MULTIPLES, STRUCK, Extra, Outcome
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, usable
from tracker.rules.creature.effects import after_rounds
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.items import Item
from tracker.rules.creature.profile import MORE_WEAPONS, OWN_MODIFIERS, Profile, mine, profile
from tracker.rules.creature.weapon_changes import (
    WEAPON_CHANGES,
    WEAPON_MODIFIERS,
    Change,
    weapons_own,
)
from tracker.rules.creature.weapon_kinds import Property
from tracker.rules.creature.worn_armor import ArmorProperty
from tracker.rules.features import Has
from tracker.rules.harm.damage import gain_temporary, kill
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.negative_levels import bestow_levels
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.times import DAY
from tracker.rules.vocabulary.wounds import Harm, Weaken
from tracker.srd.items.activated import by_the_round, power_of
from tracker.srd.items.alchemy import used_up
from tracker.srd.items.spell_holders import casts
from tracker.srd.items.weapon_magic import fails, hurled, sharper
from tracker.srd.items.weapon_properties import in_wrong_hands
from tracker.srd.items.worn import giving, with_charisma

_HOUR = 600


def _weapon(name: str, is_: str, help: str = "", **more: Any) -> Property:
    return Property(name, f"A {is_}. {help}".strip(), stands_for=is_, **more)


def _armor(name: str, is_: str, help: str = "", **more: Any) -> ArmorProperty:
    return ArmorProperty(name, f"{is_.capitalize()}. {help}".strip(), stands_for=is_, **more)


_armor("elven chain", "mithral chainmail", mundane=True)
_armor("mithral shirt", "mithral chain shirt", mundane=True)
_armor("dwarven plate", "adamantine full plate", mundane=True)
_armor("dragonhide plate", "dragonhide full plate", mundane=True)
_armor("darkwood shield", "darkwood heavy shield", mundane=True)
_armor(
    "banded mail of luck", "+3 banded mail", left="Once a week, an attack on it is rolled again."
)
_armor(
    "plate armor of the deep", "+1 full plate", left="Its wearer swims freely and breathes water."
)
_armor(
    "demon armor", "+4 full plate", left="Its diseased claws, and a nonevil wearer’s lost level."
)
_armor("absorbing shield", "+1 heavy shield", left="Its touch destroys an object every two days.")
_armor("caster's shield", "+1 light shield", left="List its spell as a scroll.")
_armor("lion's shield", "+2 heavy shield", left="Three times a day it bites for 2d6, freely.")
_armor("spined shield", "+1 heavy shield", left="Three times a day it shoots a spine for 1d10+1.")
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


_weapon("assassin's dagger", "+2 dagger", left="+1 on the DC of a death attack.")
_weapon("shatterspike", "+1 longsword", left="With Improved Sunder it is +4 against weapons.")
_weapon("sylvan scimitar", "+3 scimitar", left="In temperate outdoors: Cleave, and +1d6 damage.")
_weapon("trident of fish command", "+1 trident", left="It charms aquatic animals.")
_weapon("trident of warning", "+2 trident")
_weapon("oathbow", "+2 composite longbow", left="Its oath: +5, +2d6 and ×4 against one foe.")
_weapon(
    "luck blade",
    "+2 short sword",
    "+1 luck on saves.",
    wielded=True,
    modifiers=giving("+1 luck saves"),
    left="One reroll a day, and any wishes.",
)
_weapon(
    "frost brand",
    "+3 frost greatsword",
    "Its wielder resists fire 10.",
    wielded=True,
    modifiers=giving("resist fire 10"),
    left="That is 10 in all each round. It also puts out fires, and dispels them at +14.",
)
casts(
    _weapon("mace of terror", "+2 heavy mace", "Fear three times a day.", wielded=True),
    13,
    {"fear": 3},
    dc=16,
)
casts(
    _weapon(
        "dagger of venom",
        "+1 dagger",
        "Poison once a day.",
        wielded=True,
        left="After a hit that is a free action, with no touch attack.",
    ),
    5,
    {"poison": 1},
    dc=14,
)
power_of(
    _weapon("flame tongue", "+1 flaming burst longsword", "A ray of 4d6 fire a day.", wielded=True),
    Usable(
        Does(Harm("4d6 fire"), attack="ranged touch"),
        name="fiery ray",
        per_day=1,
        aimed="creature",
        feet=30,
        hostile=True,
    ),
)
_PUNCTURE = If(lambda impact, it: not immunity(it, "critical"), Weaken("con", "1d6"))
power_of(
    _weapon(
        "rapier of puncturing",
        "+2 wounding rapier",
        "Three times a day, a touch deals 1d6 Constitution damage.",
        wielded=True,
    ),
    Usable(
        Does(_PUNCTURE, attack="melee touch"),
        name="puncture",
        per_day=3,
        aimed="creature",
        feet=5,
        hostile=True,
    ),
)
used_up(
    Item("javelin of lightning", "A 120-foot line of 5d6 (Reflex DC 14), once.", caster_level=5),
    Usable(
        Does(Save(Harm("5d6 electricity")), save="Reflex half", dc=14),
        aimed="area",
        template=Template("line", 120),
        hostile=True,
        provokes=True,
    ),
)

AVENGER = _weapon(
    "holy avenger",
    "+2 cold iron longsword",
    "For a paladin it is +5 and holy, and gives SR 5 + level.",
    wielded=True,
    left="The SR of those beside the paladin, and its area dispel at will.",
)
THROWER = _weapon(
    "dwarven thrower",
    "+2 returning warhammer",
    "For a dwarf it is +3, and is hurled for +1d8, or +2d8 at a giant.",
    wielded=True,
)
SUN_BLADE = _weapon(
    "sun blade",
    "+2 bastard sword",
    "+4 against evil, and double damage to undead.",
    wielded=True,
    left="Its daylight, and that it handles as a short sword.",
)
SMITING = _weapon(
    "mace of smiting",
    "+3 adamantine heavy mace",
    "+5 against constructs, and ×4 on a critical hit on an outsider.",
    left="A confirmed threat destroys a construct.",
)
PLANES = _weapon(
    "sword of the planes",
    "+1 longsword",
    "+2 against elementals and +4 against outsiders.",
    left="Its bonus on other planes.",
)
SUBTLETY = _weapon("sword of subtlety", "+1 short sword", "+4 on a sneak attack and its damage.")
STEALER = _weapon(
    "sword of life stealing",
    "+2 longsword",
    "A critical hit bestows a negative level, and gives 1d6 temporary hit points.",
)
DRINKER = _weapon(
    "life-drinker", "+1 greataxe", "A wound bestows two negative levels, and one on its wielder."
)
NINE_LIVES = _weapon(
    "nine lives stealer",
    "+2 longsword",
    "A critical hit kills (Fortitude DC 20).",
    wielded=True,
    left="It stops after nine deaths.",
)
SORROW = _weapon(
    "shifter's sorrow",
    "+1 silver two-bladed sword",
    "+2d6 against shapechangers.",
    left="One that it hits returns to its own form (Will DC 15).",
)

SUN_BLADE.on(OWN_MODIFIERS, mine)(partial(in_wrong_hands, "evil", 1))
NINE_LIVES.on(OWN_MODIFIERS, mine)(partial(in_wrong_hands, "good", 2))


def _is_a_dwarf(it: Profile) -> bool:
    return "dwarf" in it.kinds


@AVENGER.on(WEAPON_MODIFIERS, weapons_own)
@THROWER.on(WEAPON_MODIFIERS, weapons_own)
def _in_the_right_hands(has: Has, it: Profile, weapon: Weapon) -> Iterator[Modifier]:
    plus = 5 * ("paladin" in it.classes) if has.feature is AVENGER else 3 * _is_a_dwarf(it)
    return (Modifier(plus, has.title, "enhancement", stat) for stat in ("attack", "damage"))


@AVENGER.on(WEAPON_CHANGES, weapons_own)
def _hallowed(has: Has, it: Profile, weapon: Weapon) -> Change | None:
    return Change(traits=("good",)) if "paladin" in it.classes else None


@AVENGER.on(OWN_MODIFIERS, mine)
def _warded(has: Has, it: Profile) -> Iterator[Modifier]:
    if level := it.classes.get("paladin"):
        yield Modifier(5 + level, has.title, stat="sr")


@THROWER.on(MORE_WEAPONS, mine)
def _hurled(has: Has, it: Profile) -> Iterator[Weapon]:
    return hurled(has, it, 30) if _is_a_dwarf(it) else iter(())


@AVENGER.on(EXTRA_DAMAGE, of_weapon)
@THROWER.on(EXTRA_DAMAGE, of_weapon)
@SORROW.on(EXTRA_DAMAGE, of_weapon)
def _more_dice(has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    it, foe = profile(fight, attack.attacker), profile(fight, attack.target)
    if has.feature is THROWER:
        if attack.weapon.ranged and _is_a_dwarf(it):
            yield Extra(has.title, Dice(1 + (foe.type == "giant"), 8))
    elif "shapechanger" in foe.kinds if has.feature is SORROW else _smites(it, foe):
        yield Extra(has.title, Dice(2, 6))


def _smites(it: Profile, foe: Profile) -> bool:
    return "paladin" in it.classes and "evil" in foe.kinds


def _better(against: dict[str, int], has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    for kind in (each for each in profile(fight, attack.target).kinds if each in against):
        yield from sharper(attack, against[kind], has.title)


SUN_BLADE.on(MODIFIERS, of_weapon)(partial(_better, {"evil": 4}))
SMITING.on(MODIFIERS, of_weapon)(partial(_better, {"construct": 5}))
PLANES.on(MODIFIERS, of_weapon)(partial(_better, {"elemental": 2, "outsider": 4}))


@SUN_BLADE.on(MULTIPLES, of_weapon)
def _sear(has: Has, fight: Fight, attack: Attack) -> int:
    return 1 + (profile(fight, attack.target).type == "undead")


@SMITING.on(MULTIPLES, of_weapon)
def _smite(has: Has, fight: Fight, attack: Attack) -> int:
    return 3 if attack.critical and profile(fight, attack.target).type == "outsider" else 1


@SUBTLETY.on(MODIFIERS, of_weapon)
def _subtle(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    sneaks = any(each.key == "sneak attack" for each in of_attacker(fight, attack))
    exposed = sneaks and (dex_denied(fight, attack) or flanking_with(fight, attack))
    if exposed and not immunity(profile(fight, attack.target), "critical"):
        yield from (Modifier(4, has.title, stat=stat) for stat in ("attack", "damage"))


def _can_be_drained(it: Profile) -> bool:
    return not (it.dead or it.lifeless or immunity(it, "energy drain"))


@STEALER.on(STRUCK, of_weapon)
def _steal(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    if outcome.critical and _can_be_drained(profile(fight, attack.target)):
        bestow_levels(fight, attack.target, 1, source=attack.attacker, dc=16)
        points = rolled(fight, attack.attacker, "temporary hit points", Dice(1, 6))
        gain_temporary(fight, attack.attacker, has.title, points, after_rounds(fight, DAY))


@DRINKER.on(STRUCK, of_weapon)
def _drink(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    if outcome.damage and _can_be_drained(profile(fight, attack.target)):
        bestow_levels(fight, attack.target, 2, source=attack.attacker, dc=16)
    if outcome.damage and _can_be_drained(profile(fight, attack.attacker)):
        bestow_levels(fight, attack.attacker, 1, rounds=_HOUR)


@NINE_LIVES.on(STRUCK, of_weapon)
def _take_a_life(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    if outcome.critical and fails(fight, attack, has, "fort 20", "death"):
        kill(fight, attack.target)

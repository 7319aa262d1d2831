"""The named weapons whose powers come with their blows."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_attacker, of_weapon
from tracker.rules.attacks.bonuses import MODIFIERS, dex_denied, flanking_with
from tracker.rules.attacks.resolve import EXTRA_DAMAGE, MULTIPLES, STRUCK, AttackOutcome, Extra
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.delivery import WARDS, penetration_check
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import meets, numbers
from tracker.rules.creature.effects import add_effect, after_rounds, bonus, end_effects, end_openly
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.profile import MORE_WEAPONS, OWN_MODIFIERS, Profile, mine, profile
from tracker.rules.creature.supplies import gain_one
from tracker.rules.creature.weapon_changes import (
    WEAPON_CHANGES,
    WEAPON_MODIFIERS,
    WeaponChange,
    weapons_own,
)
from tracker.rules.creature.weapon_kinds import Property
from tracker.rules.features import Has
from tracker.rules.harm.damage import gain_temporary, kill
from tracker.rules.space.ground import near
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.negative_levels import bestow_levels
from tracker.rules.vocabulary.times import DAY
from tracker.srd.items.kit import releasing
from tracker.srd.items.spell_holders import casts
from tracker.srd.items.weapon_magic import fails, hurled, is_confirmed, sharper
from tracker.srd.items.weapon_properties import in_wrong_hands

_HOUR = 600


def named_weapon(name: str, is_: str, help: str = "", **more: Any) -> Property:
    return Property(name, f"A {is_}. {help}".strip(), stands_for=is_, **more)


AVENGER = named_weapon(
    "holy avenger",
    "+2 cold iron longsword",
    "For a paladin it is +5 and holy, gives SR 5 + level to all beside it too, and casts an area "
    "greater dispel magic at will.",
    wielded=True,
)
THROWER = named_weapon(
    "dwarven thrower",
    "+2 returning warhammer",
    "For a dwarf it is +3, and is hurled for +1d8, or +2d8 at a giant.",
    wielded=True,
)
SUN_BLADE = named_weapon(
    "sun blade",
    "+2 short sword",
    "It has a bastard sword’s damage and feats, +4 against evil, double damage to undead, and "
    "daylight once a day.",
    wielded=True,
)
SMITING = named_weapon(
    "mace of smiting",
    "+3 adamantine heavy mace",
    "+5 against constructs, which a confirmed threat destroys, and ×4 on a critical hit on an "
    "outsider.",
)
PLANES = named_weapon(
    "sword of the planes",
    "+1 longsword",
    "+2 against elementals and +4 against outsiders. Use it to say what plane the fight is on.",
    wielded=True,
)
SUBTLETY = named_weapon(
    "sword of subtlety", "+1 short sword", "+4 on a sneak attack and its damage."
)
STEALER = named_weapon(
    "sword of life stealing",
    "+2 longsword",
    "A critical hit bestows a negative level, and gives 1d6 temporary hit points.",
)
DRINKER = named_weapon(
    "life-drinker", "+1 greataxe", "A wound bestows two negative levels, and one on its wielder."
)
NINE_LIVES = named_weapon(
    "nine lives stealer",
    "+2 longsword",
    "A critical hit kills (Fortitude DC 20), nine times. Its wielder’s items keep the count.",
    wielded=True,
)
SORROW = named_weapon(
    "shifter's sorrow",
    "+1 silver two-bladed sword",
    "+2d6 against shapechangers. Whoever it hits returns to its own form (Will DC 15).",
)
SHATTERSPIKE = named_weapon("shatterspike", "+1 longsword", "+4 to sunder, with Improved Sunder.")
named_weapon("assassin's dagger", "+2 dagger", left="+1 on the DC of a death attack.")
named_weapon("trident of warning", "+2 trident")
MAUL = named_weapon(
    "maul of the titans",
    "+3 greatclub",
    "−4 to hit below Strength 18, and triple damage in a sunder.",
)
named_weapon(
    "mattock of the titans", "+3 adamantine warhammer", "It deals 4d6, as a Gargantuan one."
).on(WEAPON_MODIFIERS, weapons_own)(
    lambda has, it, weapon: [Modifier(3 - it.at_rest.size_rank, has.title, stat="dice size")]
)
STOLEN = Item("stolen soul", "One of a nine lives stealer’s nine.", standing="included", offered=())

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
def _hallowed(has: Has, it: Profile, weapon: Weapon) -> WeaponChange | None:
    return WeaponChange(traits=("good",)) if "paladin" in it.classes else None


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
def _steal(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if outcome.critical and _can_be_drained(profile(fight, attack.target)):
        bestow_levels(fight, attack.target, 1, source=attack.attacker, dc=16)
        points = rolled(fight, attack.attacker, "temporary hit points", Dice(1, 6))
        gain_temporary(fight, attack.attacker, has.title, points, after_rounds(fight, DAY))


@DRINKER.on(STRUCK, of_weapon)
def _drink(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if outcome.damage and _can_be_drained(profile(fight, attack.target)):
        bestow_levels(fight, attack.target, 2, source=attack.attacker, dc=16)
    if outcome.damage and _can_be_drained(profile(fight, attack.attacker)):
        bestow_levels(fight, attack.attacker, 1, rounds=_HOUR)


@NINE_LIVES.on(STRUCK, of_weapon)
def _take_a_life(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    carried = map(read_entry, profile(fight, attack.attacker).items)
    taken = sum(each.count for each in carried if each.item is STOLEN)
    if outcome.critical and taken < 9 and fails(fight, attack, has, "fort 20", "death"):
        kill(fight, attack.target)
        gain_one(fight, attack.attacker, STOLEN.name)


@SMITING.on(STRUCK, of_weapon)
def _shatter(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    foe, threat = profile(fight, attack.target), attack.natural >= attack.weapon.threat
    if foe.type == "construct" and threat and not foe.dead and is_confirmed(fight, attack):
        kill(fight, foe.id)


@SORROW.on(STRUCK, of_weapon)
def _unmask(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    form = profile(fight, attack.target).form
    if form and fails(fight, attack, has, "will 15"):
        end_openly(fight, form)


def _sunders(attack: Attack) -> Modifier | None:
    """The term by which a sunder is known, which is 0 without the feat."""
    return next((each for each in attack.modifiers if each.source == "Improved Sunder"), None)


@SHATTERSPIKE.on(MODIFIERS, of_weapon)
def _splinter(has: Has, fight: Fight, attack: Attack) -> Iterable[Modifier]:
    return sharper(attack, 4, has.title) if (feat := _sunders(attack)) and feat.value else ()


MAUL.on(MULTIPLES, of_weapon)(lambda has, fight, attack: 3 if _sunders(attack) else 1)


@MAUL.on(WEAPON_MODIFIERS, weapons_own)
def _too_heavy(has: Has, it: Profile, weapon: Weapon) -> Iterator[Modifier]:
    yield Modifier(-4 * ((it.score("str") or 0) < 18), "too weak for it", stat="attack")


_PLANES = {"material": 1, "elemental": 2, "astral": 3, "ethereal": 3, "another": 4}


@usable(PLANES, Cost.FREE)
def _say_where(has: Has, it: Profile) -> Usable:
    def attune(fight: Fight, use: Use) -> None:
        end_effects(fight, it.id, has.title)
        plus = (bonus(stat, _PLANES[use.choice], "enhancement") for stat in ("attack", "damage"))
        add_effect(
            fight,
            Effect(on=it.id, name=has.title, weapon=has.printed, modifiers=tuple(plus), quiet=True),
        )

    return Usable(attune, choices=tuple(_PLANES), any_time=True)


casts(SUN_BLADE, 10, {"daylight": 1}, own=True, duration="2 minutes")
SUN_BLADE.on(WEAPON_CHANGES, weapons_own)(lambda *_: WeaponChange(("slashing",), dice=Dice(1, 10)))


@SUN_BLADE.on(WEAPON_MODIFIERS, weapons_own)
def _as_a_bastard_sword(has: Has, it: Profile, weapon: Weapon) -> Iterator[Modifier]:
    """The feats for either sword count, but not twice."""
    short, long = (
        joined(WEAPON_MODIFIERS(it, Weapon(each))) for each in ("short sword", "bastard sword")
    )
    had = {each.source for each in short}
    return (each for each in long if each.value > 0 and each.source not in had)


@usable(AVENGER)
def _dispel(has: Has, it: Profile) -> Iterator[Usable]:
    if level := it.classes.get("paladin"):
        perform, burst = releasing("greater dispel magic", level), Template("burst", 20)
        yield Usable(
            perform, name="area dispel", aimed="area", template=burst, feet=100 + 10 * level
        )


def _beside_the_target(fight: Fight, id: Id, impact: Impact) -> list[Has]:
    return [has for it in _neighbours(fight, id) if (has := it.having(AVENGER))][:1]


def _neighbours(fight: Fight, id: Id) -> list[Profile]:
    it = profile(fight, id)
    return [each for each in near(fight, it.space, 1) if each.id != id] if it.creature.at else []


@AVENGER.on(WARDS, _beside_the_target)
def _shelter(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    it = profile(fight, id)
    paladins = (
        each
        for each in _neighbours(fight, id)
        if each.having(AVENGER) and "paladin" in each.classes
    )
    guard = max(paladins, key=lambda each: each.classes["paladin"], default=None)
    resistance = 5 + guard.classes["paladin"] if guard else 0
    if not (impact.traits.resistible and impact.is_foe(it) and resistance > it.spell_resistance):
        return ""
    sr = Breakdown("SR", (Modifier(resistance, has.title),))
    result = fight.roll(penetration_check(impact, it)._replace(against=lambda: sr))
    return "" if meets(result) else f"{has.title}{numbers(result).text}"

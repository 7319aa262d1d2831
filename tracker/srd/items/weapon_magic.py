"""The magic properties of weapons that do more than add a die of energy."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.weapon import Rider, Weapon
from tracker.rules.attacks.attack import Attack, of_weapon
from tracker.rules.attacks.bonuses import MODIFIERS, WAIVES, armor_class, attack_bonus
from tracker.rules.attacks.resolve import (
    CONFIRMATION,
    EXTRA_DAMAGE,
    FOILS,
    STRUCK,
    AttackOutcome,
    Extra,
)
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import confirm
from tracker.rules.creature.effects import (
    add_effect,
    apply_condition,
    effects_named,
    end_effects,
    until_next_turn,
)
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import MORE_WEAPONS, OWN_MODIFIERS, Profile, mine, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapon_changes import (
    THROWN,
    WEAPON_CHANGES,
    WeaponChange,
    item_name,
    weapons_own,
)
from tracker.rules.creature.weapon_kinds import Property, enhancement_in, singular, weapon_kind
from tracker.rules.creature.weapon_numbers import worked_out
from tracker.rules.features import Has
from tracker.rules.harm.ability_damage import weaken
from tracker.rules.harm.damage import Damage, deal, kill
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.turns.economy import Cost

_SUPPRESSED = "mercy suppressed"
_MISSPELT = {"elve": "elf", "dwarve": "dwarf", "goblin": "goblinoid"}

BANE = Property(
    "bane", "Against the kind named before it: 2 better, and +2d6 damage.", open_ended=True
)
VICIOUS = Property("vicious", "+2d6 damage, and 1d6 to its wielder.")
VORPAL = Property(
    "vorpal",
    "A confirmed natural 20 beheads. Oozes, plants, constructs and undead but vampires survive.",
    left="Whether an odd creature has a head that it needs.",
)
WOUNDING = Property("wounding", "1 Constitution damage to what critical hits can harm.")
DISRUPTION = Property(
    "disruption", "An undead that it hits is destroyed (Will DC 14).", also=("disrupting",)
)
THUNDERING = Property("thundering", "A critical hit adds sonic damage and deafens (Fort DC 14).")
BRILLIANT = Property(
    "brilliant energy", "Passes through armor and shields, and harms no undead or construct."
)
SEEKING = Property("seeking", "Ignores miss chances for concealment.")
DISTANCE = Property("distance", "Doubles the range increment.")
SPEED = Property(
    "speed", "One more attack in a full attack, but not on top of haste.", wielded=True
)
DEFENDING = Property("defending", "Moves some of its plus to AC for a round.", wielded=True)
MERCIFUL = Property("merciful", "+1d6 damage, and all of it nonlethal.", wielded=True)
THROWING = Property("throwing", "It can be thrown, at 10 feet an increment.", wielded=True)
RETURNING = Property("returning", "Throwing it uses none up.")


def is_of_kind(it: Profile, kind: str) -> bool:
    """`undead`, `magical beasts`, `evil outsider`. An outsider's alignment is its subtype."""
    words = [_MISSPELT.get(word, word) for word in map(singular, kind.split())]
    own = " ".join((it.type, *it.subtypes, it.race)).replace("-", " ").split()
    monstrous = "humanoid" in words and ("monstrous" in words) != ("monstrous" in own)
    return bool(words) and set(words) <= set(own) and not monstrous


def sharper(attack: Attack, plus: int, source: str) -> Iterator[Modifier]:
    """What makes its weapon's enhancement `plus` for one attack."""
    return (Modifier(plus, source, "enhancement", stat) for stat in ("attack", "damage"))


def _is_baned(has: Has, fight: Fight, attack: Attack) -> bool:
    """The kind may also stand in brackets, as in `+1 bane (undead) longsword`."""
    kind = has.choice or attack.weapon.name.partition("(")[2].partition(")")[0]
    return is_of_kind(profile(fight, attack.target), kind)


@BANE.on(MODIFIERS, of_weapon)
def _keener(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if _is_baned(has, fight, attack):
        yield from sharper(attack, attack.weapon.enhancement + 2, has.printed)


@BANE.on(EXTRA_DAMAGE, of_weapon)
def _bane(has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    if _is_baned(has, fight, attack):
        yield Extra(has.title, Dice(2, 6))


def _burst(energy: str, sides: int, has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    if attack.critical:
        yield Extra(has.title, Dice(attack.weapon.multiplier - 1, sides), (energy,))


for _name, _energy in ("flaming", "fire"), ("icy", "cold"), ("shocking", "electricity"):
    Property(
        f"{_name} burst",
        f"+1d6 {_energy} damage, and on a critical hit 1d10 for each multiple above 1.",
        riders=(Rider(_energy, Dice(1, 6), _energy),),
    ).on(EXTRA_DAMAGE, of_weapon)(partial(_burst, _energy, 10))
THUNDERING.on(EXTRA_DAMAGE, of_weapon)(partial(_burst, "sonic", 8))


def fails(fight: Fight, attack: Attack, has: Has, peril: str, *against: str, **more: bool) -> bool:
    """Whether a target that still stands fails a save such as `will 14` against a weapon."""
    save, dc = peril.split()
    if not fight.exists(attack.target) or profile(fight, attack.target).dead:
        return False
    threat = Peril(
        has.title,
        "will" if save == "will" else "fort",
        difficulty(int(dc)),
        against=against,
        source=attack.attacker,
        objects=more.get("objects", False),
    )
    return not resists(fight, attack.target, threat)


@THUNDERING.on(STRUCK, of_weapon)
def _deafen(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if outcome.critical and fails(fight, attack, has, "fort 14", "sonic", "deafness"):
        apply_condition(fight, attack.target, "deafened", None, attack.attacker)


@DISRUPTION.on(STRUCK, of_weapon)
def _disrupt(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if profile(fight, attack.target).type == "undead" and fails(fight, attack, has, "will 14"):
        kill(fight, attack.target)


@VICIOUS.on(EXTRA_DAMAGE, of_weapon)
def _flash(has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    yield Extra(has.title, Dice(2, 6))


@VICIOUS.on(STRUCK, of_weapon)
def _backlash(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    deal(fight, attack.attacker, [Damage(rolled(fight, attack.attacker, "backlash", Dice(1, 6)))])


def is_confirmed(fight: Fight, attack: Attack) -> bool:
    """Roll to confirm a threat against a creature that is immune to critical hits."""
    bonus, ac = partial(attack_bonus, fight, attack), partial(armor_class, fight, attack)
    made, words = confirm(fight, Ask(attack.attacker, CONFIRMATION, bonus=bonus, against=ac))
    fight.log("It is a threat{}.", words, secret=True)
    return made


@VORPAL.on(STRUCK, of_weapon)
def _behead(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    it = profile(fight, attack.target)
    if attack.natural != 20 or it.dead:
        return
    vampire = it.body.is_a("vampire") and it.type == "undead"
    if outcome.critical or (vampire and is_confirmed(fight, attack)):
        fight.log("{} is beheaded.", it.creature)
        kill(fight, it.id)


@WOUNDING.on(STRUCK, of_weapon)
def _bleed(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    it = profile(fight, attack.target)
    if not (it.dead or immunity(it, "critical")):
        weaken(fight, it.id, "con", 1)


@BRILLIANT.on(MODIFIERS, of_weapon)
def _pass_through(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    terms = standing_ac(profile(fight, attack.target), touch=attack.touch).terms
    worn = (each for each in terms if each.type in ("armor", "shield") and not each.suppressed)
    yield Modifier(-sum(each.value for each in worn), has.title, stat="ac")


@BRILLIANT.on(FOILS, of_weapon)
def _no_life(has: Has, fight: Fight, attack: Attack) -> str:
    lifeless = profile(fight, attack.target).type in ("undead", "construct")
    return "brilliant energy harms only the living" * lifeless


@SEEKING.on(WAIVES, of_weapon)
def _veer(has: Has, fight: Fight, attack: Attack, hindrance: str) -> str:
    return has.title * (attack.weapon.ranged and hindrance.endswith("concealment"))


@DISTANCE.on(WEAPON_CHANGES, weapons_own)
def _far(has: Has, it: Profile, weapon: Weapon) -> WeaponChange:
    return WeaponChange(range=2)


@SPEED.on(OWN_MODIFIERS, mine)
def _quick(has: Has, it: Profile) -> Iterator[Modifier]:
    yield Modifier(1, has.title, "haste", "attacks")


def hurled(has: Has, it: Profile, increment: int) -> Iterator[Weapon]:
    """The thrown twin of the melee weapon that has a property."""
    for held in (each for each in it.body.weapons if each.name == has.printed and not each.ranged):
        kind, dice = weapon_kind(held).weapon, held.damage
        plain = replace(
            held,
            name=held.name + THROWN,
            damage=dice and replace(dice, flat=0),
            threat=kind.threat,
            multiplier=kind.multiplier,
        )
        yield worked_out(it, replace(plain, ranged=True, thrown=True, increment=increment))


THROWING.on(MORE_WEAPONS, mine)(partial(hurled, increment=10))


@usable(DEFENDING, Cost.FREE)
def _defending(has: Has, it: Profile) -> Usable:
    plus = enhancement_in(has.printed)

    def parry(fight: Fight, use: Use) -> None:
        moved, name = int(use.choice), has.title
        end_effects(fight, it.id, name)
        guard = Effect(on=it.id, name=name, until=until_next_turn(it.id))
        lost = tuple(Modifier(-moved, stat=stat) for stat in ("attack", "damage"))
        add_effect(fight, replace(guard, modifiers=(Modifier(moved, stat="ac"),)))
        add_effect(fight, replace(guard, modifiers=lost, weapon=has.printed, quiet=True))

    return Usable(parry, choices=tuple(map(str, range(1, max(1, plus) + 1))))


@MERCIFUL.on(WEAPON_CHANGES, weapons_own)
def _spare(has: Has, it: Profile, weapon: Weapon) -> WeaponChange:
    name = item_name(weapon.name)
    return WeaponChange(
        nonlethal=not any(e.name == _SUPPRESSED and e.weapon == name for e in it.effects)
    )


@MERCIFUL.on(EXTRA_DAMAGE, of_weapon)
def _sting(has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    if attack.weapon.nonlethal and not attack.lethal:
        yield Extra(has.title, Dice(1, 6))


@usable(MERCIFUL)
def _merciful(has: Has, it: Profile) -> Usable:
    def switch(fight: Fight, use: Use) -> None:
        if effects_named(fight, it.id, _SUPPRESSED):
            end_effects(fight, it.id, _SUPPRESSED)
        else:
            add_effect(fight, Effect(on=it.id, name=_SUPPRESSED, weapon=has.printed, veiled=True))

    off = any(each.name == _SUPPRESSED for each in it.effects)
    return Usable(switch, name="resume mercy" if off else "suppress mercy")

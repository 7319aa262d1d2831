"""Far Shot, Improved Precise Shot and Manyshot."""

from collections.abc import Iterator
from dataclasses import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import out_of_range
from tracker.rules.attacks.bonuses import WAIVES
from tracker.rules.attacks.make_attack import provokes_and_stops
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import strike, wound
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import Profile, mine, profile
from tracker.rules.creature.weapon_changes import WEAPON_CHANGES, WeaponChange
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapons import ready_weapons
from tracker.rules.features import Feature, Has

FAR_SHOT = Feature(
    "Far Shot", "Range increments are half as long again, or doubled for a throw.", kind="feat"
)
IMPROVED_PRECISE_SHOT = Feature(
    "Improved Precise Shot",
    "Shots ignore cover and concealment short of total, and never stray in a grapple.",
    kind="feat",
    needs=(score("dex", 19),),
)
MANYSHOT = Feature(
    "Manyshot",
    "One roll, as a standard action, for two to four arrows at a foe within 30 feet.",
    kind="feat",
    needs=(score("dex", 17),),
)
_MANYSHOT_FEET, _MOST_ARROWS = 30, 4


@FAR_SHOT.on(WEAPON_CHANGES, mine)
def _far(has: Has, archer: Profile, weapon: Weapon) -> WeaponChange | None:
    return WeaponChange(range=2 if weapon.thrown else 1.5) if weapon.ranged else None


@IMPROVED_PRECISE_SHOT.on(WAIVES, of_attacker)
def _precise(has: Has, fight: Fight, attack: Attack, hindrance: str) -> str:
    return has.title if attack.weapon.ranged and hindrance in ("cover", "concealment") else ""


def _bow(fight: Fight, archer: Profile) -> Weapon:
    for weapon in ready_weapons(fight, archer):
        if "drawn" in weapon_kind(weapon).flags:
            return weapon
    raise Refused(f"{archer} has no bow in hand.")


def _volley_hindrances(fight: Fight, use: Use) -> Iterator[str]:
    archer, target = profile(fight, use.user), profile(fight, use.targets[0])
    if why := out_of_range(fight, archer, _bow(fight, archer), target):
        yield why


def _volley(fight: Fight, use: Use) -> None:
    """Only the first arrow can be a critical hit or a sneak attack."""
    archer = profile(fight, use.user)
    arrows = min(_MOST_ARROWS, 2 + max(0, archer.bab - 6) // 5)
    if use.choice and (not use.choice.isdecimal() or not 2 <= int(use.choice) <= arrows):
        raise Refused(f"{archer} can loose from 2 to {arrows} arrows at once.")
    arrows = int(use.choice or arrows)
    attack = plain_attack(archer.id, use.targets[0], _bow(fight, archer))
    attack.modifiers.append(Modifier(-2 * arrows, f"{arrows} arrows", stat="attack"))
    if provokes_and_stops(fight, attack) or not strike(fight, attack).hit:
        return
    for _ in range(arrows - 1):
        if fight.exists(attack.target) and not profile(fight, attack.target).dead:
            wound(fight, replace(attack, volley=True))


@usable(MANYSHOT)
def _manyshot(has: Has, archer: Profile) -> Usable:
    return Usable(
        _volley, aimed="creature", feet=_MANYSHOT_FEET, hostile=True, hindrances=_volley_hindrances
    )

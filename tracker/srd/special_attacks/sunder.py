"""Sunder: an opposed attack roll, then damage to a weapon or a shield."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.engine.wording import Secret
from tracker.errors import Refused
from tracker.model.sheet import SIZES
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.opposed_rolls import (
    add_leverage,
    improved,
    opposed_attack,
    parrying_weapon,
    plain_attack,
)
from tracker.rules.attacks.resolve import finish, interrupted, roll_damage
from tracker.rules.creature.gear import befall, gear_of, has_shield, seen_as
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_kinds import properties_of, weapon_kind
from tracker.rules.creature.weapons import SHIELD, weapon_named
from tracker.rules.creature.worn_armor import pieces_of
from tracker.rules.features import Feature

IMPROVED_SUNDER = Feature(
    "Improved Sunder", "+4 to sunder, without provoking.", kind="feat", needs=(score("str", 13),)
)
STEEL_SHIELD = Feature("Steel shield", "Its shield is harder to sunder than wood.", kind="item")
_ADAMANTINE, _MITHRAL = 20, 15
_HARDNESS = {"dragonhide": 10, "silver": 8}


class Toughness(NamedTuple):
    hardness: int
    hp: int


def _made_of(weapon: Weapon) -> Toughness:
    """By its kind and grip, for a Medium wielder."""
    hands = {"light": 0, "two-handed": 2}.get(weapon.grip, 1)
    if weapon.ranged and not weapon.thrown:
        return Toughness(5, 5)
    if "blade" in weapon_kind(weapon).flags:
        return Toughness(10, (2, 5, 10)[hands])
    if "metal" in weapon_kind(weapon).flags:
        return Toughness(10, (10, 20, 10)[hands])
    return Toughness(5, (2, 5, 10)[hands])


def toughness(it: Profile, item: str) -> Toughness:
    """A shield is wooden unless it is worn as metal, or its bearer has a `steel shield`."""
    if item == SHIELD:
        worn = next((each for each in pieces_of(it.wears) if each.kind == SHIELD), None)
        plus, made = (worn.plus, {worn.material}) if worn else (max(0, it.shield - 2), set())
        heavy, metal = it.shield - plus > 1, worn and worn.metal
        wood, steel = Toughness(5, 15 if heavy else 7), Toughness(10, 20 if heavy else 10)
        hardness, hp = steel if metal or it.having(STEEL_SHIELD) else wood
    else:
        weapon = weapon_named(it, item)
        (hardness, hp), plus = _made_of(weapon), weapon.enhancement
        named = (has.feature.name for has in properties_of(weapon) if has.feature)
        made = {*named, *weapon.traits}
    if "adamantine" in made:
        hardness, hp = _ADAMANTINE, hp * 4 // 3
    elif "mithral" in made:
        hardness = _MITHRAL
    elif material := next((each for each in _HARDNESS if each in made), ""):
        hardness = _HARDNESS[material]
    size = next((each for each in SIZES if item.lower().startswith(f"{each} ")), it.usual_size)
    hp = max(1, int(hp * 2.0 ** (SIZES.index(size) - SIZES.index("medium"))))
    return Toughness(hardness + 2 * plus, hp + 10 * plus)


def _items(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    it = profile(fight, inputs["target"])
    return [*it.creature.holding, *([SHIELD] if has_shield(it) else [])]


class Sunder(AttackDeed, frozen=True, kw_only=True):
    """Win an opposed attack roll to deal your damage to a foe's weapon or shield.

    It needs a slashing or bludgeoning weapon, and provokes from the foe. Two-handed weapons get +4,
    light ones −4, the larger creature +4 a size. Hardness is taken off the damage, and the rest
    adds up until the item breaks. Improved Sunder adds 4 and provokes nothing.
    """

    verb = "sunder"
    title = "Sunder"
    menu = "Maneuver"
    stands_in = True

    item: Annotated[str, Suggest(_items, closed=True)] = ""

    def _item(self, fight: Fight) -> str:
        items = _items(fight, {"target": self.target})
        return next((each for each in items if self.item in ("", each)), "")

    def obstacles(self, fight: Fight, attack: Attack) -> Iterator[str]:
        if not self._item(fight):
            raise Refused(f"{fight.creature(self.target)} holds no weapon or shield to break.")
        traits = attack.weapon.traits
        if "piercing" in traits and not {"slashing", "bludgeoning"}.intersection(traits):
            yield f"A sunder needs a slashing or bludgeoning weapon, not a {attack.weapon.name}."

    def deliver(self, fight: Fight, attack: Attack) -> None:
        it = profile(fight, self.actor)
        if not it.having(IMPROVED_SUNDER):
            provoke(fight, it.id, "tries a sunder", [self.target])
        foe, item = profile(fight, self.target), self._item(fight)
        if not item or interrupted(fight, it, attack):
            return
        theirs = parrying_weapon(fight, foe) if item == SHIELD else weapon_named(foe, item)
        defence = plain_attack(
            foe.id, it.id, parrying_weapon(fight, foe) if theirs.ranged else theirs
        )
        attack.modifiers.append(improved(it, IMPROVED_SUNDER, "attack"))
        add_leverage(fight, attack, defence)
        if opposed_attack(fight, "sunder", attack, defence, goes_on=True):
            _damage(fight, attack, item, toughness(foe, item))
        finish(fight, attack)


def _damage(fight: Fight, attack: Attack, item: str, tough: Toughness) -> None:
    _, rolled = roll_damage(fight, attack, critical=False, extras=False)
    keen = "adamantine" in attack.weapon.traits and tough.hardness < _ADAMANTINE
    hardness, foe = 0 if keen else tough.hardness, profile(fight, attack.target)
    earlier = gear_of(foe, item)
    damage = max(0, rolled.total - hardness) + (earlier.damage if earlier else 0)
    broken = damage >= tough.hp
    befall(fight, foe.id, item, damage=damage, broken=broken)
    fight.log(
        "{} {} {}’s {}{}.",
        fight.creature(attack.attacker),
        "breaks" if broken else "strikes",
        foe.creature,
        seen_as(item),
        Secret(f": {rolled.total} less hardness {hardness}; {max(0, tough.hp - damage)} hp left"),
        working=[rolled],
    )

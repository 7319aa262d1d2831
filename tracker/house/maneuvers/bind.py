"""Bind: lock a foe's weapon or shield with your own, so that neither can be used."""

from collections.abc import Iterator
from typing import Any, Literal

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.errors import Refused
from tracker.model.effect import Link
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed, use_swing
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.opposed_rolls import (
    add_leverage,
    opposed_attack,
    parrying_weapon,
    plain_attack,
)
from tracker.rules.attacks.resolve import declare
from tracker.rules.creature.gear import has_shield
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.relation import Relation
from tracker.rules.creature.status import FACTS
from tracker.rules.creature.weapon_numbers import worked_out
from tracker.rules.creature.weapons import SHIELD, UNUSABLE, is_held, weapon_named
from tracker.rules.space.threat import in_reach
from tracker.rules.turns.economy import Cost, Deed
from tracker.srd.special_attacks.sunder import IMPROVED_SUNDER


def _has(owner: Profile, item: str) -> bool:
    return has_shield(owner) if item == SHIELD else item in owner.creature.holding


def _as_weapon(owner: Profile, item: str) -> Weapon:
    """The roll is a melee one even for a bow. A heavy shield is one-handed, a light one light."""
    if item == SHIELD:
        return worked_out(owner, Weapon(SHIELD, grip="one-handed" if owner.shield > 1 else "light"))
    weapon = weapon_named(owner, item)
    return worked_out(owner, Weapon(item, grip=weapon.grip)) if weapon.ranged else weapon


def _holds(fight: Fight, link: Link) -> bool:
    binder, bound = profile(fight, link.source), profile(fight, link.target)
    if binder.unable or bound.unable or not _has(binder, link.weapon) or not _has(bound, link.item):
        return False
    return in_reach(fight, binder, _as_weapon(binder, link.weapon), bound)


BIND = Relation(
    "bind", "Binding {}", "Bound by {}", _holds, "The bind between {} and {} ends.", True
)


def _items(fight: Fight, id: Id) -> list[str]:
    return [link.weapon if link.source == id else link.item for link in BIND.links(fight, id)]


@UNUSABLE.during(Phase.EARLY)
def _bound(fight: Fight, id: Id, item: str) -> str:
    return "bound" if item in _items(fight, id) else ""


class Bind(AttackDeed, frozen=True, kw_only=True):
    """Win an opposed attack roll to lock a foe's weapon or shield with your weapon, or your shield.

    It provokes from the foe unless you have Improved Sunder. Two-handed weapons get +4 and light
    ones −4; the larger creature gets +4 a size. Neither item can be used, and neither of you can
    leave reach, until you release it or the foe breaks it.
    """

    verb = "bind"
    title = "Bind"
    menu = "Maneuver"
    stands_in = True

    item: Literal["weapon", "shield"] = "weapon"
    withshield: bool = False

    def _their_item(self, fight: Fight) -> str:
        foe = profile(fight, self.target)
        if self.item == SHIELD:
            free: list[str] = [SHIELD] if _has(foe, SHIELD) else []
        else:
            free = [parrying_weapon(fight, foe).name, *foe.creature.holding]
        free = [each for each in free if _has(foe, each) and each not in _items(fight, foe.id)]
        if not free:
            raise Refused(f"{foe} holds no {self.item} that can be bound.")
        return free[0]

    def obstacles(self, fight: Fight, attack: Attack) -> Iterator[str]:
        binder = profile(fight, self.actor)
        self._their_item(fight)
        if self.withshield and (not _has(binder, SHIELD) or _bound(fight, binder.id, SHIELD)):
            raise Refused(f"{binder} has no free shield.")
        if not self.withshield and not is_held(attack.weapon):
            raise Refused(f"{binder} needs a weapon or a shield in hand to bind with.")
        return iter(())

    def deliver(self, fight: Fight, attack: Attack) -> None:
        binder, item = profile(fight, self.actor), self._their_item(fight)
        if (
            not binder.having(IMPROVED_SUNDER)
            and provoke(fight, binder.id, "tries a bind", [self.target]).stopped
        ):
            return
        foe = profile(fight, self.target)
        if self.withshield:
            _make_with(attack, _as_weapon(binder, SHIELD))
        theirs = (
            _as_weapon(foe, item)
            if item != SHIELD and _has(foe, item)
            else parrying_weapon(fight, foe)
        )
        if _contest(fight, "bind", attack, theirs):
            BIND.link(fight, binder.id, foe.id, weapon=attack.weapon.name, item=item)
            fight.log("{} binds {}’s {}.", binder.creature, foe.creature, self.item)


def _make_with(attack: Attack, weapon: Weapon) -> None:
    """It keeps its place in the full attack."""
    attack.bonus += weapon.bonus - attack.weapon.bonus
    attack.weapon = weapon


def _contest(fight: Fight, purpose: str, attack: Attack, theirs: Weapon) -> bool:
    defence = plain_attack(attack.target, attack.attacker, theirs)
    add_leverage(fight, attack, defence)
    return opposed_attack(fight, purpose, attack, defence)


class Release(Deed, frozen=True, kw_only=True):
    """End the binds that you made."""

    verb = "release"
    title = "Release bind"
    menu = "Maneuver"
    cost = Cost.FREE

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not BIND.made_by(fight, self.actor):
            raise Refused(f"{fight.creature(self.actor)} is binding nobody.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        for link in BIND.made_by(fight, self.actor):
            fight.remove(link.id)
            fight.log("{} releases {}.", *map(fight.creature, link.about()))


class BreakBind(Deed, frozen=True, kw_only=True):
    """Spend one attack on an opposed attack roll to get free. The bound weapon may make it."""

    verb = "breakbind"
    title = "Break bind"
    menu = "Maneuver"
    cost = Cost.ATTACK

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not BIND.made_on(fight, self.actor):
            raise Refused(f"{fight.creature(self.actor)} is not bound.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        link = BIND.made_on(fight, self.actor)[0]
        attack = use_swing(fight, self.actor, link.source, "" if link.item == SHIELD else link.item)
        _make_with(attack, _as_weapon(profile(fight, self.actor), attack.weapon.name))
        if not declare(fight, self.actor, link.source) or not fight.get(Link, link.id):
            return
        theirs = _as_weapon(profile(fight, link.source), link.weapon)
        if _contest(fight, "breaking the bind", attack, theirs):
            fight.remove(link.id)
            fight.log("{} breaks free of {}.", *map(fight.creature, (link.target, link.source)))


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    return {"bound": sorted({SHIELD if item == SHIELD else "weapon" for item in _items(fight, id)})}

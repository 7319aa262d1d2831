"""Disarm: an opposed attack roll that knocks a weapon away, or snatches something carried."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.opposed_rolls import (
    add_leverage,
    improved,
    may_counter,
    opposed_attack,
    parrying_weapon,
    plain_attack,
    without_weapon,
)
from tracker.rules.attacks.resolve import interrupted
from tracker.rules.creature.gear import befall, carried, drop_weapon, seen_as
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapons import is_held, weapon_named
from tracker.rules.features import Feature

IMPROVED_DISARM = Feature(
    "Improved Disarm",
    "+4 to disarm, without provoking or risking a counter.",
    kind="feat",
    needs=(score("int", 13),),
)
LOCKED_GAUNTLET = Feature("Locked gauntlet", "+10 against being disarmed.", kind="item")
_MADE_FOR_IT = {
    **dict.fromkeys(("flail", "heavy flail", "dire flail", "nunchaku"), 2),
    **dict.fromkeys(("ranseur", "spiked chain", "whip"), 2),
    "sai": 4,
}


def _items(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    id = inputs["target"]
    return [*fight.creature(id).holding, *(thing.name for thing in carried(fight, id))]


class Disarm(AttackDeed, frozen=True, kw_only=True):
    """Win an opposed attack roll to knock a weapon or a carried thing from a foe's hands.

    It provokes from the foe, and damage from that attack spoils it. Two-handed weapons get +4,
    light ones and bare hands −4, the larger creature +4 a size; whatever is not a melee weapon
    defends at −4. With `unarmed` you end up holding the item. If you lose, the foe may try to
    disarm you. Improved Disarm adds 4, and there is neither provoking nor a counter.
    """

    verb = "disarm"
    title = "Disarm"
    menu = "Maneuver"
    stands_in = True

    item: Annotated[str, Suggest(_items, closed=True)] = ""
    unarmed: bool = False

    def _item(self, fight: Fight) -> str:
        items = _items(fight, {"target": self.target})
        return next((each for each in items if self.item in ("", each)), "")

    def adapted(self, fight: Fight, attack: Attack) -> Attack:
        bare = self.unarmed or attack.weapon.ranged
        return without_weapon(profile(fight, self.actor), attack) if bare else attack

    def obstacles(self, fight: Fight, attack: Attack) -> Iterator[str]:
        if not self._item(fight):
            raise Refused(f"{fight.creature(self.target)} holds nothing that can be knocked away.")
        return iter(())

    def deliver(self, fight: Fight, attack: Attack) -> None:
        trained = (it := profile(fight, self.actor)).having(IMPROVED_DISARM)
        hurt = not trained and provoke(fight, it.id, "tries a disarm", [self.target]).foiled
        if hurt or interrupted(fight, it, attack):
            fight.log("{}’s disarm is spoiled.", fight.creature(self.actor))
            return
        item = self._item(fight)
        if not item or _attempt(fight, attack, item) or trained:
            return
        armed = attack.weapon.name in fight.creature(self.actor).holding
        if armed and may_counter(fight, self.target, self.actor):
            _counter(fight, self.target, self.actor, attack.weapon.name)


def _defence(fight: Fight, it: Profile, attacker: Id, item: str) -> Attack:
    wielded = weapon_named(it, item) if item in it.creature.holding else None
    melee = wielded if wielded and not wielded.ranged else None
    defence = plain_attack(it.id, attacker, melee or parrying_weapon(fight, it))
    locked = bool(wielded and it.having(LOCKED_GAUNTLET))
    defence.modifiers.append(Modifier(10 * locked, "locked gauntlet", stat="attack"))
    add_leverage(fight, defence, grip=bool(melee))
    if not melee:
        defence.modifiers.append(Modifier(-4, "not a melee weapon", stat="attack"))
    return defence


def _attempt(fight: Fight, attack: Attack, item: str, *, counter: bool = False) -> bool:
    it, foe = profile(fight, attack.attacker), profile(fight, attack.target)
    edge = _MADE_FOR_IT.get(weapon_kind(attack.weapon).name, 0)
    attack.modifiers += [
        improved(it, IMPROVED_DISARM, "attack"),
        Modifier(edge, "a weapon made to disarm", stat="attack"),
    ]
    add_leverage(fight, attack)
    purpose, defence = "counter-disarm" if counter else "disarm", _defence(fight, foe, it.id, item)
    if not opposed_attack(fight, purpose, attack, defence, counter=counter):
        return False
    taker = None if is_held(attack.weapon) else it.id
    if thing := next((each for each in carried(fight, foe.id) if each.name == item), None):
        thing.lost(fight, taker)
    elif item in fight.creature(foe.id).holding and taker:
        befall(fight, foe.id, item, holder=taker)
        fight.log("{} snatches {}’s {}.", it.creature, foe.creature, seen_as(item))
    elif item in fight.creature(foe.id).holding:
        drop_weapon(fight, foe.id, item)
    return True


def _counter(fight: Fight, defender: Id, attacker: Id, item: str) -> None:
    weapon = parrying_weapon(fight, profile(fight, defender))
    _attempt(fight, plain_attack(defender, attacker, weapon), item, counter=True)

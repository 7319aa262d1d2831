"""Weapons that are dropped, snatched or broken, and other things that a creature carries."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.model.gear import Gear
from tracker.model.record import Id
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapons import SHIELD, UNUSABLE


class Carried(Struct, frozen=True):
    """Something other than a wielded weapon that a disarm can take."""

    name: str
    lost: Callable[[Fight, Id | None], None]
    """Given who has snatched it, or None when it falls in the carrier's square."""


CARRIED: Hook[[Fight, Id], Iterable[Carried]] = Hook()


def carried(fight: Fight, id: Id) -> list[Carried]:
    return joined(CARRIED(fight, id))


def gear_of(it: Profile, weapon: str) -> Gear | None:
    return next((each for each in it.gear if each.name == item_name(weapon)), None)


def has_shield(it: Profile) -> bool:
    gear = gear_of(it, SHIELD)
    return it.shield > 0 and not (gear and gear.lost)


def whereabouts(gear: Gear) -> str:
    """Words that follow “is”."""
    if gear.broken:
        return "broken"
    if gear.holder:
        return "in another’s hands"
    return f"on the ground at {gear.at}" if gear.at else ""


@UNUSABLE.add
def _lost(fight: Fight, id: Id, weapon: str) -> str:
    gear = gear_of(profile(fight, id), weapon)
    return whereabouts(gear) if gear else ""


def befall(fight: Fight, id: Id, weapon: str, **fields: Any) -> None:
    """Change what has become of an item. A lost one leaves its owner's hands."""
    it, name = profile(fight, id), item_name(weapon)
    gear = replace(gear_of(it, name) or Gear(id=f"{id}.gear:{name}", of=id, name=name), **fields)
    fight.write(gear.id, gear if gear.lost or gear.damage else None)
    if gear.lost:
        fight.update(id, holding=tuple(n for n in it.creature.holding if item_name(n) != name))


def recover(fight: Fight, id: Id, weapon: str) -> None:
    befall(fight, id, weapon, at=None, holder="", broken=False)


def drop_weapon(fight: Fight, id: Id, weapon: str) -> None:
    creature = fight.creature(id)
    if creature.at:
        befall(fight, id, weapon, at=creature.at)
        fight.log("{} drops the {}.", creature, seen_as(weapon))


def seen_as(weapon: str) -> str:
    """What an onlooker would call it: its enchantments do not show."""
    words = item_name(weapon).split(" (")[0].split(" of ")[0].split()
    return words[-1] if any(word.startswith("+") for word in words) else " ".join(words)


def drop_everything(fight: Fight, id: Id) -> None:
    for weapon in dict.fromkeys(map(item_name, profile(fight, id).creature.holding)):
        drop_weapon(fight, id, weapon)
    for thing in carried(fight, id):
        thing.lost(fight, None)


def _pass_on(gear: Gear, fight: Fight, taker: Id | None) -> None:
    holder = fight.creature(gear.holder)
    if taker == gear.of:
        recover(fight, gear.of, gear.name)
    else:
        befall(fight, gear.of, gear.name, holder=taker or "", at=None if taker else holder.at)
    fight.log("{} loses the {}.", holder, seen_as(gear.name))


@CARRIED.add
def snatched(fight: Fight, id: Id) -> Iterator[Carried]:
    """The weapons that it has taken from others."""
    for gear in fight.filed(Gear, id):
        if gear.holder == id:
            yield Carried(f"captured {gear.name}", partial(_pass_on, gear))

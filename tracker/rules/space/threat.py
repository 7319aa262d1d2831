"""Reach and threat."""

from tracker.engine.fight import Fight
from tracker.engine.table import kept_by_bearing
from tracker.grid.ground import Ground
from tracker.grid.patch import Patch
from tracker.grid.reach import reaches
from tracker.grid.squares import FEET_PER_SQUARE, Space, feet_across
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile, of_the_build, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.weapons import all_weapons, is_whip, melee_weapons
from tracker.rules.space.ground import ground, ground_between, longest_reach, near, within_reach_of


def reach_of(it: Profile, weapon: Weapon) -> tuple[int, int]:
    """How far a melee weapon reaches, and the distance that it reaches only beyond, in feet."""
    if weapon.reach == "natural":
        return it.reach + weapon.further, 0
    times = 3 if is_whip(weapon) else 2
    return max(times * it.reach, FEET_PER_SQUARE), it.reach if weapon.reach == "long" else 0


def rise(one: Profile, other: Profile) -> int:
    """Feet between the nearest levels of two creatures, each as tall as its space is wide."""
    if one.creature.floor + one.creature.height == other.creature.floor + other.creature.height:
        return 0
    low, high = sorted((one, other), key=lambda it: it.creature.altitude)
    top = low.creature.altitude + (low.side - 1) * FEET_PER_SQUARE
    return max(0, high.creature.altitude - top - high.creature.floor % FEET_PER_SQUARE)


def distance(one: Profile, other: Profile, other_at: Space | None = None) -> int:
    """Feet between the nearest squares, counting height."""
    level, up = feet_across(*one.space.gap(other_at or other.space)), rise(one, other)
    return feet_across(level // FEET_PER_SQUARE, up // FEET_PER_SQUARE) if up else level


def adjacent(fight: Fight, one: Profile, other: Profile) -> bool:
    close = distance(one, other) <= FEET_PER_SQUARE
    return close and ground_between(fight, one, other).line_of_effect(one.space, other.space)


def in_reach(
    fight: Fight,
    it: Profile,
    weapon: Weapon,
    target: Profile,
    *,
    standing: Space | None = None,
    target_at: Space | None = None,
) -> bool:
    """Whether a melee weapon reaches. Either creature can be imagined somewhere else."""
    here, there = standing or it.space, target_at or target.space
    return reaches(here, there, *reach_of(it, weapon), rise(it, target)) and (
        ground(fight) if standing or target_at else ground_between(fight, it, target)
    ).line_of_effect(here, there)


def threat_weapons(fight: Fight, it: Profile) -> list[Weapon]:
    """The best first."""
    return fight.derived(it.id, _threat_weapons)


def _threat_weapons(fight: Fight, id: Id) -> list[Weapon]:
    it = profile(fight, id)
    if it.unable or Flag.NO_THREAT in it.flags or it.creature.at is None:
        return []
    return sorted(melee_weapons(fight, it), key=lambda weapon: -weapon.bonus)


def threatening_weapon(
    fight: Fight,
    it: Profile,
    target: Profile,
    *,
    standing: Space | None = None,
    target_at: Space | None = None,
) -> Weapon | None:
    """Its best weapon that threatens the target, if any does."""
    for weapon in threat_weapons(fight, it):
        if in_reach(fight, it, weapon, target, standing=standing, target_at=target_at):
            return weapon
    return None


def threatens(fight: Fight, it: Profile, target: Profile) -> bool:
    return threatening_weapon(fight, it, target) is not None


def threatened_squares(fight: Fight, it: Profile) -> Patch:
    """Its own squares excluded."""
    land = ground(fight)
    found = Patch(land.row)
    for feet in {reach_of(it, weapon) for weapon in threat_weapons(fight, it)}:
        found |= land.recall(Ground.band, it.space, *feet)
    return found


def threateners(fight: Fight, target: Profile) -> list[Profile]:
    """The foes that threaten a creature."""
    return [profile(fight, id) for id in _threateners(fight, target)]


@kept_by_bearing
def _threateners(fight: Fight, target: Profile) -> list[Id]:
    return [it.id for it in within_reach_of(fight, target.space) if _menaces(fight, it, target)]


def threatened_by(fight: Fight, it: Profile) -> list[Profile]:
    """The foes that a creature threatens."""
    return [profile(fight, id) for id in _threatened_by(fight, it)]


@kept_by_bearing
def _threatened_by(fight: Fight, it: Profile) -> list[Id]:
    around = near(fight, it.space, longest_reach(it))
    return [target.id for target in around if _menaces(fight, it, target)]


def _menaces(fight: Fight, it: Profile, target: Profile) -> bool:
    """Whether it threatens a foe. Many who are asked about are plainly too far off."""
    if it.id == target.id or max(it.space.gap(target.space)) > _farthest(it):
        return False
    return hostile(fight, it.creature, target.creature) and threatens(fight, it, target)


@of_the_build
def _farthest(it: Profile) -> int:
    """In squares, with any weapon that it has."""
    return max(reach_of(it, weapon)[0] for weapon in all_weapons(it)) // FEET_PER_SQUARE

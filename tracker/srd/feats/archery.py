"""Point Blank Shot and Rapid Shot. Precise Shot is beside the penalty that it waives."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.model.weapon import Routine, Swing, Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import WeaponName
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.full_attack import ROUTINES, printed_routine
from tracker.rules.attacks.make_attack import DeclaredRoutine
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapons import weapon_named
from tracker.rules.space.threat import distance

POINT_BLANK = 30


@MODIFIERS.add
def _point_blank(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    it = profile(fight, attack.attacker)
    trained = attack.weapon.ranged and it.has("point blank shot")
    if trained and distance(it, profile(fight, attack.declared)) <= POINT_BLANK:
        yield from (Modifier(1, "Point Blank Shot", stat=stat) for stat in ("attack", "damage"))


def _rapidly(it: Profile, weapon: Weapon) -> Routine:
    """A routine whose first two shots are equal is printed with the feat already."""
    shots = [swing for swing in printed_routine(it, weapon) if swing.weapon == weapon.name]
    if shots[:1] == shots[1:2]:
        return tuple(shots)
    return tuple(Swing(weapon.name, swing.bonus - 2) for swing in (shots[0], *shots))


def _bows(it: Profile) -> list[Weapon]:
    weapons = [each for each in it.sheet.weapons if each.ranged and each.grip != "natural"]
    return sorted(weapons, key=lambda weapon: weapon.name not in it.creature.holding)


@ROUTINES.add
def _routines(fight: Fight, id: Id) -> list[Routine]:
    it = profile(fight, id)
    return [_rapidly(it, weapon) for weapon in _bows(it)] if it.has("rapid shot") else []


class RapidShot(DeclaredRoutine, frozen=True, kw_only=True):
    """A full attack with one more ranged attack at your best bonus, and all of them at −2."""

    verb = "rapidshot"
    title = feat = "Rapid Shot"

    weapon: WeaponName = ""

    def swings(self, fight: Fight) -> Routine:
        it = profile(fight, self.actor)
        weapon = weapon_named(it, self.weapon) if self.weapon else next(iter(_bows(it)), None)
        if weapon not in _bows(it) or weapon is None:
            raise Refused("Rapid Shot needs a ranged weapon.")
        return _rapidly(it, weapon)

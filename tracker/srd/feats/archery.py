"""Point Blank Shot, Precise Shot and Rapid Shot."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.model.weapon import Routine, Swing, Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import WeaponName
from tracker.rules.attacks.bonuses import MODIFIERS, WAIVES
from tracker.rules.attacks.full_attack import ROUTINES, printed_routine
from tracker.rules.attacks.make_attack import DeclaredRoutine
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapons import weapon_named
from tracker.rules.features import Feature, Has
from tracker.rules.space.threat import distance

POINT_BLANK = 30
POINT_BLANK_SHOT = Feature(
    "Point Blank Shot", "+1 on ranged attacks and their damage within 30 feet.", kind="feat"
)
PRECISE_SHOT = Feature("Precise Shot", "No penalty for firing into melee.", kind="feat")
RAPID_SHOT = Feature(
    "Rapid Shot",
    "One more ranged attack in a full attack, with all of them at −2.",
    kind="feat",
    needs=(score("dex", 13),),
)


@POINT_BLANK_SHOT.on(MODIFIERS, of_attacker)
def _point_blank(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    attacker, target = profile(fight, attack.attacker), profile(fight, attack.declared)
    if attack.weapon.ranged and distance(attacker, target) <= POINT_BLANK:
        yield from (Modifier(1, has.title, stat=stat) for stat in ("attack", "damage"))


@PRECISE_SHOT.on(WAIVES, of_attacker)
def _precise(has: Has, fight: Fight, attack: Attack, hindrance: str) -> str:
    return has.title if hindrance == "firing into melee" else ""


def _rapidly(it: Profile, weapon: Weapon) -> Routine:
    """A routine whose first two shots are equal is printed with the feat already."""
    shots = [swing for swing in printed_routine(it, weapon) if swing.weapon == weapon.name]
    if shots[:1] == shots[1:2]:
        return tuple(shots)
    return tuple(Swing(weapon.name, swing.bonus - 2) for swing in (shots[0], *shots))


def _bows(it: Profile) -> list[Weapon]:
    weapons = [each for each in it.weapons if each.ranged and each.grip != "natural"]
    return sorted(weapons, key=lambda weapon: weapon.name not in it.creature.holding)


@RAPID_SHOT.on(ROUTINES, own)
def _routines(has: Has, fight: Fight, id: Id) -> list[Routine]:
    it = profile(fight, id)
    return [_rapidly(it, weapon) for weapon in _bows(it)]


class RapidShot(DeclaredRoutine, frozen=True, kw_only=True):
    """A full attack with one more ranged attack at your best bonus, and all of them at −2."""

    verb = "rapidshot"
    title = "Rapid Shot"
    needs = RAPID_SHOT

    weapon: WeaponName = ""

    def swings(self, fight: Fight) -> Routine:
        it = profile(fight, self.actor)
        weapon = weapon_named(it, self.weapon) if self.weapon else next(iter(_bows(it)), None)
        if weapon not in _bows(it) or weapon is None:
            raise Refused("Rapid Shot needs a ranged weapon.")
        return _rapidly(it, weapon)

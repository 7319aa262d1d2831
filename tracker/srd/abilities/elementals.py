"""The masteries of the elementals."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import D20
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.usables import Usable
from tracker.rules.casting.zones import end_origin
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.movement.maneuverability import is_flying
from tracker.rules.movement.moves import Travel
from tracker.rules.space.land import afoot, underfoot
from tracker.rules.turns.economy import FORBIDS, Deed, of_actor
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import HELPS, Do
from tracker.srd.abilities.heat_and_cold import SEARING, in_water
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.flames import PutOut
from tracker.srd.places.water import in_deep_water
from tracker.srd.special_attacks.bull_rush import PUSHES, SHOVE_MODIFIERS

AIR_MASTERY = ability("Air mastery", "Airborne foes are at −1 on attacks and damage against it.")
EARTH_MASTERY = ability(
    "Earth mastery",
    "+1 on attacks and damage if both are on the ground; −4 against a foe in the air or afloat.",
)
WATER_MASTERY = ability(
    "Water mastery", "+1 on attacks and damage if both are in water; −4 if either is on land."
)
PUSH = ability("Push", "Its bull rush provokes nothing, and has its mastery.", flags=(PUSHES,))
DRENCH = ability("Drench", "Its touch puts out flames, and dispels fire magic by its Hit Dice.")


def _edge(name: str, value: int) -> Iterator[Modifier]:
    return (Modifier(value, name, stat=stat) for stat in ("attack", "damage"))


def _on_earth(fight: Fight, it: Profile, foe: Profile) -> int:
    if is_flying(foe) or in_deep_water(fight, foe):
        return -4
    return int(not it.creature.height)


@AIR_MASTERY.on(MODIFIERS, of_target)
def _air(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    return _edge(has.title, -is_flying(profile(fight, attack.attacker)))


@EARTH_MASTERY.on(MODIFIERS, of_attacker)
def _earth(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    pair = profile(fight, attack.attacker), profile(fight, attack.target)
    return _edge(has.title, _on_earth(fight, *pair))


@PUSH.on(SHOVE_MODIFIERS, own)
def _push(has: Has, fight: Fight, id: Id, foe: Id) -> Iterator[Modifier]:
    if (it := profile(fight, id)).having(EARTH_MASTERY):
        yield Modifier(_on_earth(fight, it, profile(fight, foe)), EARTH_MASTERY.name)


@WATER_MASTERY.on(MODIFIERS, of_attacker)
def _water(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    pair = profile(fight, attack.attacker), profile(fight, attack.target)
    dry = [each for each in pair if not in_water(fight, each)]
    return _edge(has.title, -4 * any(map(afoot, dry)) if dry else 1)


def _drench(impact: Impact, it: Profile) -> None:
    fight, level = impact.fight, impact.origin.caster_level
    for effect in SEARING.effects_on(it):
        end_openly(fight, effect)
    on_it = (each.origin for each in it.effects)
    around = (a.origin for a in fight.all(SpellArea) if set(a.squares) & set(it.space.squares()))
    for origin in {each.id: each for each in (*on_it, *around) if each and each.id}.values():
        if origin.kind == "spell" and "fire" in origin.spell.traits:
            check = rolled(fight, impact.roller, "dispel check", D20) + min(10, level)
            if check > 10 + origin.caster_level:
                end_origin(fight, origin.id)


@power(DRENCH)
def _drenching(has: Has, it: Profile) -> Usable:
    return Usable(Does(PutOut(lanterns=100), Do(_drench, HELPS)), aimed="creature", feet=it.reach)


SHUNS_WATER = ability("Shuns water", "It cannot enter water.")


@SHUNS_WATER.on(FORBIDS, of_actor)
def _stay_dry(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    """It steps over a stream that is narrower than it is."""
    if isinstance(deed, Travel) and not in_water(fight, it := profile(fight, deed.actor)):
        for square in deed.route(fight).squares:
            spots = underfoot(fight, it, it.space.moved_to(square))
            if spots and all(spot.ground.endswith("water") for spot in spots):
                yield f"{it} cannot enter the water at {square}."
                return

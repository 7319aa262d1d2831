"""The masteries of the elementals, and bodies that burn or freeze."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import D20, Dice
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import STRUCK, Outcome
from tracker.rules.attacks.riders import afflict, harm, on_hit, rolled
from tracker.rules.casting.usables import Usable
from tracker.rules.casting.zones import end_origin
from tracker.rules.creature.ability_figures import Hurt, figures_of, lacks_figures
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.immunity import immune_to, immunity
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.movement.maneuverability import is_flying
from tracker.rules.movement.moves import Travel, of_the_actor
from tracker.rules.space.land import afoot, underfoot
from tracker.rules.turns.economy import FORBIDS, Cost, Deed
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, Do
from tracker.srd.abilities.corrosion import ruin_weapon
from tracker.srd.abilities.printed import (
    Printed,
    ability,
    harms,
    is_bodily,
    maul,
    peril_from,
    power,
    printed_in,
)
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
BURN = ability(
    "Burn",
    "Its slam sets fire on a failed Reflex save: 1d6 a round, until it is put out with `escape`. "
    "Whoever hits it with a bare body is scorched and must save too.",
    "dc",
)
HEAT = ability(
    "Heat",
    "Whoever hits it with a bare body takes this damage. With a DC, a weapon that hits it must "
    "save or be destroyed. Its own attacks have it as printed.",
)
COLD = ability("Cold", "Whoever hits it with a bare body takes this damage.", "harm")
COMBUSTION = ability(
    "Combustion",
    "A hit sets fire on a failed Reflex save, for this damage each round.",
    "harm",
    "dc",
)
for _kind, _other in ("fire", "cold"), ("cold", "fire"):
    ability(
        f"{_kind.title()} traits",
        f"Immune to {_kind}, and vulnerable to {_other}.",
        flags=(*immune_to(_kind), f"vulnerable to {_other}"),
    )
_FLAMES = Dice(1, 6)


def _edge(name: str, value: int) -> Iterator[Modifier]:
    return (Modifier(value, name, stat=stat) for stat in ("attack", "damage"))


def _in_water(fight: Fight, it: Profile) -> bool:
    return any(spot.ground.endswith("water") for spot in underfoot(fight, it))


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
    dry = [each for each in pair if not _in_water(fight, each)]
    return _edge(has.title, -4 * any(map(afoot, dry)) if dry else 1)


def _drench(impact: Impact, it: Profile) -> None:
    fight, level = impact.fight, impact.origin.caster_level
    for effect in (*ABLAZE.effects_on(it), *SEARING.effects_on(it)):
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
    return Usable(Does(Do(_drench, HELPS)), aimed="creature", feet=it.reach)


ABLAZE = Lasting(
    "on fire",
    escape=Escape(cost=Cost.MOVE, attempt=lambda *_: True),
    dispellable=False,
)


SEARING = Lasting(
    "burning fiercely",
    escape=Escape(cost=Cost.FULL_ROUND, attempt=lambda *_: True),
    dispellable=False,
)


def _set_fire(has: Has, fight: Fight, it: Profile, id: Id) -> None:
    figures = figures_of(has)
    flames = SEARING if "hard to put out" in figures.words else ABLAZE
    burning = flames.lasting(str(figures.lasts or "1d4 rounds"))
    if not immunity(profile(fight, id), "fire"):
        Printed(has, Save(*harms(figures.harm), burning)).befall(fight, it, [id])


@ABLAZE.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _burn_on(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and _in_water(fight, profile(fight, id)):
        end_openly(fight, has.effect)
    elif has.effect:
        hurts = printed_in(impact_of(fight, has.effect)).harm
        harm(
            fight, id, rolled(fight, "", "flames", hurts[0].dice if hurts else _FLAMES), "fire", ""
        )


SEARING.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)(_burn_on)


def _ignites(feature: Feature) -> None:
    @on_hit(feature)
    def ignite(fight: Fight, attack: Attack, rider: Rider) -> None:
        it = profile(fight, attack.attacker)
        if (has := it.having(feature)) and not lacks_figures(has):
            _set_fire(has, fight, it, attack.target)
        else:
            afflict(fight, attack, rider)


_ignites(BURN)
_ignites(COMBUSTION)


@BURN.on(STRUCK, of_target)
def _scorch(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    it = profile(fight, attack.target)
    if is_bodily(attack) and not it.having(HEAT):
        riders = (rider for weapon in it.weapons for rider in weapon.riders)
        flames = [Hurt(r.damage, "fire") for r in riders if r.damage and r.damage_type == "fire"]
        maul(fight, it, attack.attacker, "flames", flames[:1])
        _set_fire(has, fight, it, attack.attacker)


def _sear(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    """An azer's heat, which has neither `touch` nor a DC, is only in its own blows."""
    it, figures = profile(fight, attack.target), figures_of(has)
    if is_bodily(attack) and (has.feature is COLD or has.dc or "touch" in figures.words):
        maul(fight, it, attack.attacker, has.key, figures.harm)
    elif has.dc:
        ruin_weapon(fight, attack, peril_from(fight, it, has, objects=True))


HEAT.on(STRUCK, of_target)(_sear)
COLD.on(STRUCK, of_target)(_sear)


SHUNS_WATER = ability("Shuns water", "It cannot enter water.")


@SHUNS_WATER.on(FORBIDS, of_the_actor)
def _stay_dry(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    """It steps over a stream that is narrower than it is."""
    if isinstance(deed, Travel) and not _in_water(fight, it := profile(fight, deed.actor)):
        for square in deed.route(fight).squares:
            spots = underfoot(fight, it, it.space.moved_to(square))
            if spots and all(spot.ground.endswith("water") for spot in spots):
                yield f"{it} cannot enter the water at {square}."
                return

"""Spells that a master shares with its animal, or sends by its familiar."""

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.creature import PARTY
from tracker.model.effect import Effect, flagged
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.spell import Aim
from tracker.rules.casting.delivery import TOOK_EFFECT
from tracker.rules.casting.held_charges import HOLDS_CHARGE, can_be_held, charge_of
from tracker.rules.casting.resolution import DIVERTS, resolve
from tracker.rules.casting.targets import SHARES_SPELLS, needs, takes_a_creature
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import add_effect, effects_on, end_openly
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied
from tracker.rules.features import Has
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import Behaviour
from tracker.rules.vocabulary.impact import Impact
from tracker.srd.classes.gifts import magical_feature, touches

DELIVERS = magical_feature(
    "Deliver touch spells",
    "It holds a harmful touch spell that its master casts on it, or any other once it has made "
    "ready, and delivers it by touch.",
)
_SHARED, _READY = "shared with its master", "ready for a touch spell"


def _animals_of(fight: Fight, master: Id) -> list[Profile]:
    bonds = (each for each in fight.filed(Effect, flagged(SHARES_SPELLS)) if each.source == master)
    return [profile(fight, each.on) for each in bonds]


def _beside(one: Profile, other: Profile) -> bool:
    return bool(one.creature.at and other.creature.at) and distance(one, other) <= FEET_PER_SQUARE


@DIVERTS.add
def _share(impact: Impact, behaviour: Behaviour, ids: list[Id]) -> str:
    """A master shares whatever helps it, short of a new form or a journey."""
    fight, origin = impact.fight, impact.origin
    animals = _animals_of(fight, origin.caster)
    if not (animals and (master := impact.caster)) or origin.kind != "spell" or impact.area:
        return ""
    for it in (each for each in animals if _beside(master, each) and not each.dead):
        expected = behaviour.step.forecast(impact, it)
        plain = needs(origin) in ("nothing", "targets") and not takes_a_creature(origin)
        welcome = (expected.help or expected.healing) and not (expected.harm or expected.damage)
        if ids == [it.id] and it.having(DELIVERS) and can_be_held(origin) and not impact.repeated:
            if _READY in it.flags or not welcome:
                _hand_over(impact, it)
                ids.clear()
        elif master.id in ids and it.id not in ids and plain and welcome and master.caster_level:
            ids.append(it.id)
    return ""


def _hand_over(impact: Impact, familiar: Profile) -> None:
    fight, origin = impact.fight, replace(impact.origin, id="")
    for effect in familiar.effects:
        if {_READY, HOLDS_CHARGE}.intersection(effect.flags):
            fight.remove(effect.id)
    name = f"charge of {origin.spell}"
    add_effect(
        fight, Effect(on=familiar.id, name=name, origin=origin, flags=(HOLDS_CHARGE,), veiled=True)
    )
    fight.log("{} carries the spell.", familiar.creature, secret=familiar.creature.side != PARTY)


@TOOK_EFFECT.add
def _tether(fight: Fight, impact: Impact) -> None:
    """What was cast on the animal itself is its own. A new spell loses the one that it carries."""
    origin = impact.origin
    for it in _animals_of(fight, origin.caster) if origin.kind == "spell" else ():
        if it.id in impact.aim.targets:
            continue
        if held := charge_of(it):
            fight.remove(held.id)
        for effect in effects_on(fight, it.id) if not impact.area else ():
            if effect.origin and effect.origin.id and effect.origin.id == origin.id:
                fight.put(replace(effect, flags=(*effect.flags, _SHARED)))


@SETTLE.during(Settling.RELEASES)
def _stray(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for effect in fight.filed(Effect, flagged(_SHARED)):
        master = effect.origin.caster if effect.origin else ""
        if not (
            fight.exists(master) and _beside(profile(fight, master), profile(fight, effect.on))
        ):
            end_openly(fight, effect)


def _make_ready(fight: Fight, use: Use) -> None:
    if _READY not in profile(fight, use.user).flags:
        add_effect(fight, Effect(on=use.user, name=_READY, flags=(_READY,), veiled=True))


def _deliver(fight: Fight, use: Use) -> None:
    """After a miss it still holds the charge."""
    it, other = profile(fight, use.user), profile(fight, use.targets[0])
    held, willing = charge_of(it), allied(fight, it.creature, other.creature)
    if held and held.origin and (willing or touches(fight, it.id, other.id)):
        fight.remove(held.id)
        origin = replace(held.origin, spell=replace(held.origin.spell, attack=""))
        resolve(fight, origin, Aim((other.id,)))


@usable(DELIVERS)
def _as_toucher(has: Has, it: Profile) -> Usable:
    if charge_of(it):
        return Usable(_deliver, name="deliver touch spell", aimed="creature", feet=FEET_PER_SQUARE)
    return Usable(_make_ready, name="carry a touch spell", cost=Cost.FREE, any_time=True)

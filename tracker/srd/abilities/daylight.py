"""What sunlight, and a spell as bright, do to those who live in the dark."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.model.creature import Creature
from tracker.model.effect import Effect, flagged
from tracker.model.encounter import Clock
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import (
    add_effect,
    apply_condition,
    bonus,
    effects_named,
    end_effect,
)
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.space.fog import relit
from tracker.rules.space.light import lighting
from tracker.rules.turns.economy import FORBIDS, Deed, of_actor
from tracker.rules.turns.rounds import TURN_BEGINS, TURN_ENDS, TurnEnd, TurnStart

_EXPOSED = "exposed to light"

SENSITIVITY = Feature("Light sensitivity", "Dazzled in sunlight or by daylight.", kind="ability")
BLINDNESS = Feature(
    "Light blindness",
    "Sunlight or daylight blinds it for a round, and dazzles it while it stays there.",
    kind="ability",
)
AVERSION = Feature(
    "Aversion to daylight", "−4 on attacks, saves and skills in sunlight.", kind="ability"
)
POWERLESSNESS = Feature(
    "Sunlight powerlessness",
    "In sunlight it cannot attack, and has one action a turn.",
    kind="ability",
    also=("daylight powerlessness",),
)
VULNERABILITY = Feature(
    "Vulnerability to sunlight",
    "Sunlight burns an undead for 1 damage a round. It takes hours to harm the living.",
    kind="ability",
)


class _Exposure(NamedTuple):
    feature: Feature
    effect: Effect
    sun_alone: bool = True


_DAZZLED = Effect(on="", name="bright light", conditions=("dazzled",), flags=(_EXPOSED,))
_AVERSE = tuple(bonus(stat, -4) for stat in ("attack", "saves", "skills"))
_POWERLESS = _EXPOSED, Flag.RESTRICTED, Flag.NO_THREAT
_EXPOSURES = (
    _Exposure(BLINDNESS, _DAZZLED, sun_alone=False),
    _Exposure(SENSITIVITY, _DAZZLED, sun_alone=False),
    _Exposure(AVERSION, Effect(on="", name="in sunlight", modifiers=_AVERSE, flags=(_EXPOSED,))),
    _Exposure(POWERLESSNESS, Effect(on="", name="powerless in sunlight", flags=_POWERLESS)),
)


_DISORIENTED = _Exposure(
    VULNERABILITY, Effect(on="", name="burning in sunlight", flags=(_EXPOSED, Flag.RESTRICTED))
)


def _is_vampire(it: Profile) -> bool:
    """The SRD's stat blocks list no vampire's weaknesses, so it is known by its powers."""
    if it.type != "undead" or it.dead or not it.creature.at:
        return False
    keys = {has.key for has in it.features}
    return "vampire weaknesses" in keys or {"blood drain", "domination"} <= keys


@TURN_ENDS.during(TurnEnd.EXPOSURE)
def _destroy(fight: Fight, id: Id) -> None:
    """A vampire that ends a second turn in the sun is destroyed."""
    for effect in effects_named(fight, id, _DISORIENTED.effect.name) if fight.exists(id) else ():
        if effect.amount:
            fight.log("The sun destroys {}.", fight.creature(id))
            fight.add(Effect(on=id, name="dead", conditions=("dead",)))
        else:
            fight.put(replace(effect, amount=1))


@SETTLE.during(Settling.HEALTH)
def _expose(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """Each has its effect for just as long as it stands in the light."""
    light, had = lighting(fight), fight.filed(Effect, flagged(_EXPOSED))
    if not (light.has_day or had):
        return
    due: dict[tuple[Id, str], _Exposure] = {}
    for each in _EXPOSURES if light.has_day else ():
        for it, _ in holders(fight, each.feature):
            if (light.sun_on if each.sun_alone else light.day_on)(it.space):
                due.setdefault((it.id, each.effect.name), each)
    if "sunlight" in light.kinds:
        everyone = (each.id for each in fight.all(Creature)) if relit(changes) else ()
        for id in filter(fight.exists, (*touched, *everyone, *(each.on for each in had))):
            if _is_vampire(it := profile(fight, id)) and light.sun_on(it.space):
                due[id, _DISORIENTED.effect.name] = _DISORIENTED
    for effect in had:
        if not due.pop((effect.on, effect.name), None):
            end_effect(fight, effect)
    for (id, _), each in due.items():
        add_effect(fight, replace(each.effect, on=id))
        # One that was put on the map in the light has been there for some time.
        arrived = id in changes and not getattr(changes[id][0], "at", None)
        if each.feature is BLINDNESS and fight.one(Clock).started and not arrived:
            apply_condition(fight, id, "blinded", 1, extend=True)


@POWERLESSNESS.on(FORBIDS, of_actor)
def _cannot_attack(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    it = profile(fight, deed.actor)
    attacks = isinstance(deed, AttackDeed) or deed.verb in ("charge", "full attack")
    if attacks and it.creature.at and lighting(fight).sun_on(it.space):
        yield f"{it} is powerless in sunlight."


@VULNERABILITY.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _burn(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    if it.lifeless and it.creature.at and lighting(fight).sun_on(it.space):
        fight.log("The sun burns {}.", it.creature)
        deal(fight, id, [Damage(1)])

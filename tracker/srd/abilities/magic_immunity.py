"""Immunity to magic, and what some magic does to a golem instead."""

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.rules.creature.effects import effects_named, end_openly
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import ENERGIES, INCOMING, Blow, Defence, gain_temporary, heal
from tracker.rules.harm.hazards import Hazard
from tracker.rules.harm.saves import IGNORED, IMMUNE, RESISTIBLE, Peril
from tracker.rules.vocabulary.presets import apply_named

_SLOWED_FOR = Dice(2, 6)

HEALED_BY = Feature(
    "Healed by",
    "`healed by electricity 3`: that energy ends any slowing, and heals 1 point for each 3 that "
    "it would deal. Any excess is temporary hit points.",
    kind="ability",
    open_ended=True,
)
SLOWED_BY = Feature(
    "Slowed by",
    "`slowed by cold and fire`: a spell of that energy slows it with no save, for 2d6 rounds or "
    "as many as are given.",
    kind="ability",
    open_ended=True,
)
OPEN_TO = Feature(
    "Open to",
    "Its immunity to magic does not stop the spells that follow this name.",
    kind="ability",
    open_ended=True,
)
SOFTENED = "softened"
"""The flag of a creature whose immunity to magic has lapsed."""


@IMMUNE.add
def _proof_against_magic(fight: Fight, id: Id, peril: Peril) -> str:
    if RESISTIBLE not in peril.against:
        return ""
    it = profile(fight, id)
    exceptions = (has.choice for has in it.features if has.feature is OPEN_TO)
    spared = any(peril.name in each.split(" and ") for each in exceptions)
    return "" if spared or SOFTENED in it.flags else immunity(it, "magic")


def _energies(has: Has) -> set[str]:
    return set(has.choice.replace(",", " ").split()).intersection(ENERGIES)


def _mend(has: Has, fight: Fight, id: Id, damage: int) -> None:
    it, points = profile(fight, id), damage // (has.amount or 1)
    for slow in effects_named(fight, id, "slow"):
        end_openly(fight, slow)
    heal(fight, id, points, "repair")
    if not it.dead and (excess := it.creature.hp + points - it.max_hp) > 0:
        gain_temporary(fight, id, "surplus energy", excess, None)


@HEALED_BY.on(IMMUNE, own)
def _needs_no_save(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    parts = peril.damage if isinstance(peril, Hazard) else ()
    heals = parts and all(_energies(has).intersection(part.traits) for part in parts)
    return has.printed if heals else ""


@HEALED_BY.on(IGNORED, own)
def _healed_by_a_hazard(has: Has, fight: Fight, id: Id, peril: Peril) -> None:
    parts = peril.damage if isinstance(peril, Hazard) else ()
    if amount := sum(part.amount for part in parts if _energies(has).intersection(part.traits)):
        _mend(has, fight, id, amount)


@HEALED_BY.on(INCOMING, own, Defence.REACTS)
def _healed_by_a_blow(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    whole, energies = sum(part.amount for part in blow.parts), _energies(has)
    if amount := blow.stop(whole, has.printed, lambda part: energies.intersection(part.traits)):
        _mend(has, fight, id, amount)


@SLOWED_BY.on(IGNORED, own)
def _slowed(has: Has, fight: Fight, id: Id, peril: Peril) -> None:
    if isinstance(peril, Hazard) and _energies(has).intersection(peril.traits):
        rounds = has.amount or fight.roll(Ask("", "duration", _SLOWED_FOR)).total
        apply_named(fight, id, "slow", rounds=rounds)

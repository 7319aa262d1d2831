"""What lessens a blow: immunity, resistance, damage reduction, regeneration and wards."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.damage import ENERGIES, INCOMING, Blow, Damage, Defence

WARD = "ward"
"""The flag of an effect whose `amount` is how much its `dr` and `absorb` modifiers can stop."""
AGAINST_SHOTS = "against ranged weapons"
"""The flag of an effect whose `dr` counts only against damage with the trait SHOT."""
SHOT = "ranged"
PIERCES_ALL = "overcomes any reduction"
"""The trait of a weapon against which no damage reduction counts."""


class _Reduction(NamedTuple):
    amount: int
    bypass: str
    ward: Effect | None = None


@lru_cache(maxsize=256)
def read_bypass(printed: str) -> tuple[frozenset[str], ...]:
    """Each set of traits that is enough, from `silver or good` or `magic and piercing`."""
    options = " ".join(printed.lower().split()).split(" or ")
    return tuple(frozenset(option.split(" and ")) for option in options)


def _bypasses(part: Damage, printed: str) -> bool:
    return any(needs.issubset(part.traits) for needs in read_bypass(printed))


def _reductions(it: Profile, *, shot: bool = False) -> Iterator[_Reduction]:
    yield from (_Reduction(each.amount, each.bypass) for each in it.reductions)
    for effect in (each for each in it.effects if shot or AGAINST_SHOTS not in each.flags):
        ward = effect if WARD in effect.flags else None
        for each in effect.modifiers:
            stat, _, bypass = each.stat.partition(" ")
            if stat == "dr":
                yield _Reduction(min(each.value, ward.amount) if ward else each.value, bypass, ward)
    for has in it.features:
        for each in has.feature.modifiers(has) if has.feature and has.feature.modifiers else ():
            stat, _, bypass = each.stat.partition(" ")
            if stat == "dr":
                yield _Reduction(each.value, bypass)


def strikes_as(it: Profile) -> list[str]:
    """The traits that its damage reduction gives its natural weapons."""
    needs = {need for each in _reductions(it) for way in read_bypass(each.bypass) for need in way}
    return ["magic", "epic"] if "epic" in needs else ["magic"] if "magic" in needs else []


def _use_up(fight: Fight, ward: Effect, points: int) -> None:
    if points >= ward.amount:
        end_openly(fight, ward)
    elif points:
        fight.put(replace(ward, amount=ward.amount - points))


def _carries(trait: str, part: Damage) -> bool:
    return trait in part.traits


def _energies(blow: Blow) -> list[str]:
    return [each for each in ENERGIES if any(each in part.traits for part in blow.parts)]


@INCOMING.during(Defence.IMMUNITY)
def _immunity(fight: Fight, id: Id, blow: Blow) -> None:
    for energy in _energies(blow):
        if immunity(profile(fight, id), energy):
            blow.scale(0, f"immune to {energy}", partial(_carries, energy))


@INCOMING.during(Defence.VULNERABILITY)
def _vulnerability(fight: Fight, id: Id, blow: Blow) -> None:
    it = profile(fight, id)
    for energy in _energies(blow):
        if energy in it.vulnerabilities or f"vulnerable to {energy}" in it.flags:
            blow.scale(1.5, f"vulnerable to {energy}", partial(_carries, energy))


@INCOMING.during(Defence.ABSORPTION)
def _absorption(fight: Fight, id: Id, blow: Blow) -> None:
    """A ward with the stat `absorb fire` stops all fire for as long as it lasts."""
    for ward in (each for each in profile(fight, id).effects if WARD in each.flags):
        stats = (each.stat.partition(" ") for each in ward.modifiers)
        stopped = 0
        for trait in (trait for verb, _, trait in stats if verb == "absorb"):
            stopped += blow.stop(ward.amount - stopped, ward.name, partial(_carries, trait))
        if stopped:
            _use_up(fight, ward, stopped)


@INCOMING.during(Defence.RESISTANCE)
def _resistance(fight: Fight, id: Id, blow: Blow) -> None:
    it = profile(fight, id)
    for energy in _energies(blow):
        granted = (each.value for each in it.modifiers(f"resist {energy}"))
        best = max([it.resistances.get(energy, 0), *granted])
        blow.stop(best, f"{energy} resistance {best}", partial(_carries, energy))


def _is_reduced(bypass: str, part: Damage) -> bool:
    plain = part.weapon and {*ENERGIES, PIERCES_ALL}.isdisjoint(part.traits)
    return plain and not _bypasses(part, bypass)


@INCOMING.during(Defence.REDUCTION)
def _reduction(fight: Fight, id: Id, blow: Blow) -> None:
    """Only the best that the blow does not overcome counts; of equals, one that costs nothing."""
    shot = any(SHOT in part.traits for part in blow.parts)
    standing = [
        each
        for each in _reductions(profile(fight, id), shot=shot)
        if any(_is_reduced(each.bypass, part) for part in blow.parts)
    ]
    if standing:
        amount, bypass, ward = max(standing, key=lambda each: (each.amount, each.ward is None))
        stopped = blow.stop(amount, f"DR {amount}/{bypass or '—'}", partial(_is_reduced, bypass))
        if ward:
            _use_up(fight, ward, stopped)


@INCOMING.during(Defence.REGENERATION)
def _regeneration(fight: Fight, id: Id, blow: Blow) -> None:
    """It turns attacks to nonlethal damage. The GM's plain number stays as typed."""
    it = profile(fight, id)
    for index, part in enumerate(blow.parts) if it.regeneration else ():
        lethal = any(_bypasses(part, each) for each in it.regeneration_bypass)
        if (part.weapon or part.traits) and not lethal:
            blow.parts[index] = part._replace(nonlethal=True)

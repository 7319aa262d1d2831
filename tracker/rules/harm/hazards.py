"""One threat to several creatures: their saves as one question, then damage and conditions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tracker.engine.fight import Fight
from tracker.grid.cover import area_cover
from tracker.grid.squares import Square
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.record import Id
from tracker.model.weapon import Save
from tracker.rules.creature.checks import ask_save, percentile, saving_throws
from tracker.rules.creature.effects import inflict
from tracker.rules.creature.immunity import (
    INCORPOREAL_CHANCE,
    REACHES_INCORPOREAL,
    immunity,
    kinds_of,
)
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.damage import Damage, deal, massive_damage
from tracker.rules.space.ground import ground

COVER_ON_REFLEX = 2


@dataclass(frozen=True)
class Hazard:
    name: str
    save: Save | None
    dc: Breakdown
    damage: tuple[Damage, ...] = ()
    """The parts of one blow."""
    half: bool = True
    """A successful save halves the damage. Otherwise it negates it."""
    condition: str = ""
    """For those who fail."""
    rounds: int | None = None
    against: tuple[str, ...] = ()
    """What it counts as, for immunities and bonuses on saves: `fear`, `poison`, `mind`."""
    source: Id = ""
    area: bool = False

    @property
    def kinds(self) -> tuple[str, ...]:
        return (*self.against, *kinds_of(self.condition))


def _bonuses(
    fight: Fight, it: Profile, hazard: Hazard, origin: Square | None
) -> Iterator[Modifier]:
    kinds = {*hazard.kinds, *(trait for part in hazard.damage for trait in part.traits)}
    for kind in sorted(kinds):
        yield from it.modifiers(f"saves against {kind}", f"{hazard.save} against {kind}")
    sheltered = origin and hazard.save == "ref" and it.creature.at
    if origin and sheltered and area_cover(ground(fight), origin, it.space).kind != "none":
        yield Modifier(COVER_ON_REFLEX, "cover", "cover")


def _is_immune(fight: Fight, it: Profile, hazard: Hazard) -> bool:
    """Immunity to the condition alone still leaves the damage to save against."""
    kind = immunity(it, *(hazard.against if hazard.damage else hazard.kinds))
    if kind:
        fight.log("{} is immune to {} ({}).", it.creature, hazard.name, kind, secret=True)
    return bool(kind)


def _share(it: Profile, hazard: Hazard, amount: int, saved: bool) -> int:
    """How much of the damage reaches a creature, before its resistances."""
    nimble = hazard.save == "ref" and hazard.half and not it.helpless
    improved = nimble and it.has("improved evasion")
    if hazard.area and it.swarm:
        amount += amount // 2
    if saved and (not hazard.half or improved or (nimble and it.has("evasion"))):
        return 0
    return amount // 2 if saved or improved else amount


def _passes_through(fight: Fight, it: Profile, parts: list[Damage]) -> bool:
    traits = (trait for part in parts for trait in part.traits)
    if not it.is_("incorporeal") or REACHES_INCORPOREAL.intersection(traits):
        return False
    luck = percentile(fight, "", "incorporeal miss chance")
    if luck <= INCORPOREAL_CHANCE:
        fight.log("It passes through {} (d% {}).", it.creature, luck, secret=True)
    return luck <= INCORPOREAL_CHANCE


def expose(
    fight: Fight, ids: Iterable[Id], hazard: Hazard, origin: Square | None = None
) -> dict[Id, bool]:
    """Whether each creature saved. The dead and the immune are left out."""
    living = (profile(fight, id) for id in dict.fromkeys(ids) if fight.exists(id))
    exposed = [it for it in living if not it.dead and not _is_immune(fight, it, hazard)]
    saved = {it.id: False for it in exposed}
    if save := hazard.save:
        asks = [
            ask_save(fight, it.id, save, hazard.dc, *_bonuses(fight, it, hazard, origin))
            for it in exposed
        ]
        saved = saving_throws(fight, asks)
    for id in filter(fight.exists, saved):
        _suffer(fight, profile(fight, id), hazard, saved[id])
    return saved


def _suffer(fight: Fight, it: Profile, hazard: Hazard, saved: bool) -> None:
    parts = [part._replace(amount=_share(it, hazard, part.amount, saved)) for part in hazard.damage]
    if any(part.amount for part in parts):
        if not _passes_through(fight, it, parts) and fight.exists(it.id):
            massive_damage(fight, it.id, deal(fight, it.id, parts))
    elif parts:
        fight.log("{} takes no damage.", it.creature)
    if hazard.condition and not saved and fight.exists(it.id):
        it = profile(fight, it.id)
        if not it.dead and not immunity(it, *hazard.kinds):
            inflict(fight, it.id, hazard.condition, hazard.rounds, hazard.source, extend=True)

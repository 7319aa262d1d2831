"""One threat to several creatures: their saves as one question, then damage and a condition."""

from collections.abc import Iterable
from dataclasses import dataclass

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.grid.squares import Square
from tracker.model.record import Id
from tracker.rules.creature.effects import apply_condition
from tracker.rules.creature.immunity import immunity, kinds_of
from tracker.rules.creature.profile import profile
from tracker.rules.harm.damage import Blow, Damage, deal, massive_damage
from tracker.rules.harm.saves import Peril, roll_saves


@dataclass(frozen=True, repr=False)
class Hazard(Peril):
    """A peril with what it does."""

    damage: tuple[Damage, ...] = ()
    """The parts of one blow."""
    half: bool = True
    """A successful save halves the damage. Otherwise it negates it."""
    condition: str = ""
    """For those who fail."""
    rounds: int | None = None
    spares: bool = False
    """Whoever saves keeps at least 1 hit point."""
    lesser: bool = False
    """Whoever saves meets other damage instead, so is not said to take none."""

    @property
    def immunities(self) -> tuple[str, ...]:
        """Immunity to the condition alone still leaves the damage to save against."""
        return (*super().immunities, *(() if self.damage else kinds_of(self.condition)))

    @property
    def traits(self) -> tuple[str, ...]:
        return tuple(trait for part in self.damage for trait in part.traits)

    @property
    def kinds(self) -> tuple[str, ...]:
        return (*self.against, *kinds_of(self.condition), *self.traits)


SHARE: Hook[[Fight, Id, Hazard, bool], float] = Hook()
"""What a creature's share of the damage is multiplied by, given whether it saved. Usually 1."""
PASSES_THROUGH: Hook[[Fight, Id, Hazard], bool] = Hook()
"""Whether damage that was about to land fails by chance. A handler rolls, and logs why."""


def expose(
    fight: Fight, ids: Iterable[Id], hazard: Hazard, origin: Square | None = None
) -> dict[Id, bool]:
    """Roll the saves and apply the hazard. Returns what `roll_saves` does."""
    saved = roll_saves(fight, ids, hazard, origin)
    for id in filter(fight.exists, saved):
        if hazard.damage and not (saved[id] and hazard.lesser):
            _hurt(fight, id, hazard, saved[id])
        if hazard.condition and not saved[id] and fight.exists(id):
            it = profile(fight, id)
            if not it.dead and not immunity(it, *kinds_of(hazard.condition)):
                apply_condition(
                    fight, id, hazard.condition, hazard.rounds, hazard.source, extend=True
                )
    return saved


def _hurt(fight: Fight, id: Id, hazard: Hazard, saved: bool) -> None:
    parts = list(hazard.damage)
    for_the_save = (0.5 if hazard.half else 0) if saved else 1
    for share in sorted([*SHARE(fight, id, hazard, saved), for_the_save], reverse=True):
        parts = [part._replace(amount=int(part.amount * share)) for part in parts]
    if saved and hazard.spares:
        it, blow = profile(fight, id), Blow(parts)
        most = max(0, it.creature.hp + it.temporary_hp - 1)
        blow.stop(max(0, sum(part.amount for part in parts) - most), "", bool)
    if not any(part.amount for part in parts):
        fight.log("{} takes no damage.", fight.creature(id))
    elif not any(PASSES_THROUGH(fight, id, hazard)) and fight.exists(id):
        massive_damage(fight, id, deal(fight, id, parts, source=hazard.source))

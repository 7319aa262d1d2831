"""Creatures come into the players' view and leave it, and their public names leave no gaps."""

from collections.abc import Iterable

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.model.battlefield import Fog
from tracker.model.creature import PARTY, Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.history import Changes, Entry
from tracker.model.record import Id, in_order_made
from tracker.rules.creature.naming import introduce, unnumbered
from tracker.rules.space.fog import veiled_or_unveiled


def clear_last_result(fight: Fight, withdrawn: Iterable[str] = ()) -> None:
    """Lines that have a withdrawn name leave the players' log too."""
    names, log = tuple(withdrawn), fight.run.log
    if names or not log or log[-1].withdraws is None:
        log.append(Entry("The players’ last result is cleared.", withdraws=names))


def _forget(fight: Fight, withdrawn: list[Creature]) -> None:
    """Leave no trace of creatures that were in view only while the GM was setting them up.

    Hiding the second of three new orcs would otherwise leave an Orc 1 and an Orc 3.
    """
    stems = {unnumbered(each.known_as) for each in withdrawn}
    ids = [
        each.id
        for each in fight.all(Creature)
        if each.known_as and each.last_turn is None and unnumbered(each.known_as) in stems
    ]
    for id in ids:
        fight.update(id, known_as="")
    introduce(fight, ids)
    clear_last_result(fight, (each.known_as for each in withdrawn))


def _struck_out(fight: Fight, changes: Changes) -> list[Creature]:
    """As they were, those in view that the GM removes or renames before the fight."""
    if fight.one(Clock).started:
        return []
    return [
        before
        for before, after in changes.values()
        if isinstance(before, Creature)
        and before.known_as
        and before.name != getattr(after, "name", "")
    ]


def _withdrawn(fight: Fight, ids: list[Id], changes: Changes) -> list[Creature]:
    """Those whom the GM has taken out of view, or disguised, before they had a turn."""
    started = fight.one(Clock).started

    def gone(it: Creature) -> bool:
        before = changes.get(it.id, (it, it))[0]
        disguised = isinstance(before, Creature) and it.alias and not before.alias
        return bool(disguised) or (it.hidden or not it.at if started else not fight.in_sight(it))

    creatures = map(fight.creature, dict.fromkeys(ids))
    return [it for it in creatures if it.known_as and it.last_turn is None and gone(it)]


@SETTLE.during(Settling.WITHDRAWING)
def _come_and_go(fight: Fight, touched: list[Id], changes: Changes) -> None:
    if fight.one(Fog).id in changes:
        ids = [each.id for each in fight.all(Creature)]
    else:
        crossed = {id for pair in changes.values() for id in veiled_or_unveiled(fight, *pair)}
        ids = sorted(crossed, key=in_order_made)
    introduce(fight, ids)
    if withdrawn := _withdrawn(fight, [*ids, *touched], changes):
        _forget(fight, withdrawn)
    if struck_out := _struck_out(fight, changes):
        clear_last_result(fight, (each.known_as for each in struck_out))


@SETTLE.during(Settling.VANISHING)
def _vanish(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """A foe that turns invisible is hidden. The GM reveals it when the party can place it."""
    for before, after in changes.values():
        if not before and isinstance(after, Effect) and "invisible" in after.conditions:
            creature = fight.get(Creature, after.on)
            if creature and creature.side != PARTY and not creature.hidden:
                fight.update(creature.id, hidden=True)
                fight.log("{} is hidden from the players.", creature, secret=True)

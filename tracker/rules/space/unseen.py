"""Creatures come into the players' view and leave it, and their public names leave no gaps."""

from collections.abc import Iterable

from tracker.engine.fight import EDITED, SETTLE, Fight, Settling
from tracker.model.battlefield import Fog
from tracker.model.creature import PARTY, Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.history import Changes, Entry
from tracker.model.record import Id, in_order_made
from tracker.rules.creature.naming import Names, introduce, unnumbered
from tracker.rules.space.fog import (
    covers_ground,
    obscured,
    only_time_passes,
    relit,
    stood_in_view,
    veiled_or_unveiled,
)
from tracker.rules.space.noticing import vanish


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
    alike = (id for stem in stems for id in fight.view(Names).known_alike.get(stem, ()))
    ids = sorted((id for id in alike if fight.creature(id).last_turn is None), key=in_order_made)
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
        and (before.last_turn is None or stood_in_view(fight, changes, before))
    ]


def _withdrawn(fight: Fight, ids: list[Id], changes: Changes) -> list[Creature]:
    """Those whom the GM has taken out of view, or disguised, before they had a turn."""
    started = fight.one(Clock).started

    def gone(it: Creature) -> bool:
        before = changes.get(it.id, (it, it))[0]
        if isinstance(before, Creature) and it.alias and not before.alias:
            return True
        # One that a fight left out of sight was not set up so, whatever touches it later.
        return it.hidden or bool(it.at and not started and _left_view(fight, it.id, changes))

    creatures = map(fight.creature, dict.fromkeys(ids))
    return [it for it in creatures if it.known_as and it.last_turn is None and gone(it)]


def _crossed_by_fog(fight: Fight, changes: Changes) -> list[Id]:
    """Those that a change of the fog may have brought into view or taken out of it."""
    if fight.one(Fog).id in changes or relit(changes):
        return [each.id for each in fight.all(Creature)]
    crossed = {id for pair in changes.values() for id in veiled_or_unveiled(fight, *pair)}
    return sorted(crossed, key=in_order_made)


def _left_view(fight: Fight, id: Id, changes: Changes) -> bool:
    now = fight.creature(id)
    before = changes.get(id, (now, now))[0]
    if not isinstance(before, Creature) or fight.in_sight(now):
        return False
    return stood_in_view(fight, changes, before)


@EDITED.add
def _masked(fight: Fight, changes: Changes) -> None:
    """The last result may name a creature that is now held back, or goes by another name.

    One that a spell takes off the map is no secret, and players go on being told of it.
    """
    placed = (id for id, (before, _) in changes.items() if getattr(before, "at", None))
    edited = filter(None, (fight.get(Creature, id) for id in placed))
    if unplayed := [it for it in edited if not it.at and it.known_as and it.last_turn is None]:
        _forget(fight, unplayed)
    for before, after in changes.values():
        if isinstance(before, Creature) and isinstance(after, Creature):
            masked = not after.at or after.alias not in ("", before.alias)
            if masked and stood_in_view(fight, changes, before):
                clear_last_result(fight)


@EDITED.add
def _hidden_by_fog(fight: Fight, changes: Changes) -> None:
    """Fog that the GM draws over a creature, or places it under, does what hiding it does."""
    if not obscured(fight):
        return
    covered = covers_ground(fight, changes)
    ids = _crossed_by_fog(fight, changes) if covered else []
    ids += [
        id
        for id, (before, after) in changes.items()
        if isinstance(before, Creature) and isinstance(after, Creature)
        if after.at and after.at != before.at
    ]
    gone = [fight.creature(id) for id in dict.fromkeys(ids) if _left_view(fight, id, changes)]
    if withdrawn := [it for it in gone if it.known_as and it.last_turn is None]:
        _forget(fight, withdrawn)
    elif gone or covered:
        clear_last_result(fight)


@SETTLE.during(Settling.WITHDRAWING)
def _come_and_go(fight: Fight, touched: list[Id], changes: Changes) -> None:
    if only_time_passes(changes):
        return
    ids = _crossed_by_fog(fight, changes)
    introduce(fight, ids)
    if withdrawn := _withdrawn(fight, [*ids, *touched], changes):
        _forget(fight, withdrawn)
    if struck_out := _struck_out(fight, changes):
        clear_last_result(fight, (each.known_as for each in struck_out))


@SETTLE.during(Settling.VANISHING)
def _vanish(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """A foe that turns invisible is hidden, until the party sees it or the GM reveals it."""
    for before, after in changes.values():
        if not before and isinstance(after, Effect) and "invisible" in after.conditions:
            creature = fight.get(Creature, after.on)
            if creature and creature.side != PARTY and not creature.hidden:
                vanish(fight, creature.id)

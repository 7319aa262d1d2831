"""One creature in the space of another that carries it, so that the two move as one."""

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Hook
from tracker.model.creature import Creature, carried_by
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.rules.creature.profile import profile

STEERS = "steers"
"""The flag of a passenger that takes its carrier wherever it goes. Any other gets off."""

SET_DOWN: Hook[[Fight, Id, Id], None] = Hook()
"""A passenger, the first creature, is no longer carried by the second, which may be gone."""


def passengers(fight: Fight, carrier: Id) -> list[Creature]:
    return fight.filed(Creature, carried_by(carrier))


def carry(fight: Fight, carrier: Id, id: Id) -> None:
    """Put a creature in a carrier's space. It stays there until it is set down."""
    host = fight.creature(carrier)
    set_down(fight, id)
    if host.carried_by == id:
        set_down(fight, carrier)
    fight.update(id, carried_by=carrier, at=host.at, height=host.height)


def set_down(fight: Fight, id: Id) -> None:
    """It stays where it is, for a handler of SET_DOWN to find it room."""
    if carrier := fight.creature(id).carried_by:
        fight.update(id, carried_by="")
        SET_DOWN(fight, id, carrier)


def _bring(fight: Fight, id: Id, to: Creature) -> None:
    fight.update(id, at=to.at, height=to.height)


@SETTLE.during(Settling.CARRYING)
def _keep_together(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for before, _ in changes.values():
        if not isinstance(before, Creature):
            continue
        now = fight.get(Creature, before.id)
        if now and (now.at, now.height) == (before.at, before.height):
            continue
        for passenger in passengers(fight, before.id):
            if now and now.at:
                _bring(fight, passenger.id, now)
            else:
                set_down(fight, passenger.id)
        host = fight.get(Creature, now.carried_by) if now else None
        if now and host and (host.at, host.height) != (now.at, now.height):
            if now.at and STEERS in profile(fight, now.id).flags:
                _bring(fight, host.id, now)
            else:
                set_down(fight, now.id)

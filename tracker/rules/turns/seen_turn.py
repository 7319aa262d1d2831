"""Keeps a hero's finished turn, so that the players' window need not change for an unseen one."""

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Turn
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.seen_turn import SeenTurn


@SETTLE.during(Settling.VANISHING)
def _keep(fight: Fight, touched: list[Id], changes: Changes) -> None:
    before, after = changes.get(Turn().id, (None, None))
    if isinstance(before, Turn) and isinstance(after, Turn) and before.of != after.of:
        last, acting = fight.get(Creature, before.of), fight.get(Creature, after.of)
        if last and last.side == PARTY and not (acting and fight.in_sight(acting)):
            fight.put(SeenTurn(turn=before))

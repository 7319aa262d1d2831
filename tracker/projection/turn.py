"""The round and the turn as the players know them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tracker.engine.fight import Fight
from tracker.model.creature import Creature
from tracker.model.encounter import Clock, Turn
from tracker.model.record import Id, in_order_made
from tracker.model.seen_turn import SeenTurn


def public_turn(fight: Fight, candidates: Iterable[Id]) -> tuple[int, Id]:
    """While an unseen creature acts, they stand still. The candidates include all who are seen."""
    clock, acting = fight.one(Clock), fight.one(Turn).of
    if not clock.started or (acting and fight.in_sight(fight.creature(acting))):
        return clock.round, acting
    creatures = filter(None, (fight.get(Creature, id) for id in candidates))
    seen = [each for each in creatures if each.place and fight.in_sight(each)]
    played = [(each.last_turn, each.place, each.id) for each in seen if each.last_turn is not None]
    if played:
        round, _, id = max(played)
        return round, id
    seen.sort(key=lambda each: (each.place, in_order_made(each.id)))
    first = next((each for each in seen if clock.round or not each.surprised), None)
    return (clock.round, first.id) if first else (1, seen[0].id if seen else "")


@contextmanager
def stopped_clock(fight: Fight, round: int, current: Id) -> Iterator[None]:
    """Read the encounter as at the public turn, so that no timer ticks on an unseen one."""
    mark = fight.mark()
    if current and current != fight.one(Turn).of and (place := fight.creature(current).place):
        fight.amend(Clock, round=round, place=place)
        seen = fight.one(SeenTurn).turn
        fight.put(seen if seen.of == current else Turn(of=current))
    try:
        yield
    finally:
        fight.roll_back(mark)

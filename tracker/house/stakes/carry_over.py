"""What the next encounter keeps of the stakes."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.house.stakes.custody import gift
from tracker.house.stakes.knowledge import described, holding_side, knows
from tracker.model.creature import PARTY
from tracker.model.duel import Duelist, Thresholds
from tracker.model.record import Id, Record
from tracker.model.stakes import (
    PRIZE,
    Alliance,
    Custody,
    Faction,
    Method,
    Person,
    Prize,
    Whereabouts,
)


def carried(fight: Fight, creature_ids: Iterable[Id]) -> list[Record]:
    """The factions, alliances, people, clichés, and the prize with the ways to find it.

    `creature_ids` are those who go on, under the same ids. Progressions and endgames belong to
    this map and its rounds, and stay behind.
    """
    records: list[Record] = [*fight.all(Faction), *fight.all(Alliance), *fight.all(Method)]
    records += [*fight.all(Duelist), *fight.all(Thresholds)]
    for person in fight.all(Person):
        memories = tuple(replace(each, earlier=True) for each in person.memories)
        records.append(replace(person, memories=memories))
    if prize := fight.get(Prize, PRIZE):
        prize = _taken_along(fight, prize, set(creature_ids))
        records += filter(None, [prize, gift(prize)])
    return records


def _taken_along(fight: Fight, prize: Prize, going: set[Id]) -> Prize:
    """A prize that stays behind is off the new map, until the GM places it or gives it out."""
    custody = tuple(replace(link, round=None) for link in prize.custody)
    where = prize.where
    if where.at or (where.holder and where.holder not in going):
        left = f"When that encounter ended it was {described(fight, where)}."
        custody += (Custody(left, None, holding_side(fight, where), not knows(prize, PARTY)),)
        where = Whereabouts()
    beliefs = {
        side: belief
        for side, belief in prize.beliefs.items()
        if belief.holder in going or belief.fate
    }
    return replace(prize, where=where, beliefs=beliefs, custody=custody, dropped_by="")

"""The initiative order, and how creatures get their places in it."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret
from tracker.model.breakdown import Breakdown
from tracker.model.creature import Creature, Place
from tracker.model.dice import Dice
from tracker.model.record import Id, Record, in_order_made
from tracker.rules.creature.checks import initiative_bonus
from tracker.rules.creature.profile import profile

_Slot = tuple[Place, tuple[int, Id]]


def _slot(record: Record | None) -> _Slot | None:
    place = record.place if isinstance(record, Creature) else None
    return (place, in_order_made(record.id)) if record and place else None


class _Order:
    watches = Creature

    def __init__(self, fight: Fight) -> None:
        self.slots = sorted(filter(None, map(_slot, fight.all(Creature))))

    def changed(self, before: Record | None, after: Record | None) -> None:
        old, new = _slot(before), _slot(after)
        if old and old != new:
            del self.slots[bisect_left(self.slots, old)]
        if new and old != new:
            insort(self.slots, new)


def order(fight: Fight) -> list[Id]:
    """Everyone on the map who has an initiative count, first to last."""
    return [id for _, (_, id) in fight.view(_Order).slots]


def from_place(fight: Fight, place: Place | None) -> Iterator[Creature]:
    """Those at or after a place, to the end of the round. None is the top."""
    slots = fight.view(_Order).slots
    for index in range(bisect_left(slots, (place,)) if place else 0, len(slots)):
        yield fight.creature(slots[index][1][1])


def beside(fight: Fight, place: Place, *, ahead: bool) -> Place:
    """A place on the same count, just ahead of another or just behind it."""
    count, tie = place
    ties = [other[1] for other, _ in fight.view(_Order).slots if other[0] == count]
    if ahead:
        return count, (tie + max((each for each in ties if each < tie), default=tie - 1)) / 2
    return count, (tie + min((each for each in ties if each > tie), default=tie + 1)) / 2


def move_to(fight: Fight, id: Id, place: Place) -> None:
    fight.update(id, initiative=-place[0], tie=place[1])


def _seniority(id: Id) -> float:
    """Keeps any two places apart, so that a timer set on one's turn cannot end on the other's."""
    return int("".join(filter(str.isdecimal, id))[-6:] or 0) / 1e10


def set_count(fight: Fight, id: Id, count: int) -> None:
    """A count that the GM gives. Ties go to the higher modifier, then to the older creature."""
    fight.update(id, initiative=count, tie=_seniority(id) - _bonus(fight, id).total)


def _bonus(fight: Fight, id: Id) -> Breakdown:
    return initiative_bonus(profile(fight, id))


def roll_initiative(fight: Fight, ids: list[Id]) -> None:
    """One roll for each group. Ties go to the higher modifier, then to a second roll."""
    groups: dict[str, list[Id]] = {}
    for id in ids:
        groups.setdefault(fight.creature(id).group or id, []).append(id)
    asks = [
        Ask(members[0], "initiative", bonus=partial(_bonus, fight, members[0]))
        for members in groups.values()
    ]
    for members, result in zip(groups.values(), fight.roll_all(asks), strict=True):
        members = [id for id in members if fight.exists(id)]
        if not result.roll.roller:
            roll_initiative(fight, members)
            continue
        tie = fight.draw("initiative tie", Dice(1, 1000)) / 1001 - result.added
        for id in members:
            if fight.creature(id).initiative is None:
                fight.update(id, initiative=result.total, tie=tie + _seniority(id))
        fight.log(
            "{}{} initiative: {}.",
            fight.creature(members[0]),
            Secret("’s group" if len(members) > 1 else ""),
            result,
            secret=True,
            working=result.working,
        )

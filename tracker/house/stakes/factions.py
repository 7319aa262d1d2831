"""Factions: what each side is after, and which of them hide behind a front."""

from collections import defaultdict
from typing import Annotated, Any

from msgspec.structs import replace

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.engine.wording import Secret, capital
from tracker.model.creature import FOES, PARTY, Creature
from tracker.model.record import Id, Record, in_order_made
from tracker.model.stakes import Alliance, Faction
from tracker.rules.creature.status import FACTS


class _Rolls:
    """Who is on each side."""

    watches = Creature

    def __init__(self, fight: Fight) -> None:
        self.members: defaultdict[str, set[Id]] = defaultdict(set)
        for creature in fight.all(Creature):
            self.changed(None, creature)

    def changed(self, before: Record | None, after: Record | None) -> None:
        if isinstance(before, Creature):
            self.members[before.side].discard(before.id)
        if isinstance(after, Creature):
            self.members[after.side].add(after.id)


def members(fight: Fight, *of: str) -> list[Id]:
    rolls = fight.view(_Rolls).members
    return sorted({id for side in of for id in rolls.get(side, ())}, key=in_order_made)


def headcount(fight: Fight, side: str) -> int:
    return len(fight.view(_Rolls).members.get(side, ()))


def sides(fight: Fight) -> list[str]:
    """The party, then every side that has a creature, a faction's notes or an alliance."""
    found = {side for side, ids in fight.view(_Rolls).members.items() if ids}
    found.update(each.side for each in fight.all(Faction))
    found.update(side for each in fight.all(Alliance) for side in each.sides)
    return [PARTY, *sorted(found - {PARTY})]


def side_names(fight: Fight) -> list[str]:
    """What the GM may choose from: `sides`, and the foes even before there are any."""
    return list(dict.fromkeys([PARTY, FOES, *sides(fight)]))


Side = Annotated[str, Suggest(lambda fight, _: side_names(fight), closed=True)]


def faction_id(side: str) -> Id:
    return f"faction:{side}"


def faction(fight: Fight, side: str) -> Faction:
    """A side's notes, blank if it has none."""
    id = faction_id(side)
    return fight.get(Faction, id) or Faction(id=id, side=side, name=capital(side))


def amend_faction(fight: Fight, side: str, **fields: Any) -> Faction:
    return fight.put(replace(faction(fight, side), **fields))


def apparent(fight: Fight, side: str) -> str:
    """The side that players take one for. A front may have a front of its own."""
    passed = set()
    while side not in passed and (found := fight.get(Faction, faction_id(side))) and found.front:
        passed.add(side)
        side = found.front
    return side


def in_view(fight: Fight, side: str) -> bool:
    """Whether players can see somebody who is openly on that side."""
    seen = (fight.in_sight(fight.creature(id)) for id in members(fight, side))
    return side == PARTY or (apparent(fight, side) == side and any(seen))


def named(fight: Fight, side: str) -> Secret:
    """A side's name for a line of the log: players are given its front's."""
    return Secret(faction(fight, side).name, faction(fight, apparent(fight, side)).name)


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    return {"side": fight.creature(id).side}

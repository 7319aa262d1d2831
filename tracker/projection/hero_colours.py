"""Gives each hero a colour of its own, which follows from its name where it can."""

from zlib import crc32

from tracker.engine.fight import Fight
from tracker.model.creature import PARTY, Creature
from tracker.model.record import Id, Record, in_order_made
from tracker.rules.creature.naming import folded, number_of

COLOURS = 8


def hero_name(record: Record | None) -> str:
    """What decides its colour. One of a numbered group has none, nor has one that is hidden."""
    if not isinstance(record, Creature) or record.side != PARTY or record.hidden:
        return ""
    name = record.alias or record.name
    return "" if number_of(name) else folded(name)


class HeroColours:
    """A hero keeps its colour from fight to fight, unless one made earlier has taken it."""

    def __init__(self, fight: Fight) -> None:
        self.names: dict[Id, str] = {}
        self._colours: dict[Id, int] | None = None
        for creature in fight.all(Creature):
            self.changed(None, creature)

    def changed(self, before: Record | None, after: Record | None) -> None:
        if (name := hero_name(after)) != hero_name(before):
            self._colours = None
            if after and name:
                self.names[after.id] = name
            elif before:
                del self.names[before.id]

    def of(self, id: Id) -> int:
        """From 1, or 0 for a creature that has none."""
        if self._colours is None:
            self._colours, free = {}, set[int]()
            for hero in sorted(self.names, key=in_order_made):
                free = free or set(range(COLOURS))
                wish = crc32(self.names[hero].encode())
                colour = (wish + min((each - wish) % COLOURS for each in free)) % COLOURS
                free.remove(colour)
                self._colours[hero] = colour + 1
        return self._colours.get(id, 0)

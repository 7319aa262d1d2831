"""Creatures come into the encounter, and leave it."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.errors import Refused
from tracker.grid.squares import Space, Square
from tracker.model import limits
from tracker.model.creature import FOES, PARTY, Creature
from tracker.model.encounter import Turn
from tracker.model.places import SOLID
from tracker.model.record import Id, Record
from tracker.model.sheet import Sheet, sheet_id
from tracker.rules.creature.naming import (
    clean_name,
    free_label,
    free_names,
    introduce,
    public_names,
    unnumbered,
)
from tracker.rules.creature.profile import profile
from tracker.rules.creature.weapons import held_at_first
from tracker.rules.space.ground import occupant, on_the_map
from tracker.rules.space.land import land
from tracker.rules.space.placing import default_spot, free_squares
from tracker.rules.turns.order import set_count
from tracker.rules.turns.rounds import advance, join_fight

REMOVING: Hook[[Fight, Id], None] = Hook()
"""A creature is about to be removed, with every record that is about it."""


def check_room(fight: Fight, coming: int) -> None:
    """Refuse more creatures than an encounter holds."""
    if fight.count(Creature) + coming > limits.CREATURES:
        raise Refused(f"An encounter holds {limits.CREATURES:,} creatures.")


class Arrival(Action, frozen=True, kw_only=True):
    """Brings in creatures of one sheet, numbered and placed near each other."""

    sheet: Sheet
    count: int = 1
    side: str = FOES
    at: Square | None = None
    held_back: bool = False
    hidden: bool = False
    surprised: bool = False
    initiative: int | None = None
    group: str | None = None
    alias: str = ""
    height: int = 0

    def perform(self, fight: Fight) -> None:
        self.bring_in(fight)

    def bring_in(self, fight: Fight) -> list[Id]:
        if self.count < 1:
            raise Refused("Add at least one creature.")
        check_room(fight, self.count)
        ids: list[Id] = []
        spots: Iterator[Square] | None = None
        names = free_names(fight, clean_name(self.sheet.name), self.count)
        for name, alias in zip(names, self._aliases(fight, names), strict=True):
            id = fight.new_id("c")
            ids.append(id)
            fight.put(replace(self.sheet, id=sheet_id(id), of=id))
            fight.put(replace(self._creature(fight, id, name, ids[0]), alias=alias))
            it = profile(fight, id)
            if self.initiative is not None:
                set_count(fight, id, self.initiative)
            if self.held_back:
                continue
            centre = self.at or default_spot(fight, self.side)
            if self.at:
                on_the_map(fight, it, [self.at])
            spots = spots or free_squares(fight, it.side, centre, meant=bool(self.at))
            exact = self.at and self.count == 1 and not occupant(fight, it, self.at)
            exact = exact and land(fight).peril(Space(*centre, it.side)) not in SOLID
            at = self.at if exact else next(spots, None)
            if at is None:
                raise Refused(f"The map has no room for {name}.")
            fight.update(id, at=at)
        introduce(fight, ids)
        first = fight.creature(ids[0])
        what = first.name if len(ids) == 1 else f"{len(ids)} × {self.sheet.name}"
        fight.log("Added {}.", what, secret=True)
        join_fight(fight, ids)
        return ids

    def _aliases(self, fight: Fight, names: list[str]) -> list[str]:
        """A party's Wolf 2 would tell of an unseen Wolf, so players know it as Wolf."""
        if self.alias or self.side != PARTY or names == [clean_name(self.sheet.name)]:
            return [self.alias] * len(names)
        public = public_names(fight, unnumbered(names[0]), len(names))
        return [alias * (alias != name) for alias, name in zip(public, names, strict=True)]

    def _creature(self, fight: Fight, id: Id, name: str, first: Id) -> Creature:
        shared = first if self.count > 1 and self.side != PARTY else ""
        return Creature(
            id=id,
            name=name,
            label=free_label(fight, name),
            side=self.side,
            hidden=self.hidden,
            surprised=self.surprised,
            height=self.height,
            hp=self.sheet.hp,
            holding=held_at_first(self.sheet),
            group=shared if self.group is None else self.group,
        )


def remove_creatures(fight: Fight, ids: tuple[Id, ...]) -> None:
    for id in filter(fight.exists, ids):
        REMOVING(fight, id)
        for record in fight.filed(Record, id):
            fight.remove(record.id)
    if fight.one(Turn).of in ids:
        advance(fight)

"""Takes creatures from one encounter to another, or copies them within one."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.wording import counted, listed
from tracker.grid.squares import Square
from tracker.house.stakes.carry_over import MERGED, go_on
from tracker.house.stakes.custody import GIFT
from tracker.model.codec import record_from, to_data
from tracker.model.creature import PARTY, Creature
from tracker.model.effect import Effect
from tracker.model.gear import Gear
from tracker.model.record import Id, Record
from tracker.model.sheet import Sheet, sheet_id
from tracker.model.spell import Caster
from tracker.model.stakes import Prize
from tracker.rules.creature.effects import after_rounds, rounds_left
from tracker.rules.creature.naming import (
    Names,
    creature_called,
    folded,
    free_label,
    free_names,
    introduce,
)
from tracker.rules.creature.weapons import held_at_first
from tracker.rules.space.placing import Usher
from tracker.rules.turns.arrivals import check_room, remove_creatures
from tracker.rules.turns.rounds import join_fight

_SERIAL = re.compile(r"[a-z][0-9]+")
_USERS_TEXT = {"name", "label", "alias", "side", "notes", "note", "text", "holding", "used"}
_ENDS_WITH_THE_FIGHT = {"flat-footed", "prone", "grappling", "pinned"}
_NAMED_IN_THE_LOG = 6


def _renumbered(data: Any, ids: dict[Id, Id]) -> Any:
    """Plain data with its ids changed, also where one begins another, as in `c4.sheet`."""
    if isinstance(data, dict):
        return {k: v if k in _USERS_TEXT else _renumbered(v, ids) for k, v in data.items()}
    if isinstance(data, list):
        return [_renumbered(each, ids) for each in data]
    if isinstance(data, str):
        id, dot, rest = data.partition(".")
        return ids.get(id, id) + dot + rest
    return data


def _off_duty(creature: Creature, sheet: Sheet) -> Creature:
    """What it is apart from this fight: nothing of the round, and its usual weapon in hand."""
    return Creature(
        id=creature.id,
        name=creature.name,
        label=creature.label,
        alias=creature.alias,
        side=creature.side,
        hidden=creature.hidden,
        at=creature.at,
        group=creature.group,
        hp=creature.hp,
        hp_from_effects=creature.hp_from_effects,
        nonlethal=creature.nonlethal,
        gold_spent=creature.gold_spent,
        used=creature.used,
        holding=held_at_first(sheet),
    )


def _lasting(fight: Fight, effect: Effect) -> Effect | None:
    """Its timer then counts the rounds that are left, from round 0."""
    if effect.until or effect.against or effect.name in _ENDS_WITH_THE_FIGHT:
        return None
    if not effect.ends:
        return effect
    return replace(effect, ends=replace(effect.ends, round=max(1, rounds_left(fight, effect.ends))))


def packed(fight: Fight, ids: Iterable[Id], more: Iterable[Record] = ()) -> tuple[Any, ...]:
    """Creatures with their wounds, running effects and spent slots, as the records of `Join`."""
    going, records = dict.fromkeys(ids), list(more)
    for id in going:
        sheet = fight.sheet(id)
        records += [_off_duty(fight.creature(id), sheet), sheet, *fight.filed(Caster, id)]
        own = (
            each for each in fight.filed(Effect, id) if each.on == id and not each.id.endswith(GIFT)
        )
        records += filter(None, (_lasting(fight, each) for each in own))
        gear = (each for each in fight.filed(Gear, id) if each.of == id)
        records += (
            replace(each, at=None, holder="") for each in gear if each.damage or each.broken
        )
    staying = {each.id: "" for each in fight.all(Creature) if each.id not in going}
    unique = {each.id: each for each in records}
    data = tuple(map(to_data, unique.values()))
    return tuple(_renumbered(each, staying) for each in data) if staying else data


def rested(sheets: Iterable[tuple[Sheet, Caster | None]]) -> tuple[Any, ...]:
    """Unhurt members of the party, as the records of `Join`."""
    records: list[Record] = []
    for number, (sheet, caster) in enumerate(sheets):
        id, holding = f"c{number}", held_at_first(sheet)
        records.append(Creature(id=id, name=sheet.name, side=PARTY, hp=sheet.hp, holding=holding))
        records.append(replace(sheet, id=sheet_id(id), of=id))
        records += [replace(caster, id=f"{id}.caster", of=id, used=())] if caster else []
    return tuple(map(to_data, records))


def _make_way(fight: Fight, name: str) -> None:
    """A member of the party keeps its name, so another side's creature of that name is numbered."""
    other = creature_called(fight, name)
    if other and other.side != PARTY:
        (numbered,) = free_names(fight, other.name, 1)
        fight.update(other.id, name=numbered, label="", known_as="")
        fight.update(other.id, label=free_label(fight, numbered))
        fight.log("{} is now {}: the party has one too.", other.name, numbered, secret=True)


class Join(Action, frozen=True, kw_only=True):
    """Bring in creatures from elsewhere. Those for whom the map has no room are held back."""

    verb = "bring"
    title = "Add"
    edit = True
    typed = False

    records: tuple[Any, ...]
    at: Square | None = None
    in_formation: bool = False
    """They stand as they stood, the first of them on `at` or, with none, on its old square."""
    relieving: bool = False
    """Each takes the place of its namesake in the party, and the stakes go on from play."""

    def perform(self, fight: Fight) -> None:
        coming = sum(each["record"] == Creature.__name__ for each in self.records)
        if not self.relieving:
            check_room(fight, coming)
        relieved = self._relieved(fight)
        old = (each["id"] for each in self.records if _SERIAL.fullmatch(each.get("id", "")))
        # With its namesake's id it has that one's part in the prize and the factions' moves.
        ids = {id: relieved[id].id if id in relieved else fight.new_id(id[0]) for id in old}
        records = list(filter(None, (record_from(_renumbered(each, ids)) for each in self.records)))
        creatures = [each for each in records if isinstance(each, Creature)]
        places = self._places(creatures, relieved.values())
        prepared = fight.all(Prize)
        for prize in prepared if self.relieving else ():
            fight.remove(prize.id)  # Or a namesake would drop it on leaving.
        remove_creatures(fight, tuple(each.id for each in relieved.values()))
        check_room(fight, coming)
        for record in records:
            if not isinstance(record, MERGED):
                self._put(fight, record)
        if self.relieving:
            go_on(fight, records, prepared)
        usher = Usher(fight)
        # Whoever was off the map, such as a mount that was sent home, stays off the next one.
        everyone = not (self.in_formation or self.relieving)
        for creature in creatures:
            if creature.at or everyone or creature.id in {each.id for each in relieved.values()}:
                usher.stand(creature.id, places[creature.id])
        arrived = [each.id for each in creatures]
        introduce(fight, arrived)
        names = [fight.creature(id).name for id in arrived]
        who = listed(names) if len(names) <= _NAMED_IN_THE_LOG else counted(len(names), "creature")
        fight.log("Added {}.", who, secret=True)
        join_fight(fight, arrived)

    def _relieved(self, fight: Fight) -> dict[Id, Creature]:
        """Their namesakes in the party, by the ids with which they come."""
        coming = (each for each in self.records if each["record"] == Creature.__name__)
        found = {each["id"]: creature_called(fight, each["name"]) for each in coming}
        return {
            id: namesake
            for id, namesake in found.items()
            if self.relieving and namesake and namesake.side == PARTY
        }

    def _places(
        self, creatures: list[Creature], relieved: Iterable[Creature]
    ) -> dict[Id, Square | None]:
        places: dict[Id, Square | None] = dict.fromkeys((each.id for each in creatures), self.at)
        stood = {each.id: each.at for each in creatures if each.at and self.in_formation}
        for id, (x, y) in stood.items():
            first = next(iter(stood.values()))
            to = self.at or first
            places[id] = Square(x + to.x - first.x, y + to.y - first.y)
        places |= {each.id: each.at for each in relieved}
        beside = next(filter(None, places.values()), None)
        return {id: place or beside for id, place in places.items()}

    def _put(self, fight: Fight, record: Record) -> None:
        """What the encounter already has, such as a spell or its settings, stays as it is."""
        if isinstance(record, Creature):
            if record.side == PARTY:
                _make_way(fight, record.name)
            (name,) = free_names(fight, record.name, 1)
            same = name == record.name and record.label
            free = same and not fight.view(Names).labels.get(folded(record.label))
            label = record.label if free else free_label(fight, name)
            record = replace(record, name=name, label=label, at=None)
        elif isinstance(record, Effect) and record.ends:
            record = replace(record, ends=after_rounds(fight, record.ends.round))
        if not fight.get(Record, record.id):
            fight.put(record)


class Duplicate(Action, frozen=True, kw_only=True):
    """Fill an empty encounter with another's records."""

    verb = "fill"
    title = "Duplicate"
    edit = True
    typed = False

    records: tuple[Any, ...]

    def perform(self, fight: Fight) -> None:
        for record in filter(None, map(record_from, self.records)):
            fight.put(record)
        fight.log("This is a duplicate of another encounter.", secret=True)

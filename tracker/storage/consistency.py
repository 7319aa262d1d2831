"""What a table of records must be like.

Opening a file and taking a step pass the same check, so the tracker never writes an encounter
that it would refuse to open.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from itertools import chain
from operator import countOf
from typing import get_args

from tracker.model import limits
from tracker.model.codec import any_record
from tracker.model.creature import Creature
from tracker.model.encounter import Board, Turn
from tracker.model.ongoing import Ongoing
from tracker.model.record import Id, Record
from tracker.model.sheet import Sheet, sheet_id
from tracker.storage.bounds import check_record
from tracker.storage.failures import Unfit

RECORDS = 250_000
RECORD_BYTES = 100 * 2**20

Changed = Mapping[Id, Record | None]


class Inconsistent(Unfit):
    def __init__(self, how: str) -> None:
        super().__init__(f"its records do not fit together ({how})")


def check_size(records: int, size: float) -> None:
    if records > RECORDS or size > RECORD_BYTES:
        raise Unfit(
            f"an encounter holds at most {RECORDS:,} records "
            f"and {RECORD_BYTES >> 20} MB apart from its history and pictures"
        )


class Census:
    """A sound table of records, with the counts that spare a step from reading them all."""

    def __init__(self, records: dict[Id, Record]) -> None:
        self.records = records
        self._creatures = _creatures(records.values())

    @cached_property
    def _mentions(self) -> Counter[Id]:
        return _mentions_in(self.records.values())

    def check(self, changes: Changed) -> None:
        """Check the table as it would be after changes."""
        records = self.records

        def find(id: Id) -> Record | None:
            return changes[id] if id in changes else records.get(id)

        suspects = [record for record in changes.values() if record]
        for record in suspects:
            _check_alone(record)
        more = self._more_creatures(changes)
        if more > 0 and self._creatures + more > limits.CREATURES:
            raise Unfit(f"an encounter holds at most {limits.CREATURES:,} creatures")
        if self._may_strand_any(changes):
            suspects += [record for id, record in records.items() if id not in changes]
        for record in suspects:
            for id in _named_by(record):
                if not isinstance(find(id), Creature):
                    raise Inconsistent(f"“{record.id}” is about “{id}”, which is no creature")
            own_sheet = Sheet, record.id
            if isinstance(record, Creature) and _role(find(sheet_id(record.id))) != own_sheet:
                raise Inconsistent(f"“{record.name}” has no sheet")

    def take(self, changes: Changed) -> None:
        """Make changes that have been checked."""
        self._creatures += self._more_creatures(changes)
        if "_mentions" in vars(self):
            self._mentions.subtract(_mentions_in(map(self.records.get, changes)))
            self._mentions.update(_mentions_in(changes.values()))
        for id, record in changes.items():
            if record:
                self.records[id] = record
            else:
                self.records.pop(id, None)

    def _more_creatures(self, changes: Changed) -> int:
        return _creatures(changes.values()) - _creatures(map(self.records.get, changes))

    def _may_strand_any(self, changes: Changed) -> bool:
        """Whether a creature or a sheet goes that an unchanged record depends on."""
        roles = ((_role(self.records.get(id)), record) for id, record in changes.items())
        if not (gone := [role for role, now in roles if role and role != _role(now)]):
            return False
        changing = _mentions_in(map(self.records.get, changes))
        return any(
            self._mentions[id] > changing[id] if kind is Creature else id not in changes
            for kind, id in gone
        )


def _mentions_in(records: Iterable[Record | None]) -> Counter[Id]:
    return Counter(chain.from_iterable(map(_named_by, filter(None, records))))


def pictures_in(records: Iterable[Record | None]) -> set[str]:
    return {key for record in records if record for key in record.pictures()}


def _creatures(records: Iterable[Record | None]) -> int:
    return countOf(map(type, records), Creature)


def _named_by(record: Record) -> Iterable[Id]:
    """The creatures that must exist."""
    if isinstance(record, Turn):
        return filter(None, [record.of])
    if isinstance(record, Ongoing) and (question := record.question):
        named = (id for offer in question.offers for id in (offer.actor, offer.target))
        return filter(None, [*named, *(roll.roller for roll in question.rolls)])
    return record.about()


def _role(record: Record | None) -> tuple[type[Record], Id] | None:
    """What other records may depend on it for."""
    if isinstance(record, Sheet):
        return Sheet, record.of
    return (Creature, record.id) if isinstance(record, Creature) else None


def _check_alone(record: Record) -> None:
    if not isinstance(record, _kinds_with_one_row().get(record.id, Record)):
        raise Inconsistent(f"“{record.id}” is the wrong kind of record")
    if isinstance(record, Board) and not all(
        1 <= side <= limits.MAP_SIDE for side in (record.width, record.height)
    ):
        raise Unfit(f"a map has 1 to {limits.MAP_SIDE} squares a side")
    check_record(record)


@cache
def _kinds_with_one_row() -> dict[Id, type[Record]]:
    ids = ((kind, _default_id(kind)) for kind in get_args(any_record()))
    return {id: kind for kind, id in ids if isinstance(id, str) and id}


def _default_id(kind: type[Record]) -> object:
    """`msgspec.structs.fields` would work out the type of every field."""
    last_first = zip(kind.__struct_fields__[::-1], kind.__struct_defaults__[::-1], strict=False)
    return dict(last_first).get("id")

"""What a table of records must be like.

Opening a file and taking a step pass the same check, so the tracker never writes an encounter
that it would refuse to open.
"""

from collections.abc import Iterable, Mapping
from functools import cache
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


class Inconsistent(Unfit):
    def __init__(self, how: str) -> None:
        super().__init__(f"its records do not fit together ({how})")


def check_size(records: int, size: float) -> None:
    if records > RECORDS or size > RECORD_BYTES:
        raise Unfit(
            f"an encounter holds at most {RECORDS:,} records "
            f"and {RECORD_BYTES >> 20} MB apart from its history and pictures"
        )


def check_changes(records: Mapping[Id, Record], changes: Mapping[Id, Record | None]) -> None:
    """Check a sound table as it would be after changes.

    Only the changed records are looked at, unless a creature or a sheet goes.
    """

    def find(id: Id) -> Record | None:
        return changes[id] if id in changes else records.get(id)

    suspects = [record for record in changes.values() if record]
    for record in suspects:
        _check_alone(record)
    more = _creatures(suspects) - _creatures(map(records.get, changes))
    if more > 0 and _creatures(records.values()) + more > limits.CREATURES:
        raise Unfit(f"an encounter holds at most {limits.CREATURES:,} creatures")
    if any(_role(records.get(id)) not in (None, _role(record)) for id, record in changes.items()):
        suspects += [record for id, record in records.items() if id not in changes]
    for record in suspects:
        for id in _named_by(record):
            if not isinstance(find(id), Creature):
                raise Inconsistent(f"“{record.id}” is about “{id}”, which is no creature")
        if isinstance(record, Creature) and _role(find(sheet_id(record.id))) != (Sheet, record.id):
            raise Inconsistent(f"“{record.name}” has no sheet")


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

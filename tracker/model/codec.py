"""Records to and from plain data. Every record class in this package is found by itself."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from tracker.locate import import_all
from tracker.model.record import Record


@cache
def any_record() -> Any:
    """The union of every kind of record, for msgspec to decode."""
    import_all(__package__)
    return reduce(or_, Record.__subclasses__())


def to_data(value: object) -> Any:
    """Plain data that compares equal to itself after a trip through a file.

    A `Patch` becomes its squares.
    """
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=sorted))


def record_from(data: object) -> Record | None:
    return _decoder().decode(msgspec.json.encode(data))


@cache
def _decoder() -> "msgspec.json.Decoder[Record | None]":
    """`msgspec.convert` would analyse the union again for every record."""
    return msgspec.json.Decoder(any_record() | None)

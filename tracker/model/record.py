"""What every record has in common.

Fields that hold their default are left out of files, so a default is part of the file format.
"""

from abc import ABC
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

Id = str


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable part of a record."""


class Barrier(NamedTuple):
    """A line in the way. A wall stops all, a window all but sight, and a low one only slows.

    A low one also gives cover, which is all that the last kind does.
    """

    points: tuple[tuple[float, float], ...]
    kind: Literal["wall", "window", "low", "cover"] = "wall"


class Record(Value, frozen=True, kw_only=True, tag=True, tag_field="record"):
    """A row of the encounter's table. A kind with only one row gives `id` a default."""

    id: Id

    def about(self) -> tuple[Id, ...]:
        """The creatures without which this record means nothing. It is removed with them."""
        return ()

    def filed_under(self) -> tuple[str, ...]:
        """The keys that the table finds this record by."""
        return self.about()

    def bearing(self) -> object:
        """What other records may have to follow. A write that leaves it equal settles nothing."""
        return self

    def barrier(self) -> Barrier | None:
        """What it puts across the map just now, if anything."""
        return None

    def pictures(self) -> tuple[str, ...]:
        """The keys of the pictures that it shows. A file keeps only the pictures named here."""
        return ()


class Barring(ABC):  # noqa: B024 - it is only for `issubclass`
    """Stands for every kind of record that can put a barrier across the map."""

    @classmethod
    def __subclasshook__(cls, kind: type) -> bool:
        return issubclass(kind, Record) and kind.barrier is not Record.barrier


@lru_cache(maxsize=4096)
def in_order_made(id: Id) -> tuple[int, str]:
    """Sorts `c9` before `c10`."""
    return len(id), id

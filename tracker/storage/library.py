"""The GM's own bestiary, party, spells and so on, which outlast any one encounter."""

import sqlite3
import time
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, TypeVar

import msgspec

from tracker.errors import Progress, unwatched
from tracker.storage.database import Format, checked, connect, decode, one, transaction
from tracker.storage.failures import Damaged, refusing
from tracker.storage.folder import data_folder

SHELF = Format(
    "one of the tracker's shelves",
    b"TTsh",
    2,
    ("CREATE TABLE items (key TEXT PRIMARY KEY, data BLOB, checksum INTEGER)",),
)


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)


class Former(NamedTuple, Generic[T]):
    """An entry as it was before it was replaced or removed."""

    value: T
    time: datetime


class Shelf(Generic[T]):
    """msgspec values by name, whatever its letter case, in one file of the data folder.

    Each call is one transaction, so running trackers see each other's entries and lose none.
    A damaged shelf is refused, for writing too. What a change replaces or removes is first
    copied to a second shelf, of former entries.
    """

    def __init__(self, name: str, kind: type[T], folder: Path | None = None) -> None:
        self.name = name
        self.path = (folder or data_folder()) / f"{name}.shelf"
        self._kind, self._decoder = kind, msgspec.json.Decoder(kind)

    def all(self) -> list[T]:
        """In order of name."""
        return list(self._by_key().values())

    def former(self) -> list[Former[T]]:
        """What it has lost, latest first."""
        return [
            Former(value, datetime.fromtimestamp(int(key.partition(" ")[0]) / 1e9))
            for key, value in reversed(self._former_shelf()._by_key().items())
        ]

    def put(self, values: Iterable[T], progress: Progress = unwatched) -> None:
        """Add all or none. Each replaces the entry of its name."""
        with self._changing() as db:
            replaced: dict[str, bytes] = {}
            for value in values:
                data = msgspec.json.encode(value)
                decode(self._decoder, data)  # One unreadable entry would spoil the shelf.
                if old := _swap(db, _key(value.name), data):
                    replaced.setdefault(_key(value.name), old)
                progress(None)
            self._keep_former(replaced)

    def remove(self, *names: str) -> None:
        with self._changing() as db:
            self._keep_former({k: old for k in map(_key, names) if (old := _swap(db, k, None))})

    def _keep_former(self, lost: dict[str, bytes]) -> None:
        if lost:
            with self._former_shelf()._changing() as db:
                # Later than every entry there, even if the clock is coarse or has been set back.
                latest = one(db, "SELECT max(key) FROM items") or "0"
                now = max(time.time_ns(), int(latest.partition(" ")[0]) + 1)
                for key, data in lost.items():
                    _swap(db, f"{now:020} {key}", data)

    def _former_shelf(self) -> "Shelf[T]":
        return Shelf(f"former {self.name}", self._kind, self.path.parent)

    def _by_key(self) -> dict[str, T]:
        with self._refusing("cannot be read"):
            if not self.path.exists():
                return {}
            with closing(connect(self.path, "mode=rw")) as db, db:
                db.execute("BEGIN")
                return self._read(db) if self._is_made(db) else {}

    @contextmanager
    def _refusing(self, outcome: str) -> Iterator[None]:
        with refusing(f"Your {self.name} {outcome}", f"Its file is “{self.path}”."):
            yield

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._refusing("cannot be changed"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(connect(self.path)) as db, transaction(db):
                if self._is_made(db):
                    self._read(db)
                    SHELF.stamp(db)
                else:
                    SHELF.create(db)
                yield db

    def _is_made(self, db: sqlite3.Connection) -> bool:
        one(db, "PRAGMA schema_version")  # Takes the lock, and rolls back a killed writer's work.
        return self.path.stat().st_size > 0

    def _read(self, db: sqlite3.Connection) -> dict[str, T]:
        SHELF.check(db)
        if one(db, "PRAGMA integrity_check(1)") != "ok":
            raise Damaged("its pages do not fit together")
        if self.path.stat().st_size < one(db, "PRAGMA page_count") * one(db, "PRAGMA page_size"):
            raise Damaged("its end is missing")
        found = db.execute("SELECT key, data, checksum FROM items ORDER BY key").fetchall()
        return {
            key: decode(self._decoder, checked(data, crc, "an entry")) for key, data, crc in found
        }


def _swap(db: sqlite3.Connection, key: str, data: bytes | None) -> bytes | None:
    """Write an entry, or with None remove it. Returns the old one, if that is lost."""
    old: bytes | None = one(db, "SELECT data FROM items WHERE key = ?", key)
    db.execute("DELETE FROM items WHERE key = ?", (key,))
    if data:
        db.execute("INSERT INTO items VALUES (?, ?, ?)", (key, data, zlib.crc32(data)))
    return None if old == data else old


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())

"""The GM's own bestiary, party, spells and so on, which outlast any one encounter."""

import sqlite3
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Generic, Protocol, TypeVar

import msgspec

from tracker.errors import Progress, unwatched
from tracker.storage.database import Format, checked, connect, decode, one, transaction
from tracker.storage.failures import Damaged, refusing
from tracker.storage.folder import data_folder

SHELF = Format(
    "one of the tracker's shelves",
    b"TTsh",
    1,
    ("CREATE TABLE items (key TEXT PRIMARY KEY, data BLOB, checksum INTEGER)",),
)


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)


class Shelf(Generic[T]):
    """msgspec values by name, whatever its letter case, in one file of the data folder.

    Each call is one transaction, so running trackers see each other's entries and lose none.
    A damaged shelf is refused, for writing too.
    """

    def __init__(self, name: str, kind: type[T], folder: Path | None = None) -> None:
        self.name = name
        self.path = (folder or data_folder()) / f"{name}.shelf"
        self._decoder = msgspec.json.Decoder(kind)

    def all(self) -> list[T]:
        """In order of name."""
        with self._refusing("cannot be read"):
            if not self.path.exists():
                return []
            with closing(connect(self.path, "mode=rw")) as db, db:
                db.execute("BEGIN")
                return self._read(db) if self._is_made(db) else []

    def put(self, values: Iterable[T], progress: Progress = unwatched) -> None:
        """Add all or none. Each replaces the entry of its name."""
        with self._changing() as db:
            for value in values:
                data = msgspec.json.encode(value)
                decode(self._decoder, data)  # One unreadable entry would spoil the shelf.
                row = _key(value.name), data, zlib.crc32(data)
                db.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?)", row)
                progress(None)

    def remove(self, *names: str) -> None:
        with self._changing() as db:
            db.executemany("DELETE FROM items WHERE key = ?", [(_key(name),) for name in names])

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
                else:
                    SHELF.create(db)
                yield db

    def _is_made(self, db: sqlite3.Connection) -> bool:
        one(db, "PRAGMA schema_version")  # Takes the lock, and rolls back a killed writer's work.
        return self.path.stat().st_size > 0

    def _read(self, db: sqlite3.Connection) -> list[T]:
        SHELF.check(db)
        if one(db, "PRAGMA integrity_check(1)") != "ok":
            raise Damaged("its pages do not fit together")
        if self.path.stat().st_size < one(db, "PRAGMA page_count") * one(db, "PRAGMA page_size"):
            raise Damaged("its end is missing")
        found = db.execute("SELECT data, checksum FROM items ORDER BY key").fetchall()
        return [decode(self._decoder, checked(data, crc, "an entry")) for data, crc in found]


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())

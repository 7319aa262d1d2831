"""What encounter files and shelves share: a SQLite database with a signature and fixed tables."""

import os
import sqlite3
import zlib
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from msgspec import Struct

from tracker.errors import Refused
from tracker.model import limits
from tracker.storage.failures import Damaged, Unfit

T = TypeVar("T")

_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100


class Format(Struct, frozen=True):
    name: str
    """With its article: `an encounter file`."""
    signature: bytes
    version: int
    tables: tuple[str, ...]

    def create(self, db: sqlite3.Connection) -> None:
        db.execute(f"PRAGMA application_id = {int.from_bytes(self.signature)}")
        self.stamp(db)
        for table in self.tables:
            db.execute(table)

    def stamp(self, db: sqlite3.Connection) -> None:
        """Before writing to a file of an earlier format, so that an older tracker keeps off it."""
        db.execute(f"PRAGMA user_version = {self.version}")

    def check_header(self, path: Path) -> None:
        """Turn down a foreign or truncated file before SQLite reads any of it."""
        require_plain_file(path)
        with path.open("rb") as file:
            header = file.read(_HEADER_BYTES)
            size = file.seek(0, os.SEEK_END)
        if not size:
            raise Unfit("it is empty. Use another copy or a backup")
        # A file cut off before either mark ends is truncated, not foreign.
        if not (_MAGIC.startswith(header[:16]) and self.signature.startswith(header[68:72])):
            raise Unfit(f"it is not {self.name}")
        page_size, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
        if size < max(_HEADER_BYTES, page_size * pages):
            raise Damaged("its end is missing, as after an unfinished copy or download")

    def check(self, db: sqlite3.Connection) -> None:
        """Accept our own tables and nothing else, so no view, trigger or index ever runs."""
        if one(db, "PRAGMA application_id") != int.from_bytes(self.signature):
            raise Unfit(f"it is not {self.name}")
        version = one(db, "PRAGMA user_version")
        if version > self.version:
            raise Unfit(
                f"a newer tracker wrote it (format {version}; this one reads {self.version}). "
                "Update the tracker"
            )
        found = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")}
        if version < 1 or found != set(self.tables):
            raise Damaged("its tables are not the tracker's")


def require_plain_file(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise Unfit("that name belongs to a folder or a device, not to a file")


def address(path: Path | None, options: str) -> str:
    name = quote(os.fsencode(path), safe="") if path else ":memory:"
    return f"file:{name}?{options}"


def connect(path: Path | None, options: str = "", wait: float = 5) -> sqlite3.Connection:
    """A connection for any one thread at a time, whose commits reach the disk itself."""
    db = sqlite3.connect(
        address(path, options),
        timeout=wait,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.IMPORT_BYTES)
    for pragma in ("trusted_schema = OFF", "cell_size_check = ON", "fullfsync = ON"):
        db.execute(f"PRAGMA {pragma}")
    return db


def transaction(db: sqlite3.Connection, *, waits: bool = True) -> sqlite3.Connection:
    """Begins one. `with` commits it, or rolls it back after an error.

    Unless it `waits`, a commit to a write-ahead log is only handed to the system.
    """
    db.execute("PRAGMA synchronous = FULL" if waits else "PRAGMA synchronous = NORMAL")
    db.execute("BEGIN EXCLUSIVE")
    return db


def one(db: sqlite3.Connection, query: str, *values: object) -> Any:
    """The first value that a query finds, or None."""
    rows = db.execute(query, values).fetchall()
    return rows[0][0] if rows else None


def checked(data: object, checksum: object, what: str) -> bytes:
    if not isinstance(data, bytes) or zlib.crc32(data) != checksum:
        raise Damaged(f"{what} fails its checksum")
    return data


def decode(decoder: msgspec.json.Decoder[T], data: bytes) -> T:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, RecursionError, Refused) as error:
        detail = str(error)[:200].rstrip(".")
        raise Unfit(f"it holds something that this tracker cannot read ({detail})") from error

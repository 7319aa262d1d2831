"""The tables of an encounter file and their rows, as in docs/developers/file-format.md."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from operator import length_hint
from typing import NamedTuple

import msgspec

from tracker.model import limits
from tracker.model.codec import any_record
from tracker.model.history import Entry
from tracker.model.record import Id, Record, Value
from tracker.storage.database import Format, checked, decode
from tracker.storage.failures import Damaged, Unfit

ENCOUNTER = Format(
    "an encounter file",
    b"TTen",
    2,
    (
        "CREATE TABLE head (data BLOB, checksum INTEGER)",
        "CREATE TABLE records (id TEXT PRIMARY KEY, data BLOB)",
        "CREATE TABLE steps (number INTEGER PRIMARY KEY, title TEXT, entries INTEGER,"
        " pictures TEXT, before INTEGER, after INTEGER, data BLOB, checksum INTEGER)",
        "CREATE TABLE pictures (key TEXT, part INTEGER, data BLOB, PRIMARY KEY (key, part))",
    ),
)
PUT_RECORD = "INSERT INTO records VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET data = excluded.data"
PUT_STEP = "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
PUT_PICTURE_PART = "INSERT INTO pictures VALUES (?, ?, ?)"
GET_PICTURE_PART = "SELECT data FROM pictures WHERE key = ? AND part = ?"

NO_RECORD = b"null"
PICTURE_PART_BYTES = 2**20
DIGESTS = 2**63


class Origin(Value, frozen=True):
    """How a working copy stands to its file. Saved files hold none of this."""

    path: bytes = b""
    stamp: str = ""
    """The file's SHA-256 when it was last opened or saved."""
    position: int | None = 0
    """The step that the file is at. None once that step has been dropped."""
    new_steps: bool = False
    time: float = 0


NO_ORIGIN = Origin()


class Head(Value, frozen=True):
    position: int = 0
    steps: int = 0
    digest: int = 0
    """Of the records as they stand."""
    size: int = 0
    """The records' bytes."""
    origin: Origin = NO_ORIGIN


class StepData(Value, frozen=True):
    """A step's records stay as bytes, so undo restores exactly what was stored."""

    changes: dict[Id, tuple[msgspec.Raw, msgspec.Raw]]
    log: tuple[Entry, ...] = ()


class StepRow(NamedTuple):
    """All that opening a file needs to know of a step stands outside its compressed data."""

    number: int
    title: str
    entries: int
    pictures: str
    before: int
    after: int
    data: bytes
    checksum: int = 0

    def sealed(self) -> "StepRow":
        return StepRow(*self[:-1], self.true_checksum())

    def true_checksum(self) -> int:
        return zlib.crc32(self.data, zlib.crc32(msgspec.json.encode(self[:-2])))

    def unpacked(self) -> StepData:
        return decode(_STEP, inflated(self.data))


_HEAD = msgspec.json.Decoder(Head)
_STEP = msgspec.json.Decoder(StepData)
_SMALL_STEP, _BATCH_BYTES = 1500, 50_000  # bytes


def inflated(data: bytes) -> bytes:
    return zlib.decompressobj().decompress(data, limits.IMPORT_BYTES)


def packed(step: StepData) -> bytes:
    data = msgspec.json.encode(step)
    if len(data) > limits.IMPORT_BYTES:
        raise Unfit(f"one step changes at most {limits.IMPORT_BYTES >> 20} MB")
    decode(_STEP, data)  # Nothing is written that could not be read back.
    # zlib's usual tables take longer to clear than a step takes to pack.
    # A small step gains little from codes of its own.
    strategy = zlib.Z_FIXED if len(data) < _SMALL_STEP else zlib.Z_DEFAULT_STRATEGY
    packer = zlib.compressobj(1, wbits=13, memLevel=4, strategy=strategy)
    return packer.compress(data) + packer.flush()


def read_steps(db: sqlite3.Connection, clause: str, *values: int) -> Iterator[StepRow]:
    for columns in db.execute(f"SELECT * FROM steps {clause}", values):
        yield from _sound([columns])


def batches_of_steps(db: sqlite3.Connection) -> Iterator[list[StepRow]]:
    """The whole history, in order."""
    batch, size = [], 0
    for columns in db.execute("SELECT * FROM steps ORDER BY number"):
        batch.append(columns)
        if (size := size + sum(map(length_hint, columns)) + 1) > _BATCH_BYTES:
            yield _sound(batch)
            batch, size = [], 0
    if batch:
        yield _sound(batch)


def _sound(stored: list[object]) -> list[StepRow]:
    steps = msgspec.convert(stored, list[StepRow])
    for step in steps:
        if step.checksum != step.true_checksum():
            raise Damaged(f"step {step.number} of its history fails its checksum")
    return steps


def read_head(db: sqlite3.Connection) -> Head:
    data, checksum = db.execute("SELECT * FROM head").fetchone() or (None, None)
    return decode(_HEAD, checked(data, checksum, "its first row"))


def write_head(db: sqlite3.Connection, head: Head) -> None:
    data = msgspec.json.encode(head)
    db.execute(
        "INSERT OR REPLACE INTO head (rowid, data, checksum) VALUES (1, ?, ?)",
        (data, zlib.crc32(data)),
    )


@cache
def _record_decoder() -> msgspec.json.Decoder[Record | None]:
    return msgspec.json.Decoder(any_record() | None)


def read_record(id: Id, data: bytes) -> Record | None:
    record = decode(_record_decoder(), data)
    if record and record.id != id:
        raise Damaged("a record is filed under another's id")
    return record


def digest(records: Iterable[bytes]) -> int:
    """A sum of hashes, so that a step works out the new digest from its own records alone."""
    hashes = [hashlib.sha256(data).digest()[:8] for data in records if data != NO_RECORD]
    return sum(map(int.from_bytes, hashes)) % DIGESTS


def size(records: Iterable[bytes]) -> int:
    return sum(len(data) for data in records if data != NO_RECORD)

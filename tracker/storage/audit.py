"""Reads a whole encounter, checking every row, and can copy the rows as they pass.

Opening, saving and recovering all go through here. History is checked without being decoded.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from itertools import count

import msgspec

from tracker.errors import Progress, unwatched
from tracker.model import limits
from tracker.model.record import Id, Record
from tracker.storage import rows
from tracker.storage.bounds import check_walls
from tracker.storage.consistency import Census, check_size, pictures_in
from tracker.storage.database import one
from tracker.storage.failures import Damaged

Put = Callable[[str, Sequence[tuple[object, ...]]], object]
"""Given a statement and some rows, as `executemany` is."""


def _nowhere(statement: str, some: Sequence[tuple[object, ...]]) -> None:
    pass


def audit(
    db: sqlite3.Connection,
    put: Put = _nowhere,
    progress: Progress = unwatched,
    *,
    put_steps: bool = True,
) -> tuple[rows.Head, dict[Id, Record]]:
    """The head and the records. All but the head and unused pictures is handed to `put`."""
    head, records = as_it_stands(db, put)
    in_history = _history(db, head, put if put_steps else _nowhere, progress)
    copy_pictures(db, pictures_in(records.values()) | in_history, put)
    return head, records


def as_it_stands(db: sqlite3.Connection, put: Put = _nowhere) -> tuple[rows.Head, dict[Id, Record]]:
    """The head and the records, whatever has become of the history."""
    rows.ENCOUNTER.check(db)
    head = rows.read_head(db)
    return head, _records(db, head, put)


def copy_pictures(db: sqlite3.Connection, keys: set[str], put: Put) -> None:
    for key in sorted(keys):
        for part, data in enumerate(picture_parts(key, lambda *query: one(db, *query))):
            put(rows.PUT_PICTURE_PART, [(key, part, data)])


def picture_parts(key: str, fetch: Callable[[str, str, int], object]) -> Iterator[bytes]:
    """A picture piece by piece. Raises after the last piece if they do not match the key."""
    found, size = hashlib.sha256(), 0
    for part in count():
        data = fetch(rows.GET_PICTURE_PART, key, part)
        if not isinstance(data, bytes) or size > limits.IMPORT_BYTES:
            break
        found.update(data)
        size += len(data)
        yield data
    if found.hexdigest() != key:
        raise Damaged("a picture fails its checksum" if size else "a picture is missing")


def _records(db: sqlite3.Connection, head: rows.Head, put: Put) -> dict[Id, Record]:
    # The limit also ends the scan of a table whose pages lead round in circles.
    measure = "SELECT count(*), total(n) FROM (SELECT length(data) n FROM records LIMIT 1000000)"
    check_size(*db.execute(measure).fetchone())
    stored = msgspec.convert(db.execute("SELECT * FROM records").fetchall(), list[tuple[Id, bytes]])
    data = [data for _, data in stored]
    if (rows.digest(data), rows.size(data)) != (head.digest, head.size):
        raise Damaged("its records fail their checksum")
    records = {}
    for id, encoded in stored:
        record = rows.read_record(id, encoded)
        if not record or id in records:
            raise Damaged("a record is blank or stands twice")
        records[id] = record
    put(rows.PUT_RECORD, stored)
    Census({}).check(records)
    check_walls(records.values())
    return records


def _history(db: sqlite3.Connection, head: rows.Head, put: Put, progress: Progress) -> set[str]:
    """Check that each step starts where the last ended. Returns the pictures they name."""
    pictures: set[str] = set()
    digests: list[int] = []
    for batch in rows.batches_of_steps(db):
        digests = digests or [batch[0].before]
        for number, step in enumerate(batch, len(digests)):
            if step.number != number or step.before != digests[-1]:
                raise Damaged(f"its history breaks off at step {number}")
            digests.append(step.after)
            if step.pictures:
                pictures.update(step.pictures.split())
        put(rows.PUT_STEP, batch)
        progress(number / max(number, head.steps))
    progress(1)
    digests = digests or [head.digest]
    if not 0 <= head.position <= head.steps == len(digests) - 1:
        raise Damaged("steps of its history are missing")
    if digests[head.position] != head.digest:
        raise Damaged("its history does not lead to its records")
    return pictures

"""Moves a working copy through its history, one transaction for each step."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial

import msgspec
from msgspec.structs import replace

from tracker.model.history import Step
from tracker.model.record import Id, Record
from tracker.storage import rows
from tracker.storage.audit import copy_pictures
from tracker.storage.consistency import Census, Changed, Inconsistent, check_size, pictures_in
from tracker.storage.database import one, transaction
from tracker.storage.failures import Damaged

Stored = Mapping[Id, bytes]
Titles = tuple[str | None, str | None]

_LATEST_KEPT = 100


class State:
    """What is kept in memory. It changes only after the disk has."""

    def __init__(self, db: sqlite3.Connection, head: rows.Head, records: dict[Id, Record]) -> None:
        self._db, self.head, self.records = db, head, records
        self._census = Census(records)
        self.undo_title, self.redo_title = map(self._title, (head.position, head.position + 1))
        self._latest: dict[Id, bytes] = {}
        """What the last few steps stored. The next mostly changes the same records."""

    def commit(self, step: Step, *, waits: bool) -> None:
        before = {id: self._latest.get(id) or self._stored(id) for id in step.changes}
        after = {id: msgspec.json.encode(record) for id, (_, record) in step.changes.items()}
        changes = _decoded(after)
        position, origin = self.head.position, self.head.origin
        still_saved = origin.position is not None and origin.position <= position
        head = replace(
            _moved(self.head, before, after),
            position=position + 1,
            steps=position + 1,
            origin=replace(
                origin, position=origin.position if still_saved else None, new_steps=True
            ),
        )
        pictures = pictures_in([*changes.values(), *map(self.records.get, changes)])
        pairs = {id: (msgspec.Raw(before[id]), msgspec.Raw(after[id])) for id in after}
        row = rows.StepRow(
            head.position,
            step.title,
            len(step.log),
            " ".join(sorted(pictures)),
            self.head.digest,
            head.digest,
            rows.packed(rows.StepData(pairs, step.log)),
        )
        self._apply(head, after, changes, (step.title, None), row.sealed(), waits=waits)

    def journey(self, forward: bool) -> tuple[Step, Callable[..., None]]:
        number = self.head.position + forward
        row = next(rows.read_steps(self._db, "WHERE number = ?", number), None)
        if not row:
            raise Damaged(f"step {number} of its history is missing")
        data = row.unpacked()
        before = {id: bytes(pair[0]) for id, pair in data.changes.items()}
        after = {id: bytes(pair[1]) for id, pair in data.changes.items()}
        here, there = (before, after) if forward else (after, before)
        head = replace(_moved(self.head, here, there), position=number if forward else number - 1)
        fits = all(data == self._stored(id) for id, data in here.items())
        if not fits or head.digest != (row.after if forward else row.before):
            raise Damaged(f"step {number} of its history does not fit its records")
        standing, coming = {id: self.records.get(id) for id in here}, _decoded(there)
        old: Changed
        new: Changed
        old, new = (standing, coming) if forward else (coming, standing)
        step = Step(row.title, {id: (old[id], new[id]) for id in old}, data.log)
        beyond = self._title(number + 1 if forward else number - 1)
        titles = (row.title, beyond) if forward else (beyond, row.title)
        return step, partial(self._apply, head, there, coming, titles)

    def _apply(
        self,
        head: rows.Head,
        stored: Stored,
        changes: Changed,
        titles: Titles,
        step: rows.StepRow | None = None,
        *,
        waits: bool,
    ) -> None:
        """`titles` are those of what can then be undone and redone."""
        head = replace(head, origin=replace(head.origin, time=time.time()))
        with transaction(self._db, waits=waits):
            _write(self._db, head, self._census, stored, changes)
            if step:
                if step.number <= self.head.steps:
                    self._db.execute("DELETE FROM steps WHERE number >= ?", (step.number,))
                self._db.execute(rows.PUT_STEP, step)
        self.head, (self.undo_title, self.redo_title) = head, titles
        if len(self._latest) > _LATEST_KEPT:
            self._latest.clear()
        self._latest.update(stored)
        self._census.take(changes)

    def _stored(self, id: Id) -> bytes:
        query = "SELECT data FROM records WHERE id = ?"
        return (id in self.records and one(self._db, query, id)) or rows.NO_RECORD

    def _title(self, number: int) -> str | None:
        title: str | None = one(self._db, "SELECT title FROM steps WHERE number = ?", number)
        return title


def start(db: sqlite3.Connection, records: Iterable[Record]) -> State:
    """Fill empty tables with records that have no history."""
    stored = {record.id: msgspec.json.encode(record) for record in records}
    head, decoded = _moved(rows.Head(), {}, stored), _decoded(stored)
    _write(db, head, Census({}), stored, decoded)
    return State(db, head, {id: record for id, record in decoded.items() if record})


def start_from(
    source: sqlite3.Connection, records: Mapping[Id, Record], db: sqlite3.Connection
) -> State:
    """Fill empty tables with another encounter's records and their pictures, but no history."""
    copy_pictures(source, pictures_in(records.values()), db.executemany)
    return start(db, records.values())


def has_picture(db: sqlite3.Connection, key: str) -> bool:
    return bool(one(db, "SELECT 1 FROM pictures WHERE key = ? AND part = 0", key))


def _decoded(stored: Stored) -> Changed:
    return {id: rows.read_record(id, data) for id, data in stored.items()}


def _moved(head: rows.Head, old: Stored, new: Stored) -> rows.Head:
    return replace(
        head,
        digest=(head.digest - rows.digest(old.values()) + rows.digest(new.values())) % rows.DIGESTS,
        size=head.size - rows.size(old.values()) + rows.size(new.values()),
    )


def _write(
    db: sqlite3.Connection,
    head: rows.Head,
    census: Census,
    stored: Stored,
    changes: Changed,
) -> None:
    records = census.records
    growth = sum(bool(record) - (id in records) for id, record in changes.items())
    check_size(len(records) + growth, head.size)
    census.check(changes)
    if not all(has_picture(db, key) for key in pictures_in(changes.values())):
        raise Inconsistent("a picture is missing")
    for id, data in stored.items():
        if changes[id]:
            db.execute(rows.PUT_RECORD, (id, data))
        else:
            db.execute("DELETE FROM records WHERE id = ?", (id,))
    rows.write_head(db, head)

"""The open encounter: its records, history and pictures, made durable step by step."""

import hashlib
import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from tracker.errors import Progress, Refused, unwatched
from tracker.model import limits
from tracker.model.history import Entry, Step
from tracker.model.record import Id, Record, in_order_made
from tracker.storage import atomic, recovery, rows, stepping
from tracker.storage.audit import as_it_stands, audit, picture_parts
from tracker.storage.confirmation import Confirmer
from tracker.storage.database import address, connect, one, transaction
from tracker.storage.failures import FAILURES, ChangedOnDisk, Unfit, refusing

T = TypeVar("T")

SUFFIX = ".encounter"
_ONLY_READ = "mode=ro&immutable=1"
"""An immutable database is read without a lock, a journal or any file beside it."""


def encounter_file(name: Path) -> Path:
    """The file that a name means: one that has just that name, or else the one with the ending."""
    if name.suffix.lower() == SUFFIX or not name.name or os.path.lexists(name):
        return name
    return name.with_name(name.name + SUFFIX)


class WorkingCopy:
    """Any thread may call it. A method that raises `Refused` has changed nothing.

    With a `folder` it is a file there that this process alone holds. With None it is in memory.
    """

    def __init__(self, db: sqlite3.Connection, file: Path | None, state: stepping.State) -> None:
        self._db, self._file, self._state = db, file, state
        self._lock = threading.Lock()
        self.waits = True
        """Without it a step is safe from a crash on return, and from a power cut on `confirm`."""
        self._confirmer: Confirmer | None = None

    @classmethod
    def new(cls, records: Iterable[Record], folder: Path | None) -> Self:
        with refusing("The encounter cannot be started"):
            return cls._build(folder, lambda db: stepping.start(db, records))

    @classmethod
    def open(cls, path: Path, folder: Path | None, progress: Progress = unwatched) -> Self:
        path = encounter_file(path)

        def fill(db: sqlite3.Connection) -> stepping.State:
            with _standing_still(path), closing(connect(path, _ONLY_READ)) as source:
                stamp = atomic.stamp(path)
                head, records = audit(source, db.executemany, progress, put_steps=False)
                # SQLite copies a long history three times as quickly as it takes rows from Python.
                db.execute("ATTACH ? AS source", (address(path, _ONLY_READ),))
                db.execute("INSERT INTO main.steps SELECT * FROM source.steps")
                if one(source, "PRAGMA user_version") == 1:
                    from tracker.storage.migration import from_format_1

                    head, records = from_format_1(db, head, records, progress)
            head = replace(head, origin=_saved_as(path, stamp, head))
            rows.write_head(db, head)
            return stepping.State(db, head, records)

        with refusing(f"“{path.name}” cannot be opened"):
            rows.ENCOUNTER.check_header(path)
            copy = cls._build(folder, fill)
            copy._db.execute("DETACH source")
            return copy

    @classmethod
    def recover(cls, recoverable: recovery.Recoverable) -> Self:
        with refusing(f"“{recoverable.name}” cannot be recovered"), ExitStack() as on_failure:
            db = on_failure.enter_context(closing(recovery.hold(recoverable.file, wait=0.2)))
            try:
                head, records = audit(db)
                with transaction(db):
                    if one(db, "PRAGMA user_version") == 1:
                        from tracker.storage.migration import from_format_1

                        head, records = from_format_1(db, head, records, unwatched)
                    rows.ENCOUNTER.stamp(db)
                copy = cls(db, recoverable.file, stepping.State(db, head, records))
            except FAILURES:
                return cls._salvage(db, recoverable.file)
            on_failure.pop_all()
            return copy

    @classmethod
    def _salvage(cls, damaged: sqlite3.Connection, file: Path) -> Self:
        """A new copy of the fight as it stands. The damaged one stays until the GM discards it."""
        _, records = as_it_stands(damaged)
        copy = cls._build(file.parent, partial(stepping.start_from, damaged, records))
        note = Entry("The history was damaged, so the fight is recovered without it.")
        copy.commit(Step("Recovery", {}, (note,)))
        return copy

    @classmethod
    def _build(
        cls, folder: Path | None, fill: Callable[[sqlite3.Connection], stepping.State]
    ) -> Self:
        with ExitStack() as on_failure:
            file = None
            if folder:
                with refusing(f"The tracker cannot keep the fight safe in “{folder}”"):
                    folder.mkdir(parents=True, exist_ok=True)
                    file = folder.absolute() / (os.urandom(8).hex() + recovery.SUFFIX)
                    file.touch(0o600, exist_ok=False)
                on_failure.callback(recovery.remove, file)
            db = on_failure.enter_context(
                closing(recovery.hold(file, 5) if file else connect(None))
            )
            # It holds nothing of its own yet, so it is synced only once, by the change of journal.
            db.executescript("PRAGMA synchronous = OFF; BEGIN EXCLUSIVE")
            with db:
                rows.ENCOUNTER.create(db)
                state = fill(db)
            db.execute("PRAGMA synchronous = FULL")
            # Only now, or all that was just copied would be written twice.
            db.execute("PRAGMA main.journal_mode = WAL")
            on_failure.pop_all()
        return cls(db, file, state)

    @property
    def position(self) -> int:
        """How many steps can be undone."""
        return self._state.head.position

    @property
    def undo_title(self) -> str | None:
        return self._state.undo_title

    @property
    def redo_title(self) -> str | None:
        return self._state.redo_title

    @property
    def modified(self) -> bool:
        return self.position != self._state.head.origin.position

    @property
    def path(self) -> Path | None:
        """The file that it came from or was last saved to."""
        path = self._state.head.origin.path
        return Path(os.fsdecode(path)) if path else None

    def records(self) -> dict[Id, Record]:
        records = self._state.records
        return {id: records[id] for id in sorted(records, key=in_order_made)}

    def commit(self, step: Step) -> None:
        """Store a step in place of any that could be redone. See `waits` for when it is safe."""
        with self._lock, refusing(f"“{step.title}” could not be recorded, so it did not happen"):
            self._stay_on_disk()
            self._store(partial(self._state.commit, step))

    def _store(self, write: Callable[..., None]) -> None:
        if self._file and not (self.waits or self._confirmer):
            with suppress(OSError):  # SQLite makes the journal with the first step.
                self._confirmer = Confirmer(Path(f"{self._file}-wal"))
        if self.waits or not self._confirmer:
            write(waits=True)
        else:
            self._confirmer.wait()
            write(waits=False)
            self._confirmer.ask()

    def confirm(self) -> None:
        """Wait until every step is on the disk. They stand even if this raises `Refused`."""
        if self._confirmer:
            outcome = "That was done, but a power cut could lose it"
            with self._lock, refusing(outcome, "Save the fight now."):
                self._confirmer.wait()

    def _let_go(self) -> None:
        if self._confirmer:
            self._confirmer.close()
        self._confirmer = None
        self._db.close()

    def _stay_on_disk(self) -> None:
        """A file that was deleted while open still takes writes, and nobody could recover them."""
        if not self._file or os.access(self._file, os.F_OK):
            return

        def fill(db: sqlite3.Connection) -> stepping.State:
            for table, put in (
                ("records", rows.PUT_RECORD),
                ("steps", rows.PUT_STEP),
                ("pictures", rows.PUT_PICTURE_PART),
            ):
                db.executemany(put, self._db.execute(f"SELECT * FROM {table}"))
            rows.write_head(db, self._state.head)
            return stepping.State(db, self._state.head, self._state.records)

        other = self._build(self._file.parent, fill)
        self._let_go()
        self._db, self._file, self._state = other._db, other._file, other._state

    def journey(self, forward: bool) -> tuple[Step, Callable[[], None]] | None:
        """The step to redo or undo, if there is one, and the call that does so on the disk."""
        title = self.redo_title if forward else self.undo_title
        if title is None:
            return None
        outcome = f"“{title}” was not {'redone' if forward else 'undone'}"
        with self._lock, refusing(outcome):
            self._stay_on_disk()
            step, travel = self._state.journey(forward)

        def make() -> None:
            with self._lock, refusing(outcome):
                self._store(travel)

        return step, make

    def log(self, last: int | None = None, progress: Progress = unwatched) -> list[Entry]:
        """The entries up to the position, oldest first: all, or only the last so many."""
        newest_first: list[Entry] = []
        clause = "WHERE number <= ? AND entries ORDER BY number DESC"
        with self._lock, refusing("The log cannot be read"):
            for row in rows.read_steps(self._db, clause, self.position):
                progress(1 - row.number / self.position)
                newest_first += reversed(row.unpacked().log)
                if last is not None and len(newest_first) >= last:
                    break
        return newest_first[:last][::-1]

    def put_picture(self, data: bytes) -> str:
        """Store a picture and return its key. It is saved once a record has named that key."""
        if not 0 < len(data) <= limits.IMPORT_BYTES:
            raise Refused(f"A picture cannot be empty or over {limits.IMPORT_BYTES >> 20} MB.")
        key, size = hashlib.sha256(data).hexdigest(), rows.PICTURE_PART_BYTES
        with self._lock, refusing("The picture was not added"), transaction(self._db):
            if not stepping.has_picture(self._db, key):
                for part, start in enumerate(range(0, len(data), size)):
                    self._db.execute(rows.PUT_PICTURE_PART, (key, part, data[start : start + size]))
        return key

    def picture(self, key: str) -> bytes:
        def fetch(query: str, *values: object) -> Any:
            with self._lock:  # Taken for each part, so that a step need not wait for them all.
                return one(self._db, query, *values)

        with refusing("The picture cannot be read"):
            return b"".join(picture_parts(key, fetch))

    def save(self, path: Path, progress: Progress = unwatched, *, overwrite: bool = False) -> None:
        """Write the whole encounter to a file, atomically.

        Without `overwrite`, raises `ChangedOnDisk` if a file is there that is not the one this
        copy last opened or saved, unchanged.
        """

        def fill(target: sqlite3.Connection) -> rows.Head:
            head, _ = audit(self._db, target.executemany, progress)
            rows.write_head(target, replace(head, origin=rows.NO_ORIGIN))
            return head

        advice = (
            "The fight is still open, and can be saved somewhere else. "
            "The command “snapshot FILE” saves it without its history."
        )
        with self._lock, refusing(f"“{path.name}” was not saved", advice):
            head, stamp = _write(
                path, fill, None if overwrite else self._require_unchanged, progress
            )
            self._state.head = replace(head, origin=_saved_as(path, stamp, head))
            # The file is safe by now, even if the working copy's own disk is full.
            with suppress(sqlite3.Error), transaction(self._db):
                rows.write_head(self._db, self._state.head)

    def snapshot(
        self, path: Path, progress: Progress = unwatched, *, overwrite: bool = False
    ) -> None:
        """Write the encounter as it stands to another file, without its history or its log.

        It reads no step, so it works where damage to an old one makes `save` refuse.
        """
        with self._lock, refusing(f"“{path.name}” was not saved"):
            if path.exists() and self._is_own(path):
                raise Unfit("it is this encounter’s own file, and would lose its history")
            fill = partial(stepping.start_from, self._db, self._state.records)
            _write(path, fill, None if overwrite else _refuse_to_replace, progress)

    def is_only_here(self) -> bool:
        """Whether closing would lose it: it has changed, or its file has, or that is gone."""
        return self.modified or recovery.has_lost_its_file(self._state.head.origin)

    def _is_own(self, path: Path) -> bool:
        return bool(self.path and self.path.exists() and path.samefile(self.path))

    def _require_unchanged(self, path: Path) -> None:
        if not self._is_own(path):
            _refuse_to_replace(path)
        if atomic.stamp(path) != self._state.head.origin.stamp:
            raise ChangedOnDisk(
                f"“{path.name}” was changed outside this tracker, and saving would replace those "
                "changes. Save under another name to keep both."
            )

    def close(self, keep: bool) -> None:
        """Let go of the copy. With `keep`, unsaved work is offered at the next start."""
        with self._lock:
            self._let_go()
            file, self._file = self._file, None
        if file and not keep:
            with suppress(OSError):
                recovery.remove(file)


@contextmanager
def _standing_still(path: Path) -> Iterator[None]:
    """A file that is read more than once may be replaced in between, as by a sync tool."""
    version = attrgetter("st_ino", "st_size", "st_mtime_ns")
    first = version(path.stat())
    yield
    if version(path.stat()) != first:
        raise Unfit("another program changed it just then, so try again")


def _write(
    path: Path,
    fill: Callable[[sqlite3.Connection], T],
    if_there: Callable[[Path], None] | None,
    progress: Progress,
) -> tuple[T, str]:
    """Returns what `fill` does and the new file's stamp. `if_there` may refuse to replace one."""
    with atomic.replacing(path) as draft:
        # Nobody else knows of the draft, and some network drives cannot lock.
        with closing(connect(draft, "mode=rw&nolock=1")) as target:
            target.execute("PRAGMA journal_mode = MEMORY")
            with transaction(target):
                rows.ENCOUNTER.create(target)
                filled = fill(target)
        stamp = atomic.stamp(draft)
        progress(1)
        if if_there and path.exists():
            if_there(path)
    return filled, stamp


def _refuse_to_replace(path: Path) -> None:
    raise ChangedOnDisk(f"“{path.name}” already exists, and saving would replace it.")


def _saved_as(path: Path, stamp: str, head: rows.Head) -> rows.Origin:
    return rows.Origin(os.fsencode(path.absolute()), stamp, head.position)

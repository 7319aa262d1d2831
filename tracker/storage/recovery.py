"""The folder of working copies: holding one, and finding those that a crash left behind.

SQLite's own exclusive lock marks a copy as held. Every system drops it when the process ends.
On POSIX, closing any other descriptor of the file would drop it too, so only SQLite opens one.
"""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from tracker.storage import rows
from tracker.storage.atomic import is_stale, stamp
from tracker.storage.database import connect, one
from tracker.storage.failures import FAILURES, refusing, sqlite_code

SUFFIX = ".working"


class Recoverable(Struct, frozen=True):
    """Unsaved work that no running tracker holds."""

    file: Path
    name: str
    time: datetime
    """Of its latest step, in local time."""
    steps: int

    def discard(self) -> None:
        with refusing(f"“{self.name}” was not discarded"):
            try:
                hold(self.file).close()
            except sqlite3.Error as error:
                if sqlite_code(error) == sqlite3.SQLITE_BUSY:
                    raise
            remove(self.file)


def abandoned(folder: Path) -> list[Recoverable]:
    """Newest first. Abandoned copies that a file still holds whole are cleared away."""
    found = []
    for file in folder.glob(f"*{SUFFIX}"):
        with suppress(OSError):  # Its tracker may be closing it at this moment.
            if recoverable := _look_at(file):
                found.append(recoverable)
    return sorted(found, key=lambda recoverable: recoverable.time, reverse=True)


def has_lost_its_file(origin: rows.Origin) -> bool:
    """Whether the file that a copy came from, or was saved to, is gone or has changed."""
    try:
        return bool(origin.path) and stamp(Path(os.fsdecode(origin.path))) != origin.stamp
    except OSError:
        return True


def hold(file: Path, wait: float = 0) -> sqlite3.Connection:
    """Lock an existing file for as long as the connection stays open."""
    db = connect(file, "mode=rw", wait)
    try:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("BEGIN EXCLUSIVE")
        db.execute("ROLLBACK")
    except BaseException:
        db.close()
        raise
    return db


def remove(file: Path) -> None:
    for ending in ("", "-wal", "-journal"):
        file.with_name(file.name + ending).unlink(missing_ok=True)


def _look_at(file: Path) -> Recoverable | None:
    try:
        with closing(hold(file)) as db:
            head = rows.read_head(db) if one(db, "SELECT count(*) FROM sqlite_master") else None
    except FAILURES as error:
        if sqlite_code(error) == sqlite3.SQLITE_BUSY:
            return None
        # It may have been somebody's fight, so only the GM may throw it away.
        time = datetime.fromtimestamp(file.stat().st_mtime)
        return Recoverable(file, "Unreadable encounter", time, 0)
    unsaved = head and (head.origin.new_steps or head.origin.position != head.position)
    if head and (unsaved or has_lost_its_file(head.origin)):
        name = Path(os.fsdecode(head.origin.path)).stem or "Untitled"
        time = datetime.fromtimestamp(head.origin.time or file.stat().st_mtime)
        return Recoverable(file, name, time, head.position)
    if head or is_stale(file):
        remove(file)
    return None

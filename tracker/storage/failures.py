"""Turns what disks and damaged files do into refusals that say what to do next."""

import errno
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from tracker.errors import Mishap, WouldLose


class ChangedOnDisk(WouldLose):
    """Saving would replace a file that is not as this tracker left it. Ask, then overwrite."""


class Unfit(Exception):
    """Why something cannot be read or stored, worded to follow a colon."""


class Damaged(Unfit):
    def __init__(self, how: str) -> None:
        super().__init__(f"it is damaged ({how}). Use another copy or a backup")


_FULL = "the disk is full. Free some space and try again"
_FORBIDDEN = "the file or its folder is read-only, locked or not yours. Check its permissions"
_MISSING = "the file or its folder cannot be found. If it is on a drive, connect that again"
_FAULTY = "the drive did not respond properly. Check that it is connected and has room"
_OS_CAUSES: dict[int | None, str] = {
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT, errno.EFBIG], _FULL),
    **dict.fromkeys([errno.EACCES, errno.EPERM, errno.EROFS], _FORBIDDEN),
    **dict.fromkeys([errno.ENOENT, errno.ENOTDIR, errno.ENODEV, errno.ESTALE], _MISSING),
    errno.EIO: _FAULTY,
}
_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _FORBIDDEN,
    sqlite3.SQLITE_PERM: _FORBIDDEN,
    sqlite3.SQLITE_CANTOPEN: "a file cannot be opened. Check its drive and its permissions",
    sqlite3.SQLITE_IOERR: _FAULTY,
    sqlite3.SQLITE_BUSY: "another running tracker is using it. Finish there first",
}
FAILURES = (Unfit, OSError, sqlite3.Error, msgspec.MsgspecError, zlib.error, UnicodeError)


def sqlite_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error from anywhere else."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def refusing(outcome: str, advice: str = "") -> Iterator[None]:
    """Raise any failure inside as a refusal: the outcome, its cause, and further advice."""
    try:
        yield
    except FAILURES as error:
        raise Mishap(f"{outcome}: {_cause(error)}. {advice}".strip()) from error


def _cause(error: Exception) -> str:
    if isinstance(error, Unfit):
        return str(error)
    if isinstance(error, UnicodeEncodeError):
        return "some of its text is not valid Unicode. Type that text again"
    if isinstance(error, OSError):
        return _OS_CAUSES.get(error.errno, error.strerror or str(error))
    return _SQLITE_CAUSES.get(sqlite_code(error), str(Damaged(str(error)[:200])))

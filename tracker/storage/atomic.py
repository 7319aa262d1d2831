"""Replaces a file so that it is at every moment either the old one or the whole new one."""

import errno
import hashlib
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from tracker.errors import WouldLose
from tracker.storage.database import require_plain_file
from tracker.storage.failures import Unfit

T = TypeVar("T")

_DRAFTS = ".tracker-{}.saving"
_STALE_SECONDS = 600
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)
_IN_USE = (
    "another program, such as a virus scanner or a sync client, has it open or keeps it locked. "
    "Wait a moment or close that program, and try again"
)


def patiently(use: Callable[[], T]) -> T:
    """Open or replace a file, waiting up to two seconds for another program to let go of it.

    Only Windows denies access for that reason, and its scanners open every file that changes.
    """
    if sys.platform != "win32":
        return use()
    for pause in _PAUSES:
        with suppress(PermissionError):
            return use()
        time.sleep(pause)
    try:
        return use()
    except PermissionError as error:
        raise OSError(errno.EBUSY, _IN_USE) from error


def stamp(path: Path) -> str:
    """Tells whether a file changed. Its time would not: sync tools and FAT drives blur that."""
    with patiently(lambda: path.open("rb")) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_stale(path: Path) -> bool:
    """Whether a half-made file is too old for anybody to be still making it."""
    return time.time() - path.stat().st_mtime > _STALE_SECONDS


def refuse_to_replace_others(path: Path, mark: bytes) -> None:
    """An export may replace an earlier one, known by a pattern near its start, and nothing else."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as file:
                if not re.search(mark, file.read(512)):
                    raise WouldLose(f"“{path.name}” already exists, and this would replace it.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file to fill and sync, which then takes the place of the file at `path`."""
    target = Path(os.path.realpath(path))
    require_plain_file(target)
    if target.exists() and not os.access(target, os.W_OK):
        raise Unfit("the file is read-only")
    _sweep(target.parent)
    draft = target.with_name(_DRAFTS.format(os.urandom(8).hex()))
    draft.touch(exist_ok=False)
    try:
        _inherit(target, draft)
        yield draft
        patiently(partial(draft.replace, target))
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """Make a new name durable, where the system can: Windows and some shares cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _inherit(old: Path, new: Path) -> None:
    """Keep the owner and permissions, where there is an old file and the drive has them."""
    with suppress(OSError):
        shutil.copystat(old, new)
    with suppress(OSError):
        new.touch()
        if sys.platform != "win32":
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)


def _sweep(folder: Path) -> None:
    """Remove what killed saves left behind."""
    with suppress(OSError):
        for draft in filter(is_stale, folder.glob(_DRAFTS.format("*"))):
            draft.unlink()

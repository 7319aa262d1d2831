"""The GM's own bestiary and party, with their portraits. They live in the data folder."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from tracker.errors import Progress, Refused, unwatched
from tracker.model.record import Value
from tracker.model.sheet import Sheet
from tracker.model.spell import Caster
from tracker.storage.atomic import replacing
from tracker.storage.failures import refusing
from tracker.storage.folder import data_folder
from tracker.storage.library import Shelf
from tracker.storage.working_copy import WorkingCopy

T = TypeVar("T")


class Member(Value, frozen=True):
    """A player character, unhurt and rested."""

    sheet: Sheet
    caster: Caster | None = None

    @property
    def name(self) -> str:
        return self.sheet.name


def version_of(path: Path) -> object:
    """It changes with the file, which another running tracker may write."""
    with suppress(OSError):
        status = path.stat()
        return path, status.st_mtime_ns, status.st_size
    return path


def bestiary_shelf() -> Shelf[Sheet]:
    return Shelf("bestiary", Sheet)


def party_shelf() -> Shelf[Member]:
    return Shelf("party", Member)


@lru_cache(maxsize=1)
def _sheets(version: object) -> list[Sheet]:
    return bestiary_shelf().all()


@lru_cache(maxsize=1)
def _members(version: object) -> list[Member]:
    return party_shelf().all()


def own_bestiary() -> list[Sheet]:
    """The file is read only when it has changed. The list is shared: leave it as it is."""
    return _sheets(version_of(bestiary_shelf().path))


def saved_party() -> list[Member]:
    return _members(version_of(party_shelf().path))


def reread() -> None:
    """After a change, which a coarse file clock might not show."""
    _sheets.cache_clear()
    _members.cache_clear()


def readable(read: Callable[[], list[T]]) -> list[T]:
    """A damaged shelf counts as empty, so that what ships can still be used."""
    try:
        return read()
    except Refused:
        return []


def keep_sheets(sheets: Iterable[Sheet], copy: WorkingCopy, progress: Progress = unwatched) -> None:
    """Each replaces the entry of its name. `copy` holds their portraits."""
    bestiary_shelf().put([shelved(each, copy) for each in sheets], progress)
    reread()


def forget_sheet(name: str) -> None:
    bestiary_shelf().remove(name)
    reread()


def keep_members(members: Iterable[Member], copy: WorkingCopy) -> None:
    party_shelf().put([replace(each, sheet=shelved(each.sheet, copy)) for each in members])
    reread()


def forget_member(name: str) -> None:
    party_shelf().remove(name)
    reread()


def _portrait_file(key: str) -> Path:
    """A key comes from a file or the clipboard, so it is never used as a path."""
    return data_folder() / "portraits" / hashlib.sha256(key.encode()).hexdigest()


def shelved(sheet: Sheet, copy: WorkingCopy) -> Sheet:
    """The sheet as one of no encounter. Its portrait is copied to the data folder."""
    if sheet.portrait and not (file := _portrait_file(sheet.portrait)).exists():
        with refusing(f"The portrait of {sheet.name} cannot be kept"):
            file.parent.mkdir(parents=True, exist_ok=True)
            with replacing(file) as draft:
                draft.write_bytes(copy.picture(sheet.portrait))
    return replace(sheet, id="", of="")


def lent(sheet: Sheet, copy: WorkingCopy) -> Sheet:
    """A sheet from anywhere, fit for this encounter. With its portrait gone it shows its icon."""
    if not sheet.portrait:
        return sheet
    try:
        picture = _portrait_file(sheet.portrait).read_bytes()
    except OSError:
        with suppress(Refused):
            copy.picture(sheet.portrait)
            return sheet
        return replace(sheet, portrait="")
    return replace(sheet, portrait=copy.put_picture(picture))

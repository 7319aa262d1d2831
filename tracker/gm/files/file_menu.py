"""The File menu."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence

from tracker.commands.samples import samples
from tracker.errors import Refused
from tracker.gm.files.documents import Files
from tracker.gm.files.recovery import RecoveryDialog, recoverable
from tracker.gm.files.welcome import open_sample
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.registry import item, opens, submenu
from tracker.storage.working_copy import SUFFIX

Standard = QKeySequence.StandardKey


@item("File", 0, "New", Standard.New)
def _new(desk: Desk) -> None:
    desk.part(Files).new()


@item("File", 1, "Open…", Standard.Open)
def _open(desk: Desk) -> None:
    desk.part(Files).open()


@opens(SUFFIX)
def _dropped(desk: Desk, path: Path) -> None:
    desk.part(Files).open(path)


@submenu("File", 2, "Open recent")
def _recent(desk: Desk, menu: Menu) -> None:
    files = desk.part(Files)
    for path in files.recent:
        menu.entry(path.stem, partial(desk.attempt, partial(files.open, path)), hint=str(path))


@submenu("File", 3, "Open a sample")
def _samples(desk: Desk, menu: Menu) -> None:
    for sample in samples():
        do = partial(desk.attempt, partial(open_sample, desk, sample))
        menu.entry(sample.title, do, hint=sample.description)


@item("File", 4, "Recover an unsaved fight…")
def _recover(desk: Desk) -> None:
    found = recoverable(desk)
    if not found:
        raise Refused("There is no unsaved fight to recover.")
    RecoveryDialog(desk, found).open()


@item("File", 10, "Save", Standard.Save)
def _save(desk: Desk) -> None:
    desk.part(Files).save()


@item("File", 11, "Save as…", "Ctrl+Shift+S")
def _save_as(desk: Desk) -> None:
    desk.part(Files).save_as()


@item("File", 12, "Save a copy without history…")
def _snapshot(desk: Desk) -> None:
    desk.part(Files).snapshot()


@item("File", 90, "Quit", "Ctrl+Q")
def _quit(desk: Desk) -> None:
    desk.widget.close()

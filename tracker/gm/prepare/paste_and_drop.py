"""Text that is pasted or dropped anywhere in the window."""

import re
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from tracker.errors import Refused
from tracker.gm.kit.busy import busy
from tracker.gm.kit.desk import Desk
from tracker.grid.squares import Square
from tracker.patterns import regex

if TYPE_CHECKING:
    from tracker.importers.stat_blocks import Reading

_MOST_PASTED = 12
"""More creatures than this are for the bestiary rather than for one fight."""
_SAMPLE = 20_000
_COMMAND = regex(r"\b(?:hp|ac|melee)=", re.IGNORECASE)


def take_readings(desk: Desk, readings: "list[Reading]", at: Square | None) -> None:
    from tracker.gm.prepare.importing import ImportDialog
    from tracker.gm.prepare.paste import PasteDialog

    many = len(readings) > _MOST_PASTED
    (ImportDialog(desk, readings) if many else PasteDialog(desk, readings, at)).open()


def blocks_in(desk: Desk, path: Path) -> "list[Reading]":
    from tracker.importers.stat_blocks import read_file_of_blocks

    return busy(desk.widget, f"Reading {path.name}", partial(read_file_of_blocks, path))


def take_text(desk: Desk, text: str, at: Square | None) -> None:
    from tracker.game.transfer import COPIED, pasting
    from tracker.importers.stat_blocks import read_stat_blocks

    if not text.strip():
        raise Refused("There is no text to paste. Copy a stat block or some creatures first.")
    if text.startswith(COPIED):
        desk.game.act(pasting(desk.game, text, at))
    else:
        take_readings(
            desk, busy(desk.widget, "Reading the text", partial(read_stat_blocks, text)), at
        )


def dropped_square(desk: Desk) -> Square | None:
    pointer = desk.dropped_at
    return pointer.square if pointer and pointer.on_board else None


def _is_creatures(text: str) -> bool:
    """For a field that takes text of its own. A command that gives a creature's numbers is not."""
    from tracker.game.transfer import COPIED
    from tracker.importers.stat_blocks import iter_stat_blocks

    if text.startswith(COPIED):
        return True
    try:
        return not _COMMAND.search(text) and any(islice(iter_stat_blocks(text[:_SAMPLE]), 1))
    except Refused:
        return False


class Intake(QObject):
    """It lets the window's Paste have a stat block that a field would otherwise swallow."""

    def __init__(self, desk: Desk, bar: QLineEdit) -> None:
        super().__init__(desk.widget)
        self._desk = desk
        desk.widget.installEventFilter(self)
        bar.setAcceptDrops(False)
        bar.textEdited.connect(self._typed)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._watch)

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        takes_notes = isinstance(new, QPlainTextEdit) and not new.isReadOnly()
        if new and new.window() is self.parent() and not takes_notes:
            new.installEventFilter(self)

    def _typed(self, text: str) -> None:
        """The command bar's own menu pastes without a key."""
        if len(text) > 40 and _is_creatures(text):
            whole = QApplication.clipboard().text()
            if text.split()[:4] == whole.split()[:4]:
                self._desk.begin_command()
                self._take(whole, None)

    def _take(self, text: str, at: Square | None) -> None:
        self._desk.attempt(partial(take_text, self._desk, text, at))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            pasting = event.matches(QKeySequence.StandardKey.Paste)
            typing = isinstance(self._desk.widget.focusWidget(), QLineEdit)
            return pasting and typing and _is_creatures(QApplication.clipboard().text())
        return isinstance(event, QDropEvent) and watched is self.parent() and self._drop(event)

    def _drop(self, event: QDropEvent) -> bool:
        """Files are the window's business."""
        data, desk = event.mimeData(), self._desk
        if not data.hasText() or any(url.isLocalFile() for url in data.urls()):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            desk.dropped_at = desk.map.pointer_at(desk.map.mapFrom(desk.widget, event.position()))
            QTimer.singleShot(0, self, partial(self._take, data.text(), dropped_square(self._desk)))
        return True

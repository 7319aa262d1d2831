"""Copy and paste: creatures, and the text of stat blocks."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QCursor, QKeySequence
from PySide6.QtWidgets import QApplication

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.editing.transfer import Join, packed
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.game.transfer import copied
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.registry import SQUARE_MENU, a_selection, item, opens
from tracker.gm.kit.tool_bar import ToolBar
from tracker.gm.prepare.paste_and_drop import blocks_in, dropped_square, take_readings, take_text
from tracker.grid.squares import Square
from tracker.model.record import Id

Standard = QKeySequence.StandardKey


def _selected(desk: Desk) -> list[Id]:
    if not desk.selection:
        raise Refused(
            key_name("Select some creatures first. Shift and drag draws a box round them.")
        )
    return desk.selection


def _pointed_square(desk: Desk) -> Square | None:
    """The keyboard's cursor, or else the square under the mouse."""
    view = desk.map
    pointer = view.pointer_at(view.mapFromGlobal(QCursor.pos()).toPointF())
    under_mouse = pointer.square if view.underMouse() and pointer.on_board else None
    return desk.part(ToolBar).tool.keyboard or under_mouse


@item("Edit", 10, "Copy creatures", Standard.Copy, needs=a_selection)
def _copy(desk: Desk) -> None:
    ids = _selected(desk)
    # As text, because a QMimeData made in Python can crash the exit if the clipboard still has it.
    QApplication.clipboard().setText(copied(desk.game, ids))
    desk.tell(f"Copied {counted(len(ids), 'creature')}, to paste here or in another encounter.")


def _paste(desk: Desk, at: Square | None) -> None:
    take_text(desk, QApplication.clipboard().text(), at)


@item("Edit", 11, "Paste a stat block or creatures", Standard.Paste)
def _paste_at_pointer(desk: Desk) -> None:
    _paste(desk, _pointed_square(desk))


@SQUARE_MENU.add
def _paste_here(desk: Desk, menu: Menu, pointer: Pointer) -> None:
    menu.entry("Paste here", partial(desk.attempt, partial(_paste, desk, pointer.square)))


@item("Edit", 12, "Duplicate creatures", "Ctrl+D", needs=a_selection)
def _duplicate(desk: Desk) -> None:
    desk.act(Join(records=packed(desk.fight, _selected(desk)), in_formation=True))


@opens(".txt", ".md")
def _dropped(desk: Desk, path: Path) -> None:
    take_readings(desk, blocks_in(desk, path), dropped_square(desk))

"""Making, changing and removing what the GM keeps. Undo does not reach it, so losses are asked."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from tracker.editing.roster import Add
from tracker.editing.sheets import ReviseBestiary
from tracker.engine.wording import listed
from tracker.game import library, transfer
from tracker.game.bestiary import Source
from tracker.game.library import Member
from tracker.game.losses import replacing_worded
from tracker.gm.kit.asking import choose
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.panels import SidePanel
from tracker.gm.prepare.sheet_dialog import SheetDialog
from tracker.grid.squares import Square
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.creature.naming import folded

_WAY_BACK = "File › Restore to your library brings back what is lost."


class LibraryRow(NamedTuple):
    """A row of the Library tab."""

    sheet: Sheet
    source: Source | Literal["party"]


def may_replace(desk: Desk, new: Iterable[Member | Sheet], *, party: bool = False) -> bool:
    """Ask, showing what changes, if keeping these would change entries of the same names."""
    kept = library.saved_party() if party else library.own_bestiary()
    loss = replacing_worded("saved party" if party else "bestiary", kept, new)
    return not loss or bool(choose(desk.widget, "Replace it?", f"{loss}\n\n{_WAY_BACK}", "Replace"))


def keep(desk: Desk, sheets: list[Sheet]) -> bool:
    if allowed := may_replace(desk, sheets):
        library.keep_sheets(sheets, desk.game.copy)
        _told(desk, f"Kept in your bestiary: {listed([sheet.name for sheet in sheets])}.")
    return allowed


def keep_party(desk: Desk, ids: Iterable[Id]) -> None:
    members = transfer.as_members(desk.fight, ids)
    if may_replace(desk, members, party=True):
        library.keep_members(members, desk.game.copy)
        _told(desk, f"Kept in the party: {listed([each.name for each in members])}.")


def _told(desk: Desk, text: str) -> None:
    desk.part(SidePanel).refresh()
    desk.tell(text, "good")


def new_entry(desk: Desk, name: str = "") -> None:
    SheetDialog(desk, "New creature", Sheet(name=name), lambda sheet: keep(desk, [sheet])).open()


def new_character(desk: Desk, at: Square | None = None) -> None:
    kept = QCheckBox("Keep in my party, for every encounter")
    kept.setChecked(True)

    def add(sheet: Sheet) -> bool:
        if kept.isChecked():
            if not may_replace(desk, [Member(sheet)], party=True):
                return False
            library.keep_members([Member(sheet)], desk.game.copy)
            kept.setChecked(False)
        desk.game.act(Add(sheet=sheet, side=PARTY, at=at))
        return True

    SheetDialog(desk, "New player character", Sheet(), add, ok="Add", party=True, below=kept).open()


def edit_entry(desk: Desk, entry: LibraryRow) -> None:
    """A shipped creature stays as it is: the changed one becomes the GM's own."""
    old, party = entry.sheet.name, entry.source == "party"

    def save(sheet: Sheet) -> bool:
        renamed = folded(sheet.name) != folded(old)
        if entry.source == "encounter":
            desk.game.act(ReviseBestiary(name=old, instead=sheet))
            return True
        if renamed and not may_replace(desk, [sheet], party=party):
            return False
        if party:
            member = next((m for m in library.saved_party() if m.name == old), Member(sheet))
            library.keep_members([replace(member, sheet=sheet)], desk.game.copy)
        else:
            library.keep_sheets([sheet], desk.game.copy)
        if renamed and entry.source != "shipped":
            (library.forget_member if party else library.forget_sheet)(old)
        _told(desk, f"Saved {sheet.name}. Those already in an encounter stay as they are.")
        return True

    title = f"Your own {old}" if entry.source == "shipped" else f"Edit {old}"
    SheetDialog(desk, title, entry.sheet, save, party=party).open()


def remove_entry(desk: Desk, entry: LibraryRow) -> None:
    name, party = entry.sheet.name, entry.source == "party"
    text = f"This takes {name} out of your {'saved party' if party else 'bestiary'}.\n\n{_WAY_BACK}"
    if entry.source == "shipped":
        desk.tell(f"{name} ships with the tracker, so it stays.", "danger")
    elif entry.source == "encounter":
        desk.act(ReviseBestiary(name=name))
    elif choose(desk.widget, "Remove it?", text, "Remove"):
        (library.forget_member if party else library.forget_sheet)(name)
        _told(desk, f"Removed {name}.")

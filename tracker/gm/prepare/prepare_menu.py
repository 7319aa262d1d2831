"""Menu items for adding creatures, the party and the next encounter.

The dialogs are imported as they are needed, so that start-up does not wait for them.
"""

from functools import partial

from tracker.canvas.tool import Pointer
from tracker.commands.samples import samples
from tracker.editing.encounter_level import encounter_level
from tracker.editing.reserves import BringIn, HoldBack
from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.game import transfer
from tracker.game.library import Member, saved_party
from tracker.gm.files.documents import Files
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.registry import CREATURE_MENU, SQUARE_MENU, a_selection, item
from tracker.gm.kit.text_dialogs import show_text
from tracker.gm.prepare.paste_and_drop import blocks_in
from tracker.grid.squares import Square
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Board
from tracker.model.record import Id


def _add(desk: Desk, at: Square | None = None) -> None:
    from tracker.gm.prepare.add_dialog import AddDialog

    AddDialog(desk, at).open()


def _add_character(desk: Desk) -> None:
    from tracker.gm.prepare.keeping import new_character

    new_character(desk)


def add_party(desk: Desk, at: Square | None = None) -> None:
    """With no party saved, it begins one."""
    if saved_party():
        desk.game.act(transfer.joining(desk.game, transfer.absent_members(desk.fight), at))
    else:
        _add_character(desk)


def _keep_party(desk: Desk, ids: list[Id] | None = None) -> None:
    from tracker.gm.prepare.keeping import keep_party

    keep_party(desk, ids or transfer.party_of(desk.fight))


def _keep(desk: Desk, ids: list[Id]) -> None:
    from tracker.gm.prepare.keeping import keep

    keep(desk, list(transfer.kinds_of(desk.fight, ids).values()))


item("Encounter", 20, "Add creatures…", "Ctrl+Shift+A", "Insert")(_add)
item("Party", 0, "Add a player character…", "Ctrl+Shift+C")(_add_character)
item("Party", 1, "Add the saved party", "Ctrl+Shift+P")(add_party)
item("Party", 10, "Save this party")(_keep_party)


@item("Party", 2, "Add four ready-made heroes")
def _add_ready_made(desk: Desk) -> None:
    """They are those of the first sample."""
    sample = Fight(samples()[0].records())
    members = [Member(sample.sheet(id)) for id in transfer.party_of(sample)]
    desk.game.act(transfer.joining(desk.game, members, None))


def _waiting(desk: Desk) -> tuple[Id, ...]:
    """The selected reinforcements, or else all of them."""
    held = [each.id for each in desk.fight.all(Creature) if not each.at]
    return tuple([id for id in held if id in desk.selection] or held)


@item("Encounter", 24, "Hold back, or bring in", "Ctrl+R", needs=a_selection)
def _reinforce(desk: Desk) -> None:
    if not desk.selection:
        raise Refused("Select the reinforcements first, on the map or in the order.")
    actors = tuple(desk.selection)
    held = any(not desk.fight.creature(id).at for id in actors)
    desk.act(BringIn(actors=actors) if held else HoldBack(actors=actors))


@item("Encounter", 25, "Encounter level…")
def _difficulty(desk: Desk) -> None:
    show_text(desk.widget, "Encounter level", str(encounter_level(desk.fight)))


@SQUARE_MENU.add
def _here(desk: Desk, menu: Menu, pointer: Pointer) -> None:
    at = pointer.square
    menu.entry("Add creatures here…", partial(desk.attempt, partial(_add, desk, at)))
    if not any(each.side == PARTY for each in desk.fight.all(Creature)):
        menu.entry("Add the party here", partial(desk.attempt, partial(add_party, desk, at)))
    if waiting := _waiting(desk):
        title = f"Bring in {counted(len(waiting), 'reinforcement')} here"
        menu.entry(title, partial(desk.act, BringIn(actors=waiting, near=at)))


@CREATURE_MENU.add
def _keeping(desk: Desk, menu: Menu, id: Id) -> None:
    ids = desk.selection_with(id)
    party = all(desk.fight.creature(each).side == PARTY for each in ids)
    do = partial(_keep_party if party else _keep, desk, ids)
    menu.entry(f"Keep in my {'party' if party else 'bestiary'}", partial(desk.attempt, do))


@item("Party", 20, "Next encounter", "Ctrl+Shift+N")
def _onward(desk: Desk) -> None:
    transfer.go_onward(desk.game, desk.part(Files).new)


@item("Party", 21, "Next encounter from a file…", "Ctrl+Shift+O")
def _onward_to_file(desk: Desk) -> None:
    transfer.go_onward(desk.game, desk.part(Files).open)


@item("File", 7, "Duplicate this encounter")
def _duplicate(desk: Desk) -> None:
    board, before = desk.fight.one(Board), desk.game.copy
    transfer.duplicate(desk.game, partial(desk.part(Files).new, board.width, board.height))
    if desk.game.copy is not before:
        desk.select([desk.current])
        desk.tell("This is the duplicate. Save it under a name of its own.", "good")


@item("File", 20, "Import stat blocks…")
def import_blocks(desk: Desk) -> None:
    from tracker.gm.prepare.importing import ImportDialog

    if path := desk.part(Files).ask_path("Import stat blocks", "Text (*.txt *.md);;All files (*)"):
        ImportDialog(desk, blocks_in(desk, path)).open()


@item("File", 23, "Restore to your library…")
def _restore(desk: Desk) -> None:
    from tracker.gm.prepare.restoring import RestoreDialog

    RestoreDialog(desk).open()

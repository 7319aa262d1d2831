"""The Edit menu."""

from PySide6.QtGui import QKeySequence

from tracker.editing.roster import Remove
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.registry import a_selection, a_subject, item
from tracker.model.creature import Creature

Standard = QKeySequence.StandardKey


@item(
    "Edit",
    0,
    "Undo",
    Standard.Undo,
    retitle=lambda desk: f"Undo {desk.game.copy.undo_title or ''}".strip(),
    needs=lambda desk: desk.game.copy.undo_title,
)
def _undo(desk: Desk) -> None:
    title = desk.game.copy.undo_title
    desk.game.undo()
    desk.tell(f"Undone: {title}.")


@item(
    "Edit",
    1,
    "Redo",
    Standard.Redo,
    "Ctrl+Y",
    retitle=lambda desk: f"Redo {desk.game.copy.redo_title or ''}".strip(),
    needs=lambda desk: desk.game.copy.redo_title,
)
def _redo(desk: Desk) -> None:
    title = desk.game.copy.redo_title
    desk.game.redo()
    desk.tell(f"Redone: {title}.")


@item("Edit", 20, "Select all", Standard.SelectAll, needs=lambda desk: desk.fight.count(Creature))
def _select_all(desk: Desk) -> None:
    desk.select(creature.id for creature in desk.fight.all(Creature))


@item("Edit", 21, "Select the whole group", "Ctrl+G", needs=a_subject)
def _select_group(desk: Desk) -> None:
    """Those that share an initiative group with the selection, or else its side."""
    chosen = [desk.fight.creature(id) for id in desk.subjects]
    groups, sides = {each.group for each in chosen} - {""}, {each.side for each in chosen}
    everyone = desk.fight.all(Creature)
    desk.select(
        each.id for each in everyone if (each.group in groups if groups else each.side in sides)
    )


@item("Edit", 22, "Remove", "Del", needs=a_selection)
def _remove(desk: Desk) -> None:
    if desk.selection:
        desk.act(Remove(actors=tuple(desk.selection)))


@item("Edit", 30, "Type a command", "/", "Ctrl+K")
def _command(desk: Desk) -> None:
    desk.begin_command()

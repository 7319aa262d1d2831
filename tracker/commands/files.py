"""Commands for the encounter's file and its history."""

from functools import partial

from tracker.commands.shell import Call, Reply, command
from tracker.commands.words import joined, map_size
from tracker.storage.working_copy import encounter_file


@command("new [COLUMNSxROWS]")
def _new(call: Call) -> None:
    """An empty encounter, such as `new 30x20`."""
    call.shell.new(*map_size(joined(call.words) or "30x20"))


@command("open FILE")
def _open(call: Call) -> None:
    """Open an encounter file."""
    call.shell.open(call.path())


@command("save FILE")
def _save(call: Call) -> None:
    """Save the encounter, with its history and any open question."""
    own = None if call.words else call.game.copy.path
    path = own or encounter_file(call.path())
    call.shell.save(path, overwrite=call.force)


@command("snapshot FILE")
def _snapshot(call: Call) -> None:
    """Save a copy of the encounter as it stands, without its history or its log."""
    path = encounter_file(call.path())
    write = partial(call.game.copy.snapshot, path, overwrite=call.force)
    call.shell.slowly(f"Saving {path.name}", write)


@command("undo")
def _undo(call: Call) -> Reply:
    """Take back one command, with whatever followed from it."""
    call.done()
    title = call.game.copy.undo_title
    call.game.undo()
    return Reply({}, f"Undone: {title}.")


@command("redo")
def _redo(call: Call) -> None:
    """Do again what was undone."""
    call.done()
    call.game.redo()

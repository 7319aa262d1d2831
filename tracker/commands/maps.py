"""Commands for the map as a whole."""

from tracker.commands.shell import Call, Reply, command
from tracker.commands.words import joined, map_size
from tracker.editing.board import Resize
from tracker.model.battlefield import Door
from tracker.model.encounter import Board


@command("map FILE")
def _map(call: Call) -> Reply:
    """Load a picture (PNG, JPEG, WebP) or a Universal VTT file, with its walls and doors."""
    call.shell.load_map(call.path())
    board = call.fight.one(Board)
    return Reply({"width": board.width, "height": board.height, "doors": call.fight.count(Door)})


@command("resize COLUMNSxROWS")
def _resize(call: Call) -> None:
    """Add or remove columns on the right and rows at the bottom, as in `resize 40x30`."""
    width, height = map_size(joined(call.words))
    call.act(Resize(width=width, height=height))

"""Commands for the map as a whole."""

from typing import cast, get_args

from tracker.commands.shell import Call, Reply, command
from tracker.commands.words import choice, joined, map_size
from tracker.editing.board import Resize
from tracker.engine.wording import counted
from tracker.importers.maps import Openings
from tracker.model.battlefield import Door
from tracker.model.encounter import Board


@command("map FILE [openings=windows|open|closed]")
def _map(call: Call) -> Reply:
    """Load a picture (PNG, JPEG, WebP) or a Universal VTT file, with its walls and doors."""
    openings = None
    if call.words and (pair := call.words[-1].pair) and pair[0] == "openings":
        openings = cast(Openings, choice(pair[1], get_args(Openings), "kind of opening"))
        call.words.pop()
    unasked = call.shell.load_map(call.path(), openings)
    board = call.fight.one(Board)
    told = (
        f"It has {counted(unasked, 'open door')}. Some programs save windows that way: "
        "if these are windows, load it with openings=windows."
    )
    fields = {"width": board.width, "height": board.height, "doors": call.fight.count(Door)}
    return Reply(fields, told if unasked else "")


@command("resize COLUMNSxROWS")
def _resize(call: Call) -> None:
    """Add or remove columns on the right and rows at the bottom, as in `resize 40x30`."""
    width, height = map_size(joined(call.words))
    call.act(Resize(width=width, height=height))

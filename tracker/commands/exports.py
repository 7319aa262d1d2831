"""Commands that write the log or a picture, for the players or for the GM."""

from functools import partial

from tracker.commands.shell import Call, Reply, command, picture_mark
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.game.log_export import export_log
from tracker.storage.atomic import refuse_to_replace_others


@command("export FILE players|gm")
def _export(call: Call) -> Reply:
    """Write the log as text (.txt) or a web page (.html). The GM's has secrets and working."""
    reader = call.words.pop().keyword if len(call.words) > 1 else ""
    if reader not in ("players", "gm"):
        raise Refused("Say whom the log is for: export log.html players, or export log.html gm.")
    path = call.path()
    write = partial(
        export_log, call.game.copy, path, players=reader == "players", overwrite=call.force
    )
    lines = call.shell.slowly(f"Writing {path.name}", write)
    whom = "the players" if reader == "players" else "the GM"
    return Reply({"lines": lines}, f"Wrote {counted(lines, 'line')} for {whom} to {path.name}.")


@command("picture FILE.png [players]")
def _picture(call: Call) -> None:
    """Draw your map into a PNG file or, with `players`, what they see."""
    players = len(call.words) > 1 and call.words[-1].keyword == "players"
    del call.words[len(call.words) - players :]
    path = call.path()
    if path.suffix.lower() != ".png":
        raise Refused("A picture’s file name must end in .png.")
    if not call.force:
        refuse_to_replace_others(path, picture_mark(players).encode())
    call.shell.picture(path, players=players)

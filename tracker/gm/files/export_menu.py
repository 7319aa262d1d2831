"""The menu items that export the log, for the players or for the GM."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.engine.wording import counted
from tracker.errors import WouldLose
from tracker.game.log_export import export_log, refuse_to_leak
from tracker.gm.files.documents import Files
from tracker.gm.kit.asking import choose
from tracker.gm.kit.busy import busy
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.registry import submenu


def _path_for_secrets(desk: Desk, ask: Callable[[], Path | None]) -> Path | None:
    """The file dialog asks about replacing a file, but not about who may read it."""
    path, again = ask(), "Choose another name…"
    try:
        if path:
            refuse_to_leak(path)
    except WouldLose as leak:
        answer = choose(desk.widget, "Not exported", str(leak), again, "Write it anyway")
        return _path_for_secrets(desk, ask) if answer == again else path if answer else None
    return path


def _export(desk: Desk, suffix: str, players: bool) -> None:
    files, whom = desk.part(Files), "the players" if players else "the GM"
    name = "Combat log" if players else f"{files.name} GM log"
    ask = partial(files.ask_path, f"Export the log for {whom}", f"*{suffix}", saving=name + suffix)
    if path := ask() if players else _path_for_secrets(desk, ask):
        write = partial(export_log, desk.game.copy, path, players=players, overwrite=True)
        lines = busy(desk.widget, f"Writing {path.name}", write)
        desk.tell(f"Wrote {counted(lines, 'line')} for {whom} to {path.name}.", "good")


@submenu("File", 22, "Export the log")
def _exports(desk: Desk, menu: Menu) -> None:
    for whom, players in (("players", True), ("the GM", False)):
        for form, suffix in (("a web page", ".html"), ("text", ".txt")):
            do = partial(desk.attempt, partial(_export, desk, suffix, players))
            menu.entry(f"For {whom}, as {form}…", do)

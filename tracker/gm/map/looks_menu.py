"""The menu items for how the map looks: the legend, motion and token pictures."""

from functools import partial
from pathlib import Path

from tracker.canvas.map_canvas import MapCanvas
from tracker.canvas.token_folder import TokenFolder
from tracker.display.overlays import Legend
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.registry import item, submenu
from tracker.gm.sharing.sharing import Sharing
from tracker.model.creature import Creature

_FOLDER, _MOTION, _LEGEND = "token_folder", "motion", "legend"


def restore_looks(desk: Desk) -> None:
    """As the GM last left them."""
    MapCanvas.motion = bool(desk.settings.value(_MOTION, True, bool))
    if folder := str(desk.settings.value(_FOLDER, "")):
        desk.pictures.use_folder(TokenFolder(Path(folder)))


def _toggle_legend(canvas: MapCanvas) -> None:
    canvas.set_overlay(_LEGEND, None if canvas.overlay(_LEGEND) else Legend())


@item("View", 4, "Legend", "Shift+L", checked=lambda desk: bool(desk.map.overlay(_LEGEND)))
def _legend(desk: Desk) -> None:
    _toggle_legend(desk.map)


def _players_see_legend(desk: Desk) -> bool:
    return desk.part(Sharing).made and bool(desk.widget.property(_LEGEND))


@item("Players", 22, "Show them the legend", checked=_players_see_legend)
def _players_legend(desk: Desk) -> None:
    shown = not _players_see_legend(desk)
    desk.widget.setProperty(_LEGEND, shown)
    desk.part(Sharing).player_window.set_overlay(_LEGEND, Legend() if shown else None)


@item("View", 22, "Motion", checked=lambda _: MapCanvas.motion)
def _motion(desk: Desk) -> None:
    MapCanvas.motion = not MapCanvas.motion
    desk.settings.setValue(_MOTION, MapCanvas.motion)


def use_token_folder(desk: Desk, path: Path) -> None:
    folder = TokenFolder(path)
    if not folder:
        raise Refused(f"“{path}” has no PNG, JPEG or WebP pictures.")
    desk.settings.setValue(_FOLDER, str(path))
    desk.pictures.use_folder(folder)
    creatures = desk.fight.all(Creature)
    matched = sum(folder.match(each.name) is not None for each in creatures)
    fit = f"They fit {matched} of the {counted(len(creatures), 'creature')} here, by name."
    desk.tell(f"Found {counted(len(folder), 'picture')}. {fit}", "good")


def _choose(desk: Desk) -> None:
    from PySide6.QtWidgets import QFileDialog

    start = str(desk.settings.value(_FOLDER, ""))
    if chosen := QFileDialog.getExistingDirectory(desk.widget, "Folder of token pictures", start):
        use_token_folder(desk, Path(chosen))


def _forget(desk: Desk) -> None:
    desk.settings.remove(_FOLDER)
    desk.pictures.use_folder(None)


@submenu("View", 23, "Token pictures")
def _token_pictures(desk: Desk, menu: Menu) -> None:
    hint = "Files are matched to creatures by name: Orc 2 takes orc.png."
    menu.entry("Choose a folder…", partial(desk.attempt, partial(_choose, desk)), hint=hint)
    if (folder := desk.pictures.folder) is not None:
        again = partial(use_token_folder, desk, folder.folder)
        menu.entry("Look for new pictures", partial(desk.attempt, again), folder.folder.name)
        menu.entry("Use icons again", partial(_forget, desk))

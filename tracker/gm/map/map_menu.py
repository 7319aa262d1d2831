"""Importing a map, and the commands for the map as a whole."""

from functools import partial
from pathlib import Path

from tracker.canvas.keys import key_name
from tracker.canvas.pictures import Decoded, decode
from tracker.editing.board import RemovePicture, ShowGrid
from tracker.editing.painting import CoverFog, LiftFog, SetFog
from tracker.engine.wording import counted
from tracker.errors import Progress, Refused
from tracker.gm.files.documents import Files
from tracker.gm.kit.busy import busy
from tracker.gm.kit.desk import Desk, Notice
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.portraits import drop_on_token
from tracker.gm.kit.registry import item, opens, submenu
from tracker.gm.map.align_tool import AlignTool
from tracker.gm.map.fog_tool import FOG_MODES
from tracker.gm.sharing.sharing import Sharing
from tracker.importers.maps import PICTURE_SUFFIXES, SUFFIXES, Openings, loading, read_map
from tracker.importers.universal_vtt import MapFile
from tracker.model.battlefield import Backdrop, Fog

_OPENINGS: dict[str, Openings] = {
    "Windows": "windows",
    "Open doors": "open",
    "Closed doors": "closed",
}


def _read(path: Path, progress: Progress) -> tuple[MapFile, Decoded | None]:
    """Every pixel is decoded before the encounter is touched."""
    progress(0.05)
    file = read_map(path)
    progress(0.3)
    pixels = decode(file.picture, lambda done: progress(0.3 + 0.6 * done)) if file.picture else None
    progress(1.0)
    return file, pixels


def _ask_openings(desk: Desk, count: int) -> Openings | None:
    from tracker.gm.kit.asking import choose

    text = (
        f"This map has {counted(count, 'opening')} that the file does not mark as closed. "
        "Dungeon Alchemist saves windows that way, and other programs open doors. Which are these?"
    )
    return _OPENINGS.get(choose(desk.widget, "Windows or doors?", text, *_OPENINGS))


def import_map(desk: Desk, path: Path, openings: Openings | None = None) -> None:
    """Players who are watching keep the old map until the GM has looked at the new one."""
    sharing = desk.part(Sharing)
    title = f"Reading “{path.name}”"
    file, pixels = busy(desk.widget, title, partial(_read, path))
    chosen = openings or (_ask_openings(desk, file.openings) if file.openings else "open")
    if not chosen:
        return
    action = busy(desk.widget, title, lambda _: loading(file, desk.game.copy.put_picture, chosen))
    if pixels:
        desk.pictures.offer(action.backdrop.picture, pixels)
    guessed = action.bare and not action.goes_under_walls(desk.fight)
    watching = sharing.about_to_show
    if watching:
        sharing.freeze(True)
    try:
        desk.game.act(action)
    except Refused:
        if watching:
            sharing.freeze(False)
        raise
    desk.map.fit()
    if guessed:
        _align(desk)
    if watching:
        text = "The players still see the old map, so that you can set the fog first."
        desk.noticed.emit(Notice(text, "gold", "Show them", partial(sharing.freeze, False)))


@opens(*SUFFIXES)
def _dropped(desk: Desk, path: Path) -> None:
    """A picture that is dropped on a token is its portrait."""
    if not (path.suffix.lower() in PICTURE_SUFFIXES and drop_on_token(desk, path)):
        import_map(desk, path)


@item("File", 12, "Import a map…", "Ctrl+Shift+M")
def _import(desk: Desk) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    if path := desk.part(Files).ask_path("Import a map", f"Maps ({patterns});;All files (*)"):
        import_map(desk, path)


def _align(desk: Desk) -> None:
    desk.take_up(AlignTool(desk))


def resize_map(desk: Desk) -> None:
    from tracker.gm.map.dialogs import ResizeDialog

    ResizeDialog(desk).open()


@submenu("Encounter", 60, "Map")
def _map(desk: Desk, menu: Menu) -> None:
    backdrop = desk.fight.one(Backdrop)
    menu.entry("Import…", lambda: desk.attempt(partial(_import, desk)), key_name("Ctrl+Shift+M"))
    menu.entry("Resize…", partial(resize_map, desk))
    flipped = ShowGrid(position="off" if backdrop.grid else "on")
    menu.entry("Grid lines", partial(desk.act, flipped), checked=backdrop.grid)
    if backdrop.picture:
        menu.entry("Align the grid to the picture", partial(_align, desk))
        menu.entry("Remove the picture", partial(desk.act, RemovePicture()))


@submenu("Encounter", 61, "Fog")
def _fog(desk: Desk, menu: Menu) -> None:
    now = desk.fight.one(Fog).mode
    for mode, text in FOG_MODES.items():
        menu.entry(text, partial(desk.act, SetFog(mode=mode)), checked=mode == now)
    if now != "off":
        menu.addSeparator()
        menu.entry("Lift it everywhere", partial(desk.act, LiftFog()))
        menu.entry("Cover everything, explored ground too", partial(desk.act, CoverFog()))

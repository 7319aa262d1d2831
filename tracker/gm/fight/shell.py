"""The command language as the window runs it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QImage

from tracker.canvas.image_bytes import encoded
from tracker.commands.naming import exactly
from tracker.commands.parsing import take_verb
from tracker.commands.shell import (
    COMMANDS,
    Call,
    Reply,
    Shell,
    about_creatures,
    is_predicate,
    picture_mark,
)
from tracker.commands.words import Word
from tracker.errors import Cancelled, Progress, Refused, unwatched
from tracker.game.library import own_bestiary, readable
from tracker.gm.files.documents import Files
from tracker.gm.kit.asking import choose
from tracker.gm.kit.busy import busy, in_slices
from tracker.gm.kit.desk import SELECTED, Desk
from tracker.gm.kit.panels import SidePanel
from tracker.gm.map.map_menu import import_map
from tracker.gm.sharing.sharing import Sharing
from tracker.importers.maps import Openings
from tracker.model.sheet import Sheet
from tracker.rules.turns.economy import Deed
from tracker.storage.atomic import replacing
from tracker.storage.failures import refusing

T = TypeVar("T")


class WindowShell(Shell):
    """Files go through the window's care for unsaved work, and a line may leave out the name."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.game)
        self._desk = desk

    def new(self, width: int, height: int) -> None:
        self._desk.part(Files).new(width, height)

    def open(self, path: Path) -> None:
        self._desk.part(Files).open(path)

    def save(self, path: Path, *, overwrite: bool) -> None:
        self._desk.part(Files).save_to(path, overwrite=overwrite)

    def confirm(self, loss: str, answer: str, *, spelled_out: bool = False) -> None:
        if not choose(self._desk.widget, f"{answer} it?", loss, answer):
            raise Cancelled("Nothing was changed.")

    def library_changed(self) -> None:
        self._desk.part(SidePanel).refresh()

    def load_map(self, path: Path, openings: Openings | None = None) -> int:
        import_map(self._desk, path, openings)
        return 0

    def slowly(self, title: str, work: Callable[[Progress], T]) -> T:
        return busy(self._desk.widget, title, work)

    def picture(self, path: Path, *, players: bool) -> None:
        desk = self._desk
        title = f"Writing {path.name}"
        image = (
            desk.part(Sharing).picture()
            if players
            else in_slices(desk.widget, title, desk.map.picture)
        )
        self.slowly(title, partial(write_image, image, path, players=players))

    def own_bestiary(self) -> list[Sheet]:
        return readable(own_bestiary)

    def _run(self, words: list[Word]) -> Reply | None:
        """With no name, a deed is the current creature's and anything else the selection's."""
        force = len(words) > 1 and words[0].keyword == "force"
        rest, desk = words[force:], self._desk
        first = rest[0].keyword if rest else ""
        taken = first in COMMANDS or take_verb(list(rest), subject=False)
        if not first or taken or exactly(desk.fight, first):
            return super()._run(words)
        kind = take_verb(list(rest), subject=True)
        if first == SELECTED:
            del rest[0]
        elif not is_predicate(rest):
            return super()._run(words)
        deed = kind and issubclass(kind, Deed) and desk.actor
        actors = [desk.actor] if deed else desk.subjects
        if not actors:
            raise Refused("Select a creature, or begin with its name.")
        return about_creatures(Call(self, rest, force, actors))


def write_image(
    image: QImage, path: Path, progress: Progress = unwatched, *, players: bool
) -> None:
    image.setText("Comment", picture_mark(players))
    with refusing(f"“{path.name}” was not written"), replacing(path) as draft:
        draft.write_bytes(encoded(image, b"png"))
        progress(1)

"""New, Open, Save and recovery, with care for unsaved work."""

import os
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from tracker import collector
from tracker.errors import Cancelled, Progress, Refused
from tracker.game.game import LaidOut
from tracker.gm.kit.asking import choose
from tracker.gm.kit.busy import busy
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.worker import WindowAside
from tracker.model.record import Record
from tracker.storage.failures import ChangedOnDisk
from tracker.storage.recovery import Recoverable
from tracker.storage.working_copy import SUFFIX, WorkingCopy, encounter_file

_FILTER = f"Encounters (*{SUFFIX});;All files (*)"
_MOST_RECENT = 10


class Files:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    @property
    def name(self) -> str:
        path = self._desk.game.copy.path
        return path.stem if path else "Untitled"

    @property
    def recent(self) -> list[Path]:
        text = str(self._desk.settings.value("recent", ""))
        return [Path(line) for line in text.split("\n") if line]

    def _remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))[:_MOST_RECENT]
        self._desk.settings.setValue("recent", "\n".join(map(str, paths)))

    def _folder(self) -> Path:
        return next((path.parent for path in self.recent), Path.home())

    def ask_path(self, title: str, kinds: str, *, saving: str = "") -> Path | None:
        """A file to read or, given a name to suggest, one to write with that name's ending."""
        from PySide6.QtWidgets import QFileDialog

        dialog = QFileDialog(self._desk.widget, title, str(self._folder()), kinds)
        if saving:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix(Path(saving).suffix.lstrip("."))
            dialog.selectFile(saving)
        else:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        chosen = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        if not chosen:
            return None
        path = Path(chosen[0])
        return self._with_ending(path, Path(saving).suffix) if saving else path

    def _with_ending(self, chosen: Path, ending: str) -> Path | None:
        """Qt adds none to a name with a dot in it, so it has not asked about that file either."""
        if chosen.suffix.lower() == ending:
            return chosen
        path = chosen.with_name(chosen.name + ending)
        text = f"“{path.name}” already exists, and this would replace it."
        free = not os.path.lexists(path)
        return path if free or choose(self._desk.widget, "Replace it?", text, "Replace") else None

    def may_leave(self) -> bool:
        """Whether the open encounter may go: it is saved, or the GM has let it go."""
        copy = self._desk.game.copy
        if not copy.is_only_here():
            return True
        why = "has changes that are not saved" if copy.modified else "is no longer in its file"
        text = f"“{self.name}” {why}."
        answer = choose(self._desk.widget, "Save the encounter?", text, "Save", "Don’t save")
        return self.save() if answer == "Save" else bool(answer)

    def new(self, width: int = 30, height: int = 20, records: Iterable[Record] = ()) -> bool:
        game = self._desk.game
        if game.moving_house:
            return self.replace("Setting up", lambda _: game.blank(width, height, records))
        if leaving := self.may_leave():
            game.new(width, height, records)
        return leaving

    def open(self, path: Path | None = None) -> None:
        folder, path = self._desk.game.folder, path or self.ask_path("Open", _FILTER)
        if path and self.replace(f"Opening {path.name}", partial(WorkingCopy.open, path, folder)):
            self._remember(encounter_file(path))

    def recover(self, recoverable: Recoverable) -> None:
        title, desk = f"Recovering {recoverable.name}", self._desk
        recovered = self.replace(title, lambda _: WorkingCopy.recover(recoverable), only_copy=True)
        if recovered and not desk.game.copy.modified and desk.game.copy.is_only_here():
            desk.tell(f"The file of “{self.name}” is gone or has changed. Save it again.", "gold")

    def replace(
        self, title: str, read: Callable[[Progress], WorkingCopy], *, only_copy: bool = False
    ) -> bool:
        """Play another working copy. One that cannot be read leaves this one as it was."""
        if not self.may_leave():
            return False

        def work(progress: Progress) -> LaidOut:
            copy = read(progress)
            other = self._desk.game.lay_out(copy)
            try:
                self._desk.part(WindowAside).prepare(other.fight, progress)
            except Cancelled:
                copy.close(keep=only_copy)
                raise
            return other

        since = time.monotonic()
        if self._desk.widget.isVisible():
            collector.collect_everything()  # The encounter before this one is garbage.
        self._desk.game.play(busy(self._desk.widget, title, work, since))
        return True

    def save(self) -> bool:
        path = self._desk.game.copy.path
        return self.save_to(path) if path else self.save_as()

    def save_as(self) -> bool:
        path = self.ask_path("Save as", _FILTER, saving=self.name + SUFFIX)
        return path is not None and self.save_to(path, overwrite=True)

    def snapshot(self) -> None:
        copy = self._desk.game.copy
        if path := self.ask_path("Save a copy", _FILTER, saving=f"{self.name} copy{SUFFIX}"):
            write = partial(copy.snapshot, path, overwrite=True)
            busy(self._desk.widget, f"Saving {path.name}", write)
            self._desk.tell(f"Saved {path.name}.", "good")

    def save_to(self, path: Path, *, overwrite: bool = False) -> bool:
        desk = self._desk
        save = partial(desk.game.copy.save, path, overwrite=overwrite)
        try:
            busy(desk.widget, f"Saving {path.name}", save)
        except Cancelled:
            desk.tell(f"Cancelled. {path.name} was not saved.", "gold")
            return False
        except Refused as refusal:
            other, anyway = "Save somewhere else…", "Replace it"
            asked = isinstance(refusal, ChangedOnDisk)
            answers = (other, anyway) if asked else ("Try again", other)
            answer = choose(desk.widget, "Not saved", str(refusal), *answers)
            if answer == other:
                return self.save_as()
            return bool(answer) and self.save_to(path, overwrite=overwrite or answer == anyway)
        self._remember(path)
        desk.saved.emit()
        desk.tell(f"Saved {path.name}.", "good")
        return True

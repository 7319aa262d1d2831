"""The creature editor in a dialog: for a new character, or an entry of the bestiary."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from tracker.commands.keys import described
from tracker.errors import Refused
from tracker.game.library import lent
from tracker.gm.kit.asking import choose
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.text_dialogs import Dialog
from tracker.gm.kit.widgets import row, scrolling
from tracker.gm.prepare.editor import NOTES, Editor
from tracker.model.sheet import Sheet
from tracker.rules.creature.naming import clean_name

_COLUMNS = (
    ("Who", "Abilities", "Equipment and feats"),
    ("Magic", "Numbers", "Parts of AC", "Special", NOTES),
)


@dataclass
class _Draft:
    sheet: Sheet
    party: bool
    creature: None = None

    def change(self, keys: Mapping[str, str]) -> None:
        sheet, fields = described(self.sheet, keys, {"name": ("name", lambda text, _: text)})
        self.sheet = replace(sheet, **fields)

    def replace(self, sheet: Sheet) -> None:
        self.sheet = sheet


class SheetDialog(Dialog):
    """`done` gets the sheet. If it raises Refused or returns False, the dialog stays open."""

    def __init__(
        self,
        desk: Desk,
        title: str,
        sheet: Sheet,
        done: Callable[[Sheet], object],
        *,
        ok: str = "Save",
        party: bool = False,
        below: QWidget | None = None,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent or desk.widget, title)
        self._first, self._done = lent(sheet, desk.game.copy), done
        self._draft = _Draft(self._first, party)
        self.editor = Editor(desk, _COLUMNS)
        self.editor.edit(self._draft)
        self.editor.unfold_what_is_filled()
        footer = row(*filter(None, [below]), self.editor.problem, spacing=18)
        footer.setStretchFactor(self.editor.problem, 1)
        self.arrange(scrolling(self.editor), footer, ok=ok)
        self.resize(self.screen().availableSize().boundedTo(QSize(900, 660)))
        self.editor.fields["name"].setFocus()

    def accept(self) -> None:
        editor = self.editor
        if not editor.commit_all():
            editor.focus_problem()
            return
        try:
            sheet = self._draft.sheet
            if self._done(replace(sheet, name=clean_name(sheet.name))) is not False:
                super().accept()
        except Refused as refusal:
            editor.problem.setText(str(refusal))

    def reject(self) -> None:
        untouched = self.editor.commit_all() and self._draft.sheet == self._first
        if untouched or choose(self, "Discard it?", "What you typed will be lost.", "Discard"):
            super().reject()

"""The spell list: look a spell up, add or change one, or import a CSV list."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget

from tracker.canvas.theme import set_variant
from tracker.engine.wording import capital, counted
from tracker.errors import Refused
from tracker.game.losses import replacing_worded
from tracker.game.spellbook import own_shelf, spellbook
from tracker.gm.files.documents import Files
from tracker.gm.kit.asking import choose
from tracker.gm.kit.busy import busy
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Field, Lines
from tracker.gm.kit.text_dialogs import Dialog, show_text
from tracker.gm.kit.widgets import STRETCH, button, column, label, row, tip
from tracker.importers.spell_list import read_file_of_spells
from tracker.model.spell import Spell
from tracker.rules.casting.cast_spell import SCHOOLS
from tracker.rules.casting.casters import HIGHEST_LEVEL, TRADITIONS
from tracker.rules.casting.searching import search
from tracker.rules.casting.spell_list import DefineSpells, ForgetSpell, checked, spell_id
from tracker.rules.casting.summary import how_applied
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.times import ordinal

_LISTED = [
    Field("name", "Name"),
    Field("level", "Level", example="3, or Sor/Wiz 3, Clr 4"),
    Field("school", "School", example="evocation"),
    Field("time", "Casting time", example="1 standard action"),
    Field("components", "Components", example="V, S, M"),
    Field("range", "Range", example="touch, close, medium, long, 60 ft"),
    Field("area", "Area", example="20-ft burst, spread, cone or line"),
    Field("targets", "Targets", example="1 creature/level"),
    Field("duration", "Duration", example="1 round/level"),
    Field("save", "Save", example="Reflex half, Will negates"),
]
_APPLIED = [
    Field("resistance", "Resistance", example="yes or no"),
    Field("attack", "Attack", example="ranged touch, melee touch"),
    Field("missiles", "Missiles", example="1 + 1/2 levels after 1 (max 4)"),
    Field("damage", "Damage", example="1d6/level (max 10d6) fire"),
    Field("effect", "Effect", example="-2 attack, shaken for 1d4 rounds"),
    Field("saved", "On a save", example="the lesser damage or effect"),
    Field("variants", "Variants", example="undead: 2d6; foes: -1 attack"),
    Field("affects", "Affects", example="living, humanoid, allies, 4 HD"),
    Field("traits", "Traits", example="stays, each round, fog, fear"),
    Field("summons", "Summons", example="wolf, eagle"),
]
_NOTES = Field("notes", "Notes")
_FILTERS = {
    "class": sorted(TRADITIONS),
    "level": [ordinal(level) for level in range(HIGHEST_LEVEL + 1)],
    "school": SCHOOLS,
}


def keep(desk: Desk, spells: list[Spell], *, everywhere: bool) -> None:
    """They go into the encounter in any case, so that its file is whole on another machine."""
    if everywhere:
        own_shelf().put(spells)
    desk.game.act(DefineSpells(spells=tuple(spells)))


def import_spells(desk: Desk, path: Path, *, everywhere: bool = False) -> str:
    read = partial(read_file_of_spells, path, spellbook(desk.game))
    spells, doubts = busy(desk.widget, "Reading the spell list", read)
    loss = everywhere and replacing_worded("spell list", own_shelf().all(), spells)
    if loss and not choose(desk.widget, "Replace it?", loss, "Replace"):
        return "Nothing was imported."
    keep(desk, spells, everywhere=everywhere)
    if doubts:
        show_text(desk.widget, counted(len(doubts), "doubt"), "\n".join(doubts))
    return f"Imported {counted(len(spells), 'spell')}."


class SpellListDialog(Dialog):
    """With `saved`, saving a spell closes the dialog and hands the spell on."""

    def __init__(self, desk: Desk, saved: Callable[[Spell], object] | None = None) -> None:
        super().__init__(desk.widget, "Spell list")
        self._desk, self._saved, self._shown = desk, saved, list[Spell]()
        self.search = QLineEdit(placeholderText="Search: fire, or wizard 3 evocation")
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setMinimumHeight(60)
        self.filters = {name: QComboBox() for name in _FILTERS}
        for name, box in self.filters.items():
            box.addItems([f"Any {name}", *map(capital, _FILTERS[name])])
            box.setAccessibleName(capital(name))
            box.currentIndexChanged.connect(lambda: self._try(self._fill))
        self._lines = Lines(_LISTED), Lines(_APPLIED), Lines([_NOTES])
        self.edits = {key: edit for lines in self._lines for key, edit in lines.edits.items()}
        self.everywhere = QCheckBox("Keep for every encounter")
        self.everywhere.setChecked(True)
        self.applied = label("", "muted", wrap=True)
        self.message = label("", wrap=True)
        self.save = button("Save spell", lambda: self._try(self._save), "primary")
        self.save.setDefault(True)
        new = button("New", lambda: self.edit(Spell(name="", time="1 standard action")))
        hint = "Remove your version of it. A spell that ships with the tracker comes back."
        remove = button("Remove", lambda: self._try(self._remove), hint=hint)
        load = button("Import CSV…", lambda: self._try(self._import))
        for widget in (self.search, self.list):
            widget.setFixedWidth(250)
        form = column(
            row(*self._lines[:2], spacing=18),
            self._lines[2],
            self.applied,
            self.message,
            STRETCH,
            row(self.everywhere, STRETCH, remove, self.save),
        )
        school, *others = reversed(self.filters.values())
        finder = column(self.search, row(*reversed(others)), school, self.list, row(new, load))
        self.arrange(row(finder, form, spacing=18))
        self.resize(1010, 480)
        self.search.textChanged.connect(lambda: self._try(self._fill))
        self.list.currentRowChanged.connect(self._picked)
        self._try(self._fill)
        self.search.setFocus()

    def _try(self, do: Callable[[], str | None]) -> None:
        try:
            text, variant = do() or "", "good"
        except Refused as refusal:
            text, variant = str(refusal), "danger"
        self.message.setText(text)
        self.message.setVisible(bool(text))
        set_variant(self.message, variant)

    def _fill(self) -> None:
        chosen = [box.currentText() for box in self.filters.values() if box.currentIndex()]
        self._shown = search(spellbook(self._desk.game), self.search.text(), *chosen)
        self.list.clear()
        self.list.addItems([spell.name for spell in self._shown])
        self.list.setCurrentRow(0)

    def _picked(self, index: int) -> None:
        if 0 <= index < len(self._shown):
            self._show(self._shown[index])
            self.applied.setText(how_applied(self._shown[index]))

    def _show(self, spell: Spell) -> None:
        """Examples would pass for the figures of a listed spell, so only a new one shows them."""
        for field in (*_LISTED, *_APPLIED, _NOTES):
            edit = tip(self.edits[field.key], field.example and f"For example: {field.example}")
            edit.setText(getattr(spell, field.key))
            edit.setPlaceholderText(field.example if self.list.currentRow() < 0 else "")
            edit.setCursorPosition(0)

    def edit(self, spell: Spell) -> None:
        self.list.setCurrentRow(-1)
        self._show(spell)
        self.applied.clear()
        self.edits["level" if spell.name else "name"].setFocus()

    def _save(self) -> str:
        spell = checked(Spell(**{key: edit.text().strip() for key, edit in self.edits.items()}))
        keep(self._desk, [spell], everywhere=self.everywhere.isChecked())
        if self._saved:
            self.accept()
            self._saved(spell)
        self.search.clear()
        for box in self.filters.values():
            box.setCurrentIndex(0)
        self._fill()
        self.list.setCurrentRow([each.name for each in self._shown].index(spell.name))
        return f"Saved {spell}."

    def _remove(self) -> str:
        name, desk = self.edits["name"].text().strip(), self._desk
        own = [each.name for each in own_shelf().all() if spell_key(each.name) == spell_key(name)]
        here = desk.fight.get(Spell, spell_id(name))
        if not own and not here:
            raise Refused("Only a spell that you added or changed can be removed.")
        if own:
            own_shelf().remove(*own)
        if here:
            desk.game.act(ForgetSpell(name=name))
        self._fill()
        return f"Removed your {name}."

    def _import(self) -> str:
        kinds = "Spell lists (*.csv *.tsv *.txt);;All files (*)"
        path = self._desk.part(Files).ask_path("Import spells", kinds)
        if path is None:
            return ""
        told = import_spells(self._desk, path, everywhere=self.everywhere.isChecked())
        self._fill()
        return told

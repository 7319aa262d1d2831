"""Dialogs for an effect of the GM's own, and for saves by many creatures at once."""

from typing import Any, Literal, cast

from PySide6.QtWidgets import QCheckBox, QComboBox

from tracker.commands.words import choice, whole_number
from tracker.editing.checks import SaveAgainst
from tracker.editing.effects import MakeEffect
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.edit_form import for_whom
from tracker.gm.kit.form import Field, LinesForm, complete
from tracker.gm.kit.widgets import label
from tracker.model.dice import read_dice
from tracker.model.record import Id
from tracker.rules.creature.checks import SAVE_NAMES
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.terms import read_terms
from tracker.rules.harm.damage import ENERGIES
from tracker.rules.vocabulary.presets import preset_named, preset_names


def _rounds(text: str) -> int | None:
    return whole_number(text, "Rounds", 1) if text else None


class EffectMaker(LinesForm):
    """It shows how it has read the modifiers. A common effect's name fills them in to adjust."""

    def __init__(self, desk: Desk, ids: tuple[Id, ...]) -> None:
        self._desk, self._ids = desk, ids
        self.reading, self.secret = label("", "muted", wrap=True), QCheckBox("Secret from players")
        fields = [
            Field("name", "Name", example="e.g. divine favor"),
            Field("modifiers", "Modifiers", "", "e.g. +2 luck attack and damage, 20% concealment"),
            Field("rounds", "Rounds", example="until it is ended"),
        ]
        more = self.reading, self.secret, label(for_whom(desk, ids), "muted", wrap=True)
        super().__init__(desk.widget, "Make an effect", fields, self._make, *more, ok="Apply")
        self.setMinimumWidth(480)
        edits = self.lines.edits
        complete(edits["name"], preset_names())
        edits["name"].textChanged.connect(self._fill_in)
        edits["name"].textChanged.connect(lambda: self._read(edits["modifiers"].text()))
        edits["modifiers"].textChanged.connect(self._read)
        self._read("")

    def _fill_in(self, name: str) -> None:
        """Only the fields that the GM has not typed in."""
        preset = preset_named(name.strip())
        rounds = preset.rounds if preset and isinstance(preset.rounds, int) else ""
        texts = (preset.text, str(rounds)) if preset else ("", "")
        for key, text in zip(("modifiers", "rounds"), texts, strict=True):
            if not self.lines.edits[key].isModified():
                self.lines.edits[key].setText(text)
                self.lines.edits[key].setCursorPosition(0)

    def _read(self, text: str) -> None:
        try:
            known = preset_named(self.lines.edits["name"].text().strip())
            empty = "As the rules give it." if known else "With no modifiers it is only a timer."
            self.reading.setText(str(read_terms(text)) or empty)
        except Refused as refusal:
            self.reading.setText(str(refusal))

    def _make(self, given: dict[str, Any]) -> None:
        given["rounds"] = _rounds(given["rounds"])
        self._desk.game.act(MakeEffect(actors=self._ids, secret=self.secret.isChecked(), **given))


class SavesDialog(LinesForm):
    def __init__(self, desk: Desk, ids: tuple[Id, ...]) -> None:
        self._desk, self._ids = desk, ids
        self.save, self.negates = QComboBox(), QCheckBox("A successful save takes no damage")
        self.save.addItems(list(SAVE_NAMES.values()))
        self.save.setCurrentText(SAVE_NAMES["ref"])
        self.save.setAccessibleName("Save")
        fields = [
            Field("dc", "DC", example="e.g. 15"),
            Field("damage", "Damage", example="e.g. 6d6, or a number"),
            Field("kinds", "Kind of damage", example="e.g. fire"),
            Field("condition", "On a failure", example="a condition"),
            Field("rounds", "For rounds", example="until it is ended"),
            Field("against", "Counts as", example="poison, fear…"),
        ]
        more = self.negates, label(for_whom(desk, ids), "muted", wrap=True)
        super().__init__(desk.widget, "Saving throws", fields, self._roll, *more, ok="Roll")
        self.lines.insertRow(0, label("Save", "muted"), self.save)
        self.setTabOrder(self.save, self.lines.edits["dc"])
        complete(self.lines.edits["kinds"], (*ENERGIES, "force", "nonlethal"))
        complete(self.lines.edits["condition"], CONDITIONS)

    def _roll(self, given: dict[str, str]) -> None:
        action = SaveAgainst(
            actors=self._ids,
            save=cast(Literal["fortitude", "reflex", "will"], self.save.currentText().lower()),
            dc=whole_number(given["dc"], "The DC"),
            damage=read_dice(given["damage"]) if given["damage"] else None,
            kinds=tuple(given["kinds"].replace(",", " ").split()),
            condition=given["condition"] and choice(given["condition"], CONDITIONS, "condition"),
            rounds=_rounds(given["rounds"]),
            against=given["against"],
            negates=self.negates.isChecked(),
        )
        self._desk.game.act(action)

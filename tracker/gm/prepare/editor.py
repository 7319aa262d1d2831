"""The creature editor. The side panel shows it in one column, and a dialog in two."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Protocol

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from tracker.canvas.icons import icon
from tracker.canvas.theme import colours, set_variant
from tracker.commands.keys import described
from tracker.commands.levelling import next_level
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.page_parts import menu_button
from tracker.gm.kit.widgets import STRETCH, Line, button, column, frame, heading, label, row, tip
from tracker.gm.prepare.completing import Completing
from tracker.gm.prepare.form import (
    COLUMNS,
    SECTIONS,
    Field,
    attacks_with_items,
    derived_texts,
    typed_texts,
)
from tracker.gm.prepare.looks import Looks
from tracker.importers.character import CLASSES
from tracker.model.creature import Creature
from tracker.model.sheet import Sheet

NOTES = "Notes"

_DERIVED = 'QLineEdit[variant="derived"] { background: transparent; border-style: dashed; }'
_TOTALS = {"hp": "Hit points", "ac": "AC", "fort": "Fort", "ref": "Ref", "will": "Will"}
_ALWAYS_EXPLAINED = {f.key for title in ("Who", "Equipment and feats") for f in SECTIONS[title]}


class Subject(Protocol):
    """What is being edited: a creature of the encounter, or a sheet alone."""

    @property
    def sheet(self) -> Sheet: ...
    @property
    def creature(self) -> Creature | None: ...
    @property
    def party(self) -> bool: ...
    def change(self, keys: Mapping[str, str]) -> None: ...
    def replace(self, sheet: Sheet) -> None: ...


class Editor(QWidget):
    """A field takes effect when it is left. An empty one shows, dashed, what it counts as."""

    refused = Signal(str)

    def __init__(self, desk: Desk, columns: Sequence[Sequence[str]], *shown: str) -> None:
        """Sections other than Who, Abilities and those `shown` begin folded."""
        super().__init__()
        self._folds: dict[str, tuple[QPushButton, QWidget]] = {}
        self._stops: list[QWidget] = []
        self.level_up = menu_button("Level up", self._offer_levels, "Gain one level of a class")
        self.totals = label(variant="accent", wrap=True)
        self._attempt = desk.attempt
        self.subject: Subject | None = None
        self._declared: dict[str, Field] = {}
        self._problems: dict[str, str] = {}
        self._captions: dict[str, Line] = {}
        self.fields: dict[str, QLineEdit] = {}
        self.attacks = {key: label(variant="accent", wrap=True) for key in ("melee", "ranged")}
        self.looks = Looks(desk, self._restyle)
        self.notes = QPlainTextEdit(tabChangesFocus=True, placeholderText="For the GM only")
        self.notes.setAccessibleName(NOTES)
        self.notes.setMinimumSize(0, 90)
        self.notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.notes.installEventFilter(self)
        self.problem = label(variant="danger", wrap=True)
        layout = row(spacing=22)
        for titles in columns:
            sections = [self._section(title) for title in titles]
            stacked = column(*sections, STRETCH, spacing=10)
            stacked.setStretch(stacked.count() - 1, 1)
            layout.addLayout(stacked, 1)
        self.setLayout(layout)
        self.setStyleSheet(_DERIVED)
        for first, second in pairwise((*self._stops, self.level_up, self.looks)):
            self.setTabOrder(first, second)
        for title in self._folds:
            self.unfold(title, title in shown)

    def _section(self, title: str) -> QLayout:
        if title == "Who":
            return column(row(heading(title), STRETCH, self.level_up), self._grid(title), spacing=3)
        if title == "Abilities":
            return column(heading(title), self._grid(title), self.totals, spacing=3)
        fold = button(
            title + " · dashed: worked out" * (title == "Numbers"),
            lambda: self._toggle(title),
            "flat",
        )
        fold.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._stops += [fold, *[self.notes] * (title == NOTES)]
        body = frame(column(self.notes) if title == NOTES else self._grid(title))
        self._folds[title] = fold, body
        return column(row(fold, STRETCH), body, spacing=0)

    def unfold(self, title: str, shown: bool = True) -> None:
        if title in self._folds:
            fold, body = self._folds[title]
            fold.setIcon(icon(f"mdi6.chevron-{'down' if shown else 'right'}", colours().muted))
            fold.setAccessibleDescription("open" if shown else "folded")
            body.setVisible(shown)

    def unfold_what_is_filled(self) -> None:
        for title, fields in SECTIONS.items():
            if any(each.key in self.fields and self.fields[each.key].text() for each in fields):
                self.unfold(title)
        if self.notes.toPlainText():
            self.unfold(NOTES)

    def _toggle(self, title: str) -> None:
        """Opening a section puts the keyboard in its first field."""
        opening = self._folds[title][1].isHidden()
        self.unfold(title, opening)
        if opening:
            (self.notes if title == NOTES else self.fields[SECTIONS[title][0].key]).setFocus()

    def _offer_levels(self, menu: Menu) -> None:
        had = self.subject.sheet.classes if self.subject and self.commit_all() else {}
        for name in dict.fromkeys((*had, *CLASSES)):
            title = f"{name.capitalize()} {had.get(name, 0) + 1}"
            menu.entry(title, partial(self._attempt, partial(self._gain_level, name)))

    def _gain_level(self, name: str) -> None:
        if self.subject:
            self.subject.change(next_level(self.subject.sheet, name))
            self.refresh()

    def _grid(self, title: str) -> QLayout:
        grid, place = QGridLayout(), 0
        grid.setSpacing(5)
        for field in SECTIONS[title]:
            self._captions[field.key] = Line(field.caption, "muted")
            entry: QWidget | QLayout = self._entry(field)
            entry = row(entry, self.looks) if field.key == "name" else entry
            cell = column(self._captions[field.key], entry, spacing=1)
            if field.key in self.attacks:
                cell.addWidget(self.attacks[field.key])
            grid.addLayout(cell, *divmod(place, COLUMNS), 1, field.span)
            place += field.span
        for index in range(COLUMNS):
            grid.setColumnStretch(index, 1)
        return grid

    def _entry(self, field: Field) -> QLineEdit:
        entry = self.fields[field.key] = QLineEdit()
        self._declared[field.key] = field
        self._stops.append(entry)
        if field.names:
            Completing(entry, field.names)
        entry.setMinimumWidth(30)
        entry.installEventFilter(self)
        entry.setAccessibleName(field.caption)
        entry.editingFinished.connect(partial(self._commit, field.key))
        entry.textEdited.connect(partial(self._try, field.key))
        if field.options:
            arrow = icon("mdi6.menu-down", colours().muted)
            action = entry.addAction(arrow, QLineEdit.ActionPosition.TrailingPosition)
            action.triggered.connect(partial(self._offer, field))
        return entry

    def _offer(self, field: Field) -> None:
        entry = self.fields[field.key]

        def fill(menu: Menu) -> None:
            for option in field.options() if field.options else ():
                menu.entry(option, partial(self._take, field, option))

        Menu.drop_from(entry, fill)

    def _take(self, field: Field, option: str) -> None:
        """A class is left with its level selected, to be typed over."""
        entry, level = self.fields[field.key], " 1" * (field.key == "class")
        start = entry.text().strip() if field.joint else ""
        entry.setText(field.joint.join(filter(None, [start, option])) + level)
        entry.setModified(True)
        entry.setFocus()
        self._commit(field.key)
        entry.setSelection(len(entry.text()) - bool(level), 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = next((key for key, entry in self.fields.items() if entry.hasFocus()), "")
        if key and event.key() == Qt.Key.Key_Down and self._declared[key].options:
            self._offer(self._declared[key])
        else:
            event.ignore()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and watched is self.notes:
            self._commit_notes()
        elif event.type() == QEvent.Type.FocusIn and self.subject:
            self._show_derived(self.subject.sheet, self.subject.creature)
        return False

    def edit(self, subject: Subject) -> None:
        """Turn to another subject. What was being typed still goes to the last one."""
        typed = {key: entry.text() for key, entry in self.fields.items() if entry.isModified()}
        typed |= {"notes": self.notes.toPlainText()} if self.notes.document().isModified() else {}
        if self.subject and typed:
            # Later, because the window is in the middle of showing another change.
            QTimer.singleShot(0, self, partial(self._attempt, partial(self.subject.change, typed)))
        self.subject = subject
        self._problems.clear()
        for entry in self.fields.values():
            entry.setModified(False)
        self.notes.document().setModified(False)
        self.refresh()

    def refresh(self) -> None:
        """What is being typed is left alone."""
        if not (subject := self.subject):
            return
        texts = typed_texts(subject.sheet, subject.creature)
        for key, entry in self.fields.items():
            if not entry.isModified() and entry.text() != texts[key]:
                entry.setText(texts[key])
                entry.setCursorPosition(len(texts[key]) * entry.hasFocus())
        if not self.notes.document().isModified() and self.notes.toPlainText() != texts["notes"]:
            self.notes.setPlainText(texts["notes"])
        self.looks.show_sheet(subject.sheet, party=subject.party)
        self._show_derived(subject.sheet, subject.creature)
        self._show_problems()

    def _show_derived(self, sheet: Sheet, creature: Creature | None) -> None:
        derived, lines = derived_texts(sheet, creature), attacks_with_items(sheet)
        for key, entry in self.fields.items():
            example = self._declared[key].example
            example = f"e.g. {example}" if example and key != "name" else example
            explained = key in _ALWAYS_EXPLAINED or entry.hasFocus()
            entry.setPlaceholderText(derived.get(key) or example * explained)
            following = key in derived and not entry.text()
            set_variant(entry, "derived" if following else "")
            how = "Worked out. Type over it to change it." if following else "Empty it to reset it."
            tip(entry, how if key in derived else example)
        now = {key: self.fields[key].text() or derived[key] for key in _TOTALS}
        self.totals.setText(" · ".join(f"{name} {now[key]}" for key, name in _TOTALS.items()))
        self.totals.setVisible(self._folds["Numbers"][1].isHidden())
        for key, result in self.attacks.items():
            result.setText(lines[key].replace(f" {key} (", " ("))
            result.setVisible(key in sheet.typed_attacks)

    def _show_problems(self) -> None:
        for key, caption in self._captions.items():
            variant = "danger" if key in self._problems else "muted"
            if caption.variant != variant:
                caption.show_text(caption.text(), self._problems.get(key, ""), variant)
        self.problem.setText(next(reversed(self._problems.values()), ""))

    def _try(self, key: str, text: str) -> None:
        """Show what would follow, while it is still being typed."""
        if subject := self.subject:
            with suppress(Refused):
                self._show_derived(described(subject.sheet, {key: text}, {})[0], subject.creature)

    def _commit(self, key: str) -> None:
        entry = self.fields[key]
        if not entry.isModified() or not self.subject:
            return
        entry.setModified(False)
        self._problems.pop(key, None)
        try:
            self.subject.change({key: entry.text()})
        except Refused as refusal:
            entry.setModified(True)
            self._problems[key] = f"{self._declared[key].caption}: {refusal}"
            self.refused.emit(self._problems[key])
        self.refresh()

    def _commit_notes(self) -> None:
        if self.subject and self.notes.document().isModified():
            self.notes.document().setModified(False)
            self.subject.change({"notes": self.notes.toPlainText()})

    def commit_all(self) -> bool:
        """False when a field cannot be read."""
        for key in self.fields:
            self._commit(key)
        self._commit_notes()
        return not self._problems

    def focus_problem(self) -> None:
        key = next(reversed(self._problems))
        self.unfold(next(title for title in SECTIONS if self._declared[key] in SECTIONS[title]))
        self.fields[key].setFocus()

    def _restyle(self, icon: str, portrait: str) -> None:
        if self.subject:
            self.subject.replace(replace(self.subject.sheet, icon=icon, portrait=portrait))
            self.refresh()

"""Search the bestiaries and the saved party, and put what is found on the map."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from tracker.canvas.icons import icon
from tracker.canvas.keys import key_name
from tracker.canvas.theme import colours
from tracker.display.scene import Token
from tracker.errors import Refused
from tracker.game.bestiary import every_sheet
from tracker.game.library import Member, own_bestiary, saved_party
from tracker.game.transfer import joining
from tracker.game.update import Update
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.facts import Facts
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.placing import Placing
from tracker.gm.kit.tools import ENTER
from tracker.gm.kit.widgets import STRETCH, KeyButton, Line, button, column, frame, label, row, tip
from tracker.gm.prepare import keeping
from tracker.gm.prepare.choices import Choices, how_many
from tracker.gm.prepare.entry_list import EntryList
from tracker.gm.prepare.filters import Filters
from tracker.gm.prepare.keeping import LibraryRow
from tracker.gm.prepare.prepare_menu import add_party, import_blocks
from tracker.gm.prepare.sheet_facts import as_creature, icon_of, main_numbers
from tracker.gm.prepare.stat_block_dialog import StatBlockDialog
from tracker.gm.prepare.trap_menu import choose_trap
from tracker.grid.squares import Square
from tracker.importers.bestiary import search
from tracker.model.creature import PARTY
from tracker.model.sheet import Sheet
from tracker.projection.tokens import side_colour
from tracker.rules.creature.naming import short_label

Key = Qt.Key

_TIMES = re.compile(
    r"(?<!\S)(?:[x×]([0-9]{1,4})|([0-9]{1,4})[x×])(?!\S)|(?<=\s)[x×]$", re.IGNORECASE
)
_LEAST_HEIGHT = 260
_BRIEF = 5
"""The two rows of tiles and three attacks."""


class Browser(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._own: list[Sheet] | None = None
        self._party: list[Member] = []
        self._entries: list[LibraryRow] = []
        self._dragging: Placing | None = None
        self.search = QLineEdit(placeholderText="orc x4, undead, cr 3-5", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the bestiary")
        tip(
            self.search,
            "Search by name, size, type, environment and challenge rating. “x4” says how many.",
        )
        self.search.addAction(
            icon("mdi6.magnify", colours().muted), QLineEdit.ActionPosition.LeadingPosition
        )
        self.list, self.facts, self.count = EntryList(), Facts(), how_many()
        self.filters = Filters()
        self.block = button("Stats…", self._stat_block, hint="Its stat block, templates and levels")
        self.note, self.members = label(variant="muted", wrap=True), Line(variant="muted")
        self.choices, self._brief = Choices(desk), frame(column(self.facts, STRETCH))
        self.add = KeyButton("Place", "Enter", self.place, "primary")
        self.party = button("Add party", self._doing(add_party), hint=key_name("Ctrl+Shift+P"))
        self.edit = button("Edit…", partial(self._with_entry, keeping.edit_entry))
        self.more = button("More", self._more)
        self._arrange()
        self.search.textChanged.connect(self._searched)
        self.filters.changed.connect(self._find)
        self.search.installEventFilter(self)
        self.list.chosen.connect(self._show_entry)
        self.list.doubleClicked.connect(self.place)
        self.list.dragged.connect(self._drag)
        self.list.dropped.connect(self._drop)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(
            lambda at: Menu.pop_up(self, self.list.mapToGlobal(at), self._fill)
        )
        desk.updated.connect(self._updated)

    def _arrange(self) -> None:
        choices = self.choices
        self.setMinimumHeight(_LEAST_HEIGHT)
        self._brief.setFixedHeight(162)
        self.facts.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        adding, party = row(self.count, choices.side, self.add), row(self.members, self.party)
        adding.setStretch(1, 1)
        party.setStretch(0, 1)
        new = button("New…", self._new, hint="Make a creature for your own bestiary")
        self.setLayout(
            column(
                *(self.search, self.filters, self.note, self.list, self._brief, adding),
                row(choices.hidden, STRETCH, choices.held, STRETCH, choices.rolled, spacing=0),
                row(self.block, new, self.edit, self.more),
                party,
                spacing=8,
            )
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a small screen the list needs the room more than the numbers do."""
        self._brief.setVisible(self.height() >= 2 * _LEAST_HEIGHT)

    def _doing(self, do: Callable[[Desk], object]) -> Callable[[], object]:
        return partial(self._desk.attempt, partial(do, self._desk))

    def _updated(self, update: Update) -> None:
        if update.reset or any(id.startswith("bestiary:") for id in update.changes):
            self._own = None
            if self.isVisible():
                self.refresh()

    def refresh(self) -> None:
        """A shelf that cannot be read is named, and the rest still shows."""
        problem = ""
        try:
            own, party = own_bestiary(), saved_party()
        except Refused as refusal:
            own, party, problem = [], [], str(refusal)
        if own is self._own and party is self._party:
            return
        self._own, self._party = own, party
        self._entries = [LibraryRow(each.sheet, "party") for each in party]
        self._entries += (LibraryRow(*each) for each in every_sheet(self._desk.fight, own))
        names = ", ".join(each.name for each in party)
        self.members.show_text(names or "No party is saved yet", names)
        self.party.setText("Add party" if party else "Add character")
        self._find(self.list.entry.sheet.name if self.list.entry else "")
        if problem:
            self.note.setText(problem)
            self.note.show()

    def _query(self) -> str:
        return _TIMES.sub(" ", self.search.text()).strip()

    def _searched(self, text: str) -> None:
        if (times := _TIMES.search(text)) and (number := times[1] or times[2]):
            self.count.setValue(int(number))
        self._find()

    def _find(self, name: str = "") -> None:
        """With no search, this encounter's come first, and the party last."""
        entries = {id(each.sheet): each for each in self._entries}
        sheets = self.filters.passing(each.sheet for each in self._entries)
        found = [entries[id(each)] for each in search(sheets, self._query())]
        if not self._query():
            found.sort(key=lambda each: (each.source != "encounter", each.source == "party"))
        self.list.show_entries(found, name)
        self.note.setText(key_name("Nothing fits. Enter makes a new creature of that name."))
        self.note.setVisible(not found)

    def _show_entry(self) -> None:
        entry = self.list.entry
        self.facts.show_parts(list(main_numbers(entry.sheet))[:_BRIEF] if entry else [])
        self.add.setEnabled(entry is not None)
        self.edit.setEnabled(entry is not None)
        self.block.setEnabled(entry is not None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The search keeps the keyboard while the arrows move in the list."""
        if event.type() == QEvent.Type.FocusIn:
            self.search.selectAll()
        moves = (Key.Key_Up, Key.Key_Down, Key.Key_PageUp, Key.Key_PageDown)
        moving = isinstance(event, QKeyEvent) and event.key() in moves
        if moving and event.type() == QEvent.Type.KeyPress:
            QApplication.sendEvent(self.list, event)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            event.ignore()
        elif self.list.entry:
            self.place()
        else:
            self._new()

    def _placing(self, entry: LibraryRow) -> Placing:
        sheet, party = entry.sheet, entry.source == "party"
        side = PARTY if party else self.choices.side_name
        token = Token(
            square=(0, 0),
            label=short_label(sheet.name),
            icon=icon_of(sheet, party=party),
            space=as_creature(sheet).side,
            side=side_colour(self._desk.fight, side),
            party=side == PARTY,
        )
        what = sheet.name if party else f"{self.count.value()} × {sheet.name}"
        return Placing(self._desk, what, token, partial(self._add, entry))

    def _add(self, entry: LibraryRow, at: Square | None) -> None:
        game = self._desk.game
        if entry.source == "party":
            game.act(joining(game, [m for m in self._party if m.name == entry.sheet.name], at))
        else:
            game.act(self.choices.muster([(entry.sheet, self.count.value())], at))
        self.count.setValue(1)
        self.search.setText(self._query())

    def place(self) -> None:
        if entry := self.list.entry:
            self._desk.attempt(lambda: self._placing(entry).begin())

    def _stat_block(self) -> None:
        if entry := self.list.entry:

            def place(sheet: Sheet) -> None:
                source = entry.source if sheet is entry.sheet else "own"
                self._desk.attempt(self._placing(LibraryRow(sheet, source)).begin)

            StatBlockDialog(self._desk, entry.sheet, place).open()

    def _drag(self, position: QPointF) -> None:
        view = self._desk.map
        if not self._dragging and self.list.entry:
            self.place()
            self._dragging = view.tool if isinstance(view.tool, Placing) else None
        if self._dragging:
            self._dragging.move(view.pointer_at(view.mapFromGlobal(position)))

    def _drop(self, position: QPointF) -> None:
        desk, tool, self._dragging = self._desk, self._dragging, None
        if tool and desk.map.tool is tool:
            tool.release(desk.map.pointer_at(desk.map.mapFromGlobal(position)))
            desk.put_away()

    def _new(self) -> None:
        keeping.new_entry(self._desk, "" if self.list.entry else self._query())

    def _with_entry(self, do: Callable[[Desk, LibraryRow], object]) -> None:
        if entry := self.list.entry:
            self._desk.attempt(partial(do, self._desk, entry))

    def _more(self) -> None:
        Menu.drop_from(self.more, self._fill)

    def _fill(self, menu: Menu) -> None:
        if entry := self.list.entry:
            menu.caption(entry.sheet.name)
            menu.entry("Place on the map", self.place)
            menu.entry("Stat block, templates and levels…", self._stat_block)
            menu.entry("Edit…", self.edit.click)
            if entry.source == "encounter":
                menu.entry(
                    "Keep in my bestiary", self._doing(lambda d: keeping.keep(d, [entry.sheet]))
                )
            if entry.source != "shipped":
                menu.entry("Remove", partial(self._with_entry, keeping.remove_entry))
            menu.addSeparator()
        menu.entry("Traps…", self._doing(choose_trap))
        menu.entry("Import stat blocks…", self._doing(import_blocks))

"""The choice of a token's icon or portrait."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QListWidget, QListWidgetItem, QToolButton

from tracker.canvas.icons import icon
from tracker.canvas.theme import colours
from tracker.display.emblems import ICON_WORDS
from tracker.errors import Refused
from tracker.gm.files.documents import Files
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.portraits import KINDS, store_portrait
from tracker.gm.kit.text_dialogs import Dialog
from tracker.gm.kit.widgets import button, label, tip
from tracker.gm.prepare.sheet_facts import icon_of
from tracker.model.sheet import Sheet

_NAME = Qt.ItemDataRole.UserRole

Chosen = Callable[[str, str], object]
"""Takes an icon's name and a portrait's key. Either may be empty."""


class LooksDialog(Dialog):
    def __init__(self, parent: QToolButton, desk: Desk, sheet: Sheet, chosen: Chosen) -> None:
        super().__init__(parent, "Icon or portrait")
        self._desk, self._sheet, self._chosen = desk, sheet, chosen
        self.search = QLineEdit(placeholderText="Search: wizard, knight, wolf")
        self.icons = QListWidget()
        self.icons.setViewMode(QListWidget.ViewMode.IconMode)
        self.icons.setMovement(QListWidget.Movement.Static)
        self.icons.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.icons.setIconSize(QSize(34, 34))
        self.icons.setGridSize(QSize(50, 50))
        self.icons.setAccessibleName("Icons")
        words: dict[str, list[str]] = {}
        for word, name in reversed(ICON_WORDS.items()):
            words.setdefault(name, []).insert(0, word)
        for name, its_words in words.items():
            item = QListWidgetItem(icon(name), "", self.icons)
            item.setData(_NAME, name)
            item.setToolTip(", ".join(its_words))
            item.setSizeHint(QSize(46, 46))
            if name == sheet.icon:
                self.icons.setCurrentItem(item)
        self.problem = label("A picture can also be dropped on its token.", "muted", wrap=True)
        buttons = self.arrange(self.search, self.icons, self.problem, ok="Use icon")
        role = QDialogButtonBox.ButtonRole.ResetRole
        buttons.addButton(button("Portrait…", self._portrait), role)
        buttons.addButton(button("Automatic", lambda: self._finish("", "")), role)
        self.search.textChanged.connect(self._filter)
        self.icons.itemDoubleClicked.connect(self.accept)
        self.resize(560, 480)

    def _filter(self, text: str) -> None:
        items = [self.icons.item(row) for row in range(self.icons.count())]
        for item in items:
            item.setHidden(text.strip().lower() not in item.toolTip())
        self.icons.setCurrentRow(
            next((i for i, each in enumerate(items) if not each.isHidden()), -1)
        )

    def _portrait(self) -> None:
        if path := self._desk.part(Files).ask_path("Choose a portrait", KINDS):
            try:
                self._finish(self._sheet.icon, store_portrait(self._desk, path))
            except Refused as refusal:
                self.problem.setText(str(refusal))

    def _finish(self, icon: str, portrait: str) -> None:
        self._chosen(icon, portrait)
        super().accept()

    def accept(self) -> None:
        if item := self.icons.currentItem():
            self._finish(item.data(_NAME), "")


class Looks(QToolButton):
    """Shows the token's face, and opens the choice."""

    def __init__(self, desk: Desk, chosen: Chosen) -> None:
        super().__init__()
        self._desk, self._sheet, self._shown = desk, Sheet(), ("", "", False)
        self.setIconSize(QSize(20, 20))
        self.setAccessibleName("Icon or portrait")
        tip(self, "Choose an icon or a portrait")
        self.clicked.connect(lambda: LooksDialog(self, desk, self._sheet, chosen).open())

    def show_sheet(self, sheet: Sheet, *, party: bool) -> None:
        self._sheet, face = sheet, (icon_of(sheet, party=party), sheet.portrait, party)
        if face == self._shown:
            return
        self._shown, picture = face, QPixmap()
        if sheet.portrait:
            picture.loadFromData(self._desk.game.copy.picture(sheet.portrait))
        self.setIcon(
            icon(face[0], colours().side(not party)) if picture.isNull() else QIcon(picture)
        )

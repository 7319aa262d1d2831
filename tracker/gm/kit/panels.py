"""The side panel's tabs. Each is made when it is first shown, and refreshed only while shown."""

from functools import partial
from typing import ClassVar, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QFrame, QSplitter, QStackedWidget, QTabBar, QWidget

from tracker.canvas.keys import key_name, sequences
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.labels import Label, add_labelled, labels_in
from tracker.gm.kit.widgets import column, frame, scrolling, styled
from tracker.index import Registry

PANELS: Registry[type["Panel"]] = Registry("panel")
"""By title."""


class Panel(QFrame):
    """A subclass with a `title` is a tab. It sets its own layout, about 270 px wide."""

    title: ClassVar[str]
    shortcut: ClassVar[str] = ""
    rank: ClassVar[int] = 50
    scrolls: ClassVar[bool] = True
    """False for one that has a list of its own to take up the height."""

    def __init_subclass__(cls) -> None:
        if "title" in vars(cls):
            add_labelled(PANELS, cls, Label(cls.rank, cls.title, cls.shortcut, ""))

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        styled(self, "panel")
        self.setContentsMargins(14, 10, 12, 10)

    def search_field(self) -> QWidget | None:
        """What takes the keys when its tab is clicked. With none, they stay the map's."""
        return None

    def refresh(self) -> None:
        """The encounter or the selection has changed. It runs on every act, so keep it cheap."""


P = TypeVar("P", bound=Panel)


class SidePanel(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._titles: list[str] = []
        self.tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._stack = QStackedWidget()
        self._made: dict[type[Panel], tuple[Panel, int]] = {}
        for label in labels_in(PANELS):
            title, keys = label.title, label.shortcut
            self._titles.append(title)
            self.tabs.setTabToolTip(self.tabs.addTab(title), key_name(keys, both=True))
            shortcut = QShortcut(desk.widget)
            shortcut.setKeys(sequences(keys))
            shortcut.activated.connect(partial(self._go_to_titled, title))
        self.setLayout(column(frame(column(self.tabs), "", (12, 2, 2, 0)), self._stack, spacing=0))
        self.setMinimumWidth(288)
        styled(self, "panel")
        self.tabs.currentChanged.connect(self.refresh)
        self.tabs.tabBarClicked.connect(self._clicked)
        desk.updated.connect(self.refresh)
        desk.selected.connect(self.refresh)
        desk.restyled.connect(self.refresh)

    @property
    def kinds(self) -> list[type[Panel]]:
        return [PANELS[title] for title in self._titles]

    def _go_to_titled(self, title: str) -> None:
        self.go_to(PANELS[title])

    def open(self, kind: type[P]) -> P:
        self.show()
        self.tabs.setCurrentIndex(self._titles.index(kind.title))
        panel = self._panel(kind)
        assert isinstance(panel, kind)
        return panel

    def go_to(self, kind: type[Panel]) -> None:
        """Show a panel and give it the keyboard."""
        panel = self.open(kind)
        self.tabs.setFocus()
        while self._stack.focusNextChild() and not self.tabs.hasFocus():
            # What was made after the tabs, such as the action bar's buttons, comes before it.
            if panel.isAncestorOf(self.window().focusWidget()):
                return

    def _clicked(self, index: int) -> None:
        if index >= 0:
            (self.open(PANELS[self._titles[index]]).search_field() or self._desk.map).setFocus()

    def make_room(self) -> None:
        """Hide at once, so that the window can be made narrower in the same breath."""
        self.hide()
        if isinstance(splitter := self.parent(), QSplitter):
            splitter.refresh()
            splitter.updateGeometry()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _panel(self, kind: type[Panel]) -> Panel:
        if kind not in self._made:
            panel = kind(self._desk)
            self._made[kind] = (
                panel,
                self._stack.addWidget(scrolling(panel) if kind.scrolls else panel),
            )
        panel, page = self._made[kind]
        self._stack.setCurrentIndex(page)
        return panel

    def refresh(self) -> None:
        self._panel(PANELS[self._titles[self.tabs.currentIndex()]]).refresh()

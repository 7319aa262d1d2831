"""The Library tab. Its contents are loaded when it is first shown."""

from PySide6.QtWidgets import QWidget

from tracker.gm.kit.desk import Desk
from tracker.gm.kit.panels import Panel, SidePanel
from tracker.gm.kit.widgets import column
from tracker.gm.prepare.imported import IMPORTED


class BestiaryPanel(Panel):
    title = "Library"
    shortcut = "F5"
    rank = 30
    scrolls = False

    def __init__(self, desk: Desk) -> None:
        from tracker.gm.prepare.browser import Browser

        super().__init__(desk)
        self.browser = Browser(desk)
        self.setLayout(column(self.browser))

    def search_field(self) -> QWidget:
        return self.browser.search

    def refresh(self) -> None:
        self.browser.refresh()


@IMPORTED.add
def _show(desk: Desk) -> None:
    desk.part(SidePanel).open(BestiaryPanel).refresh()

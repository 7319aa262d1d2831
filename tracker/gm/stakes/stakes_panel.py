"""The Stakes panel: the prize, the factions, people and duels, a page each."""

from functools import partial

from PySide6.QtWidgets import QPushButton

from tracker.game.update import Update
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.panels import Panel
from tracker.gm.kit.widgets import STRETCH, button, column, row
from tracker.house.stakes.duel import DUEL, current_duel


class StakesPanel(Panel):
    title = "Stakes"
    shortcut = "F4"
    rank = 20

    def __init__(self, desk: Desk) -> None:
        # A GM who never opens the panel never loads its pages.
        from tracker.gm.stakes.blocks import Blocks
        from tracker.gm.stakes.duel_page import duel_page
        from tracker.gm.stakes.factions_page import factions_page
        from tracker.gm.stakes.people_page import people_page
        from tracker.gm.stakes.prize_page import prize_page

        super().__init__(desk)
        self._pages = {
            "Prize": prize_page,
            "Factions": factions_page,
            "People": people_page,
            "Duel": duel_page,
        }
        self.page = "Duel" if current_duel(desk.fight) else "Prize"
        self.tabs: dict[str, QPushButton] = {}
        for name in self._pages:
            self.tabs[name] = tab = button(name, partial(self.turn_to, name), "flat")
            tab.setCheckable(True)
        self.blocks = Blocks(desk, tab)
        self.setLayout(
            column(row(*self.tabs.values(), spacing=2), self.blocks, STRETCH, spacing=10)
        )
        desk.updated.connect(self._follow_the_duel)

    def turn_to(self, page: str) -> None:
        self.page = page
        self.refresh()

    def refresh(self) -> None:
        for name, tab in self.tabs.items():
            tab.setChecked(name == self.page)
        self.blocks.show_blocks(list(self._pages[self.page](self.desk)))

    def _follow_the_duel(self, update: Update) -> None:
        if DUEL in update.changes and current_duel(self.desk.fight) and self.page != "Duel":
            self.turn_to("Duel")

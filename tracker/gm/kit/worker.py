"""Where the window has a slow command carried out."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication

from tracker.engine.fight import Fight
from tracker.errors import Progress
from tracker.game.update import Update
from tracker.gm.kit.busy import busy
from tracker.gm.kit.desk import Desk
from tracker.projection.feed import afresh


class WindowAside:
    def __init__(self, desk: Desk, sharing: Callable[[], bool]) -> None:
        """`sharing` tells whether there is a player window to prepare too."""
        self._desk, self._sharing = desk, sharing

    def run(self, title: str, work: Callable[[Progress], Update], since: float) -> Update:
        with self._desk.game.lending():
            return busy(QApplication.activeModalWidget() or self._desk.widget, title, work, since)

    def prepare(self, fight: Fight, progress: Progress) -> None:
        # The players' first: it may write and roll back, which would forget the GM's.
        for players in (True, False) if self._sharing() else (False,):
            progress(None)
            afresh(fight, players)
        progress(None)

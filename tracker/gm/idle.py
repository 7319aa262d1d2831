"""Does the groundwork for the next act while the GM is thinking."""

import time
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, QTimer

from tracker.gm.desk import Desk
from tracker.grid.squares import Square
from tracker.model.record import Id
from tracker.rules.groundwork import groundwork

_AFTER_THE_FRAME = 20  # milliseconds
_SLICE_SECONDS = 0.001


class Idle(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._work: Iterator[object] = iter(())
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._slice)
        desk.updated.connect(lambda: self.begin())

    def begin(self, mover: Id = "", path: Sequence[Square] = ()) -> None:
        """Afresh, with a path that a creature may be about to take."""
        self._work = groundwork(self._desk.fight, mover, path)
        self.timer.start(_AFTER_THE_FRAME)

    def _slice(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        if any(time.perf_counter() > deadline for _ in self._work):
            self.timer.start(0)

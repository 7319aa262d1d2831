"""Does the groundwork for the next act while the GM is thinking."""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from PySide6.QtCore import QObject, QTimer

from tracker.engine.fight import Fight
from tracker.gm.fight.previews import Prospects
from tracker.gm.kit.desk import Desk
from tracker.grid.squares import Square
from tracker.model.record import Id
from tracker.rules.movement.groundwork import acting_soon, groundwork

_AFTER_THE_FRAME = 20  # milliseconds
_SLICE_SECONDS = 0.001
_WORTH_A_SWEEP, _SWEEPS_BETWEEN_FULL_ONES = 700, 200


def ahead_of(fight: Fight, mover: Id = "", path: Sequence[Square] = ()) -> Iterator[object]:
    """The rules’ groundwork, and then that of the next creature’s shading."""
    yield from groundwork(fight, mover, path)
    for creature in acting_soon(fight)[1:]:
        yield from Prospects(fight, creature.id).groundwork()


def _sweep() -> Iterator[object]:
    """Left to itself, the collector would take several acts' litter in the middle of one."""
    young, _, sweeps = gc.get_count()
    if young > _WORTH_A_SWEEP:
        yield gc.collect(2 if sweeps > _SWEEPS_BETWEEN_FULL_ONES else 1)


class Idle(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._work: Iterator[object] = iter(())
        self.ready: Callable[[], bool] = lambda: True
        """Whether what the work needs has been loaded."""
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._slice)
        desk.updated.connect(lambda: self.begin())

    def begin(self, mover: Id = "", path: Sequence[Square] = ()) -> None:
        """Afresh, with a path that a creature may be about to take."""
        self._work = chain(ahead_of(self._desk.fight, mover, path), _sweep())
        self.timer.start(_AFTER_THE_FRAME)

    def _slice(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        if self._desk.game.lent or not self.ready():
            self.timer.start(_AFTER_THE_FRAME)
        elif any(time.perf_counter() > deadline for _ in self._work):
            self.timer.start(0)

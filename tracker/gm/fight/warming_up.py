"""Gets the planner ready while the GM is still setting up, so that a first suggestion is quick."""

import time
from collections.abc import Callable, Iterator
from importlib import import_module

from PySide6.QtCore import QTimer

from tracker.engine.action import ACTIONS, IN_MENUS
from tracker.engine.fight import Fight
from tracker.gm.kit.desk import Desk
from tracker.model.creature import PARTY, Creature
from tracker.model.spell import Spell

SLICE = 0.001
"""Seconds for which the planner keeps an input waiting."""
_AFTER_A_PAUSE = 250
_MODULES = "worth outlook footwork odds trials strikes moving repertory magic suggesting playing"
"""Each needs those before it, so that no one import takes long."""


def _chores(fight: Fight) -> Iterator[object]:
    """It reads the fight only at its first step, as that may change between any two."""
    foes = [fight.sheet(each.id) for each in fight.all(Creature) if each.side != PARTY]
    spells = tuple(fight.all(Spell))
    for name in _MODULES.split() if foes else ():
        yield import_module(f"tracker.planner.{name}")
    yield foes and ACTIONS.in_play(IN_MENUS)
    for sheet in foes:
        from tracker.planner.repertory import studying

        yield from studying(sheet, spells)
        yield None


class WarmUp:
    """It works in slices once creatures have stopped coming, and then rests."""

    def __init__(self, desk: Desk, wanted: Callable[[], bool]) -> None:
        self._desk, self._wanted, self._seen = desk, wanted, (0, 0)
        self._chores: Iterator[object] | None = None
        self._timer = QTimer(desk, singleShot=True)
        self._timer.timeout.connect(self._work)
        desk.updated.connect(self._notice)

    def _notice(self) -> None:
        fight = self._desk.fight
        if (seen := (id(fight), fight.count(Creature))) != self._seen:
            self._seen, self._chores = seen, None
            if self._wanted():
                self._timer.start(_AFTER_A_PAUSE)

    def _work(self) -> None:
        if self._desk.game.lent or self._desk.launching:
            self._timer.start(_AFTER_A_PAUSE)
            return
        self._chores = self._chores or _chores(self._desk.fight)
        deadline = time.thread_time() + SLICE
        if any(time.thread_time() > deadline for _ in self._chores):
            self._timer.start(1)

"""Both windows, open on an encounter, and a stopwatch from an input to the finished paint."""

import os
import random
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.timing import ACT, NO_STALL, NO_TARGET, Timings
from tests.support.gm import PLAIN, Gm
from tracker import collector
from tracker.display.view import Camera
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import hostile
from tracker.rules.space.ground import near


class Trial(NamedTuple):
    file: Path
    folder: Path
    """For whatever is written."""
    seed: int
    repeats: int

    def run(self, part):
        """In a process of its own, with a GM's data folder of its own."""
        os.environ["TRACKER_DATA"] = str(self.folder / "data")
        return part(self)


def paint():
    """The first finished paint. Later frames of a motion come from timers, and wait their turn."""
    QApplication.processEvents(QEventLoop.ProcessEventsFlag.X11ExcludeTimers)
    # Widgets paint on a posted event, and each layout that one lies in may post another.
    for _ in range(5):
        QApplication.sendPostedEvents()


class Bench:
    def __init__(self, trial):
        self.trial, self.repeats, self.timings = trial, trial.repeats, Timings()
        self.dice, self.gm = random.Random(trial.seed), Gm(trial.folder, trial.seed)
        self.window, self.view = self.gm.window, self.gm.window.map
        self.usual = ACT
        """The target of a move, an attack, an answer, a next turn or an undo."""
        self.window.files.may_leave = lambda: True
        self.window.files.open(trial.file)
        self.gm.key("F7")
        self.window.sharing.set_blank(False)
        self.window.sharing.player_window.move(1930, 0)
        collector.launched()
        QTest.qWait(50)
        self.look_at_the_melee()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.gm.close()

    @property
    def fight(self):
        return self.gm.game.fight

    @property
    def acting(self):
        return profile(self.fight, self.gm.desk.current)

    @contextmanager
    def timed(self, what, target=NO_TARGET):
        """What an act puts off until after its first frame is timed with the next frame."""
        QTest.qWait(2)
        paint()
        with self.timings.of(what, target):
            yield
            paint()
        if self.gm.game.put_off:
            with self.timings.of("The frame after, with its shading and light", ACT):
                self.gm.game.catch_up()
                paint()

    @contextmanager
    def lengthy(self, what, target=NO_TARGET):
        """Also the longest that the window goes without hearing of input meanwhile."""
        beats = []
        heart = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        with self.timed(what, target):
            beats.append(time.perf_counter())
            heart.start()
            yield
        beats.append(time.perf_counter())
        heart.stop()
        longest = max(later - beat for beat, later in pairwise(beats))
        self.timings.add(f"{what}: longest stall", 1000 * longest, NO_STALL)

    def key(self, what, chord, target=ACT):
        with self.timed(what, target):
            self.press(chord)

    def press(self, chord):
        """`Gm.key` would first run whatever timers are due, before there is any input."""
        pressed = QKeySequence(chord)[0]
        QTest.keyClick(QApplication.focusWidget(), pressed.key(), pressed.keyboardModifiers())

    def command(self, what, line, target=ACT):
        """From Enter. A line that is refused would time nothing, so it fails."""
        self.gm.key("/")
        self.window.command_bar.setText(line)
        self.key(what, "Return", target)
        assert not self.window.command_bar.text(), f"{line}: {self.gm.notice}"

    def lengthy_key(self, what, chord, target=NO_TARGET):
        with self.lengthy(what, target):
            self.gm.key(chord)
        self.close_what_is_open()

    def lengthy_command(self, what, line, target=NO_TARGET):
        self.gm.key("/")
        self.window.command_bar.setText(line)
        self.lengthy_key(what, "Return", target)
        assert not self.window.command_bar.text(), f"{line}: {self.gm.notice}"

    def finish(self, what="Answer a stop", target=ACT):
        while self.gm.game.question:
            self.key(what, "Return", target)

    @contextmanager
    def undone_after(self, what="Undo", target=ACT):
        position = self.gm.game.copy.position
        yield
        while self.gm.game.copy.position > position:
            self.key(what, "Ctrl+Z", target)

    def close_what_is_open(self):
        while popup := QApplication.activePopupWidget():
            popup.close()
        for each in QApplication.topLevelWidgets():
            if each.isVisible() and each.inherits("QDialog"):
                each.done(0)
        self.gm.activate()

    def let_motion_end(self):
        """After setting a scene, which is not timed."""
        while self.view.moving or self.window.sharing.player_window.map.moving:
            QTest.qWait(10)

    def look_at_the_melee(self):
        self.view.set_camera(Camera(*self.acting.space.centre, 44))
        self.gm.activate()

    def around(self, squares=6):
        there = near(self.fight, self.acting.space, squares)
        return [each for each in there if each is not self.acting]

    def foes(self, squares=6):
        mine = self.acting.creature
        return [each for each in self.around(squares) if hostile(self.fight, mine, each.creature)]

    def hover(self, spot):
        """QTest would also run whatever timers are due, after the painting."""
        at, held = QPointF(self.view.mapTo(self.window, spot)), Qt.MouseButton.NoButton
        event = QMouseEvent(
            QEvent.Type.MouseMove, at, self.window.mapToGlobal(at), held, held, PLAIN
        )
        QApplication.sendEvent(self.window.windowHandle(), event)

    def spot(self, it):
        return self.view.position_of(it.space.corner)

    def spot_nearby(self):
        x, y = (each + self.dice.randint(-4, 4) for each in self.acting.space.corner)
        return self.view.position_of((x, y))

"""A click that only brings the window back from another program does nothing on the map."""

import time

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent

from tracker.gm.fight.play_tool import Play

AWAY, SAME_CLICK = 1.0, 0.15
"""Seconds: the least that counts as having been away, and the most from waking to its click."""


class WakingClick(QObject):
    """It would open a door, paint or aim. One on a token in Play can only select or drag it."""

    def __init__(self, play: Play, view: QObject) -> None:
        super().__init__(view)
        self._play = play
        self._left: float | None = None
        self._woke = -SAME_CLICK
        view.installEventFilter(self)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._state_changed)

    def _state_changed(self, state: Qt.ApplicationState) -> None:
        now, active = time.monotonic(), state == Qt.ApplicationState.ApplicationActive
        if active and self._left is not None and now - self._left > AWAY:
            self._woke = now
        self._left = None if active else now

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.MouseButtonPress or not isinstance(event, QMouseEvent):
            return False
        if time.monotonic() - self._woke > SAME_CLICK:
            return False
        play, view = self._play, self._play.desk.window.map
        return not (view.tool is play and play.creature_at(view.pointer_at(event.position())))

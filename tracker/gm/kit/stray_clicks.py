"""Clicks that reach the map, but were not meant for it."""

import time

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent

from tracker.canvas.tool import Tool
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.tools import MapTool, creature_at

AWAY, SAME_CLICK = 1.0, 0.15
"""Seconds: the least that counts as having been away, and the most from waking to its click."""


class WakingClick(QObject):
    """Drops the click that only brings the window back from another program.

    It would open a door, paint or aim. One on a token in Play can only select or drag it.
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.map)
        self._desk = desk
        self._left: float | None = None
        self._woke = -SAME_CLICK
        desk.map.installEventFilter(self)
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
        desk, pointer = self._desk, self._desk.map.pointer_at(event.position())
        return not (desk.map.tool is desk.usual_tool and creature_at(desk, pointer))


class SecondClick(QObject):
    """Drops the second half of a double click whose first half did something, here or elsewhere."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.map)
        self._desk = desk
        self._first: tuple[Tool, float] | None = None
        """Which tool had the latest press, and when."""
        desk.map.installEventFilter(self)
        desk.updated.connect(self._acted)

    def _acted(self) -> None:
        tool = self._desk.map.tool
        if not (isinstance(tool, MapTool) and tool.ends_on_double_click):
            self._first = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind, tool = event.type(), self._desk.map.tool
        if kind == QEvent.Type.MouseButtonPress:
            self._first = tool, time.monotonic()
        elif kind == QEvent.Type.MouseButtonDblClick:
            had, when = self._first or (None, 0)
            longest = 2 * QGuiApplication.styleHints().mouseDoubleClickInterval() / 1000
            return had is not tool or time.monotonic() - when > longest
        return False

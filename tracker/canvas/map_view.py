"""The map as the GM handles it: it pans and zooms, and gives all other input to one tool."""

import math
import sys
import time

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from tracker.canvas.map_canvas import MapCanvas
from tracker.canvas.pictures import Pictures
from tracker.canvas.text import as_tooltip
from tracker.canvas.tool import Pointer, Tool
from tracker.display.scene import Point
from tracker.grid.squares import Square

Button = Qt.MouseButton
Modifier = Qt.KeyboardModifier

_ZOOM_PER_NOTCH = 1.2
_NOTCH = 120
_SWIPE_PAUSE = 0.4
"""Seconds without scrolling that end a swipe."""
_EDGE, _EDGE_STEP = 14, 12
"""Pixels: how near the edge a drag scrolls the map, and how far at each tick."""


class MapView(MapCanvas):
    hint_changed = Signal(str)
    space_tapped = Signal()
    """Space was pressed and let go, with no pan and no use for it by the tool."""

    def __init__(self, pictures: Pictures, players: bool = False) -> None:
        super().__init__(pictures, players)
        self.tool = Tool()
        self.tool.view = self
        self._space = self._tapping = False
        self._pressed: QPointF | None = None  # where the tool's press was
        self._dragged = False
        self._last = QPointF()
        self._panning = False
        self._swiping_until = 0.0
        self._at_edge = QTimer(self, interval=30, singleShot=True)
        self._at_edge.timeout.connect(self._scroll_at_edge)
        self._held = QPointF(), Modifier.NoModifier
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Map")

    def set_tool(self, tool: Tool) -> None:
        self.tool.deactivate()
        self.tool.clear()
        self._pressed = None
        self.tool, tool.view = tool, self
        self.setCursor(tool.cursor)
        tool.activate()
        self.hint_changed.emit(tool.hint)

    def begin_pan(self) -> None:
        """Make the drag that has just begun move the map. The tool still hears the release."""
        self._panning = True

    def token_at(self, point: Point) -> str | None:
        return self.scene.token_at(point)

    def pointer_at(self, position: QPointF, keys: Modifier = Modifier.NoModifier) -> Pointer:
        x, y = self.point_at(position)
        board = self.scene.board
        in_view = self._outlook().area.contains((position * self.devicePixelRatioF()).toPoint())
        return Pointer(
            square=Square(math.floor(x), math.floor(y)),
            corner=Square(math.floor(x + 0.5), math.floor(y + 0.5)),
            point=(x, y),
            on_board=in_view and 0 <= x < board.columns and 0 <= y < board.rows,
            held=self._pressed is not None,
            dragged=self._dragged,
            shift=Modifier.ShiftModifier in keys,
            ctrl=Modifier.ControlModifier in keys,
            alt=Modifier.AltModifier in keys,
            screen=self.mapToGlobal(position.toPoint()),
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if pointer := self._begin(event):
            self.tool.press(pointer)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if pointer := self._begin(event):
            self.tool.double_click(pointer)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        if self._pressed is not None:
            distance = (position - self._pressed).manhattanLength()
            self._dragged |= distance >= QApplication.startDragDistance()
        if not self._panning:
            self._hover(self.pointer_at(position, event.modifiers()))
            self._held = position, event.modifiers()
            if self._dragged and not self._at_edge.isActive():
                self._at_edge.start()
        elif self._dragged or self._pressed is None:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan_by(position - self._last)
            self._last = position

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._panning:
            self._panning = False
            self.setCursor(self.tool.cursor)
        if event.button() == Button.LeftButton and self._pressed is not None:
            self._pressed = None
            self.tool.release(self.pointer_at(event.position(), event.modifiers()))
            self._dragged = False

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # A menu would swallow the release that ends a drag.
        if self._pressed is None and not self._panning:
            self.tool.context_menu(self.pointer_at(QPointF(event.pos()), event.modifiers()))

    def leaveEvent(self, event: QEvent) -> None:
        self._mark(None, None)
        self.tool.leave()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms and a trackpad pans; Ctrl makes either zoom, and Shift either pan."""
        turn, keys = event.angleDelta(), event.modifiers()
        pans = self._is_swipe(event) or turn.x() != 0 or Modifier.ShiftModifier in keys
        if pans and Modifier.ControlModifier not in keys:
            self.pan_by(QPointF(turn / 2 if event.pixelDelta().isNull() else event.pixelDelta()))
        else:
            self.zoom_by(_ZOOM_PER_NOTCH ** (turn.y() / _NOTCH), event.position())
        self._hover(self.pointer_at(event.position(), keys))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        space = event.key() == Qt.Key.Key_Space
        self._space |= space
        used = self.tool.key(event)
        if not event.isAutoRepeat():
            self._tapping = space and not used and self._pressed is None
        event.setAccepted(used or space)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            tapped, self._space, self._tapping = self._tapping, False, False
            if tapped:
                self.space_tapped.emit()
        event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space = self._tapping = False

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
                return True
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            text = self.tool.tooltip(self.pointer_at(QPointF(event.pos())))
            QToolTip.showText(event.globalPos(), as_tooltip(text, wrap=False), self)
            return True
        return super().event(event)

    def _begin(self, event: QMouseEvent) -> Pointer | None:
        """Start a pan, or return the pointer of a press that is the tool's."""
        left = event.button() == Button.LeftButton
        if not left and event.button() != Button.MiddleButton:
            return None
        self._camera = self.camera  # no more fitting once the GM has a hand on the map
        self._last = event.position()
        self._panning, self._tapping = self._space or not left, False
        if self._panning:
            return None
        self._pressed, self._dragged = event.position(), False
        return self.pointer_at(event.position(), event.modifiers())

    def _is_swipe(self, event: QWheelEvent) -> bool:
        """Windows and XWayland tell a trackpad from a wheel only by its odd amounts."""
        # Elsewhere most trackpads are named, so a fine wheel's eighths of a notch can still zoom.
        step = _NOTCH if sys.platform == "win32" else _NOTCH // 8
        now = time.monotonic()
        if event.angleDelta().y() % step or now < self._swiping_until:
            self._swiping_until = now + _SWIPE_PAUSE
            return True
        return (
            event.phase() != Qt.ScrollPhase.NoScrollPhase
            or event.deviceType() == QInputDevice.DeviceType.TouchPad
        )

    def _scroll_at_edge(self) -> None:
        """While a drag rests at an edge beyond which there is more of the board."""
        (position, keys), ratio, board = self._held, self.devicePixelRatioF(), self.scene.board
        area = self._area()
        first, last = QPointF(area.topLeft()) / ratio, QPointF(area.bottomRight()) / ratio
        (left, top), (right, bottom) = self.point_at(first), self.point_at(last)
        before, after = position - first, last - position
        dx = (before.x() < _EDGE and left > 0) - (after.x() < _EDGE and right < board.columns)
        dy = (before.y() < _EDGE and top > 0) - (after.y() < _EDGE and bottom < board.rows)
        if self._pressed is not None and (dx or dy):
            self.pan_by(QPointF(dx, dy) * _EDGE_STEP)
            self._hover(self.pointer_at(position, keys))
            self._at_edge.start()

    def _hover(self, pointer: Pointer) -> None:
        marked = pointer.square if pointer.on_board else None
        pointed = self.token_at(pointer.point) if marked and not pointer.held else None
        self._mark(marked, pointed)
        self.tool.move(pointer)

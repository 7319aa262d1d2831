"""A widget's camera on a board: what is in view, and where each square lies in the widget."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QRect, QRectF, QVariantAnimation, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.canvas.ink import Look
from tracker.canvas.rulers import ruler_sizes
from tracker.canvas.scene import Scene
from tracker.canvas.theme import colours
from tracker.display.scene import Point, Square
from tracker.display.view import Camera

SMALLEST, LARGEST, LARGEST_FIT = 1, 160, 72  # pixels to a square
_GLIDE_MILLISECONDS = 450


class Outlook(NamedTuple):
    """How a widget shows a map, in its device pixels."""

    look: Look
    area: QRect
    """What the rulers leave for the map."""
    origin: QPoint
    """The corner of A1."""

    @property
    def view(self) -> QRect:
        """The area, counted from the corner of A1."""
        return self.area.translated(-self.origin)

    @property
    def hugged(self) -> bool:
        """Whether a ruler lies inside the area, to hug a small board."""
        return self.origin.x() > self.area.left() or self.origin.y() > self.area.top()


class Viewfinder(QWidget):
    camera_changed = Signal()
    motion = True
    """For every map. Without it no beat is played, and the camera jumps."""
    enlarged = 1.0
    """How many times their usual size its words, its lines and a camera's squares are."""

    def __init__(self, scene: Scene, players: bool) -> None:
        super().__init__()
        self.scene, self._players = scene, players
        self._camera: Camera | None = None  # None keeps the whole board in view
        self._gliding: tuple[Camera, Camera] | None = None
        self._known: tuple[object, Outlook] | None = None
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._glide.setDuration(_GLIDE_MILLISECONDS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._glide.valueChanged.connect(self._glide_on)

    @property
    def camera(self) -> Camera:
        if self._camera:
            return self._camera
        board = self.scene.board
        scale = min(LARGEST_FIT, self.scale_to_show(board.columns + 0.25, board.rows + 0.25))
        return Camera(board.columns / 2, board.rows / 2, scale)

    def set_camera(self, camera: Camera) -> None:
        self._end_glide()
        self._look_from(camera)

    @property
    def animates(self) -> bool:
        return self.motion and self.isVisible()

    def glide_to(self, camera: Camera) -> None:
        """Like `set_camera`, but it takes half a second over it."""
        if self._gliding and self._gliding[1] == camera:
            return
        if not self.animates or camera == self.camera:
            self.set_camera(camera)
            return
        self._end_glide()
        self._gliding = self.camera, camera
        self._glide.start()

    @property
    def destination(self) -> Camera:
        """Where the camera is, or is gliding to."""
        return self._gliding[1] if self._gliding else self.camera

    def _glide_on(self, done: float) -> None:
        if not self._gliding:
            return
        start, end = self._gliding
        if self._cell(start.scale) != self._cell(end.scale):
            self._zooming()
        x, y = start.x + (end.x - start.x) * done, start.y + (end.y - start.y) * done
        scale = start.scale * (end.scale / start.scale) ** done
        if done >= 1:
            self._gliding = None
        self._look_from(end if done >= 1 else Camera(x, y, scale))

    def _end_glide(self) -> None:
        self._gliding = None
        self._glide.stop()

    def _look_from(self, camera: Camera) -> None:
        board = self.scene.board
        camera = Camera(
            min(max(camera.x, 0), board.columns),
            min(max(camera.y, 0), board.rows),
            min(max(camera.scale, SMALLEST), LARGEST),
        )
        if camera != self._camera:
            self._camera = camera
            self._moved()

    def fit(self) -> None:
        """Show the whole board, at any size of the widget, until the camera is next set."""
        self._end_glide()
        self._camera = None
        self._moved()

    @property
    def fitted(self) -> bool:
        return self._camera is None

    def scale_to_show(self, columns: float, rows: float) -> float:
        """The largest scale at which so many squares are in view."""
        area = self._area()
        cell = max(1, int(min(area.width() / columns, area.height() / rows)))
        return cell / self._ratio()

    def squares_in_view(self, scale: float) -> tuple[float, float]:
        area, cell = self._area(), self._cell(scale)
        return area.width() / cell, area.height() / cell

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """Zoom, keeping still the middle of the view or a position in the widget."""
        old = self.camera
        scale = min(max(old.scale * factor, SMALLEST), LARGEST)
        x, y = (old.x, old.y) if about is None else self.point_at(about)
        shrink = self._cell(old.scale) / self._cell(scale)
        if shrink != 1:
            self._zooming()
        self.set_camera(Camera(x + (old.x - x) * shrink, y + (old.y - y) * shrink, scale))

    def pan_by(self, pixels: QPointF) -> None:
        camera, scale = self.camera, self._look().scale
        x, y = camera.x - pixels.x() / scale, camera.y - pixels.y() / scale
        self.set_camera(Camera(x, y, camera.scale))

    def ensure_visible(self, squares: Iterable[Square]) -> None:
        """Pan as little as will show the squares, or as many as fit with the first."""
        camera, board = self.camera, self.scene.board
        x, y = camera.x, camera.y
        across, down = (span / 2 for span in self.squares_in_view(camera.scale))
        for column, row in reversed(list(squares)):
            x = min(max(x, min(column + 2, board.columns) - across), max(column - 1, 0) + across)
            y = min(max(y, min(row + 2, board.rows) - down), max(row - 1, 0) + down)
        if (x, y) != (camera.x, camera.y):
            self.set_camera(Camera(x, y, camera.scale))

    def point_at(self, position: QPointF) -> Point:
        look, _, origin = self._outlook()
        point = position * self.devicePixelRatioF() - QPointF(origin)
        return point.x() / look.cell, point.y() / look.cell

    def position_of(self, square: Point) -> QPoint:
        """Where the middle of a square is in the widget. Half squares give corners."""
        look, _, origin = self._outlook()
        middle = QPointF(square[0] + 0.5, square[1] + 0.5) * look.cell
        return ((middle + QPointF(origin)) / self.devicePixelRatioF()).toPoint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The map stays put under the pointer when a panel opens below or beside it.
        if self._camera and event.oldSize().isValid() and not self._players:
            growth = event.size() - event.oldSize()
            self.pan_by(QPointF(-growth.width() / 2, -growth.height() / 2))

    def _ratio(self) -> float:
        return self.devicePixelRatioF() * self.enlarged

    def _cell(self, scale: float) -> int:
        return max(1, round(scale * self._ratio()))

    def _outlook(self) -> Outlook:
        """Callers must not alter it. Every frame and every move of the pointer asks."""
        size = self.width(), self.height(), self.devicePixelRatioF(), self.enlarged
        basis = self._camera or self.scene.board, size, colours()
        if not self._known or self._known[0] != basis:
            camera, area = self.camera, self._area()
            look = Look(self._cell(camera.scale), self._ratio(), colours(), self._players)
            origin = QRectF(area).center() - QPointF(camera.x, camera.y) * look.cell
            self._known = basis, Outlook(look, area, origin.toPoint())
        return self._known[1]

    def _look(self) -> Look:
        return self._outlook().look

    def _beside_rulers(self) -> QRect:
        left, top = ruler_sizes(self._players)
        return self.rect().adjusted(int(left * self.enlarged), int(top * self.enlarged), 0, 0)

    def _area(self) -> QRect:
        """The device pixels that are left for the map beside the rulers."""
        ratio = self.devicePixelRatioF()
        corner = QPoint(*ruler_sizes(self._players)) * (ratio * self.enlarged)
        return QRect(corner, QPoint(int(self.width() * ratio), int(self.height() * ratio)))

    def _zooming(self) -> None:
        """The scale is about to change, and may change again at the next frame."""

    def _moved(self) -> None:
        self.update()
        self.camera_changed.emit()

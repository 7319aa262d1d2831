"""A widget that draws a scene through a camera. It takes no input."""

import math
from collections.abc import Callable, Iterable
from operator import attrgetter

from msgspec.structs import replace
from PySide6.QtCore import (
    QEasingCurve,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from tracker.canvas.backdrop import Backdrop, draw_backdrop
from tracker.canvas.captions import Captions
from tracker.canvas.ink import Ink, Look
from tracker.canvas.legend import draw_legend
from tracker.canvas.light import ShadeMask
from tracker.canvas.motion import Playing
from tracker.canvas.overlays import (
    caption_overlay,
    draw_overlay_above,
    draw_overlay_beneath,
    in_order,
    is_a_prospect,
)
from tracker.canvas.pictures import Pictures
from tracker.canvas.rulers import draw_rulers, ruler_sizes
from tracker.canvas.scene import Layer, Part, Scene
from tracker.canvas.theme import colours
from tracker.canvas.tiles import TILE, Tiles
from tracker.display.motion import Beat
from tracker.display.overlays import Legend, Overlay, Ping
from tracker.display.scene import DARK, Lamp, Point, SceneChange, Shadows, Square
from tracker.display.view import Camera

SMALLEST, LARGEST, LARGEST_FIT = 1, 160, 72  # pixels to a square
PING_MILLISECONDS = 3000
_GLIDE_MILLISECONDS = 450
_ZOOM_SECONDS = 0.007  # of each frame, for drawing tiles at a new scale
_BETWEEN_FRAMES = 2  # milliseconds, in which input comes first
_PAN_SECONDS = _RENEW_SECONDS = 0.003
_SLICE_SECONDS = 0.03
_PICTURE_SIDE, _STRIP = 4096, 512


class MapCanvas(QWidget):
    camera_changed = Signal()
    ping_ended = Signal()
    motion = True
    """For every map. Without it no beat is played, and the camera jumps."""
    enlarged = 1.0
    """How many times their usual size its words, its lines and a camera's squares are."""

    def __init__(self, pictures: Pictures, players: bool = False) -> None:
        super().__init__()
        self.scene = Scene(pictures)
        self._pictures, self._players = pictures, players
        self._overlays: dict[str, Overlay] = {}
        self._camera: Camera | None = None  # None keeps the whole board in view
        self._only: ShadeMask | None = None
        self._marked: Square | None = None
        self._tiles = Tiles(self.scene, self._look())
        self._before_zoom: Tiles | None = None  # stretched, until the new scale's are ready
        self._last_view, self._backdrop = QRect(), Backdrop()
        self._ping = QTimer(self, singleShot=True, interval=PING_MILLISECONDS)
        self._ping.timeout.connect(self._end_ping)
        self._pointed: str | None = None
        self._playing: Playing | None = None
        self._renewing = 0.0  # seconds of the next frame of a slide, for outdated tiles
        self._beat = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._beat.valueChanged.connect(self._advance)
        self._beat.finished.connect(self._end_beat)
        self._gliding: tuple[Camera, Camera] | None = None
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._glide.setDuration(_GLIDE_MILLISECONDS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._glide.valueChanged.connect(self._glide_on)
        pictures.loaded.connect(self._redraw)
        pictures.folder_changed.connect(self._find_portraits)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(160, 120)

    def apply(self, change: SceneChange) -> None:
        touched = self.scene.apply(change)
        if touched != []:
            self._end_beat()
            # Light is laid over the tiles, and is no part of them.
            tiled = touched and [it for it in touched if not isinstance(it.item, Shadows | Lamp)]
            # In a glide, tiles drawn at this moment's scale would be thrown away at the next.
            if self._gliding and self._before_zoom and tiled is not None:
                self._before_zoom.forget(tiled)
            else:
                self._before_zoom = None
            if self._tiles is not self._before_zoom:
                self._tiles.forget(tiled)
            self._backdrop.forget(touched)
            self.update(self.rect() if touched is None else self._beside_rulers())

    def play(self, beat: Beat) -> None:
        """Show how the scene came about. Any beat that is still playing ends at once."""
        self._end_beat()
        if beat and self.motion and self.isVisible():
            self._playing, self._renewing = Playing(beat, self.scene), 0
            self._beat.setDuration(self._playing.length)
            self._beat.start()
            self._advance()

    @property
    def moving(self) -> bool:
        return bool(self._playing or self._gliding)

    def set_overlay(self, name: str, overlay: Overlay | None) -> None:
        if self._overlays.get(name) == overlay:
            return
        if overlay is None:
            del self._overlays[name]
        else:
            self._overlays[name] = overlay
        self.update(self._beside_rulers())

    def show_only(self, seen: Iterable[Shadows] | None) -> None:
        """Darken every square but these, pieces and all. None shows everything again."""
        dark = replace(self.scene.board, light=DARK)
        self._only = None if seen is None else ShadeMask(dark, seen)
        self.update(self._beside_rulers())

    def overlay(self, name: str) -> Overlay | None:
        return self._overlays.get(name)

    def ping(self, square: Square) -> None:
        self.set_overlay("ping", Ping(square))
        self._ping.start()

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

    def glide_to(self, camera: Camera) -> None:
        """Like `set_camera`, but it takes half a second over it."""
        if self._gliding and self._gliding[1] == camera:
            return
        if not (self.motion and self.isVisible()) or camera == self.camera:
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
        if self._before_zoom is None and self._cell(start.scale) != self._cell(end.scale):
            self._before_zoom = self._tiles
        x, y = start.x + (end.x - start.x) * done, start.y + (end.y - start.y) * done
        scale = start.scale * (end.scale / start.scale) ** done
        if done >= 1:
            self._gliding = None
        self._look_from(end if done >= 1 else Camera(x, y, scale))

    def _end_glide(self) -> None:
        self._gliding = None
        self._glide.stop()

    def _advance(self) -> None:
        if self._playing:
            self._playing.now = self._beat.currentTime()
            self._lift(self._playing.lifted())

    def _end_beat(self) -> None:
        if self._playing:
            self._playing = None
            self._beat.stop()
            self._lift(set())

    def _lift(self, parts: set[Part]) -> None:
        if changed := parts ^ self.scene.lifted:
            self.scene.lifted = parts
            for tiles in {self._tiles, self._before_zoom or self._tiles}:
                tiles.forget(list(changed))
        self.update(self._beside_rulers())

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
        if shrink != 1 and self._before_zoom is None:
            self._before_zoom = self._tiles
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
        look = self._look()
        point = position * self.devicePixelRatioF() - QPointF(self._origin())
        return point.x() / look.cell, point.y() / look.cell

    def position_of(self, square: Point) -> QPoint:
        """Where the middle of a square is in the widget. Half squares give corners."""
        look = self._look()
        middle = QPointF(square[0] + 0.5, square[1] + 0.5) * look.cell
        return ((middle + QPointF(self._origin())) / self.devicePixelRatioF()).toPoint()

    def picture(self, meanwhile: Callable[[], object] = lambda: None) -> QImage:
        """The whole map with its rulers, once its pictures have loaded."""
        self._pictures.wait()
        board = self.scene.board
        cell = min(64, _PICTURE_SIDE // max(1, board.columns, board.rows))
        corner = QPoint(*ruler_sizes(self._players))
        area = QRect(corner, QSize(board.columns, board.rows) * cell + QSize(8, 8))
        image = QImage(area.right() + 1, area.bottom() + 1, QImage.Format.Format_RGB32)
        tiles = Tiles(self.scene, Look(cell, 1, colours(), self._players))
        while not tiles.prepare(area.translated(-corner), _SLICE_SECONDS):
            meanwhile()
        with QPainter(image) as painter:
            for top in range(area.top(), area.bottom() + 1, _STRIP):
                painter.setClipRect(area.left(), top, area.width(), _STRIP)
                self._draw_map(painter, tiles, area, corner, tiles.look)
                meanwhile()
            painter.setClipping(False)
            draw_rulers(painter, tiles.look, board, area, corner, None)
        return image

    def paintEvent(self, event: QPaintEvent) -> None:
        look, area, origin = self._look(), self._area(), self._origin()
        rescaled = self._tiles.look != look
        if rescaled:
            self._tiles = Tiles(self.scene, look)
        seconds = _ZOOM_SECONDS if self._before_zoom else math.inf
        view, last = area.translated(-origin), self._last_view
        self._last_view = view
        if view != last:
            self._tiles.trim(view)
        self._renew(view, look)
        passing = self._gliding and self._cell(self._gliding[1].scale) != look.cell
        if (rescaled or passing) and self._before_zoom:
            # The next frame may have another scale again, so the time goes to the old tiles.
            shrink = self._before_zoom.look.cell / look.cell
            if shrink <= 2:
                old_view = QTransform.fromScale(shrink, shrink).mapRect(view)
                self._before_zoom.prepare(old_view, _PAN_SECONDS)
            QTimer.singleShot(_BETWEEN_FRAMES, self, self.update)
        elif self._tiles.prepare(view, seconds):
            step = view.topLeft() - last.topLeft()
            if not self._before_zoom and 0 < step.manhattanLength() < TILE:
                # Draw ahead of a pan, or a whole row of tiles would fall due in one frame.
                ahead = step * (TILE / max(abs(step.x()), abs(step.y())))
                self._tiles.prepare(view.translated(ahead), _PAN_SECONDS)
            self._before_zoom = None
        else:
            QTimer.singleShot(_BETWEEN_FRAMES, self, self.update)
        with QPainter(self) as painter:
            painter.scale(self.enlarged / look.ratio, self.enlarged / look.ratio)
            tiles = self._before_zoom or self._tiles
            self._draw_map(painter, tiles, area, origin, look, self._backdrop.draw)
            if self._before_zoom:
                self._backdrop.forget()
            # Rulers that hug a small board lie inside the area.
            hugging = origin.x() > area.left() or origin.y() > area.top()
            if hugging or not self._beside_rulers().contains(event.rect()):
                draw_rulers(painter, look, self.scene.board, area, origin, self._marked)
            if Legend() in self._overlays.values():
                painter.translate(origin)
                draw_legend(Ink(painter, look, QRectF(view)), self.scene)

    def _renew(self, view: QRect, look: Look) -> None:
        """The ground that a move brings out of the fog comes in over the frames of its slide."""
        seconds, self._renewing = self._renewing, _RENEW_SECONDS
        if not (self._playing and self._playing.sliding):
            seconds = math.inf
        for tiles in {self._tiles, self._before_zoom or self._tiles}:
            if tiles.outdated:
                shrink = tiles.look.cell / look.cell
                if tiles.renew(QTransform.fromScale(shrink, shrink).mapRect(view), seconds):
                    self._backdrop.forget()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The map stays put under the pointer when a panel opens below or beside it.
        if self._camera and event.oldSize().isValid() and not self._players:
            growth = event.size() - event.oldSize()
            self.pan_by(QPointF(-growth.width() / 2, -growth.height() / 2))

    def _draw_map(
        self,
        painter: QPainter,
        tiles: Tiles,
        area: QRect,
        origin: QPoint,
        look: Look,
        beneath: Callable[[Ink, Scene, Tiles], None] = draw_backdrop,
    ) -> None:
        overlays = in_order(self._overlays.values())
        if self._playing and self._playing.sliding:
            # What a creature can do from its new place shows once it is there.
            overlays = [each for each in overlays if not is_a_prospect(each)]
        view = area.translated(-origin)
        painter.save()
        painter.translate(origin)
        ink = Ink(painter, look, QRectF(view))
        beneath(ink, self.scene, tiles)
        for overlay in overlays:
            draw_overlay_beneath(ink, overlay)
        if self._playing:
            self._playing.draw_beneath(ink)
        tiles.draw(ink, Layer.PIECES)
        if self._only:
            self._only.draw(ink, thick=True, soft=False)
        for overlay in overlays:
            draw_overlay_above(ink, overlay)
        self._draw_captions(ink, overlays)
        if self._playing:
            self._playing.draw_above(ink, tiles)
        painter.restore()

    def _draw_captions(self, ink: Ink, overlays: list[Overlay]) -> None:
        scene, captions = self.scene, Captions(ink, self.scene)
        for overlay in reversed(overlays):
            caption_overlay(captions, ink, scene, overlay)
        captions.name(sorted(scene.acting, key=attrgetter("order")))
        captions.name(scene.parts_of(self._pointed or ""))

    def _ratio(self) -> float:
        return self.devicePixelRatioF() * self.enlarged

    def _cell(self, scale: float) -> int:
        return max(1, round(scale * self._ratio()))

    def _look(self) -> Look:
        cell = self._cell(self.camera.scale)
        return Look(cell, self._ratio(), colours(), self._players)

    def _beside_rulers(self) -> QRect:
        left, top = ruler_sizes(self._players)
        return self.rect().adjusted(int(left * self.enlarged), int(top * self.enlarged), 0, 0)

    def _area(self) -> QRect:
        """The device pixels that are left for the map beside the rulers."""
        ratio = self.devicePixelRatioF()
        corner = QPoint(*ruler_sizes(self._players)) * (ratio * self.enlarged)
        return QRect(corner, QPoint(int(self.width() * ratio), int(self.height() * ratio)))

    def _origin(self) -> QPoint:
        """The device pixel at the corner of A1."""
        camera = self.camera
        middle = QPointF(camera.x, camera.y) * self._cell(camera.scale)
        return (QRectF(self._area()).center() - middle).toPoint()

    def _moved(self) -> None:
        self.update()
        self.camera_changed.emit()

    def _find_portraits(self) -> None:
        self.scene.find_portraits()
        self._redraw()

    def _redraw(self) -> None:
        self._before_zoom = None
        self._tiles.forget(None)
        self._backdrop.forget()
        self.update()

    def _end_ping(self) -> None:
        self.set_overlay("ping", None)
        self.ping_ended.emit()

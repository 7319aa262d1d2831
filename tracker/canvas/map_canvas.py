"""A widget that draws a scene through a camera. It takes no input."""

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QRegion, QTransform

from tracker.canvas.backdrop import Backdrop, draw_backdrop
from tracker.canvas.frames import Frame, frame_of, to_repaint
from tracker.canvas.ink import Ink, Look
from tracker.canvas.legend import draw_legend
from tracker.canvas.light import ShadeMask
from tracker.canvas.overlays import draw_overlay_above, draw_overlay_beneath, is_a_prospect
from tracker.canvas.pictures import Pictures
from tracker.canvas.rulers import RULERS_SPILL, Rulers, ruler_sizes
from tracker.canvas.scene import Extent, Layer, Part, Scene
from tracker.canvas.theme import colours
from tracker.canvas.tiles import TILE, Tiles
from tracker.canvas.viewfinder import Outlook, Viewfinder
from tracker.display.motion import Beat
from tracker.display.overlays import Legend, Overlay, Ping
from tracker.display.scene import DARK, Lamp, Link, Marker, SceneChange, Shadows, Square, Token

if TYPE_CHECKING:
    from tracker.canvas.motion import Playing

PING_MILLISECONDS = 3000
_ZOOM_SECONDS = 0.007  # of each frame, for drawing tiles at a new scale
_BETWEEN_FRAMES = 2  # milliseconds, in which input comes first
_PAN_SECONDS = _RENEW_SECONDS = 0.003
_SLICE_SECONDS = 0.03
_LAST = Qt.EventPriority.LowEventPriority.value
_PICTURE_SIDE, _STRIP = 4096, 512


def _is_above(part: Part) -> bool:
    return isinstance(part.item, Token | Link | Marker)


def _is_off_the_board(pixels: QRegion) -> bool:
    """Whether any lie above or to the left of it, where rulers may."""
    box = pixels.boundingRect()
    return min(box.left(), box.top()) < RULERS_SPILL


class MapCanvas(Viewfinder):
    """It repaints only what differs from its last frame, once all of an act's changes are in."""

    ping_ended = Signal()
    _outdated = Signal()

    def __init__(self, pictures: Pictures, players: bool = False) -> None:
        super().__init__(Scene(pictures), players)
        self._pictures = pictures
        self._overlays: dict[str, Overlay] = {}
        self._only: ShadeMask | None = None
        self._marked: Square | None = None
        self._pointed: str | None = None
        self._tiles = Tiles(self.scene, self._look())
        self._before_zoom: Tiles | None = None  # stretched, until the new scale's are ready
        self._last_view, self._backdrop = QRect(), Backdrop(self.scene)
        self._frame: Frame | None = None
        self._on_screen: Frame | None = None
        self._changes: list[Extent] | None = None  # since that; None is everything
        self._waiting = False
        self._urgent = False  # The next frame shows an act, so no tile is drawn ahead of need.
        self._outdated.connect(self._ask_to_repaint, Qt.ConnectionType.QueuedConnection)
        self._ping = QTimer(self, singleShot=True, interval=PING_MILLISECONDS)
        self._ping.timeout.connect(self._end_ping)
        self._playing: Playing | None = None
        self._sliding = False
        self._renewing = 0.0  # seconds of the next frame of a slide, for outdated tiles
        self._beat = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._beat.valueChanged.connect(self._advance)
        self._beat.finished.connect(self._end_beat)
        pictures.loaded.connect(self._redraw)
        pictures.folder_changed.connect(self._find_portraits)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(160, 120)

    def apply(self, change: SceneChange) -> None:
        """A change ends any beat that is playing."""
        if self.fill_in(change):
            self._end_beat()
            self._urgent = True

    def fill_in(self, change: SceneChange) -> bool:
        """Change the scenery, while a beat plays on. True if that made a difference."""
        touched = self.scene.apply(change)
        if touched != []:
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
            if touched is None:
                self._changed(None)
            else:
                # The backdrop knows what has changed beneath the pieces.
                self._changed(it.extent for it in touched if _is_above(it))
        return touched != []

    def play(self, beat: Beat) -> None:
        """Show how the scene came about. Any beat that is still playing ends at once."""
        self._end_beat()
        if beat and self.animates:
            from tracker.canvas.motion import Playing

            self._playing, self._renewing = Playing(beat, self.scene, self._look()), 0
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
        self._changed()

    def show_only(self, seen: Iterable[Shadows] | None) -> None:
        """Darken every square but these, pieces and all. None shows everything again."""
        dark = replace(self.scene.board, light=DARK)
        self._only = None if seen is None else ShadeMask(dark, seen)
        self._changed(None)

    def overlay(self, name: str) -> Overlay | None:
        return self._overlays.get(name)

    def ping(self, square: Square) -> None:
        self.set_overlay("ping", Ping(square))
        self._ping.start()

    def _mark(self, square: Square | None, key: str | None) -> None:
        """Mark a square on the rulers, and name a token."""
        if square != self._marked:
            rulers = Rulers(*self._outlook(), self.scene.board)
            for each in filter(None, (square, self._marked)):
                for box in rulers.boxes_of(each):
                    self.update(self._in_widget(box))
            self._marked = square
        if key != self._pointed:
            self._pointed = key
            self._changed()

    def _advance(self) -> None:
        if playing := self._playing:
            playing.now = self._beat.currentTime()
            self._lift(playing.lifted(), playing.sliding)
            self._repaint_soon([playing.extent])

    def _end_beat(self) -> None:
        if playing := self._playing:
            self._playing = None
            self._beat.stop()
            self._lift(set(), False)
            self._repaint_soon([playing.extent])

    def _lift(self, parts: set[Part], sliding: bool) -> None:
        changed = list(parts ^ self.scene.lifted)
        if changed or sliding != self._sliding:
            self.scene.lifted, self._sliding = parts, sliding
            for tiles in {self._tiles, self._before_zoom or self._tiles}:
                tiles.forget(changed)
            self._changed(it.extent for it in changed)

    def _zooming(self) -> None:
        self._before_zoom = self._before_zoom or self._tiles

    def _moved(self) -> None:
        self._changed(None)
        super()._moved()

    def _changed(self, extents: Iterable[Extent] | None = ()) -> None:
        """The frame must be laid out again, and the scene has changed here or everywhere."""
        self._frame = None
        self._repaint_soon(extents)

    def _repaint_soon(self, extents: Iterable[Extent] | None) -> None:
        if extents is None or self._changes is None:
            self._changes = None
        else:
            self._changes += extents
        if not self._waiting:
            self._waiting = True
            self._outdated.emit()
            # Asked for now, the painting follows in the same round of events, before any timer.
            QCoreApplication.postEvent(self.window(), QEvent(QEvent.Type.UpdateRequest), _LAST)

    def _ask_to_repaint(self) -> None:
        last, changes = self._on_screen, self._changes
        self._waiting, self._changes = False, []
        self._on_screen = frame = self._laid_out() if self.isVisible() else None
        if not (frame and last) or frame.outlook != last.outlook or changes is None:
            self.update()
        elif self._before_zoom:
            self.update(self._beside_rulers())
        else:
            due = self._in_widget(to_repaint(last, frame, changes))
            if self._renewing or not self._sliding:
                due |= self._outdated_backdrop(frame)
            self.update(due)

    def _in_widget(self, pixels: QRectF) -> QRect:
        shrink = 1 / self.devicePixelRatioF()
        return QTransform.fromScale(shrink, shrink).mapRect(pixels).toAlignedRect()

    def _outdated_backdrop(self, frame: Frame) -> QRect:
        pixels = self._backdrop.outdated().translated(frame.outlook.origin)
        return self._in_widget(QRectF(pixels)) & self._beside_rulers()

    def _laid_out(self) -> Frame:
        outlook = self._outlook()
        if self._frame is None or self._frame.outlook != outlook:
            self._frame = self._lay_out(outlook)
        return self._frame

    def _lay_out(self, outlook: Outlook) -> Frame:
        overlays: Iterable[Overlay] = self._overlays.values()
        if self._sliding:
            # What a creature can do from its new place shows once it is there.
            overlays = [each for each in overlays if not is_a_prospect(each)]
        return frame_of(outlook, self.scene, overlays, self._pointed or "")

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
        frame = self._lay_out(Outlook(tiles.look, area, corner))
        with QPainter(image) as painter:
            for top in range(area.top(), area.bottom() + 1, _STRIP):
                painter.setClipRect(area.left(), top, area.width(), _STRIP)
                self._draw_map(painter, tiles, frame)
                meanwhile()
            painter.setClipping(False)
            Rulers(*frame.outlook, board).draw(painter, None)
        return image

    def paintEvent(self, event: QPaintEvent) -> None:
        frame, ratio = self._laid_out(), self.devicePixelRatioF()
        if self._waiting:
            self._changes = None  # The screen may no longer show the frame that they are from.
        look, _, origin = outlook = frame.outlook
        self._prepare(outlook.view, look)
        inside, late = self._beside_rulers(), self._outdated_backdrop(frame)
        if not (self._backdrop.held or (QRegion(late) - event.region()).isEmpty()):
            self.update(late)
        in_pixels = QTransform.fromScale(ratio, ratio).map
        due = in_pixels(event.region() & inside).translated(-origin)
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            tiles = self._before_zoom or self._tiles
            self._draw_map(painter, tiles, frame, self._backdrop.draw, due)
            if not inside.contains(event.rect()) or (outlook.hugged and _is_off_the_board(due)):
                rulers = Rulers(*outlook, self.scene.board)
                rulers.draw(painter, self._marked, in_pixels(event.region()))
            if Legend() in frame.overlays:
                painter.translate(origin)
                draw_legend(Ink(painter, look, QRectF(outlook.view)), self.scene)

    def _prepare(self, view: QRect, look: Look) -> None:
        """Draw the tiles that a frame needs, or as many as there is time for."""
        rescaled = self._tiles.look != look
        if rescaled:
            self._tiles = Tiles(self.scene, look)
        seconds = _ZOOM_SECONDS if self._before_zoom else math.inf
        last, self._last_view = self._last_view, view
        if view != last:
            self._tiles.trim(view)
        self._renew(view, look)
        passing = self._gliding and self._cell(self._gliding[1].scale) != look.cell
        urgent, self._urgent = self._urgent, False
        if urgent and self._before_zoom:
            QTimer.singleShot(_BETWEEN_FRAMES, self, self.update)
        elif (rescaled or passing) and self._before_zoom:
            # The next frame may have another scale again, so the time goes to the old tiles.
            shrink = self._before_zoom.look.cell / look.cell
            if shrink <= 2:
                old_view = QTransform.fromScale(shrink, shrink).mapRect(view)
                self._before_zoom.prepare(old_view, _PAN_SECONDS)
            QTimer.singleShot(_BETWEEN_FRAMES, self, self.update)
        elif self._tiles.prepare(view, seconds):
            step = view.topLeft() - last.topLeft()
            if not (self._before_zoom or urgent) and 0 < step.manhattanLength() < TILE:
                # Draw ahead of a pan, or a whole row of tiles would fall due in one frame.
                ahead = step * (TILE / max(abs(step.x()), abs(step.y())))
                self._tiles.prepare(view.translated(ahead), _PAN_SECONDS)
            self._before_zoom = None
        else:
            QTimer.singleShot(_BETWEEN_FRAMES, self, self.update)

    def _renew(self, view: QRect, look: Look) -> None:
        """What a move does to the ground, light and fog comes in over the frames of its slide."""
        seconds, self._renewing = self._renewing, _RENEW_SECONDS
        if not self._sliding:
            seconds = math.inf
        self._backdrop.held = not seconds
        if (shown := self._before_zoom or self._tiles).outdated:
            shrink = shown.look.cell / look.cell
            shown.renew(QTransform.fromScale(shrink, shrink).mapRect(view), seconds)
        if shown is not self._tiles and self._tiles.outdated:
            self._tiles.renew(QRect(), 0)

    def _draw_map(
        self,
        painter: QPainter,
        tiles: Tiles,
        frame: Frame,
        beneath: Callable[[Ink, Scene, Tiles], None] = draw_backdrop,
        due: QRegion | None = None,
    ) -> None:
        painter.save()
        painter.translate(frame.outlook.origin)
        if due is not None:
            painter.setClipRect(due.boundingRect())  # Less the rulers' marks, which make it ragged.
        ink = Ink(painter, frame.outlook.look, QRectF(frame.outlook.view), due)
        overlays = [each for each, box in frame.overlays.items() if ink.is_due(box)]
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
        for caption in frame.captions:
            ink.pill(caption.box, caption.text, caption.colour)
        if self._playing:
            self._playing.draw_above(ink, tiles)
        painter.restore()

    def _find_portraits(self) -> None:
        self.scene.find_portraits()
        self._redraw()

    def _redraw(self) -> None:
        self._before_zoom = None
        self._tiles.forget(None)
        self._backdrop.forget()
        self._changed(None)

    def _end_ping(self) -> None:
        self.set_overlay("ping", None)
        self.ping_ended.emit()

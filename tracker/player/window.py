"""The window that is shared with the players."""

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QShowEvent,
    QWindow,
)
from PySide6.QtWidgets import QWidget

from tracker.canvas.map_canvas import MapCanvas
from tracker.canvas.order_list import OrderList
from tracker.canvas.order_row import ROW_HEIGHTS
from tracker.canvas.pictures import Pictures
from tracker.canvas.theme import colours
from tracker.display.overlays import Overlay, Ping
from tracker.display.scene import SceneChange, Square
from tracker.display.view import Camera, Note, PlayerView
from tracker.player import panels
from tracker.player.camera import following, legible

TITLE = "Tactical Tracker: players"
_SIDE, _GAP = 280, 12
_NARROW = 900
"""Below this width the order is a band across the top, so that the map keeps its columns."""


class PlayerWindow(QWidget):
    """Its pixels follow from the data it was last given, and from nothing else."""

    exposed_changed = Signal(bool)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.frozen = self.blank = self.exposed = False
        self.view = PlayerView()  # the one on screen
        self.map = MapCanvas(pictures, players=True)
        self.order = OrderList(players=True)
        self._pictures = pictures
        self._unshown = self._changed_unwatched = False
        self._camera: Camera | None = None
        # What was last given, which waits here while the window is frozen.
        self._next_view = self.view
        self._next_change = SceneChange()
        self._next_overlays: dict[str, Overlay | None] = {}
        self._next_camera: Camera | None = None
        self.map.setParent(self)
        self.order.setParent(self)
        self.map.ping_ended.connect(self._aim)
        self.setWindowTitle(TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(640, 400)
        self.resize(1280, 720)
        self._arrange()

    def show_view(self, view: PlayerView, change: SceneChange) -> None:
        self._next_view, self._next_change = view, self._next_change.then(change)
        self._catch_up()

    def set_overlay(self, name: str, overlay: Overlay | None) -> None:
        if name in self._next_overlays or overlay != self.map.overlay(name):
            self._next_overlays[name] = overlay
            self._catch_up()

    def set_camera(self, camera: Camera | None) -> None:
        """Look where another view does or, given None, follow the action."""
        self._next_camera = camera
        self._catch_up()

    def set_frozen(self, frozen: bool) -> None:
        self.frozen = frozen
        self._catch_up()
        self._cover()

    def set_blank(self, blank: bool) -> None:
        self.blank = blank
        self._catch_up()
        self._cover()

    @property
    def _covered(self) -> bool:
        """A frozen picture that was never on show stays behind the blank until the thaw."""
        return self.blank or (self.frozen and self._unshown)

    def _cover(self) -> None:
        self.map.setVisible(not self._covered)
        self.order.setVisible(not self._covered)
        self.update()

    def ping(self, square: Square) -> None:
        if not self.frozen:
            self.map.ping(square)
            self._aim()

    def picture(self) -> QImage:
        """What the window shows, once its pictures have loaded. It need not be open."""
        self._pictures.wait()
        return self.grab().toImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(colours().window))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._covered:
                panels.draw_blank(painter, QRectF(self.rect()))
                return
            side = self._side()
            painter.fillRect(side, QColor(colours().panel))
            panels.draw_heading(painter, QRectF(0, 0, _SIDE, side.height()), self.view)
            top = side.height() - self._notes_height() - (0 if self._narrow else _GAP)
            for note, height in self._notes():
                panels.draw_note(painter, QRectF(0, top, side.width(), height), note)
                top += height
            result, card, offers = self._boxes()
            if self.view.offers:
                panels.draw_offers(painter, QRectF(offers), self.view.offers)
            panels.draw_result(painter, QRectF(result), self.view)
            if self.view.card:
                panels.draw_card(painter, QRectF(card), self.view.card)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self)
        if self.frozen and self._changed_unwatched:
            self._unshown = True
            self._cover()
        elif not self.frozen:
            self._changed_unwatched = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QWindow) and event.type() in (QEvent.Type.Expose, QEvent.Type.Hide):
            exposed = event.type() == QEvent.Type.Expose and watched.isExposed()
            if exposed != self.exposed:
                self.exposed = exposed
                self.exposed_changed.emit(exposed)
        return False

    def _catch_up(self) -> None:
        if self.frozen:
            return
        self._unshown = self.blank
        self._changed_unwatched = not self.isVisible() or self.isMinimized()
        board = self.map.scene.board
        self.map.apply(self._next_change)
        for name, overlay in self._next_overlays.items():
            self.map.set_overlay(name, overlay)
        self._next_change, self._next_overlays = SceneChange(), {}
        before = self._camera, self.view, board
        self._camera = self._next_camera
        if self._next_view != self.view:
            self.view = self._next_view
            self.order.set_rows(self.view.rows)
            self.update(QRegion(self.rect()) - self.childrenRegion())
        if before != (self._camera, self.view, self.map.scene.board):
            self._arrange()

    def _boxes(self) -> tuple[QRect, QRect, QRect]:
        """Where the last result goes, the card above it, and the offers below it."""
        left = _GAP if self._narrow else _SIDE + _GAP
        width = self.width() - left - _GAP
        height = panels.offers_height(len(self.view.offers), width, self.height() * 2 // 5)
        offers = QRect(left, self.height() - _GAP - height, width, height)
        top = offers.top() - panels.RESULT_HEIGHT
        result = QRect(left, top, width, panels.RESULT_HEIGHT)
        card = self.view.card
        height = min(panels.card_height(card), self.height() // 3) if card else 0
        top -= height + 8 if card else 0
        return result, QRect(left, top, width, height), offers

    def _notes(self) -> list[tuple[Note, int]]:
        """With their heights: as many as leave the order, or the map, most of the room."""
        width, fifths = (self.width(), 1) if self._narrow else (_SIDE, 2)
        notes = [(note, panels.note_height(note, width)) for note in self.view.notes]
        while sum(height for _, height in notes) > self.height() * fifths // 5:
            notes.pop()
        return notes

    def _notes_height(self) -> int:
        return sum(height for _, height in self._notes())

    @property
    def _narrow(self) -> bool:
        return self.width() < _NARROW

    def _side(self) -> QRect:
        """The panel that holds the round, the order and the notes."""
        if not self._narrow:
            return QRect(0, 0, _SIDE, self.height())
        band = 2 * ROW_HEIGHTS[True] if self.height() >= 600 else panels.HEADING_HEIGHT
        return QRect(0, 0, self.width(), band + self._notes_height())

    def _arrange(self) -> None:
        side = self._side()
        above_notes, bottom = side.height() - self._notes_height(), self._boxes()[1].top() - 8
        if self._narrow:
            self.order.setGeometry(_SIDE, 0, self.width() - _SIDE, above_notes)
            self.map.setGeometry(0, side.height(), self.width() - _GAP, bottom - side.height())
        else:
            top = panels.HEADING_HEIGHT
            self.order.setGeometry(0, top, _SIDE, above_notes - top - _GAP)
            self.map.setGeometry(_SIDE, 0, self.width() - _SIDE - _GAP, bottom)
        self._aim()

    def _aim(self) -> None:
        canvas, given = self.map, self._camera
        canvas.set_camera(legible(canvas, given) if given else following(canvas, self.view.focus))
        if isinstance(ping := canvas.overlay("ping"), Ping):
            canvas.ensure_visible([ping.square])

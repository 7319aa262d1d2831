"""The window that is shared with the players."""

from itertools import zip_longest

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent, QWindow
from PySide6.QtWidgets import QWidget

from tracker.canvas.icons import draw_icon
from tracker.canvas.pictures import Pictures
from tracker.canvas.text import CENTRE, draw_text
from tracker.canvas.theme import colours
from tracker.display.motion import Beat
from tracker.display.overlays import Overlay, Ping, Route, Ruler, Shade
from tracker.display.scene import SceneChange, Space, Square
from tracker.display.view import Camera, Plan, PlayerView
from tracker.player.camera import framing, legible
from tracker.player.stage import Stage

TITLE = "Tactical Tracker: players"
_IN_THE_WAY_OF_AN_AIM = ("double", "threat", "flank")


class PlayerWindow(QWidget):
    """Its pixels follow from the data that it has shown, and from nothing else."""

    exposed_changed = Signal(bool)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.frozen = self.blank = self.exposed = False
        self.view = PlayerView()  # the one on screen
        self.stage = Stage(self, pictures)
        self.map = self.stage.map
        self._pictures = pictures
        self._unshown = self._changed_unwatched = False
        self._camera: Camera | None = None
        self._plan = Plan()
        self._overlays: dict[str, Overlay | None] = {}
        self._framed: Camera | None = None
        """Where it last looked while following the fight, which it keeps to if it can."""
        # What was last given, which waits here while the window is frozen.
        self._next_view = self.view
        self._next_change = SceneChange()
        self._next_overlays: dict[str, Overlay | None] = {}
        self._next_camera: Camera | None = None
        self._next_plan = Plan()
        self.map.ping_ended.connect(self._aim)
        self.setWindowTitle(TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(640, 400)
        self.resize(1280, 720)
        self._arrange()

    def show_view(
        self,
        view: PlayerView,
        change: SceneChange,
        overlays: dict[str, Overlay | None] | None = None,
        beat: Beat | None = None,
    ) -> None:
        """It ends any plan. A beat is played only if it can be at once."""
        self._next_plan = Plan()
        self._next_view, self._next_change = view, self._next_change.then(change)
        self._next_overlays |= overlays or {}
        self._catch_up(walked=bool(beat and beat.slides))
        if beat and not self.frozen:
            self.map.play(beat)

    def fill_in(self, scenery: SceneChange, overlays: dict[str, Overlay | None]) -> None:
        """The rest of the last view. Its beat plays on."""
        if self.frozen:
            self._next_change = self._next_change.then(scenery)
        else:
            self.map.fill_in(scenery)
        self._next_overlays |= overlays
        self._catch_up()

    def set_overlay(self, name: str, overlay: Overlay | None) -> None:
        self._next_overlays[name] = overlay
        self._catch_up()

    def set_plan(self, plan: Plan) -> None:
        if plan != self._next_plan:
            self._next_plan = plan
            self._catch_up()

    def set_camera(self, camera: Camera | None) -> None:
        """Look where another view does or, given None, follow the action."""
        if camera != self._next_camera:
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
        self.stage.setVisible(not self._covered)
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
            if self._covered:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                theme, box = colours(), QRectF(self.rect())
                draw_icon(painter, "mdi6.dice-d20", box.center() - QPointF(0, 40), 96, theme.line)
                draw_text(
                    painter, box.translated(0, 44), "One moment", 24, theme.muted, align=CENTRE
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._framed = None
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

    def _catch_up(self, *, walked: bool = False) -> None:
        if self.frozen:
            return
        unwatched = self._unshown or self._changed_unwatched
        self._unshown = self.blank
        self._changed_unwatched = not self.isVisible() or self.isMinimized()
        change, before = self._next_change, (self._camera, self.view, self._plan)
        # The camera must keep no trace of what was never shown, or has been taken away.
        # Whoever is lost from sight as someone walks was in plain view, and need not move it.
        gone = change.reset or not (walked or self.map.tokens.keys().isdisjoint(change.remove))
        afresh = unwatched or self._unshown or self._changed_unwatched
        if gone or afresh:
            self._framed = None
        self.map.apply(change)
        planned = zip_longest(self._next_plan.overlays, self._plan.overlays)
        self._next_overlays |= {f"plan {index}": new for index, (new, _) in enumerate(planned)}
        self._overlays |= self._next_overlays
        for name, overlay in self._overlays.items():
            clutter = isinstance(overlay, Shade) and overlay.kind in _IN_THE_WAY_OF_AN_AIM
            self.map.set_overlay(name, None if clutter and self._next_plan.words else overlay)
        self._next_change, self._next_overlays = SceneChange(), {}
        self._camera, self.view, self._plan = self._next_camera, self._next_view, self._next_plan
        if before[1] is not self.view or before[2].words != self._plan.words:
            self.stage.present(self.view, self._plan.words)
        self._aim(glide=not (afresh or change.reset))

    def _arrange(self) -> None:
        self.stage.fill(self.size())
        self.stage.present(self.view, self._plan.words)
        self._aim(glide=False)

    def _aim(self, *, glide: bool = True) -> None:
        canvas, ping = self.map, self.map.overlay("ping")
        if self._camera and not ping:
            canvas.set_camera(legible(canvas, self._camera))
            return
        pointed = [(*ping.square, 1)] if isinstance(ping, Ping) else []
        focus = [*pointed, *((*square, 1) for square in self.view.focus), *self._planned()]
        camera = framing(canvas, focus, [*canvas.standing.values()], self._framed)
        if not ping:
            self._framed = camera
        (canvas.glide_to if glide else canvas.set_camera)(camera)

    def _planned(self) -> list[Space]:
        """The far ends of a route, a ruler or a template."""
        found: list[Space] = []
        for overlay in self._plan.overlays:
            if isinstance(overlay, Route) and overlay.planned:
                found.append((*overlay.planned[-1], overlay.side))
            elif isinstance(overlay, Ruler):
                found += [(int(x), int(y), 1) for x, y in overlay.points]
            elif isinstance(overlay, Shade) and overlay.squares:
                xs, ys = zip(*overlay.squares, strict=True)
                found += [(min(xs), min(ys), 1), (max(xs), max(ys), 1)]
        return found

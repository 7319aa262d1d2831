"""Feeds the player window, and shows the GM what the players are getting."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, SignalInstance
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from tracker.canvas.map_canvas import MapCanvas
from tracker.display.motion import Beat
from tracker.display.overlays import Overlay
from tracker.display.scene import SceneChange, Square
from tracker.display.view import Camera, Plan, PlayerView
from tracker.engine.fight import Fight
from tracker.game.update import Update
from tracker.gm.kit.desk import Desk, Notice
from tracker.gm.kit.widgets import STRETCH, TITLE_BAR, Line, button, row, tip
from tracker.gm.sharing.placement import can_place_windows, keep_a_strip_showing
from tracker.model.creature import Creature

if TYPE_CHECKING:
    from tracker.game.audience import Audience, Frame


class Screen(Protocol):
    """The player window, which this package cannot import."""

    frozen: bool
    blank: bool
    exposed: bool

    @property
    def exposed_changed(self) -> SignalInstance: ...
    def show_view(
        self, view: PlayerView, change: SceneChange, overlays: dict[str, Overlay | None], beat: Beat
    ) -> None: ...
    def fill_in(self, scenery: SceneChange, overlays: dict[str, Overlay | None]) -> None: ...
    def set_overlay(self, name: str, overlay: Overlay | None) -> None: ...
    def set_plan(self, plan: Plan) -> None: ...
    def set_camera(self, camera: Camera | None) -> None: ...
    def set_frozen(self, frozen: bool) -> None: ...
    def set_blank(self, blank: bool) -> None: ...
    def ping(self, square: Square) -> None: ...
    def picture(self) -> QImage: ...
    def window(self) -> QWidget: ...


class Sharing(QWidget):
    """The window is made when it is first needed, and then kept, so that a share never drops."""

    def __init__(self, desk: Desk, make_screen: Callable[[], Screen]) -> None:
        super().__init__()
        self._desk, self._make_screen = desk, make_screen
        self._screen: Screen | None = None
        self._audience: Audience | None = None
        self._starts_blank = self._takes_keys = False
        self._considered: Overlay | None = None
        self.follows_gm = False
        self.status = Line(right=True)
        self.button = button("", self._press, "tool")
        self.setLayout(row(STRETCH, self.status, self.button))
        desk.updated.connect(self._updated)
        self._report()

    @property
    def player_window(self) -> Screen:
        if self._screen is None:
            from tracker.game.audience import Audience

            self._screen = self._make_screen()
            self._screen.set_blank(self._starts_blank)
            self._screen.exposed_changed.connect(self._report)
            if not can_place_windows():
                self._screen.window().installEventFilter(self)
            self._audience = Audience(self._desk.game)
            self._send(self._audience.whole())
        return self._screen

    @property
    def made(self) -> bool:
        return self._screen is not None

    @property
    def is_open(self) -> bool:
        return self._screen is not None and self._screen.window().isVisible()

    @property
    def frozen(self) -> bool:
        return self._screen is not None and self._screen.frozen

    @property
    def blank(self) -> bool:
        return self._screen.blank if self._screen else self._starts_blank

    @property
    def live(self) -> bool:
        return self.is_open and not self.frozen and not self.blank

    @property
    def about_to_show(self) -> bool:
        """Whether what changes now reaches the players without the GM's saying so."""
        thaws = bool(self._audience and self._audience.thaws_by_itself)
        return self.live or (thaws and self.is_open and not self.blank)

    def open(self) -> None:
        window = self.player_window.window()
        window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        window.resize(window.size().boundedTo(window.screen().availableSize() - TITLE_BAR))
        share, ours = f"Share “{window.windowTitle()}”", self.window()
        if not can_place_windows():
            self._takes_keys = not self.is_open
            window.showNormal()
            if not self._takes_keys:
                window.activateWindow()  # The only way to uncover it.
            self._desk.tell(f"{share}, and leave an edge of it showing so that it updates.", "")
        elif window.screen() == self.screen():
            keep_a_strip_showing(ours, window)
            window.showNormal()
            # Above other programs, but not in front: it would cover the window that has the keys.
            window.raise_()
            ours.raise_()
            self._desk.tell(f"{share}: it is behind this window.", "")
        else:
            window.showNormal()
        self._report()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Wayland gives the keys to a new window. The compositor may refuse to give them back."""
        if self._takes_keys and event.type() == QEvent.Type.WindowActivate:
            self._takes_keys = False
            self.window().activateWindow()
        return False

    def shut(self) -> None:
        if self._screen:
            self._screen.window().close()

    def freeze(self, frozen: bool) -> None:
        self._desk.game.catch_up()
        self.player_window.set_frozen(frozen)
        if self._audience:
            self._audience.keep_frozen()
        self._report()

    def set_blank(self, blank: bool) -> None:
        self._starts_blank = blank
        if self._screen:
            self._screen.set_blank(blank)
        self._report()

    def _freeze_by_itself(self, why: str) -> None:
        self.player_window.set_frozen(True)
        self._report()
        notice = Notice(why, "gold", "Show them", partial(self.freeze, False))
        # Later, or the command's own remark would replace it.
        QTimer.singleShot(0, self, partial(self._desk.noticed.emit, notice))

    def follow_gm(self, follow: bool) -> None:
        self.follows_gm = follow
        self.camera_moved()

    def camera_moved(self) -> None:
        """It does not follow the GM to a creature that the players cannot see."""
        desk, fight = self._desk, self._desk.fight
        watched = filter(None, (fight.get(Creature, id) for id in (desk.current, desk.subject)))
        if self._screen and (not self.follows_gm or all(map(fight.in_sight, watched))):
            self._screen.set_camera(self._desk.map.camera if self.follows_gm else None)

    def consider(self, route: Overlay | None) -> None:
        if self._screen and route != self._considered:
            from tracker.projection.plans import route_plan

            self._considered = route
            self._screen.set_plan(route_plan(self._desk.fight, route))

    def show_plan(self, plan: Callable[[Fight], Plan]) -> None:
        """Show what `projection.plans` makes of a tool's preview, until the next step."""
        if self._screen:
            self._screen.set_plan(plan(self._desk.fight))

    def picture(self) -> QImage:
        self._desk.game.catch_up()
        return self.player_window.picture()

    def _updated(self, update: Update) -> None:
        if update.reset:
            # Another encounter may hold anything, so the GM looks before the players do.
            self.set_blank(True)
        if audience := self._audience:
            frame = audience.follow(update, live=self.live, in_parts=self.live and MapCanvas.motion)
            if frame.freeze:
                self._freeze_by_itself(frame.freeze)
            self._send(frame)
            if frame.partial:
                self._desk.after_the_frame(lambda: self.player_window.fill_in(*audience.rest()))
            if frame.thaw:
                self.freeze(False)

    def _send(self, frame: "Frame") -> None:
        self._considered = None
        self.player_window.show_view(frame.view, frame.change, frame.overlays, frame.beat)

    def _state(self) -> tuple[str, str, str, Callable[[], object]]:
        """The words, their colour, and the button's words and deed."""
        if not self.is_open:
            return "", "muted", "Player window", self.open
        if not self.player_window.exposed:
            return "● The share is stalled", "danger", "Restore", self.open
        if self.blank:
            return "● Players see a blank", "gold", "Show", lambda: self.set_blank(False)
        if self.frozen:
            return "● Players’ view is frozen", "gold", "Thaw", lambda: self.freeze(False)
        return "● Players see this live", "good", "Freeze", lambda: self.freeze(True)

    def _report(self) -> None:
        if self._audience:
            self._audience.watch(self.live, painted=self.player_window.exposed)
        text, variant, deed, _ = self._state()
        covered = "The player window is minimised or covered, so the share has stopped updating."
        hint = covered if variant == "danger" else text
        self.status.show_text(
            text, hint, variant, brief=text and f"● {text.split()[-1].capitalize()}"
        )
        self.button.setText(deed)
        tip(self.button, "The Players menu has more, with the keys.")

    def _press(self) -> None:
        self._state()[3]()

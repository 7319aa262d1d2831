"""The GM's window: it arranges the parts, and keeps the map and the order up to date."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSplitter

from tracker import collector
from tracker.canvas.pictures import Pictures
from tracker.display.motion import Beat
from tracker.display.overlays import Route
from tracker.game.game import Game
from tracker.game.update import Update
from tracker.gm.fight.command_bar import CommandBar
from tracker.gm.fight.order_column import OrderColumn
from tracker.gm.fight.play_tool import Play
from tracker.gm.fight.previews import labelled
from tracker.gm.fight.strip import Strip
from tracker.gm.files.documents import Files
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.held_keys import HeldKeys
from tracker.gm.kit.menu_bar import empty_menus, fill_menus
from tracker.gm.kit.notices import Notices
from tracker.gm.kit.panels import SidePanel
from tracker.gm.kit.registry import OPENERS, item
from tracker.gm.kit.stray_clicks import SecondClick, WakingClick
from tracker.gm.kit.tool_bar import ToolBar
from tracker.gm.kit.widgets import TITLE_BAR, column, frame
from tracker.gm.kit.worker import WindowAside
from tracker.gm.map.framing import fit_the_fight, frame_the_fight
from tracker.gm.map.looks_menu import restore_looks
from tracker.gm.prepare.paste_and_drop import Intake
from tracker.gm.sharing.sharing import Screen, Sharing
from tracker.locate import import_all
from tracker.model.encounter import Clock, Turn
from tracker.projection.feed import Feed, afresh
from tracker.projection.motion import beat_of
from tracker.projection.stop import stop_overlays

APPLICATION = "Tactical Tracker"
_DESIGNED_FOR = QSize(1366, 768)
_AFTER_THE_FRAME, _AFTER_A_ZOOM = 20, 250  # milliseconds


def _starts(update: Update) -> bool:
    clocks = (pair for pair in update.changes.values() if isinstance(pair[1], Clock))
    return not update.undone and any(
        getattr(after, "started", False) > getattr(before, "started", False)
        for before, after in clocks
    )


class GmWindow(QMainWindow):
    def __init__(self, game: Game, make_screen: Callable[[Pictures], Screen]) -> None:
        super().__init__()
        self.desk = desk = Desk(game, self)
        self.map, self.pictures = desk.map, desk.pictures
        self.files = desk.install(Files(desk))
        self._feed = Feed(game.fight, players=False)
        # The parts hear of each change in the order in which they are made.
        self.notices = desk.install(Notices(desk))
        desk.updated.connect(self._updated)
        self.sharing = desk.install(Sharing(desk, partial(make_screen, desk.pictures)))
        game.aside = desk.install(WindowAside(desk, lambda: self.sharing.made))
        self.left = desk.install(OrderColumn(desk))
        self.play = desk.install(Play(desk))
        self.tools = desk.install(ToolBar(desk, self.play, self.sharing))
        self.command_bar = desk.install(CommandBar(desk))
        self.strip = desk.install(Strip(desk, self.command_bar))
        self.panels = desk.install(SidePanel(desk))
        desk.install(self)
        desk.saved.connect(self.retitle)
        Intake(desk, self.command_bar)
        # The filter that is installed last is asked first.
        SecondClick(desk)
        WakingClick(desk)
        HeldKeys(self)
        tidying = QTimer(self, singleShot=True, interval=_AFTER_THE_FRAME)
        tidying.timeout.connect(collector.tidy)
        desk.updated.connect(lambda: tidying.start())
        self._scale = 0.0
        self._zoomed = QTimer(self, singleShot=True, interval=_AFTER_A_ZOOM)
        self._zoomed.timeout.connect(collector.give_back)
        self.map.camera_changed.connect(self._camera_changed)
        self._arrange()
        self._menus = empty_menus(self)
        self.map.hint_changed.connect(self.notices.show_hint)
        self.map.camera_changed.connect(self.sharing.camera_moved)
        self.pictures.failed.connect(lambda _, message: desk.tell(message, "danger"))
        self.setAcceptDrops(True)
        self._restore_layout()
        restore_looks(desk)
        desk.changed(Update({}, reset=True))
        self.sharing.set_blank(False)

    def finish(self) -> None:
        """Add the menus’ items and their keys, which the first frame can do without."""
        if menus := self._menus:
            self._menus = {}
            import_all("tracker.gm", "_menu", "_panel", "_tool")
            fill_menus(self, self.desk, menus)

    def _camera_changed(self) -> None:
        """A zoom frees the tiles of every scale that it has passed through."""
        if self.map.camera.scale != self._scale:
            self._scale = self.map.camera.scale
            self._zoomed.start()

    def _arrange(self) -> None:
        middle = column(self.tools, self.map, self.strip, self.command_bar, spacing=6)
        middle.setStretch(1, 1)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        between = frame(middle, "window", (10, 6, 10, 8))
        self.notices.setParent(between)
        for part in (self.left, between, self.panels):
            self.splitter.addWidget(part)
        self.splitter.setStretchFactor(1, 1)
        self.setCentralWidget(self.splitter)

    def reset_layout(self) -> None:
        room = self.screen().availableSize() - TITLE_BAR
        self.resize(room.boundedTo(_DESIGNED_FOR).expandedTo(self.minimumSize()))
        left = 232 if self.width() > 1100 else self.left.minimumWidth()
        self.panels.show()
        self.splitter.setSizes([left, self.width() - left - 290, 288])
        self.left.share_by_itself()

    def _restore_layout(self) -> None:
        self.reset_layout()
        for key, restore in (
            ("geometry", self.restoreGeometry),
            ("columns", self.splitter.restoreState),
            ("order", self.left.restore_split),
        ):
            if isinstance(saved := self.desk.settings.value(f"layout/{key}"), QByteArray):
                restore(saved)

    def retitle(self) -> None:
        name = self.files.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – {APPLICATION}")
        # Qt sends the title to the window system again even when this has not changed.
        if (modified := self.desk.game.copy.modified) != self.isWindowModified():
            self.setWindowModified(modified)

    def _updated(self, update: Update) -> None:
        fight = self.desk.fight
        self.notices.show_notice()
        if update.reset or update.sweeping:
            self._feed, change = afresh(fight, False)
        else:
            change = self._feed.pieces(update.changes)
        played = not (update.undone or update.redone or update.reset)
        beat = beat_of(fight, update.changes, update.log, players=False) if played else Beat()
        if beat.slides and self.map.animates:
            self.desk.after_the_frame(lambda: self.map.fill_in(self._feed.scenery()))
        else:
            change = change.then(self._feed.scenery())
        self.map.apply(change)
        if played:
            self.map.play(beat)
        self.left.show_rows(self._feed.rows())
        for name, overlay in stop_overlays(fight, players=False).items():
            if isinstance(overlay, Route) and (question := self.desk.game.question):
                overlay = labelled(fight, overlay, question.mover)
            self.map.set_overlay(name, overlay)
        self.retitle()
        if update.reset:
            self.map.fit()
            QTimer.singleShot(0, self, partial(frame_the_fight, self.desk))
        elif _starts(update):
            fit_the_fight(self.desk)
        turn = fight.one(Turn)
        before, _ = update.changes.get(turn.id, (turn, turn))
        same_turn = isinstance(before, Turn) and before.of == turn.of
        if turn.of and not same_turn and (at := fight.creature(turn.of).at):
            self.map.ensure_visible([at])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.strip.key(event):
            return
        if event.key() == Qt.Key.Key_Escape:
            self.desk.tell("")
            self.desk.put_away()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        """The file is opened once the drop is over, since the program that it came from waits."""
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.desk.dropped_at = self.map.pointer_at(self.map.mapFrom(self, event.position()))
        for path in paths:
            QTimer.singleShot(0, self, partial(self.open_any, path))

    def open_any(self, path: Path) -> None:
        if opener := OPENERS.get(path.suffix.lower()):
            self.desk.attempt(partial(opener, self.desk, path))
        else:
            kinds = ", ".join(sorted(OPENERS))
            self.desk.tell(
                f"“{path.name}” is not a kind of file that opens here: {kinds}.", "danger"
            )

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_leave():
            event.ignore()
            return
        settings = self.desk.settings
        settings.setValue("layout/geometry", self.saveGeometry())
        settings.setValue("layout/columns", self.splitter.saveState())
        settings.setValue("layout/order", self.left.chosen_split())
        settings.sync()
        self.sharing.shut()
        self.desk.game.close()


@item("View", 12, "Go to the menus", "F10")
def _menus(desk: Desk) -> None:
    """A Mac has no Alt and a letter for this."""
    bar = desk.part(GmWindow).menuBar()
    bar.setActiveAction(bar.actions()[0])


@item("View", 21, "Reset the layout")
def _reset(desk: Desk) -> None:
    desk.part(GmWindow).reset_layout()

"""Starts the application. This is the only place where the two windows meet."""

import importlib
import signal
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from tracker import collector
from tracker.canvas.icons import application_icon
from tracker.canvas.map_view import MapView
from tracker.canvas.pictures import Pictures
from tracker.canvas.theme import THEMES, apply_theme
from tracker.errors import Refused
from tracker.game.catalog import common_modules
from tracker.game.faults import report
from tracker.game.game import Game
from tracker.gm.kit.desk import stored_settings
from tracker.gm.sharing.sharing import Screen
from tracker.gm.window import GmWindow
from tracker.locate import modules_in
from tracker.projection.feed import afresh
from tracker.projection.stop import stop_overlays
from tracker.qt_application import qt_application
from tracker.storage.folder import working_folder

_ON_THE_SCREEN = 40
"""Milliseconds from a frame's painting until it is surely seen."""
_SOON_NEEDED = (
    "tracker.canvas.motion",
    "tracker.gm.magic.own_spells",
    "tracker.game.audience",
    "tracker.projection.plans",
)
"""Modules that are imported where they are used, and that the index does not list."""


def application() -> QApplication:
    app = qt_application()
    if not app.styleSheet():
        app.setWindowIcon(application_icon())
        theme = str(stored_settings().value("theme"))
        apply_theme(theme if theme in THEMES else "dark")
    return app


def _player_window(pictures: Pictures) -> Screen:
    from tracker.player.window import PlayerWindow  # Start-up need not pay for it.

    return PlayerWindow(pictures)


def make_window(seed: int | None = None) -> GmWindow:
    """With all that a launch leaves until after the first frame."""
    window = _first_window(seed)
    for _ in _finishing(window):
        pass
    return window


def _first_window(seed: int | None = None) -> GmWindow:
    application()
    try:
        game, trouble = Game(working_folder(), seed=seed, ask_for_dice=True), ""
    except Refused as refusal:
        game, trouble = Game(seed=seed, ask_for_dice=True), str(refusal)
    window = GmWindow(game, _player_window)
    if trouble:
        from tracker.gm.kit.text_dialogs import show_text

        advice = "You can play and save as usual, but a crash would lose what is not saved."
        warn = partial(show_text, window, "No recovery this time", f"{trouble}\n\n{advice}\n")
        QTimer.singleShot(0, window, warn)
    return window


def start(window: GmWindow, file: Path | None, *, sample: bool) -> None:
    window.pictures.postpone()
    if file:
        window.desk.attempt(partial(window.files.open, file))
    else:
        _begin_afresh(window, sample=sample)
    window.show()
    window.map.setFocus()
    _AfterTheFirstFrame(window, chain(_finishing(window), _looking_round(window)))


def _begin_afresh(window: GmWindow, *, sample: bool) -> None:
    from tracker.commands.samples import samples
    from tracker.gm.files.welcome import Welcome, open_sample

    if sample:
        open_sample(window.desk, samples()[0])
    else:
        Welcome(window.desk, window.map)


class _AfterTheFirstFrame(QObject):
    """Does some work a step at a time, so that input is taken between the steps."""

    def __init__(self, window: GmWindow, steps: Iterator[object]) -> None:
        super().__init__(window)
        self._steps, self._pictures = steps, window.pictures
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)
        if window.windowHandle().isExposed():
            self._painted()
        else:
            window.map.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, partial(self._painted, _ON_THE_SCREEN))
        return False

    def _painted(self, pause: int = 0) -> None:
        self._pictures.resume()
        self._timer.start(pause)

    def _step(self) -> None:
        self._timer.stop()  # A step may run a dialog.
        more = True
        try:
            next(self._steps)
        except StopIteration:
            more = False
        finally:
            # After a fault too, or an unsaved fight would not be offered.
            if more:
                self._timer.start(0)


def _finishing(window: GmWindow) -> Iterator[object]:
    """What any fight is going to need, so that no act waits for it."""
    window.desk.launching = False
    window.desk.game.catch_up()
    yield None
    window.finish()
    yield None
    yield from map(importlib.import_module, common_modules())
    yield from map(importlib.import_module, modules_in("tracker.commands"))
    yield window.command_bar.shell
    yield from map(importlib.import_module, _SOON_NEEDED)


def _looking_round(window: GmWindow) -> Iterator[object]:
    from tracker.game.library import own_bestiary, saved_party
    from tracker.game.spellbook import own_shelf
    from tracker.gm.files.recovery import RecoveryDialog, recoverable

    for read in (own_bestiary, saved_party, own_shelf().all):
        window.desk.attempt(read)  # A damaged shelf is named now, and passed over from here on.
        yield None
    if found := recoverable(window.desk):
        RecoveryDialog(window.desk, found).open()
    collector.launched()


class _FileOpener(QObject):
    """macOS hands over a double-clicked file as an event."""

    def __init__(self, window: GmWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.open_any(Path(event.file()))
        return False


def run(file: Path | None, *, sample: bool) -> int:
    app, window = application(), _first_window()

    def fault(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        window.desk.tell(str(report("That", error)), "danger")

    sys.excepthook = fault
    # Every step is already on the disk, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "darwin":
        app.installEventFilter(_FileOpener(window))
    window.desk.launching = True
    start(window, file, sample=sample)
    collector.loaded()
    return app.exec()


def write_picture(game: Game, path: Path, *, players: bool) -> None:
    """For a script, which has no window."""
    from tracker.gm.fight.shell import write_image
    from tracker.player.window import PlayerWindow
    from tracker.projection.players import player_overlays, player_view
    from tracker.projection.story import Story

    application()
    pictures = Pictures(game.copy.picture)
    feed, change = afresh(game.fight, players)
    screen = PlayerWindow(pictures) if players else MapView(pictures)
    if isinstance(screen, PlayerWindow):
        view = player_view(feed, Story(game.copy.log))
        screen.show_view(view, change, player_overlays(feed, game.fight))
    else:
        for name, overlay in stop_overlays(game.fight, players=False).items():
            screen.set_overlay(name, overlay)
        screen.apply(change)
    write_image(screen.picture(), path, players=players)

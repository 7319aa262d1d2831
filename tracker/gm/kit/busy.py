"""Runs slow work off the UI thread, with progress and Cancel."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget

from tracker import collector
from tracker.errors import Cancelled, Progress
from tracker.gm.kit.widgets import STRETCH, button, column, label, row

T = TypeVar("T")

_UNNOTICED = 0.1
"""Seconds. Work that is done by then shows no dialog."""
_AT_LAUNCH = 0.7
"""The same, while there is no window yet that could seem to hang."""
_TURN_SECONDS = 0.0002
"""How long the worker keeps Python's lock. Painting asks for it back dozens of times a frame."""


class _Watch:
    """The Progress that the work is handed."""

    fraction: float | None = None
    cancelled = False

    def __call__(self, fraction: float | None = None) -> None:
        self.fraction = fraction
        if self.cancelled:
            raise Cancelled("Cancelled. Nothing has changed.")


class _Waiting(QDialog):
    def __init__(self, parent: QWidget, title: str, progress: _Watch) -> None:
        super().__init__(parent)
        self._progress = progress
        self.bar = QProgressBar()
        self.bar.setRange(0, 0)
        cancel = button("Cancel", self.reject)
        # A Space or an Enter that was typed ahead must not cancel. Esc does.
        cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        cancel.setAutoDefault(False)
        self.setLayout(
            column(label(f"{title}…", wrap=True), self.bar, row(STRETCH, cancel), spacing=12)
        )
        self.setContentsMargins(18, 16, 18, 14)
        self.setWindowTitle(title)
        self.setMinimumWidth(360)

    def accept(self) -> None:
        """The keys go back at once, where the desktop would be slow to return them, or never."""
        # It may close before it has had them, but not while the GM is in another program.
        ours, parent = QApplication.activeWindow() is not None, self.parentWidget()
        super().accept()
        if ours and parent:
            parent.window().activateWindow()

    def reject(self) -> None:
        """It stays up until the work has noticed."""
        self._progress.cancelled = True

    def closeEvent(self, event: QCloseEvent) -> None:
        self.reject()
        event.ignore()


@contextmanager
def _sharing_python() -> Iterator[None]:
    interval = sys.getswitchinterval()
    sys.setswitchinterval(_TURN_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)


def busy(
    parent: QWidget, title: str, work: Callable[[Progress], T], since: float | None = None
) -> T:
    """Returns what the work returns, or raises what it raises. It must not touch `game.fight`.

    Work that finishes in spite of Cancel returns as usual, so call `progress` last if it matters.
    `since` is when the GM began to wait, if that was earlier.
    """
    progress, waited = _Watch(), 0 if since is None else time.monotonic() - since
    with _sharing_python(), collector.resting(), ThreadPoolExecutor(1) as pool:
        future = pool.submit(work, progress)
        patience = _UNNOTICED if parent.window().isVisible() else _AT_LAUNCH
        if not wait([future], max(0, patience - waited)).done:
            dialog = _Waiting(parent, title, progress)

            def look() -> None:
                if future.done():
                    dialog.accept()
                elif progress.fraction is not None:
                    dialog.bar.setRange(0, 100)
                    dialog.bar.setValue(round(100 * progress.fraction))

            timer = QTimer(dialog, interval=15)
            timer.timeout.connect(look)
            timer.start()
            dialog.exec()
            timer.stop()
            dialog.deleteLater()
    return future.result()


def in_slices(parent: QWidget, title: str, work: Callable[[Callable[[], None]], T]) -> T:
    """For drawing, which only the UI thread may do. The work calls back between its slices."""
    progress, start = _Watch(), time.monotonic()
    dialog = _Waiting(parent, title, progress)
    dialog.setModal(True)

    def between() -> None:
        if time.monotonic() - start > _UNNOTICED:
            dialog.show()
            QApplication.processEvents()
            progress()

    try:
        return work(between)
    finally:
        dialog.accept()
        dialog.deleteLater()

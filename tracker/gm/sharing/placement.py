"""Where the two windows go when they share one screen.

macOS and Wayland stop painting a window that is wholly covered, and so stall its share.
"""

import sys

from PySide6.QtCore import QMargins, QRect
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tracker.gm.kit.widgets import TITLE_BAR

STRIP = 24
"""Pixels of the player window that are left showing."""


def can_place_windows() -> bool:
    """Wayland lets no program place a window, or put one behind another."""
    return not QGuiApplication.platformName().startswith("wayland")


def keep_a_strip_showing(ours: QWidget, theirs: QWidget) -> None:
    """Move their window, and then ours, only as far as that takes. Theirs keeps its size."""
    room = ours.screen().availableGeometry()
    if theirs.isVisible() and _shows(ours, theirs):
        return
    title = _title_height(ours)
    place = QRect(room.topLeft(), theirs.size())
    place.moveTopRight(room.topRight())
    theirs.setGeometry(place.translated(0, title))
    # Windows paints a covered window, so there the GM keeps all of the screen.
    if sys.platform == "win32" or _shows(ours, theirs) or ours.width() > room.width():
        return
    border = ours.frameGeometry().width() - ours.width() or TITLE_BAR.width()
    width = min(ours.width(), room.width() - STRIP - border)
    height = min(ours.height(), room.height() - title)
    ours.showNormal()
    ours.setGeometry(room.x() + border // 2, room.y() + title, width, height)


def side_by_side(ours: QWidget, theirs: QWidget) -> None:
    room, title = ours.screen().availableGeometry(), _title_height(ours)
    width, height = players_width(ours, theirs), room.height() - title
    ours.showNormal()
    ours.setGeometry(room.x(), room.y() + title, room.width() - width, height)
    theirs.setGeometry(room.right() + 1 - width, room.y() + title, width, height)


def players_width(ours: QWidget, theirs: QWidget) -> int:
    """What their window gets, side by side."""
    return max(theirs.minimumWidth(), ours.screen().availableSize().width() * 2 // 5)


def _title_height(window: QWidget) -> int:
    if window.isFullScreen():
        return TITLE_BAR.height()
    return window.geometry().top() - window.frameGeometry().top()


def _shows(ours: QWidget, theirs: QWidget) -> bool:
    on_screen = theirs.geometry().intersected(ours.screen().availableGeometry())
    # A sliver does not count: the guess at a frame or a rounded corner may be all of it.
    covered = ours.frameGeometry().marginsAdded(QMargins() + STRIP // 2)
    return not on_screen.isEmpty() and not covered.contains(on_screen)

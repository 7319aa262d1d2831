"""A key that is held down acts once, unless all that it does is to move, type, zoom or undo."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from tracker.canvas.keys import Keys, is_key
from tracker.gm.kit.tools import ENTER
from tracker.gm.kit.widgets import is_one_of

Key, Standard = Qt.Key, QKeySequence.StandardKey

_MOVING = (
    *(Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down),
    *(Key.Key_PageUp, Key.Key_PageDown, Key.Key_Tab, Key.Key_Backtab),
)
_REPEATING: tuple[Keys, ...] = (
    *(Standard.Undo, Standard.Redo, "Ctrl+Y"),
    *(Standard.ZoomIn, Standard.ZoomOut, "Ctrl+="),
)
_ERASING = (Key.Key_Backspace, Key.Key_Delete)
_FIELDS = "QLineEdit", "QAbstractSpinBox", "QPlainTextEdit"


class HeldKeys(QObject):
    """It watches whichever widget has the keyboard, in the window or in a dialog."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._began_here = False
        """The key went down in the widget that has the keyboard now."""
        window.installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        self._began_here = False
        if new:
            new.installEventFilter(self)

    def _may_repeat(self, event: QKeyEvent) -> bool:
        if event.key() in _MOVING or any(is_key(event, each) for each in _REPEATING):
            return True
        letter = event.text().isprintable() and event.text() and event.key() not in ENTER
        typing = self._began_here and is_one_of(QApplication.focusWidget(), _FIELDS)
        return typing and bool(letter or event.key() in _ERASING)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if not event.isAutoRepeat():
            self._began_here = True
            return False
        if self._may_repeat(event):
            return False
        event.accept()  # As a ShortcutOverride, this keeps it from every shortcut.
        return True

"""Qt's one application object, which is best made before the rest of the tracker is imported."""

import os
import sys

from PySide6.QtWidgets import QApplication, QWidget

from tracker.qt_libraries import plain_imports

APPLICATION = "Tactical Tracker"


def qt_arguments() -> list[str]:
    """macOS sends each argument, even Python's own, as a file to open, unless Qt knows of it."""
    return [APPLICATION, *(sys.orig_argv[1:] if sys.platform == "darwin" else [])]


def qt_application() -> QApplication:
    # Qt shares out each fill among threads, and waking them takes longer than a map's fills do.
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    # `setStyle` would have PySide6 set up the style's hundreds of constants.
    os.environ["QT_STYLE_OVERRIDE"] = "Fusion"
    plain_imports()
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = QApplication(qt_arguments())
        app.setDesktopFileName("tactical-tracker")
        # This has Qt look for screen readers. On Linux that can fork, which costs by our size.
        QWidget().setAccessibleName(APPLICATION)
    return app

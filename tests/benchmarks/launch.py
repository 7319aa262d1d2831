"""From starting a process to a painted window."""

import subprocess
import sys
from pathlib import Path

from tests.benchmarks.timing import NO_TARGET, Target, Timings

CHECKOUT = Path(__file__).parents[2]

# In place of its event loop, each program paints its window, says so and ends.
_PAINT_ONCE = """
import os, sys
from PySide6.QtWidgets import QApplication, QMainWindow

def paint_once(app):
    [window] = [each for each in app.topLevelWidgets() if isinstance(each, QMainWindow)]
    while not window.windowHandle().isExposed():
        app.processEvents()
    app.processEvents()
    print(window.windowTitle(), flush=True)
    os._exit(0)

QApplication.exec = paint_once
"""
_BARE = "app = QApplication([]); window = QMainWindow(); window.show(); app.exec()"
_TRACKER = "from tracker.cli import main; main(sys.argv[1:])"
_SCRIPT = "import sys; " + _TRACKER


def _python(code, *arguments, **pipes):
    return subprocess.Popen(
        [sys.executable, "-c", code, *map(str, arguments)],
        stdout=subprocess.PIPE,
        cwd=CHECKOUT,
        encoding="utf-8",
        **pipes,
    )


def tracker_run():
    """A process that answers each line of its input with a line of JSON."""
    return _python(_SCRIPT, "run", "--json", "--seed", 1, "-", stdin=subprocess.PIPE)


def launch(trial):
    """Launch"""
    bare, ours = "A bare PySide6 window", "Launch to a painted encounter"
    programs = [
        (bare, NO_TARGET, "", [_PAINT_ONCE + _BARE]),
        (ours, NO_TARGET, trial.file.stem, [_PAINT_ONCE + _TRACKER, trial.file]),
        ("Launch to a sample", NO_TARGET, "", [_PAINT_ONCE + _TRACKER, "--sample"]),
    ]
    timings = Timings()
    # The first start only warms the disk’s cache.
    for kept in (Timings(), *[timings] * (1 + trial.repeats // 3))[trial.repeats == 1 :]:
        for what, target, title, program in programs:
            with kept.of(what, target):
                process = _python(*program)
                line = process.stdout.readline()
            process.communicate()
            assert line and title in line
    timings.add_ratio("Times a bare window", ours, bare, Target(3.5, 7, boss=4))
    return timings

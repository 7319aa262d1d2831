"""Retakes the manual's pictures of both windows: `python -m tests.docs.pictures [FOLDER]`."""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest

from tests.support.gm import Gm
from tracker.app import application
from tracker.canvas.theme import apply_theme
from tracker.gm.magic.ritual_panel import RitualPanel

DOCS = Path(__file__).parents[2] / "docs"
UNTIL_STILL = 1500
"""Milliseconds, for the camera's glide and the last action's motion."""

FIRST_TURNS = """
    rolls party rolled
    react all never
    Dor init 22
    Pip init 20
    Ansa init 18
    Captain init 16
    Kay init 14
    Ila init 12
    Fen init 11
    hobgoblin* init 10
    Manticore init 8
    "Worg rider" init 7
    Warcaster init 5
    Shaman init 3
    Ila ritual fireball empower left=5
    Captain place J7
    Pip place K7
    Kay place K9
    Hobgoblin 4 place L9
    Hobgoblin 1 place G6
    Ansa place F7
    start alert
    dice 14 5
    Dor attack Captain
    Dor engage Captain
    next
    dice 12 4 17
    Pip attack Captain
    next
    Ansa backtoback Fen
    dice 3
    Ansa attack Hobgoblin 1
    next
"""


def take(gm, folder):
    gm.menu("File", "Open a sample", "Night ambush")
    gm.activate()
    sharing = gm.window.sharing
    sharing.open()
    sharing.set_blank(False)
    players = sharing.player_window.window()
    players.resize(1280, 720)
    gm.activate()
    gm.script(FIRST_TURNS)
    gm.window.map.fit()
    panel = gm.window.panels.open(RitualPanel)
    gm.click("Ila")
    gm.click(panel.planner.spell)
    gm.enter("scorching ray")
    gm.activate()
    gm.click(panel.planner.augments.rows["empower"].box)
    gm.desk.select([])
    QTest.qWait(UNTIL_STILL)
    gm.window.grab().save(str(folder / "gm-window.png"))
    gm.script("dice 18 6\nCaptain attack Dor\nnext\ndice 15 6\nKay attack Hobgoblin 4\nnext\nnext")
    gm.key("V")
    gm.enter("flame strike")
    gm.activate()
    gm.hover("M10")
    QTest.qWait(UNTIL_STILL)
    players.grab().save(str(folder / "player-window.png"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TRACKER_DATA"] = scratch
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        application()
        driver = Gm(Path(scratch))
        apply_theme("dark")
        take(driver, Path(sys.argv[1]) if sys.argv[1:] else DOCS)
        driver.close()

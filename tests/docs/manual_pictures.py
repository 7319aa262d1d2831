"""The pictures of the manual's pages. Run this module to take them again."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QMargins, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.docs.reference import DOCS
from tests.support.gm import Gm
from tracker.commands.samples import samples
from tracker.gm.fight.strip import Strip
from tracker.gm.files.welcome import open_sample
from tracker.gm.magic.ritual_panel import RitualPanel

FOLDER = DOCS / "pictures"
MOTION_MS = 1200


def keep(name, widget, part=None):
    """Saves a widget, or a part of it, once it is still."""
    QTest.qWait(MOTION_MS)
    assert widget.grab(part or widget.rect()).save(str(FOLDER / f"{name}.png"), quality=0)


def place_of(widget):
    return widget.rect().translated(widget.mapTo(widget.window(), widget.rect().topLeft()))


def take_legend(gm):
    """The legend is painted on the map, in its bottom right corner."""
    gm.key("Shift+L")
    part = QRect(0, 0, 305, 301)
    part.moveBottomRight(gm.window.map.rect().marginsRemoved(QMargins(0, 0, 9, 9)).bottomRight())
    keep("legend", gm.window.map, part)
    gm.key("Shift+L")


def take_first_fight(gm):
    window = gm.window
    strip = window.findChild(Strip)
    gm.drag("Kael", "Ogre")
    keep("attack", window)
    gm.enter("14")
    gm.enter("6")
    gm.key("N")
    with gm.dragging("Mira", "Ogre"):
        keep("move", window, place_of(window.map) | place_of(strip))
    keep("offers", window, place_of(strip))
    gm.key("Q")
    while gm.game.question:
        gm.enter()
    gm.key("N")
    keep("suggestion", window, place_of(strip))


def take_ritual(gm):
    gm.click("Brenna")
    gm.key("F3")
    planner = gm.window.panels.open(RitualPanel).planner
    gm.click(planner.spell)
    gm.enter("scorching ray")
    gm.activate()
    gm.click(planner.augments.rows["empower"].box)
    keep("ritual", gm.window.panels)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TRACKER_DATA=folder, QT_QPA_PLATFORM="offscreen")
        FOLDER.mkdir(exist_ok=True)
        application = QApplication([])
        driver = Gm(Path(folder))
        open_sample(driver.desk, next(each for each in samples() if each.title == "Road ambush"))
        driver.activate()
        take_legend(driver)
        take_first_fight(driver)
        take_ritual(driver)
        driver.close()

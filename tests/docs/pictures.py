"""Retakes the manual's pictures: `python -m tests.docs.pictures [FOLDER [SCENE…]]`.

Each scene does in the real window what its page tells the reader to do.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from tests.docs.studio import Film, Studio, draw_tag, place_of, side_by_side, what_changed
from tests.support.gm import Gm
from tracker.app import application
from tracker.gm.magic.ritual_panel import RitualPanel

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
SMOOTH = Qt.TransformationMode.SmoothTransformation

NIGHT_AMBUSH = """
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
STAT_BLOCK = """Bog Reaver CR 4
CE Large monstrous humanoid
Init +2; Senses darkvision 60 ft.; Listen +6, Spot +6
AC 17, touch 11, flat-footed 15 (-1 size, +2 Dex, +6 natural)
hp 45 (6d8+18)
Fort +5, Ref +7, Will +6
Speed 30 ft., swim 20 ft.
Melee 2 claws +9 (1d6+4) and bite +4 (1d8+2)
Base Atk +6; Grp +14
Abilities Str 19, Dex 14, Con 16, Int 7, Wis 12, Cha 8
Feats Alertness, Power Attack, Cleave
It drags its kills under the peat, and keeps their boots.
"""


def the_window(studio, gm):
    studio.open_sample("Road ambush")
    gm.click("Kael")
    window = gm.window
    image = studio.still(window)
    corners = [
        place_of(window.left).center() + QPoint(70, 75),
        place_of(window.map).topLeft() + QPoint(75, 125),
        place_of(window.strip).bottomRight() + QPoint(-40, -28),
        place_of(window.panels).topRight() + QPoint(-90, 62),
        place_of(window.left).bottomRight() + QPoint(-45, -130),
    ]
    for number, corner in enumerate(corners, 1):
        draw_tag(image, corner, str(number))
    studio.keep("window", image)
    plain = studio.still(window.map)
    gm.menu("View", "Legend")
    studio.keep("legend", what_changed(plain, studio.still(window.map)))
    gm.activate()
    gm.key("F1")
    gm.dialog().search.setText("flanking")
    gm.dialog().resize(760, 300)
    studio.keep("reference", studio.still(gm.dialog()))


def first_fight(studio, gm):
    studio.open_sample("Road ambush")
    studio.share()
    strip = gm.window.strip
    gm.drag("Kael", "Ogre")
    gm.type("14")
    studio.keep("attack", studio.still(strip))
    gm.enter()
    gm.enter("6")
    gm.key("N")
    with gm.dragging("Mira", "Ogre"):
        studio.keep("move", studio.table("Ogre"))
    assert "Protect" in gm.offers[0]
    studio.keep("offers", studio.still(strip))
    studio.keep("players-offers", studio.still(studio.players))
    gm.key("Q")
    while gm.game.question:
        gm.enter()
    gm.key("N")
    studio.keep("suggestion", studio.table())


def both_windows(studio, gm):
    studio.open_sample("Road ambush")
    studio.share()
    film = Film(studio)
    film.hold(1000)
    film.drag("Kael", "Ogre")
    film.enter("14")
    film.enter("6")
    film.hold(1200)
    gm.key("N")
    film.hold(600)
    film.drag("Mira", "Ogre")
    film.hold(2200)
    gm.key("Q")
    for dice in ("18", "15", "5"):
        if gm.game.question:
            film.enter(dice)
    while gm.game.question:
        gm.enter()
    film.hold(1400)
    gm.key("N")
    film.hold(1600)
    gm.key("Space")
    while gm.game.question:
        gm.enter()
    film.hold(2000)
    film.keep("both-windows")


def night_ambush(studio, gm):
    studio.open_sample("Night ambush")
    studio.share()
    gm.script(NIGHT_AMBUSH)
    gm.window.map.fit()
    panel = gm.window.panels.open(RitualPanel)
    gm.click("Ila")
    gm.click(panel.planner.spell)
    gm.enter("scorching ray")
    gm.activate()
    gm.click(panel.planner.augments.rows["empower"].box)
    gm.desk.select([])
    studio.keep("ritual", studio.still(gm.window))
    gm.script("dice 18 6\nCaptain attack Dor\nnext\ndice 15 6\nKay attack Hobgoblin 4\nnext\nnext")
    gm.key("V")
    gm.enter("flame strike")
    gm.activate()
    gm.hover("M10")
    studio.keep("cast", studio.table())
    studio.keep("players", studio.still(studio.players))


def own_fight(studio, gm):
    gm.key("Ctrl+N")
    studio.keep("set-up", studio.still(gm.window.strip))
    QApplication.clipboard().setText(STAT_BLOCK)
    gm.key("Ctrl+V")
    studio.keep("paste", studio.still(gm.dialog()))
    gm.enter()


def a_hero(studio, gm):
    gm.menu("Party", "Add a player character")
    for text in ("Brannoc", "dwarf", "fighter 5", "17", "12", "16", "10", "13"):
        gm.type(text)
        gm.key("Tab")
    gm.type("8")
    gm.key("Tab", "Space")
    for text in ("full plate, heavy shield", "+1 battleaxe", "javelin", "Power Attack, Cleave"):
        gm.type(text)
        gm.key("Tab")
    gm.type("cloak of resistance +1")
    gm.key("Tab")
    gm.dialog().resize(gm.dialog().width(), 720)
    studio.keep("hero", studio.still(gm.dialog()))
    gm.enter()


def painting(studio, gm):
    gm.script("new 22x11")
    gm.click(gm.button("Paint"))
    gm.script("""
        paint grass
        paint road A8 G8 L6 P7 V7 width=2
        paint deep water R1 S4 R8 S11 width=2
        prop bridge Q6:T7
        prop woods I1:P3 A10:O11
        room B2:G5
        door E6 F6
        furnish C3
    """)
    gm.window.map.fit()
    studio.keep("paint", studio.still(gm.window.tools, gm.window.map))


def fog(studio, gm):
    studio.open_sample("The Warden's crypt")
    studio.share()
    mine, theirs = studio.still(gm.window.map), studio.still(studio.players)
    studio.keep("fog", side_by_side(mine, theirs.scaledToHeight(mine.height(), SMOOTH)))


def stakes(studio, gm):
    studio.open_sample("The Tide Relic")
    pages = []
    for page in ("The prize", "Factions", "People"):
        gm.menu("Encounter", "Stakes", page)
        pages.append(studio.still(gm.window.panels))
    studio.keep("stakes", side_by_side(*pages))


SCENES = (
    *(the_window, first_fight, both_windows, night_ambush, own_fight),
    *(a_hero, painting, fog, stakes),
)


def retake(folder, names):
    with tempfile.TemporaryDirectory() as scratch:
        # Dialogs size themselves by the screen, and Qt's own offscreen one is tiny.
        screens = Path(scratch, "screens.json")
        screens.write_text(json.dumps({"screens": [{"width": 2800, "height": 1100}]}))
        os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={screens}"
        for scene in (each for each in SCENES if not names or each.__name__ in names):
            os.environ["TRACKER_DATA"] = tempfile.mkdtemp(dir=scratch)
            application()
            gm = Gm(Path(scratch))
            scene(Studio(gm, folder), gm)
            gm.close()


if __name__ == "__main__":
    retake(Path(sys.argv[1]) if sys.argv[1:] else FOLDER, sys.argv[2:])

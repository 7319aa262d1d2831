"""Spells, a carried light, and the searches of every monster and spell."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.benchmarks.bench import Bench, paint
from tests.benchmarks.timing import ACT, POINTER, SPELL
from tracker.gm.prepare.bestiary_panel import BestiaryPanel
from tracker.rules.movement.routes import Going

SPELLS = [
    'force Hero5 cast "magic missile" Hero1',
    "force Hero5 cast fireball SQUARE",
    'force Hero5 cast "cone of cold" SQUARE',
    "force Hero5 cast haste Hero0 Hero1 Hero2",
    'force Hero5 cast "hold monster" Hero1',
    'force Hero5 cast "stinking cloud" SQUARE',
    'force Hero5 cast "dispel magic" Hero0',
    'force Hero5 cast "summon monster i"',
    'force Hero5 cast "cure serious wounds" Hero0',
    "force Hero5 cast darkness SQUARE",
]
"""One of each kind."""


def _to_the_turn_of(bench, name):
    while bench.acting.name != name:
        bench.gm.script("next")
        while bench.gm.game.question:
            bench.gm.key("Return")
    bench.look_at_the_melee()


def _casting(bench):
    """A spell's file is read at its first casting, so that has a row of its own."""
    square = str(bench.around()[-1].space.corner)
    for again in range(2 + bench.repeats // 24):
        what = "Cast a spell" if again else "Cast a spell for the first time"
        for line in SPELLS:
            with bench.undone_after("Undo a spell", SPELL):
                bench.command(what, line.replace("SQUARE", square), SPELL)
                bench.finish("Answer a spell’s stop", SPELL)


def _aiming(bench):
    bench.gm.key("V")
    bench.gm.enter("fireball")
    bench.gm.activate()
    for _ in range(bench.repeats):
        with bench.timed("Aim a template", POINTER):
            bench.hover(bench.spot_nearby())
    assert bench.view.overlay("template")
    bench.gm.key("Ctrl+1")


def _carrying(bench):
    bench.gm.script("light dark keep\nHero5 light sunrod\nreact all never")
    bench.let_motion_end()
    going = Going(bench.fight, bench.acting)
    reach = going.search(30).reach()
    free = [at for at, feet in reach.items() if feet and not going.occupant(at)]
    for _ in range(1 + bench.repeats // 3 if free else 0):
        line = f"force Hero5 move {bench.dice.choice(free)}"
        with bench.undone_after("Undo that move", SPELL):
            bench.command("A move that carries a light", line, SPELL)
            bench.finish("A move that carries a light", SPELL)


def _search(bench, what, box, *texts):
    field, what = box.findChild(QLineEdit), f"A letter in the search of {what}"
    paint()
    for text in texts:
        for letter in text:
            with bench.timed(what, ACT):
                QTest.keyClicks(field, letter)
        assert field.text() == text
        for _ in text:
            with bench.timed(what, ACT):
                QTest.keyClick(field, Qt.Key.Key_Backspace)
    bench.close_what_is_open()


def _searching(bench):
    bench.gm.key("V", "Tab")
    _search(bench, "all spells", QApplication.activePopupWidget(), "fireb", "wall of", "cure")
    bench.gm.menu("Help", "Rules and commands")
    _search(bench, "all rules, feats and items", bench.gm.dialog(), "ring of", "wand", "flank")
    panel = bench.window.panels.open(BestiaryPanel)
    _search(bench, "all monsters", panel, "large undead", "red dragon")


def magic(trial):
    """Spells, light and searches"""
    with Bench(trial) as bench:
        _to_the_turn_of(bench, "Hero5")
        for part in (_casting, _aiming, _carrying, _searching):
            part(bench)
    return bench.timings

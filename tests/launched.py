"""Launches on a file as a GM would, and prints the tracker's modules that each stage has loaded."""

import gc
import json
import os
import sys

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow

from tracker.cli import main

known, stages = set(), {}


def note(stage):
    stages[stage] = sorted(name for name in {*sys.modules} - known if name.startswith("tracker."))
    known.update(sys.modules)


def play(app):
    [window] = [each for each in app.topLevelWidgets() if isinstance(each, QMainWindow)]
    at_launch = gc.get_threshold()
    window.grab()
    note("first frame")
    assert QTest.qWaitForWindowActive(window)
    while gc.get_threshold() == at_launch:
        QTest.qWait(10)
    note("settled")
    from tracker.grid.squares import Square
    from tracker.model.creature import Creature
    from tracker.rules.attacks.make_attack import MakeAttack
    from tracker.rules.movement.moves import Move

    desk = window.desk
    tor, gar = desk.fight.all(Creature)
    attack = MakeAttack(actor=tor.id, target=gar.id)
    for action in attack, Move(actor=tor.id, squares=(Square(2, 4),)):
        desk.game.act(action, force=True)
        while desk.game.question:
            QTest.keyClick(window.map, Qt.Key.Key_Return)
    QTest.keyClick(window.map, Qt.Key.Key_N)
    app.processEvents()
    note("played")
    print(json.dumps(stages | {"turn": desk.fight.creature(desk.current).name}), flush=True)
    os._exit(0)


if __name__ == "__main__":
    QApplication.exec = play
    main(sys.argv[1:])

"""An act's cost follows what it touches. Work is counted in Python calls, and never timed."""

import math
import sys
from collections import Counter
from contextlib import contextmanager

from tests.benchmarks.bench import paint
from tests.support.gm import Gm
from tracker.display.view import Camera
from tracker.game import pacing
from tracker.game.update import Update
from tracker.gm.fight.suggestion import SETTING as SUGGESTING
from tracker.grid.squares import Square
from tracker.model.battlefield import Wall

MELEE = """
    add Tor at=E5 init=20 $fighter
    add Ran at=C7 init=18 $mage
    add Gar at=F5 init=16 $grunt
    add Ugg at=H8 init=14 $giant
    add Lurker at=M2 init=12 $grunt hidden=yes
    add Last at=M4 init=10 $grunt
    wall B2 H2
    door K4 K5
    rolls all rolled
    react party never
    fog sight 60
"""


def move(gm):
    gm.drag("Tor", "E8")


def hover_and_attack(gm):
    gm.hover("Gar")
    gm.key("A")


def typing(line):
    return lambda gm: gm.window.command_bar.shell.run(line)


ACTS = {
    "select": lambda gm: gm.click("Ugg"),
    "move": move,
    "attack": hover_and_attack,
    "turns, one of them unseen": lambda gm: gm.key(*"NNNNN"),
    "damage": typing("Gar -3"),
    "a condition": typing("Gar shaken 2"),
    "an area": typing('blast burst 10 G7 damage="2d6 fire" save=reflex dc=14'),
    "a wall": typing("wall G3 G7"),
    "a door": typing("portal open K4"),
}


@contextmanager
def counting(calls):
    def count(frame, event, _):
        if event == "call" and frame.f_globals.get("__name__", "").startswith("tracker."):
            calls[frame.f_code.co_qualname] += 1

    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(None)


def work_beside(crowd, folder):
    """By act and with its undo, when so many creatures, walls and steps are far away."""
    gm = Gm(folder)
    # A suggestion is thought out between acts, by the clock, so its calls would fall anywhere.
    gm.desk.settings.setValue(SUGGESTING, "off")
    places = [Square(60 + 3 * (n % 20), 60 + 3 * (n // 20)) for n in range(crowd)]
    walls = [Wall(id=f"far{x},{y}", points=((x, y), (x + 1, y))) for x, y in places]
    gm.game.new(130, 130, walls)
    listeners, gm.game.listeners = gm.game.listeners, []
    gm.script(MELEE)
    gm.script("\n".join(f"add Far at={at} init=1" for at in places))
    gm.script("start alert\nFar* shaken 9")
    gm.game.listeners = listeners
    gm.desk.changed(Update({}, reset=True))
    gm.key("F7")
    gm.window.sharing.set_blank(False)
    gm.activate()
    gm.window.map.set_camera(Camera(8, 6, 44))
    work = {}
    for name, act in ACTS.items():
        for _ in range(2):  # the first time fills the caches that outlive an encounter
            paint()
            position, work[name] = gm.game.copy.position, Counter()
            with counting(work[name]):
                act(gm)
                paint()
                assert gm.game.copy.position > position or name == "select", gm.notice
                while gm.game.copy.position > position:
                    gm.key("Ctrl+Z")
                gm.key("Esc")
                paint()
    gm.close()
    return work


def test_ten_times_the_creatures_walls_and_history_add_no_work_to_an_act(
    qtbot, tmp_path, monkeypatch
):
    monkeypatch.setattr(pacing, "PATIENCE", math.inf)  # A worker’s calls would go uncounted.
    few, many = work_beside(30, tmp_path), work_beside(300, tmp_path)
    # Whatever looks at each of the 270 more is called at least 270 times more.
    scans = {
        (name, function): more
        for name in ACTS
        for function, more in (many[name] - few[name]).items()
        if more > 250
    }
    assert scans == {}

"""A move or a new turn is shown in two parts. Shading, and a move's ground and light, follow."""

import pytest

from tracker.canvas.map_canvas import MapCanvas
from tracker.canvas.scene import ALL, Layer
from tracker.display.overlays import PROSPECTS


@pytest.fixture
def crypt(gm, monkeypatch):
    monkeypatch.setattr(MapCanvas, "motion", True)
    gm.script("""
        new 40x20
        light dark
        prop pillar P5
        add Tor at=C5 init=20 $fighter
        add Gar at=AH18 init=10 $grunt
        Tor light torch
        fog sight 120
        start alert
    """)
    gm.window.sharing.open()
    gm.window.sharing.set_blank(False)
    gm.activate()
    return gm


def maps(gm):
    return gm.window.map, gm.window.sharing.player_window.map


def shown(canvas):
    parts = (part for layer in Layer for part in canvas.scene.within(ALL, layer))
    return sorted(part.order for part in parts), [canvas.overlay(name) for name in PROSPECTS]


def without_motion(gm, lines):
    """What both maps hold after the lines, which are then undone."""
    MapCanvas.motion = False
    gm.script(lines)
    assert not gm.game.put_off
    expected = [shown(each) for each in maps(gm)]
    gm.script("undo\n" * len(lines.splitlines()))
    MapCanvas.motion = True
    return expected


def test_the_ground_and_the_light_follow_while_the_token_still_slides(crypt, qtbot):
    expected = without_motion(crypt, "Tor move I5")
    crypt.script("Tor move I5")
    assert all(shown(it) != whole for it, whole in zip(maps(crypt), expected, strict=True))
    qtbot.waitUntil(lambda: not crypt.game.put_off)
    assert [shown(each) for each in maps(crypt)] == expected
    assert all(each.moving for each in maps(crypt))


@pytest.mark.parametrize("then", ["Tor move I9", "next", "Tor place C12"])
def test_an_act_that_comes_before_the_second_part_loses_none_of_it(crypt, qtbot, then):
    expected = without_motion(crypt, f"Tor move I5\n{then}")
    crypt.script(f"Tor move I5\n{then}")
    qtbot.waitUntil(lambda: not crypt.game.put_off)
    assert [shown(each) for each in maps(crypt)] == expected


def test_a_freeze_holds_the_whole_move_and_nothing_after_it(crypt, qtbot):
    expected = without_motion(crypt, "Tor move I5")
    crypt.script("Tor move I5")
    crypt.window.sharing.freeze(True)
    crypt.script("Tor move O5")
    qtbot.waitUntil(lambda: not crypt.game.put_off)
    assert shown(maps(crypt)[1]) == expected[1]


def test_a_new_turns_shading_follows_it_unasked(crypt, qtbot):
    crypt.script("add Tee at=E7 init=15 $fighter\nTee light torch")
    expected = without_motion(crypt, "next")
    crypt.script("next")
    assert all(shown(it) != whole for it, whole in zip(maps(crypt), expected, strict=True))
    qtbot.waitUntil(lambda: [shown(each) for each in maps(crypt)] == expected)

"""Keys pressed through a real display server. .ci/desktops runs these on a virtual screen."""

import os
import subprocess

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

DESKTOP = os.environ.get("VIRTUAL_DESKTOP")
on_x11 = pytest.mark.skipif(DESKTOP != "x11", reason=".ci/desktops runs it")
on_wayland = pytest.mark.skipif(DESKTOP != "wayland", reason=".ci/desktops runs it")

# What the fingers press for each sign. A number is a key's place, whatever is printed on it.
LAYOUTS = {
    "de": {"/": "shift+16", "?": "shift+20", "-": "61", "+": "35", ".": "60", "z": "29"}
    | {"1": "10", "4": "13", "5": "14", "0": "19"},
    "fr": {"/": "shift+60", "?": "shift+58", "-": "15", "+": "shift+21", ".": "shift+59", "z": "25"}
    | {"1": "shift+10", "4": "shift+13", "5": "shift+14", "0": "shift+19"},
}
FIGHT = """
    add Tor at=E5 init=20 $fighter
    add Gar at=F5 init=10 $grunt
    start alert
"""


def press(*chords):
    for chord in chords:
        subprocess.run(["xdotool", "key", chord], check=True)
        QTest.qWait(250)


@pytest.fixture(params=LAYOUTS)
def keys(request, gm):
    subprocess.run(["setxkbmap", request.param], check=True)
    gm.script(FIGHT)
    press("Escape")
    yield LAYOUTS[request.param]
    subprocess.run(["setxkbmap", "us"], check=True)


@on_x11
def test_an_attack_is_aimed_rolled_and_undone(keys, gm):
    press(keys["."], "Return", keys["1"], keys["5"], "Return", keys["4"], "Return")
    wounded = gm.script("show Gar")["hp"]
    press(f"ctrl+{keys['z']}")
    assert gm.script("show Gar")["hp"] > wounded


@on_x11
def test_signs_open_the_command_bar_and_the_shortcuts(keys, gm):
    for sign, typed in [("/", ""), ("-", "-"), ("+", "+")]:
        press(keys[sign])
        assert QApplication.focusWidget().text().endswith(typed)
        press("Escape")
    press(keys["?"])
    assert [each.windowTitle() for each in gm.window.findChildren(QDialog)] == ["Shortcuts"]


@on_x11
def test_digits_choose_tools_and_signs_zoom(keys, gm):
    tools, view = gm.window.tools, gm.window.map
    for shifted in (keys["4"], keys["4"].removeprefix("shift+")):
        press(f"ctrl+{shifted}")
        assert tools.tool.title == "Build"
        press(f"ctrl+{keys['1']}")
        assert tools.tool.title == "Play"
    press(f"ctrl+{keys['0']}")
    fitted = view.camera.scale
    press(f"ctrl+{keys['+']}")
    assert view.camera.scale > fitted
    press(f"ctrl+{keys['-']}", f"ctrl+{keys['-']}")
    assert view.camera.scale < fitted


@on_wayland
def test_under_wayland_a_turn_is_played_and_shared(gm, qtbot):
    assert QApplication.platformName() == "wayland"
    gm.script(FIGHT)
    press("period", "Return", "1", "5", "Return", "4", "Return", "n")
    gm.script("show => turn=Gar")
    sharing = gm.window.sharing
    press("ctrl+p")
    qtbot.waitUntil(lambda: sharing.player_window.exposed)
    assert "behind" not in gm.notice
    press("ctrl+shift+f", "F9")
    assert sharing.frozen and sharing.blank
    press("F7")
    assert not sharing.is_open

"""Selecting, dragging and hovering on the map, by mouse and by keyboard."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from tests.support.gm import entry
from tracker.grid.squares import Square, square_named

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def shaded(gm, name):
    gm.game.catch_up()
    shade = gm.window.map.overlay(name)
    return {str(Square(*square)) for square in shade.squares} if shade else set()


def test_the_current_creature_shows_one_move_two_moves_threat_and_flanks(gm):
    gm.script("""
        add Tor at=A5 init=20 $fighter
        add Tee at=G5 init=15 $fighter
        add Gar at=F5 init=10 $grunt
        start alert
    """)
    assert "A11" in shaded(gm, "move")
    assert "A12" in shaded(gm, "double") - shaded(gm, "move")
    assert "A18" not in shaded(gm, "double")
    assert shaded(gm, "threat") == {"E4", "F4", "G4", "E5", "G5", "E6", "F6", "G6"}
    assert shaded(gm, "flank") == {"E5"}


def test_a_drag_shows_its_feet_and_whom_it_provokes_before_anything_happens(melee):
    with melee.dragging("Tor", "B7"):
        route = melee.window.map.overlay("route")
        assert route.text == "20 ft"
        assert [str(Square(*each.square)) for each in route.provocations] == ["E5"]
        assert "provokes Gar and Hob" in melee.notice
        melee.script("show Tor => at=E5")
        melee.key("Esc")
    melee.script("show Tor => at=E5")


@pytest.fixture
def gauntlet(gm):
    gm.script("add Tor at=C5 init=20 $fighter\nadd Ugg at=F4 init=10 $grunt\nstart alert")
    gm.script("react all never\nTor set speed=60")
    return gm


def test_a_key_switches_to_the_safest_route(gauntlet):
    gauntlet.script("Ugg set reach=10")
    with gauntlet.dragging("Tor", "I5"):
        assert gauntlet.window.map.overlay("route").provocations
        gauntlet.key("S")
        assert not gauntlet.window.map.overlay("route").provocations
    assert not any("provokes" in entry.text for entry in gauntlet.game.copy.log())
    gauntlet.script("show Tor => at=I5")


def test_a_waypoint_bends_the_route(gauntlet):
    gauntlet.key(*["Down"] * 4, "Space", *["Right"] * 4, "Return")
    assert gauntlet.game.copy.log()[-1].text == "Tor moves 40 ft to G9."


def test_a_big_token_can_be_dragged_by_any_of_its_squares(gm):
    gm.script("add Ugg at=C3 init=20 $giant\nstart alert")
    gm.drag("D4", "E4")
    gm.script("show Ugg => at=D3")


def test_any_token_can_be_placed_without_provoking(melee):
    melee.drag("Gar", "L9")
    melee.drag("Tor", "T12", CTRL)
    melee.script("show Gar => at=L9 hp=30\nshow Tor => at=T12 hp=40 offers=\nTor move T13")


def test_a_box_selects_a_group_and_dragging_one_moves_them_all(melee):
    melee.drag("D3", "F6", SHIFT)
    assert len(melee.desk.selection) == 3
    melee.drag("Gar", "F9")
    melee.script("show Tor => at=E9\nshow Hob => at=E8\nshow Mage => at=G5")


def test_hovering_a_target_shows_the_chance_and_both_breakdowns(melee):
    melee.hover("Gar")
    assert melee.window.map.overlay("odds").text == "85%"
    working = melee.window.play.tooltip(melee.window.play.pointer_on(square_named("F5")))
    assert "+2 flanking" in working
    assert "+1 shield" in working


def test_dragging_onto_a_distant_foe_charges(gm):
    gm.script("add Tor at=A5 init=20 $fighter\nadd Gar at=H5 init=10 $grunt\nstart alert")
    gm.drag("Tor", "Gar")
    gm.enter("4")
    gm.enter("4")
    gm.script("show Tor => at=G5\nshow Gar => hp=23")


def test_the_keyboard_steps_through_targets_and_attacks(melee):
    melee.key(".", ".", "Return")
    melee.enter("=21")
    melee.enter("=8")
    melee.script("show Hob => hp=22\nshow Gar => hp=30")


def test_an_action_that_lacks_a_square_asks_for_it_on_the_map(melee):
    melee.key("X")
    melee.choose("Move", "Withdraw")
    melee.key("Left", "Left", "Down", "Down", "Return")
    melee.script("go\nshow Tor => at=C7")
    assert melee.window.tools.tool is melee.window.play


def test_what_cannot_be_done_is_greyed_with_the_reason_and_can_be_forced(melee):
    melee.script("Tor totaldefense")
    melee.right_click("Gar")
    engage = entry(melee.choose("Maneuver"), "Engage")
    assert engage.property("greyed")
    assert "already used" in engage.text()
    melee.choose("Engage")
    melee.key("F")
    melee.script("show Tor => engaging=Gar")


def test_f1_in_a_menu_explains_the_maneuver(melee):
    melee.right_click("Gar")
    menu = melee.choose("Maneuver")
    menu.setActiveAction(entry(menu, "Engage"))
    melee.key("F1")
    assert melee.dialog().title.text() == "Engage"


CLICK_G7 = """
import pathlib, sys
from tests.support.gm import Gm
gm = Gm(pathlib.Path(sys.argv[1]))
gm.script("add Tor at=G7\\nadd Tee at=H8\\nadd Gar at=F6")
gm.click("G7")
print(gm.window.devicePixelRatioF(), gm.game.fight.creature(gm.desk.subject).name)
gm.close()
"""


@pytest.mark.parametrize("scale", ["1.25", "1.5", "2.0"])
def test_a_click_on_g7_selects_g7_at_any_display_scale(scale, tmp_path, monkeypatch):
    monkeypatch.setenv("QT_SCALE_FACTOR", scale)
    command = [sys.executable, "-c", CLICK_G7, str(tmp_path)]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout.split() == [scale, "Tor"], done.stderr


def test_a_readied_creature_acts_off_its_turn_by_the_usual_gestures(melee):
    melee.script("Tor ready other\nnext")
    melee.drag("Tor", "Hob")
    melee.enter("12")
    melee.enter("5")
    melee.script("show Hob => hp=22\nshow => turn=Mage")

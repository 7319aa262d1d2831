from threading import Event

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tests.support.gm import LEFT, PLAIN
from tracker.grid.squares import square_named
from tracker.model.battlefield import Backdrop, Door, Fog, Label, Terrain, Trap, Wall
from tracker.model.encounter import Board
from tracker.rules.space.fog import shown

SHIFT = Qt.KeyboardModifier.ShiftModifier


def click_at(gm, x, y):
    """At a point of the map, in squares."""
    QApplication.processEvents()
    view = gm.window.map
    spot = view.position_of((0, 0)) + QPoint(
        *(round((n - 0.5) * view.camera.scale) for n in (x, y))
    )
    QTest.mouseMove(view, spot)
    QTest.mouseClick(view, LEFT, PLAIN, spot)


def dialog(gm):
    [found] = [each for each in gm.window.findChildren(QDialog) if each.isVisible()]
    return found


def difficult(gm):
    return {str(square) for each in gm.game.fight.all(Terrain) for square in each.squares}


def save_picture(path, width=1400, height=700):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(0x336633)
    assert image.save(str(path))
    return path


def test_a_room_with_a_door_takes_four_inputs_and_a_click_opens_it(gm):
    gm.script("add Tor at=E5 $fighter")
    with gm.budget(3):
        gm.key("Ctrl+4")
        gm.drag("C3", "H8")
        gm.key("3")
    click_at(gm, 8, 4.5)
    gm.script("path Tor I5 => refused")
    gm.key("Esc")
    click_at(gm, 8, 4.5)
    gm.script("path Tor I5 => feet=20")
    gm.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not gm.game.fight.count(Wall)


def test_clicks_chain_a_wall_and_the_eraser_takes_one_square_of_it(gm):
    gm.key("Ctrl+4", "2")
    for corner in ((3, 3), (9, 3), (12, 6)):
        click_at(gm, *corner)
    gm.key("Esc", "7")
    click_at(gm, 5.5, 3.1)
    runs = {wall.points for wall in gm.game.fight.all(Wall)}
    assert runs == {((3, 3), (5, 3)), ((6, 3), (9, 3)), ((9, 3), (12, 6))}
    gm.drag("B2", "P9")
    assert not gm.game.fight.count(Wall)


def test_the_keyboard_alone_builds_paints_and_covers(gm):
    gm.script("add Tor at=E5 $fighter")
    gm.key("Ctrl+4", "Left", "Return", "Right", "Right", "Down", "Return")
    gm.script("path Tor G5 => refused")
    gm.key("3", "Up", "Return", "Right", "Return")
    assert [door.ends for door in gm.game.fight.all(Door)] == [((5, 4), (6, 4))]
    gm.key("Ctrl+5", "1", "Down", "Return", "Right", "Return")
    assert difficult(gm) == {"E6", "F6"}
    gm.key("Ctrl+6", "Up", "Return", "Return")
    assert not shown(gm.game.fight, 4, 3) and shown(gm.game.fight, 4, 4)


def test_a_brush_stroke_is_one_step_and_shift_makes_a_rectangle(gm):
    gm.key("Ctrl+5", "1")
    gm.drag("C5", "F8")
    assert difficult(gm) == {"C5", "D6", "E7", "F8"}
    gm.key("Ctrl+Z")
    gm.drag("C5", "D6", SHIFT)
    assert difficult(gm) == {"C5", "C6", "D5", "D6"}


def test_the_fog_tool_covers_and_lifts_a_room(gm):
    gm.script("room C5:F8")
    gm.key("Ctrl+6")
    gm.drag("B4", "K10")
    gm.key("3")
    gm.click("D6")
    assert [shown(gm.game.fight, *square_named(each)) for each in ("F8", "G8")] == [True, False]
    gm.menu("Encounter", "Fog", "Fog by sight")
    assert gm.game.fight.one(Fog).mode == gm.window.tools.tool.kind.currentData() == "sight"


def test_the_ruler_counts_diagonals_over_the_whole_way(gm):
    gm.script("wall H1 H20")
    gm.key("Ctrl+2")
    for square in ("C5", "D6", "E7"):
        gm.click(square)
    assert gm.window.map.overlay("ruler").text == "15 ft"
    gm.key("Esc")
    gm.drag("C5", "I5")
    assert gm.window.map.overlay("ruler").text == "30 ft · through a wall"


def test_a_stray_click_does_not_open_a_secret_door_but_its_menu_does(gm):
    gm.script("door F5 F6 secret")
    click_at(gm, 5, 4.5)
    assert not gm.game.fight.all(Door)[0].open
    gm.right_click("E5")
    gm.choose("Open the east secret door")
    assert gm.game.fight.all(Door)[0].open
    gm.right_click("E5")
    gm.choose("Make the east", "A window")
    assert [wall.kind for wall in gm.game.fight.all(Wall)] == ["window"]


def test_a_trap_is_laid_changed_and_revealed_from_its_square(gm):
    gm.right_click("E5")
    gm.choose("Lay a trap here", "Pit")
    gm.right_click("E5")
    gm.choose("Trap: Pit", "Change its figures")
    form = dialog(gm)
    form.damage.setText("lots")
    form.accept()
    assert "not a roll" in form.problem.text()
    form.damage.setText("3d6")
    form.accept()
    gm.activate()
    gm.right_click("E5")
    gm.choose("Trap: Pit", "Reveal")
    [trap] = gm.game.fight.all(Trap)
    assert (str(trap.damage), trap.condition, trap.known) == ("3d6", "prone", "armed")


def test_labels_and_the_maps_size_have_dialogs(gm):
    gm.right_click("E5")
    gm.choose("Label")
    dialog(gm).text.setText("<b>Well</b>")
    dialog(gm).accept()
    gm.activate()
    gm.menu("Encounter", "Map", "Resize")
    dialog(gm).columns.setValue(44)
    dialog(gm).accept()
    assert [each.text for each in gm.game.fight.all(Label)] == ["<b>Well</b>"]
    assert gm.game.fight.one(Board).width == 44


def test_a_dropped_picture_is_aligned_with_two_clicks(gm, tmp_path):
    gm.window.open_any(save_picture(tmp_path / "cave.png"))
    click_at(gm, 100 / 70, 200 / 70)
    click_at(gm, 400 / 70, 500 / 70)
    assert gm.game.fight.one(Backdrop).pixels_per_square == 100
    assert gm.window.tools.tool is gm.window.play


def test_watching_players_keep_the_old_map_until_the_gm_shows_the_new(gm, tmp_path):
    sharing = gm.window.sharing
    sharing.open()
    before = sharing.picture()
    gm.window.open_any(save_picture(tmp_path / "cave.png"))
    assert sharing.picture() == before
    gm.window.notices.apply_remedy()
    assert sharing.picture() != before


@pytest.mark.parametrize("typed", [False, True])
def test_corrupt_pixels_leave_the_encounter_as_it_was(gm, tmp_path, typed):
    path = save_picture(tmp_path / "cave.webp")
    data = path.read_bytes()
    path.write_bytes(data[:30] + b"\xff" * (len(data) - 30))
    gm.script("room B2:F6")
    before = gm.game.fight.records()
    gm.command(f"map {path}") if typed else gm.window.open_any(path)
    assert "cannot be shown" in gm.notice
    assert gm.game.fight.records() == before


def test_a_slow_import_shows_progress_and_can_be_cancelled(gm, tmp_path, monkeypatch):
    pressed = Event()

    def slow(data, progress):
        assert pressed.wait(5)
        progress(0.5)

    def cancel():
        if waiting := QApplication.activeModalWidget():
            waiting.reject()
            pressed.set()

    monkeypatch.setattr("tracker.gm.map.map_menu.decode", slow)
    timer = QTimer(interval=10, timeout=cancel)
    timer.start()
    gm.window.open_any(save_picture(tmp_path / "cave.png"))
    timer.stop()
    assert "Cancelled" in gm.notice
    assert not gm.game.fight.one(Backdrop).picture

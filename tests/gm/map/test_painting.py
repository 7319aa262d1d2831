"""The Build and Paint tools, the legend, motion and token pictures, in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from tests.gm.map.test_map_tools import click_at
from tracker.canvas.map_canvas import MapCanvas
from tracker.errors import Refused
from tracker.gm.map.looks_menu import restore_looks, use_token_folder
from tracker.grid.squares import Square, square_named
from tracker.model.battlefield import Door
from tracker.model.places import Drawing, Paint, Prop
from tracker.rules.space.land import RULES, describe, land

SHIFT = Qt.KeyboardModifier.ShiftModifier


def props(gm, kind=None):
    return [each for each in gm.game.fight.all(Prop) if kind in (None, each.kind)]


def test_a_road_with_woods_and_a_river_takes_fifteen_inputs(gm):
    gm.script("new 20x13")
    with gm.budget(15):
        gm.click(gm.button("Paint"))
        QApplication.processEvents()
        gm.drag("A1", "T13", SHIFT)
        for swatch, strokes in {
            "Road": ["A7 T6"],
            "Deep water": ["P1 O13"],
            "Bridge": ["N6 Q7"],
            "Woods": ["A2 L2", "A12 K12"],
        }.items():
            gm.click(gm.button(swatch))
            for stroke in strokes:
                gm.drag(*stroke.split())
    letters = {dot for each in gm.game.fight.all(Paint) for dot in each.dots()}
    assert letters >= set("grd")
    assert land(gm.game.fight).at(square_named("P2")).ground == "deep water"
    assert {each.heading for each in props(gm, "bridge")} == {"east"}
    assert len(props(gm, "tree")) >= 8


def test_five_furnished_rooms_take_fifteen_inputs(gm):
    gm.script("new 24x14")
    rooms = ["B2 G7", "H2 M7", "N2 U7", "B8 J12", "K8 U12"]
    with gm.budget(15):
        gm.click(gm.button("Build"))
        for room in rooms:
            gm.drag(*room.split())
        gm.key("3")
        for point in ((7, 4.5), (13, 4.5), (4.5, 7), (10, 9.5)):
            gm.inputs += 1
            click_at(gm, *point)
        gm.key("8")
        gm.drag("B2", "U12")
    assert gm.game.fight.count(Door) == 4
    for first, last in (map(square_named, room.split()) for room in rooms):
        inside = [
            each
            for each in props(gm)
            if first.x <= each.square.x <= last.x and first.y <= each.square.y <= last.y
        ]
        assert len(inside) >= 3


def test_the_pen_and_the_eraser(gm):
    gm.script("new 20x13")
    gm.key("Ctrl+5", "5")
    gm.drag("B2", "H6")
    assert gm.game.fight.count(Drawing) == 1
    gm.key("6")
    gm.drag("E1", "E8")
    assert gm.game.fight.count(Drawing) == 0


def test_the_keyboard_alone_picks_a_swatch_and_paints(gm):
    gm.script("new 20x13")
    gm.key("Ctrl+5", "PgUp", "Left", "Return", "Return")
    assert [each.kind for each in props(gm)] == ["brazier"]
    gm.key("PgDown", "Return", "Right", "Return")
    assert sum(each.dots().count("g") for each in gm.game.fight.all(Paint)) == 32


def test_the_legend_comes_and_goes_on_each_screen(gm):
    gm.window.sharing.set_blank(False)
    for toggle, picture in (
        (lambda: gm.key("Shift+L"), lambda: gm.window.map.grab().toImage()),
        (lambda: gm.menu("Players", "Show them the legend"), gm.window.sharing.picture),
    ):
        before = picture()
        toggle()
        assert picture() != before
        toggle()
        assert picture() == before


def test_motion_is_switched_off_for_good(gm, monkeypatch):
    monkeypatch.setattr(MapCanvas, "motion", True)
    gm.menu("View", "Motion")
    assert not MapCanvas.motion
    MapCanvas.motion = True
    restore_looks(gm.desk)
    assert not MapCanvas.motion


def test_token_pictures_go_by_the_name_that_each_screen_knows(gm, tmp_path):
    folder = tmp_path / "tokens"
    folder.mkdir()
    with pytest.raises(Refused, match="has no PNG"):
        use_token_folder(gm.desk, folder)
    image = QImage(600, 600, QImage.Format.Format_RGB32)
    image.fill(QColor("#ff00ff"))
    image.save(str(folder / "Vampire_Token.PNG"), "png")
    gm.script("new 8x8\nadd Vampire alias=Stranger at=C3")
    gm.window.sharing.set_blank(False)
    theirs = gm.window.sharing.picture()
    use_token_folder(gm.desk, folder)
    gm.desk.pictures.wait()
    assert gm.window.map.grab().toImage().pixelColor(gm.spot("C3")).name() == "#ff00ff"
    assert gm.window.sharing.picture() == theirs
    (folder / "orc.png").write_text("not a picture")
    use_token_folder(gm.desk, folder)
    gm.script("add orc")
    gm.desk.pictures.wait()
    assert "“orc.png” cannot be read" in gm.notice


def test_every_brush_and_prop_is_two_clicks_from_the_map_and_brings_its_rule(gm):
    plain = ["grass", "road", "stone", "wood", "sand"]
    ruled = ["snow", "shallow water", "deep water", "rubble", "undergrowth", "ice", "lava", "chasm"]
    ruled += ["raised", "tree", "pillar", "boulder", "table", "crate", "altar", "stairs", "bridge"]
    gm.script("new 24x14")
    gm.key("Ctrl+5")
    for index, name in enumerate([*plain, *ruled, "brazier"]):
        square = Square(1 + index % 6 * 4, 1 + index // 6 * 3)
        before = gm.game.fight.records()
        with gm.budget(2):
            gm.click(gm.button(name.capitalize()))
            gm.click(str(square))
        if name in plain:
            assert gm.game.fight.records() != before and not describe(gm.game.fight, square)
        else:
            assert RULES[name].help in describe(gm.game.fight, square), name


def test_the_palette_hides_none_of_a_board_that_is_shown_whole(gm):
    gm.script("new 24x14")
    view = gm.window.map
    view.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
    gm.click(gm.button("Paint"))
    assert view.rect().contains(view.position_of((0, -0.5)))

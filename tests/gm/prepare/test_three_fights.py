"""A new user with a saved party sets up each fight, and saves it, in under 40 inputs."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tracker.commands.samples import samples
from tracker.gm.magic.ritual_panel import RitualPanel
from tracker.model.battlefield import Door, Fog, Terrain
from tracker.model.creature import Creature

SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def table(gm, saved_party, tmp_path):
    """Saves what the test has set up, and counts every input."""
    yield gm
    with gm.answering(tmp_path / "fight"):
        gm.key("Ctrl+S")
    print(f"{gm.inputs} inputs")
    assert gm.inputs < 40
    assert (tmp_path / "fight.encounter").exists()


def place(gm, search, square):
    gm.key("F5")
    gm.enter(search)
    gm.click(square)


def party_at(gm, square):
    gm.right_click(square)
    gm.choose("Add the party here")


def test_a_road_ambush_on_a_blank_grid(table):
    gm = table
    gm.click(gm.button("Paint"))
    gm.key("1")
    gm.drag("H5", "W8", SHIFT)
    gm.drag("H13", "W16", SHIFT)
    gm.click(gm.button("Play"))
    party_at(gm, "F10")
    place(gm, "ogre", "T10")
    place(gm, "orc x4", "N7")
    gm.key("H")
    place(gm, "goblin x3", "N14")
    gm.key("H")
    place(gm, "wolf x2", "Z10")
    gm.key("Ctrl+R")
    everyone = gm.game.fight.all(Creature)
    assert [sum(each.hidden for each in everyone), sum(not e.at for e in everyone)] == [7, 2]
    assert sum(len(each.squares) for each in gm.game.fight.all(Terrain)) == 128
    gm.script("difficulty => encounter_level=6 party_level=5\nshow Ogre => at=T10")


def test_a_crypt_from_an_imported_map_with_a_pasted_boss(table, drop, blocks, tmp_path):
    def points(*pairs):
        return [{"x": x, "y": y} for x, y in pairs]

    walls = [points((8, 5), (8, 1), (1, 1), (1, 11), (19, 11), (19, 1), (8, 1))]
    crypt = {
        "resolution": {"map_size": {"x": 20, "y": 12}, "pixels_per_grid": 70},
        "line_of_sight": [*walls, points((8, 6), (8, 11))],
        "portals": [{"bounds": points((8, 5), (8, 6)), "closed": True}],
    }
    (path := tmp_path / "crypt.dd2vtt").write_text(json.dumps(crypt))
    gm = table
    drop(path, "A1")
    party_at(gm, "D6")
    gm.menu("Encounter", "Fog", "Fog by sight")
    QApplication.clipboard().setText(blocks["late"].partition("Fen Lurker")[0])
    gm.right_click("Q6")
    gm.choose("Paste here")
    gm.enter()
    place(gm, "skeleton x6", "M4")
    place(gm, "ghoul x2", "M9")
    assert (gm.game.fight.count(Door), gm.game.fight.one(Fog).mode) == (1, "sight")
    gm.script("show 'Mother Iskane' => at=Q6 hp=52\nplayers => view!~iskane view!~skel view~kael")


def test_a_temple_with_a_ritual_under_way(table):
    gm = table
    gm.click(gm.button("Build"))
    gm.drag("F4", "X16")
    gm.click(gm.button("Play"))
    party_at(gm, "H10")
    place(gm, "human warrior x4", "Q10")
    gm.right_click("V10")
    gm.choose("Add creatures here")
    gm.enter("Priest")
    gm.activate()
    gm.key("Ctrl+E", "Tab", "Tab")
    gm.enter("cleric 9")
    editor = gm.window.focusWidget().parentWidget()
    gm.click(editor.fields["feats"])
    gm.enter("Empower Spell")
    gm.key("F3")
    panel = gm.window.panels.open(RitualPanel)
    gm.click(panel.planner.spell)
    gm.enter("searing")
    gm.activate()
    gm.click(panel.planner.augments.rows["empower"].box)
    gm.click(panel.under_way)
    gm.enter("5 rounds")
    gm.activate()
    gm.script("show Priest => ritual_rounds_left=5 at=V10")


@pytest.mark.parametrize("name", ["crypt", "temple"])
def test_a_sample_can_be_played(play, name):
    (sample,) = (each for each in samples() if each.name == name)
    play.game.new(records=sample.records())
    play("difficulty => 'verdict=very difficult'\nstart\n" + "next\n" * 30)
    assert play("show")["round"] >= 3

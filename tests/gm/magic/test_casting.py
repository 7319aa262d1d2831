"""Casting from the window: what V lists, and how few inputs any spell takes."""

from contextlib import suppress

import pytest
from PySide6.QtWidgets import QApplication

from tracker.errors import Refused
from tracker.gm.magic.aiming import Aiming
from tracker.gm.magic.spell_list import SpellListDialog
from tracker.model.spell import Casting
from tracker.model.zone import SpellArea
from tracker.rules.casting.cast import Cast
from tracker.rules.vocabulary.times import read_casting_time
from tracker.srd.spells import shipped_spells


@pytest.fixture
def table(gm):
    gm.script("""
        new 20x14
        react all never
        add Ran at=E5 side=party class="wizard 20" int=30
        add Tor at=E6 $fighter type=humanoid
        add Gar at=F5 $grunt type=humanoid
        add 4 Orc at=J6 $grunt will=-30 type=humanoid
    """)
    gm.click("Ran")
    return gm


def listed():
    return {each.name: each.detail for each in QApplication.activePopupWidget().shown}


def take_the_first_options(gm):
    while QApplication.activePopupWidget():
        gm.enter()
    gm.activate()


def pick(gm, name):
    gm.key("V")
    gm.enter(name)
    take_the_first_options(gm)


def test_v_lists_what_is_left_and_tab_lists_every_spell(table):
    gm = table
    gm.script('Ran set prepared="2 fireball, haste" spelllike="1/day: blur"\nRan cast haste Tor')
    gm.key("V")
    assert listed() == {"Blur": "spell-like · 1 left", "Fireball": "3rd · 2 left"}
    gm.key("Tab")
    assert len(listed()) == len(shipped_spells())
    gm.key("Tab")
    gm.type("lightning b")
    assert "Lightning bolt" in listed()
    gm.key("Esc")


def test_a_drag_casts_on_those_in_the_box_that_the_spell_is_for(table):
    gm = table
    with gm.budget(3):
        pick(gm, "slow")
        gm.drag("D4", "L8")
    gm.script("show Orc 1 => effects=slow\nshow Orc 4 => effects=slow\nshow Tor => effects=")


def test_a_wall_is_previewed_as_it_is_drawn(table):
    gm = table
    pick(gm, "wall of force")
    with gm.dragging("H2", "H9"):
        assert len(gm.window.map.overlay("wall").points) == 2
    gm.script('areas => areas="wall of force"')


def test_a_shapeable_area_is_dragged_out(table):
    gm = table
    pick(gm, "spike stones")
    with gm.dragging("H2", "I9"):
        pass
    (area,) = gm.game.fight.all(SpellArea)
    assert set(area.squares) == {(x, y) for x in (7, 8) for y in range(1, 9)}


def test_every_shipped_spell_is_aimed_in_five_inputs(table, monkeypatch):
    """Each act is forced and undone, since most spells have something against this stage."""
    gm, failures = table, {}
    gm.script(
        "wall B3 F3\nwall B4 F4\ndoor G4 H4\nadd Bones at=D5 $grunt type=humanoid\nBones -100"
    )
    desk, game = gm.window.desk, gm.game
    acts, start = [], game.copy.position

    def act(action):
        list(action.objections(game.fight))
        acts.append(action)
        if isinstance(action, Cast) and action.casting(game.fight).rounds:
            game.act(action, force=True)
        return True

    def aim(spell):
        tool = gm.window.tools.tool
        if not isinstance(tool, Aiming):
            return
        if tool.wants == "wall":
            gm.drag("C3", "D3")
        elif tool.wants == "square":
            if spell.targets and "touch" in spell.range:
                gm.drag("D6", "E7")
            gm.click("G4")
        else:
            target = "D5" if spell.name == "animate dead" else "Gar"
            gm.click(target if tool.wants == "targets" else "G7")

    monkeypatch.setattr(desk, "act", act)
    for spell in shipped_spells().values():
        if not read_casting_time(spell.time):
            continue
        acts.clear()
        desk.select([gm.script.id("Ran")])
        before = gm.inputs
        gm.key("V")
        QApplication.activePopupWidget().field.setText(spell.name)  # Typing is no input, and slow.
        gm.key("Return")
        take_the_first_options(gm)
        aim(spell)
        if waiting := game.fight.all(Casting):
            with suppress(Refused):
                gm.script(f"elapse {waiting[0].left} rounds")
            take_the_first_options(gm)
            if game.fight.all(Casting) and not game.question:
                aim(spell)
        if isinstance(gm.window.tools.tool, Aiming) or not acts or gm.inputs - before > 5:
            failures[spell.name] = gm.inputs - before, gm.window.tools.tool.hint
            desk.put_away()
        while game.copy.position > start:
            game.undo()
    assert not failures, str(list(failures.items())[:20])


def test_the_library_is_searched_by_class_level_and_school(table):
    dialog = SpellListDialog(table.window.desk)
    dialog.open()

    def names():
        return {dialog.list.item(row).text() for row in range(dialog.list.count())}

    dialog.search.setText("bard 3 transmutation")
    typed = names()
    dialog.search.clear()
    for name, text in {"class": "Bard", "level": "3rd", "school": "Transmutation"}.items():
        dialog.filters[name].setCurrentText(text)
    assert names() == typed >= {"haste", "slow", "glibness"}
    assert not typed & {"fly", "dispel magic", "mending"}
    dialog.search.setText("glib")
    assert "no bearing" in dialog.applied.text()
    dialog.reject()


def test_a_shapeable_area_is_drawn_by_keyboard(table):
    gm = table
    pick(gm, "spike stones")
    for key in ("Right", "Space", "Right", "Down", "Space", "Space", "Down", "Down", "Left"):
        gm.key(key)
    gm.key("Return")
    (area,) = gm.game.fight.all(SpellArea)
    assert len(area.squares) == 8

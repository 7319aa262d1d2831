import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tracker.gm.magic.aiming import Aiming
from tracker.gm.magic.ritual_panel import RitualPanel
from tracker.model.zone import SpellArea


@pytest.fixture
def table(gm):
    gm.script("""
        new 20x14
        add Ran at=C5 init=20 $mage $metamagic
        add Tor at=C8 init=15 $fighter
        add Gar at=E5 init=10 $grunt
        add 4 Orc at=M6 init=5 $grunt ref=-30
        react party never
        start alert
    """)
    return gm


@pytest.fixture
def panel(table):
    table.key("F3")
    return table.window.panels.open(RitualPanel)


def pick(gm, picker, text):
    gm.click(picker)
    gm.enter(text)
    gm.activate()


def cast(gm, name):
    gm.key("V")
    gm.enter(name)
    gm.activate()


def dialog():
    QApplication.processEvents()
    return QApplication.activeModalWidget()


def sums(panel):
    boxes = (*panel.planner.payoff.price.boxes(), *panel.planner.sums.boxes())
    return {fact.name.partition("\t")[0]: fact.value for fact, _ in boxes}


def test_a_ritual_is_planned_cast_through_a_wound_and_lands_on_a_group(table, panel):
    gm = table
    pick(gm, panel.planner.spell, "fireb")
    gm.click(panel.planner.augments.rows["empower"].box)
    assert sums(panel).items() >= {"to cast": "10 rounds", "Damage": "10d6 × 1½ fire"}.items()
    gain = panel.planner.payoff.gain
    assert (gain.figure, gain.words) == ("53", "damage on average, up from 35")
    assert not panel.planner.augments.rows["widen"].isVisible()
    gm.click(panel.begin)
    gm.key("N", "N")
    gm.script("Gar step D5\ndice 15 4\nGar attack Ran")
    assert gm.game.question.rolls[0].purpose == "Concentration check"
    gm.enter("11")
    gm.script("show Ran => ritual_rounds_left=10 hp=19 gold_spent=50\nTor place K6")
    assert panel.cards.cards[0].who.text() == "Ran · ready in round 11"
    assert panel.cards.cards[0].risk.text().startswith("A 10-point hit: ")
    while not isinstance(gm.window.tools.tool, Aiming):
        gm.key("N")
        assert gm.inputs < 100
    gm.script("show => round=11 turn=Ran")
    with gm.budget(5 + 1):
        gm.hover("M6")
        assert len(gm.window.map.overlay("template").squares) == 44
        assert len(gm.window.map.overlay("caught danger").spaces) == 4
        gm.click("M6")
        gm.enter("18")
        gm.enter("20")
    gm.script("show Orc 1 => hp=3\nshow Orc 4 => hp=3\nshow Tor => hp=27\nshow Gar => hp=30")
    assert not panel.cards.isVisible()
    gm.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    gm.script('show Ran => casting="empowered fireball"')


def test_an_ordinary_spell_fits_the_budget_and_works_from_the_keyboard(table):
    gm = table
    with gm.budget(5):
        cast(gm, "fireball")
        gm.click("M6")
        gm.enter("20")
    gm.script("show Orc 2 => hp=10\nundo\nundo")
    cast(gm, "magic mis")
    gm.key(".", "Return")
    gm.enter("10")
    gm.script("show Gar => hp=15")


def test_what_cannot_be_added_is_greyed_with_the_reason(table, panel):
    pick(table, panel.planner.spell, "fireball")
    rows = panel.planner.augments.rows
    table.click(rows["empower"].box)
    table.click(rows["focus"].box)
    greyed = {feat: row.note.text() for feat, row in rows.items() if not row.box.isEnabled()}
    assert greyed == {
        "enlarge": "over the limit",
        "extend": "no set duration",
        "maximize": "over the limit",
        "widen": "feat not known",
        "heighten": "over the limit",
        "penetration": "over the limit",
    }
    assert panel.planner.levels.text() == "3 + 3 of 6 levels"
    table.click(panel.planner.augments.prepared["quicken"])
    assert (sums(panel)["to cast"], sums(panel)["slot"]) == ("3 rounds", "7th")


def test_a_class_and_a_level_plan_with_no_fight_and_no_creature(gm):
    gm.key("F3")
    panel = gm.window.panels.open(RitualPanel)
    pick(gm, panel.planner.caster, "wizard 12")
    pick(gm, panel.planner.spell, "secure")
    gm.click(panel.planner.augments.rows["extend"].box)
    assert sums(panel).items() >= {"Check": "35%", "Backlash": "5 hp"}.items()
    assert not panel.begin.isEnabled()


def test_a_plan_made_off_turn_begins_when_the_turn_comes(table, panel):
    pick(table, panel.planner.spell, "fireball")
    table.click(panel.planner.augments.rows["enlarge"].box)
    table.key("N")
    assert panel.begin.text() == "Begin on Ran’s turn"
    table.click(panel.begin)
    table.script("show Ran => gold_spent=0\n" + "next\n" * 6 + "show Ran => ritual_rounds_left=5")
    table.click(panel.cards.cards[0].abandon)
    table.script("show Ran => casting=null gold_spent=25")


def test_what_fits_fills_the_plan_which_can_be_kept_and_called_back(table, panel):
    pick(table, panel.planner.spell, "fireball")
    table.click(panel.fits)
    fits = dialog()
    fits.lines.edits["gold"].setText("25 gp")
    assert len(fits.plans) == 4
    fits.accept()
    table.click(panel.keep)
    pick(table, panel.planner.spell, "knock")
    pick(table, panel.planner.spell, "")
    assert (panel.plan.recipe.spell.name, panel.plan.recipe.added) == ("fireball", ("enlarge",))


def test_a_casters_feats_and_slots_are_entered_as_one_step(table, panel):
    table.script('Ran set feats="Dodge,Spell Focus (illusion)"')
    table.click(panel.planner.numbers)
    form = dialog()
    form.lines.edits["slots"].setText("4 x")
    form.accept()
    assert "whole number" in form.problem.text()
    form.lines.edits["slots"].setText("4, 5")
    form.lines.edits["score"].setText("18")
    form.accept()
    sheet = table.game.fight.sheet(table.script.id("Ran"))
    assert (sheet.feats, sheet.scores["int"]) == (("Dodge", "Spell Focus (illusion)"), 18)
    table.script("show Ran => slots_left=4,5\nundo\nshow Ran => slots_left=")


def test_a_casting_time_that_says_see_text_is_asked_for(table, panel):
    table.script('spell lore level=2 time="See text"')
    table.click(panel.planner.spell)
    table.enter("lore")
    form = dialog()
    form.lines.edits["time"].setText("1 minute")
    form.accept()
    assert panel.plan.base_rounds == 100


def test_a_new_spell_is_added_from_the_chooser_and_kept_for_later_encounters(table):
    table.key("V")
    table.enter("Zap <b>")
    form = dialog()
    for key, text in {"level": "1", "damage": "3 fire", "targets": "1 creature"}.items():
        form.edits[key].setText(text)
    table.click(form.save)
    table.click("Gar")
    table.script('show Gar => hp=27\nundo\nundo\nspell "zap <b>" => damage="3 fire"')


def test_a_dropped_list_is_imported_as_one_step(table, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("name,level\nZap,1\nPow,2\n")
    table.window.open_any(path)
    assert table.notice == "Imported 2 spells."
    table.script("spell pow => level=2\nundo\nspells zap => spells=")


def test_several_targets_are_gathered_and_a_summons_is_placed(table):
    cast(table, "haste")
    table.click("Ran", Qt.KeyboardModifier.ShiftModifier)
    table.click("Tor")
    table.script("show Ran => effects=haste\nshow Tor => effects=haste\nundo")
    cast(table, "summon monster iii")
    table.key("Return", *["N"] * 7)
    table.enter("hell hound")
    table.activate()
    table.click("F9")
    table.script("show Hell => at=F9")


def test_the_area_tool_selects_those_caught_or_applies_what_is_filled_in(table):
    table.key("Ctrl+3")
    table.click("M6")
    assert len(table.desk.selection) == 4
    table.key("Ctrl+3")
    tool = table.window.tools.tool
    tool.shape.setCurrentText("Line")
    tool.feet.setValue(30)
    tool.harm.setText("7 acid")
    tool.lasts.setText("3")
    table.desk.select([table.script.id("Ran")])
    table.click("H5")
    table.script("show Gar => hp=23\nshow Ran => hp=25")
    assert len(table.game.fight.all(SpellArea)[0].squares) == 6
    table.right_click("G5")
    table.choose("Area effect", "Dismiss")
    assert not table.game.fight.all(SpellArea)


def test_the_area_tool_forgets_a_corner_when_it_is_put_away(table):
    table.key("Ctrl+3")
    table.window.tools.tool.shape.setCurrentText("Line")
    table.key("Down", "Down", "Down", "Down", "Down", "Space", "Ctrl+1", "Ctrl+3")
    table.click("H5")
    assert table.desk.selection == [table.script.id("Gar")]


def test_the_area_tool_shows_its_template_again_where_it_last_was(table):
    for _ in range(2):
        table.key("Ctrl+3", "Right")
        assert table.window.map.overlay("template")
        table.key("Ctrl+1")


def test_a_breath_weapon_is_aimed_as_a_template(gm):
    gm.script("""
        add "young red dragon" at=C5 init=20
        add 3 Orc at=H6 init=5 side=band hp=200
        start alert
    """)
    with gm.budget(5):
        cast(gm, "breath")
        gm.click("J6")
    assert all(gm.script(f"show Orc {n}")["hp"] < 200 for n in (1, 2, 3))


def test_time_is_passed_from_a_rituals_card(gm):
    gm.script('add Ran $mage $metamagic\nRan ritual "secure shelter" extend')
    gm.key("F3")
    gm.click(gm.window.panels.open(RitualPanel).cards.cards[0].step)
    gm.enter("1")
    gm.script("show Ran => hp=20 casting=null")


def test_a_choice_is_made_above_the_map(table):
    gm = table
    gm.script("Gar set fort=-30\nreact all never\ndice 2")
    cast(gm, "blindness")
    gm.window.tools.tool.choice.setCurrentText("deafness")
    gm.click("E5")
    gm.script("show Gar => conditions=deafened")


def test_dispel_magic_singles_out_the_creature_that_is_clicked(table):
    gm = table
    gm.script("react all never\nforce Ran cast haste Tor Ran\nnext\n" + "next\n" * 6)
    cast(gm, "dispel m")
    gm.click("C8")
    gm.script("show Tor => effects=\nshow Ran => effects=haste")


def test_dimension_door_goes_to_the_square_that_is_clicked(table):
    gm = table
    gm.script("react all never")
    cast(gm, "dimension")
    gm.click("H11")
    gm.script("show Ran => at=H11")

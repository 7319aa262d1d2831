from PySide6.QtWidgets import QApplication


def test_tab_completes_names_verbs_and_targets(melee):
    melee.key("/")
    for start in ("to", "eng", "g"):
        melee.type(start)
        melee.key("Tab")
    assert melee.window.command_bar.text() == "Tor engage Gar "
    assert melee.notice.startswith("NAME engage TARGET")
    melee.key("Return")
    melee.script("show Tor => engaging=Gar")
    assert QApplication.focusWidget() is melee.window.map


def test_add_completes_from_the_bestiary(gm):
    gm.key("/")
    gm.type("add 2 hobg")
    assert gm.window.command_bar.suggestions == ["Hobgoblin"]


def test_a_refused_line_stays_to_be_corrected(melee):
    melee.command("gar flarp")
    assert "flarp" in melee.notice
    assert melee.window.command_bar.text() == "gar flarp"


def test_an_objection_to_a_typed_line_is_overruled_with_one_key(melee):
    melee.command("gar step F6")
    melee.key("F")
    melee.script("go\nshow Gar => at=F6")
    assert melee.window.command_bar.text() == ""


def test_the_up_arrow_brings_back_an_earlier_line(melee):
    melee.command("gar -3")
    melee.key("/", "Up", "Return")
    melee.script("show Gar => hp=24")


def test_a_query_is_answered_in_the_window(melee):
    melee.command("distance tor mage")
    assert melee.notice == "feet: 10"


def test_selected_names_the_selection_where_a_verb_is_also_a_command(melee):
    melee.desk.select([melee.script.id("Gar"), melee.script.id("Hob")])
    melee.script("dice 2 20")
    melee.command("selected save reflex 15 10")
    melee.script("show Gar => hp=20\nshow Hob => hp=25")

"""The base game's actions, by real input in the window."""

import pytest

from tests.support.gm import entries

CAST = """
    new 20x20
    add Tor at=E5 init=20 $fighter feats="Power Attack"
    add Gar at=F5 init=10 $grunt
    add Hob at=K5 init=5 $grunt
    rolls all rolled
    react all never
    start alert
"""


@pytest.mark.parametrize(
    ("path", "dice", "expected"),
    [
        (("Maneuver", "Trip"), "15 15 2", "conditions+=prone"),
        (("Maneuver", "Disarm", "Disarm"), "15 2", "holding="),
        (("Maneuver", "Sunder", "Battleaxe"), "15 2 8", "holding="),
        (("Maneuver", "Grapple"), "15 15 2 1", "grappling=Tor"),
        (("Maneuver", "Bull rush"), "15 2", "at=G5"),
        (("Maneuver", "Overrun"), "15 2", "conditions+=prone"),
        (("Effect", "Haste"), "1", "effects=haste"),
    ],
)
def test_a_special_attack_or_an_effect_is_two_clicks_away(gm, path, dice, expected):
    gm.script(f"{CAST}\ndice {dice}")
    with gm.budget(2):
        gm.right_click("Gar")
        gm.choose(*path)
    gm.script(f"show Gar => {expected}")


def test_power_attack_lists_its_penalties(gm):
    gm.script(CAST)
    gm.right_click("Tor")
    gm.choose("Stance", "Power Attack", "−3")
    gm.script("odds Tor Gar => attack=6 damage=6")


def test_the_grapple_menu_appears_only_with_a_grapple(gm):
    gm.script(CAST)
    assert "Grapple" not in entries(gm.right_click("Tor"))
    gm.key("Esc")
    gm.script("dice 15 15 2 1 20 1\nTor grapple Gar\nnext")
    gm.right_click("Gar")
    gm.choose("Grapple", "Escape", "Escape")
    gm.script("show Gar => conditions=")


def test_the_effect_maker_fills_in_a_common_effect_and_says_what_it_cannot_read(gm):
    gm.script(CAST)
    gm.key("Shift+E")
    dialog = gm.dialog()
    dialog.lines.edits["name"].setText("Divine favor")
    assert dialog.reading.text() == "+1 luck attack · +1 luck damage"
    dialog.go_to("modifiers")
    gm.enter("+3 luck atack")
    assert dialog.isVisible() and "does not say what it changes" in dialog.problem.text()
    dialog.go_to("modifiers")
    gm.enter("+3 luck attack")
    gm.script("odds Tor Gar => attack=12 damage=3")


def test_the_selection_saves_together(gm):
    gm.script(f"{CAST}\ndice 20 1")
    gm.desk.select(map(gm.script.id, ("Gar", "Hob")))
    gm.key("Shift+S", "Tab")
    gm.type("15")
    gm.key("Tab")
    gm.enter("10")
    gm.script("show Gar => hp=25\nshow Hob => hp=20")


def test_a_readied_attack_is_one_key_on_the_strip(gm):
    gm.script(f"{CAST}\nreact Tor readied offer\nGar remove")
    gm.right_click("Tor")
    gm.choose("Other actions", "Ready", "Approaches")
    gm.key("N")
    gm.script("dice 15 8\nHob move F5")
    gm.key("Q")
    gm.script("show Hob => hp=19")

"""The action bar, each act within its budget of inputs."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.gm import entries
from tracker.model.encounter import Clock

TROLL = """
    add Troll at=E5 init=20 qualities=scent melee="2 claws +9 (1d6+6) and bite +4 (1d6+3)"
    add Tor at=F5 init=10 $fighter
    start alert
    dice 15 1 15 2 15 3
"""


def bar(gm):
    return {each.words: each for each in gm.window.strip.buttons if each.push.look.tall}


def test_a_newcomer_is_led_from_an_empty_window_to_a_first_attack(gm):
    def lit():
        return [title for title, each in bar(gm).items() if each.push.look.ink == "primary"]

    assert list(bar(gm)) == ["Map", "Heroes", "Foes", "Start"]
    with gm.budget(10):
        assert lit() == ["Heroes"]
        gm.click(bar(gm)["Heroes"])
        gm.choose("Add four ready-made heroes")
        assert lit() == ["Foes"]
        gm.click(bar(gm)["Foes"])
        gm.choose("Add creatures")
        gm.enter("ogre")
        gm.activate()
        assert lit() == ["Start"]
        gm.script("Kael place E5\nOgre place F5\nKael set init=40")
        gm.click(bar(gm)["Start"])
        gm.key("Return")
        assert gm.game.fight.one(Clock).started
        gm.click(bar(gm)["Longsword +9"])
    assert gm.window.strip.head.headline == "Kael attacks Ogre"


def test_its_attack_bonus_is_the_live_one(melee):
    before = melee.window.strip.buttons[0].words
    melee.script("Tor shaken")
    after = melee.window.strip.buttons[0].words
    assert int(after.split()[-1]) == int(before.split()[-1]) - 2


@pytest.mark.parametrize("by", ["key", "button"])
def test_a_whole_full_attack_takes_one_input(gm, by):
    gm.script("react party never" + TROLL)
    with gm.budget(1):
        gm.key("Shift+A") if by == "key" else gm.click(bar(gm)["Full attack"])
    gm.script("show Tor => hp=19\nundo\nshow Tor => hp=40")


def test_a_full_attack_takes_one_more_where_a_hero_can_react(gm):
    gm.script(TROLL)
    with gm.budget(2):
        gm.key("Shift+A")
        assert gm.offers
        gm.key("Return")
    gm.script("show Tor => hp=19 offers=")


def test_one_attack_of_it_can_be_rolled_so_that_a_hero_reacts_to_the_next(gm):
    gm.script(TROLL)
    gm.key("Shift+A", "Shift+Return")
    gm.script("show Tor => hp=33")
    assert "Tor: Quick Dodge" in gm.offers


def test_a_full_attack_goes_on_to_the_next_target_or_keeps_what_is_left(gm):
    gm.script("react party never" + TROLL + "add Gnat at=D5 side=party hp=1 init=1\n")
    gm.script("Troll full attack Gnat Tor\nshow Tor => hp=26\nundo")
    gm.script("dice 15 1\nTroll full attack Gnat\nshow Tor => hp=40")
    assert bar(gm)["Full attack"].push.look.note == "×2"


def test_there_is_no_full_attack_after_a_move(gm):
    gm.script("react party never" + TROLL + "Troll other move\nTroll full attack Tor => refused")
    assert "Full attack" not in bar(gm)


def test_a_house_maneuver_takes_two_inputs(melee):
    with melee.budget(2):
        melee.click(bar(melee)["Engage"])
        melee.click("Gar")
    melee.script("show Tor => engaging=Gar")


def test_a_power_appears_by_itself_and_is_aimed_in_two_inputs(gm):
    gm.script("""
        add "hell hound" at=E5 init=20
        add Tor at=F5 init=10 $fighter
        react party never
        start alert
    """)
    breath = next(each for title, each in bar(gm).items() if title.startswith("Breath"))
    with gm.budget(2):
        gm.click(breath)
        gm.click("Tor")
    while gm.game.question:
        gm.key("Return")
    assert gm.script("show Tor")["hp"] < 40
    breath = next(each for title, each in bar(gm).items() if title.startswith("Breath"))
    assert breath.push.look.note.startswith("in ") and breath.push.look.dim


def test_a_maneuver_with_a_stowed_weapon_shows_and_pays_for_the_swap(gm):
    gm.script("""
        add Tor at=E5 init=20 $fighter melee="greatsword +9 (2d6+4) or flail +8 (1d8+3)"
        add Gar at=F5 init=10 $grunt
        start alert
    """)
    gm.right_click("Gar")
    menu = gm.choose("Maneuver", "Engage")
    assert "draws flail (move action)" in entries(menu)["Flail"].text()
    entries(menu)["Flail"].trigger()
    while popup := QApplication.activePopupWidget():
        popup.close()
    gm.script("show Tor => engaging=Gar\nTor move E8 => refused")


def test_a_charge_shows_its_chance_to_hit(melee):
    melee.script("Hob remove\nMage remove\nGar place I5")
    melee.hover("Gar")
    assert melee.window.map.overlay("odds").text.startswith("charge · ")
    assert "%" in melee.notice


def test_a_move_that_has_stopped_keeps_its_label(melee):
    melee.script("react foes offer\nHob remove")
    melee.drag("Tor", "B5")
    assert melee.window.map.overlay("stop route").text == "15 ft to go"


def test_the_order_folds_a_group_and_cuts_no_condition_short(melee):
    melee.script("add 4 orc at=M9 init=1\nOrc 2 prone\nTor shaken 5997\nTor sickened\nTor deafened")
    melee.desk.select([melee.desk.current])
    lines = {line.row.name: line for line in melee.window.left.order.lines}
    assert (lines["Orcs"].row.hp, "Orc 1" in lines) == ("4 of 4", False)
    assert "prone (no. 2)" in lines["Orcs"].row.status.lower()
    shown = " ".join(part for line in lines["Tor"].status for part, _ in line).lower()
    assert all(each in shown for each in ("shaken (10 hours)", "sickened", "deafened"))
    melee.click("Orc 3")
    assert "Orc 1" in [line.row.name for line in melee.window.left.order.lines]


def test_a_class_feature_takes_one_input_or_two_with_a_choice(gm):
    gm.script("""
        add Ann at=E5 init=20 side=party qualities="rage"
        add Dru at=G5 init=15 side=party class="druid 5"
        add Gar at=M5 init=10 $grunt
        start alert
    """)
    with gm.budget(1):
        gm.click(bar(gm)["Rage"])
    assert bar(gm)["Rage"].push.look.note == "0 left"
    gm.key("N")
    with gm.budget(2):
        gm.key("Shift+V")
        gm.choose("Wild shape", "Wolf")
    assert any(title.startswith("Bite") for title in bar(gm))
    gm.click(bar(gm)["Special"])
    assert "0 of 1 left" in entries(QApplication.activePopupWidget())["Wild shape"].text()
    gm.key("Esc")


def test_starting_frames_the_fight(gm):
    gm.script("new 100x100\nadd Tor at=E5 init=20 $fighter\nadd Gar at=H5 init=1 $grunt")
    gm.click(bar(gm)["Start"])
    view = gm.window.map
    assert view.camera.scale >= 30 and view.rect().contains(view.position_of((4, 4)))

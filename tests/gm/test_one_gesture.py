"""One gesture gives one answer, and keys go where the GM is looking."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QPushButton

from tests.support.gm import LEFT, PLAIN
from tracker.gm.kit.asking import choose
from tracker.gm.kit.text_dialogs import Dialog
from tracker.gm.magic.chooser import Chooser


def steps_taken(gm, gesture):
    before = gm.game.copy.position
    gesture()
    return gm.game.copy.position - before


def provoke(gm):
    gm.script("Hob remove\nTor engage Gar\nnext\nMage move H5 I5")
    QApplication.processEvents()
    assert len(gm.offers) > 2


def test_a_double_click_on_next_ends_one_turn(melee):
    melee.double_click(melee.window.left.next)
    melee.script("show => turn=Mage")


def test_a_double_click_on_an_offer_takes_only_that_one(melee):
    provoke(melee)
    melee.script("rolls all rolled\ndice 2 2")
    first = melee.window.strip.buttons[0]
    assert steps_taken(melee, lambda: melee.double_click(first)) == 1
    assert melee.offers


def test_a_double_click_on_a_target_that_was_asked_for_does_not_attack_it_too(melee):
    melee.script("rolls all rolled\nreact all never")
    melee.right_click("Tor")
    melee.choose("Maneuver", "Engage")
    assert steps_taken(melee, lambda: melee.double_click("Gar")) == 1


def test_a_double_click_on_a_door_opens_it(melee):
    melee.script("door B2 B3")
    top, view = melee.window, melee.window.map
    spot = view.mapTo(top, view.position_of((0.5, 1)))
    assert steps_taken(melee, lambda: QTest.mouseDClick(top.windowHandle(), LEFT, PLAIN, spot)) == 1


def test_a_second_click_that_falls_through_a_closing_menu_attacks_nobody(melee):
    view, spot = melee.window.map, melee.spot("Gar")
    assert steps_taken(melee, lambda: QTest.mouseDClick(view, LEFT, PLAIN, spot)) == 0


def test_a_held_key_ends_one_turn(melee):
    melee.hold("N")
    melee.script("show => turn=Mage")


@pytest.mark.parametrize(("key", "dice"), [("Q", "rolled\ndice 2 2"), ("Return", "typed\ndice 15")])
def test_a_held_key_answers_one_stop(melee, key, dice):
    provoke(melee)
    melee.script(f"rolls all {dice}")
    assert steps_taken(melee, lambda: melee.hold(key)) == 1


def test_enter_that_is_held_after_a_command_does_not_roll_its_dice(melee):
    melee.key("/")
    melee.type("Tor attack Gar")
    melee.hold("Return")
    assert melee.game.question.rolls[0].purpose == "attack"


def test_a_held_key_does_not_fill_the_field_that_it_opened(melee):
    melee.hold("-")
    assert melee.window.command_bar.text() == "-"


def test_typing_moving_and_undo_still_repeat(melee):
    melee.hold("Down", 2)
    assert str(melee.window.play.keyboard) == "E8"
    melee.key("Esc", "N", "N", "N")
    melee.hold("Ctrl+Z", 2)
    melee.script("show => turn=Tor")
    melee.key("/")
    melee.hold("A", 2)
    assert melee.window.command_bar.text() == "aaa"


def click_tab(gm, title):
    panels = gm.window.panels
    index = [kind.title for kind in panels.kinds].index(title)
    QTest.mouseClick(panels.tabs, LEFT, PLAIN, panels.tabs.tabRect(index).center())


def test_the_bestiary_searches_as_soon_as_its_tab_is_clicked(melee):
    click_tab(melee, "Library")
    assert steps_taken(melee, lambda: melee.type("goblin")) == 0
    assert QApplication.focusWidget().text() == "goblin"
    click_tab(melee, "Creature")
    melee.key("N")
    melee.script("show => turn=Mage")


def test_so_does_the_ritual_planner(melee):
    click_tab(melee, "Ritual")
    assert steps_taken(melee, lambda: melee.type("nan")) == 0
    assert melee.window.findChild(Chooser).field.text() == "nan"


def is_whole(button):
    return button.width() >= button.sizeHint().width()


def test_no_answer_to_a_question_is_clipped(gm):
    whole = []

    def look():
        box = QApplication.activeModalWidget()
        whole.extend(map(is_whole, box.findChildren(QPushButton)))
        box.reject()

    QTimer.singleShot(20, look)
    choose(gm.window, "Save?", "Save?", "Save", "Don’t save", "Save somewhere else…")
    assert whole == [True] * 4


def test_nor_is_the_button_of_a_narrow_dialog(gm):
    dialog = Dialog(gm.window, "Narrow")
    buttons = dialog.arrange(ok="Import every one of them")
    dialog.show()
    dialog.resize(1, 1)
    QApplication.processEvents()
    assert is_whole(buttons.button(QDialogButtonBox.StandardButton.Ok))

import pytest
from msgspec.structs import replace

from tracker.gm.prepare.stat_block import as_html
from tracker.gm.prepare.stat_block_dialog import StatBlockDialog
from tracker.gm.prepare.trap_dialog import TrapChooser
from tracker.gm.prepare.trap_menu import choose_trap
from tracker.importers.bestiary import shipped
from tracker.model.battlefield import Trap
from tracker.model.sheet import Sheet


def shown(browser):
    return [each.sheet.name for each in browser.list.entries]


def pick(choice, value):
    choice.setCurrentIndex(choice.findData(value))


def stat_block_of(gm, browser, name):
    browser.search.setText(name)
    browser.block.click()
    return gm.window.findChild(StatBlockDialog)


def test_the_filters_narrow_by_rating_type_and_environment(browser):
    pick(browser.filters.type, "giant")
    pick(browser.filters.place, "mountain")
    assert "Stone Giant" in shown(browser)
    assert not {"Hill Giant", "Giant Eagle"} & set(shown(browser))
    pick(browser.filters.rating, "10")
    assert shown(browser) == ["Fire Giant"]


def test_a_template_is_previewed_and_placed(gm, browser):
    dialog = stat_block_of(gm, browser, "owlbear")
    dialog.template.setCurrentText("skeleton")
    assert dialog.rating.text() == "CR 4 → 2"
    assert "32 (5d12)" in dialog.text.toPlainText()
    dialog.accept()
    gm.click("C3")
    (sheet,) = gm.window.desk.fight.all(Sheet)
    assert (sheet.name, sheet.hp) == ("Owlbear Skeleton", 32)


@pytest.mark.parametrize(
    ("base", "template", "rating"),
    [
        ("lion", "celestial", "3 → 4"),
        ("dire wolf", "fiendish", "3 → 4"),
        ("unicorn", "half-celestial", "3 → 4"),
        ("minotaur", "half-fiend", "4 → 6"),
        ("ogre", "half-black-dragon", "3 → 5"),
        ("troll", "skeleton", "5 → 3"),
        ("wyvern", "zombie", "6 → 4"),
        ("bugbear", "vampire", "2 → 4"),
        ("bugbear", "lich", "2 → 4"),
        ("ogre", "ghost", "3 → 5"),
        ("hill giant", "wereboar", "7 → 10"),
    ],
)
def test_each_template_takes_three_inputs(gm, browser, base, template, rating):
    browser.search.setText(base)
    with gm.budget(3):
        gm.click(browser.block)
        dialog = gm.window.findChild(StatBlockDialog)
        gm.type(template)
        assert dialog.rating.text() == f"CR {rating}"
        gm.key("Return")
    gm.click("C3")
    (sheet,) = gm.window.desk.fight.all(Sheet)
    assert sheet.templates == (template,)


def test_a_template_that_does_not_suit_says_why_and_places_nothing(gm, browser):
    dialog = stat_block_of(gm, browser, "shadow")
    dialog.template.setCurrentText("zombie")
    dialog.accept()
    assert dialog.isVisible()
    assert "corporeal" in dialog.problem.text()


def test_hit_dice_and_levels_change_the_preview(gm, browser):
    dialog = stat_block_of(gm, browser, "ogre")
    dialog.levels.setText("barbarian 4")
    assert (dialog.sheet.name, dialog.rating.text()) == ("Ogre Barbarian", "CR 3 → 7")
    dialog.dice.setValue(8)
    assert dialog.sheet.bab == 10


def test_a_stat_block_names_what_is_left_and_keeps_text_as_text(qapp):
    odd = replace(shipped()["ogre"], qualities=("<b>moonwalk</b>",), notes="<img src=x>")
    page = as_html(odd)
    assert page.count("&lt;b&gt;moonwalk") == 2
    assert "<img" not in page


def test_a_trap_is_found_and_laid(gm):
    choose_trap(gm.window.desk)
    dialog = gm.window.findChild(TrapChooser)
    dialog.search.setText("crushing room")
    assert "16d6" in dialog.details.text()
    dialog.accept()
    gm.click("C3")
    (trap,) = gm.window.desk.fight.all(Trap)
    assert (trap.name, len(trap.squares), trap.known) == ("Crushing Room", 4, None)

import pytest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog

from tests.support.gm import entries, entry, walk
from tracker.gm.kit.options import by, listed_actions, options, verdict
from tracker.gm.kit.picking import Pick
from tracker.gm.kit.run_action import carry_out


@pytest.mark.parametrize("name", ["Tor", "Gar"])
def test_every_action_is_on_a_short_menu_that_never_repeats_a_title_on_the_way(melee, name):
    menu = melee.right_click(name)
    found, length = [path for path, _ in walk(menu)], len(entries(menu))
    menu.close()
    titles = {path[-1].partition(":")[0].rstrip("…") for path in found}
    kinds = listed_actions(melee.game.fight, melee.script.id(name))
    assert {kind.title for kind in kinds} - titles == {"Reveal to players"}
    assert length <= 16
    assert not [path for path in found if len(path) > 2 and path[-3] == path[-2]]


def test_what_is_allowed_comes_first_and_the_impossible_is_put_away(melee):
    melee.right_click("A1")
    assert list(entries(QApplication.activePopupWidget()))[1] == "Move"
    melee.key("Esc")
    melee.right_click("Tor")
    assert "Stop aiming" not in entries(melee.choose("Maneuver"))
    assert "Tor is not aiming" in entries(melee.choose("Not now"))["Stop aiming"].text()
    melee.key("Esc", "Esc", "Esc")


def test_no_action_falls_back_on_a_half_typed_command(melee):
    desk, fight = melee.desk, melee.game.fight
    for kind in listed_actions(fight, desk.current):
        option = options(fight, by(kind, [desk.current]))[0]
        if option.missing and not verdict(fight, option).impossible:
            carry_out(desk, option)
            forms = [each for each in melee.window.findChildren(QDialog) if each.isVisible()]
            assert forms or isinstance(melee.window.tools.tool, Pick), kind.title
            for form in forms:
                form.reject()
            melee.window.desk.put_away()


def test_a_number_is_given_by_mouse_alone(melee):
    melee.right_click("Gar")
    melee.choose("GM", "Set initiative")
    form = melee.dialog()
    melee.click(melee.button("OK", form))
    assert form.problem.text() == "Count is needed."
    form.findChild(QComboBox).setCurrentIndex(16)
    melee.click(melee.button("OK", form))
    assert melee.game.fight.creature(melee.script.id("Gar")).initiative == 17


def test_dice_are_given_by_keyboard_alone(melee):
    melee.key("X")
    melee.type("healt")
    melee.key("Right")
    melee.enter("te")
    melee.dialog()
    melee.enter("7")
    assert "+7/" in melee.window.left.order.rows[0].hp


def test_a_condition_is_taken_off_where_it_was_given(melee):
    melee.script("Gar prone")
    melee.right_click("Gar")
    menu = melee.choose("Condition")
    assert entry(menu, "No longer prone") is menu.actions()[0]
    melee.choose("No longer prone")
    melee.script("show Gar => conditions=")


def test_damage_from_the_menu_is_for_the_creature_that_was_clicked(melee):
    gar = melee.script.id("Gar")
    before = melee.game.fight.creature(gar).hp
    melee.right_click("Gar")
    melee.choose("Damage")
    melee.enter("3")
    assert melee.game.fight.creature(gar).hp == before - 3


def test_a_creature_that_delays_is_brought_in_from_the_top_of_its_menu(melee):
    melee.key("D")
    melee.right_click("Tor")
    melee.choose("Act now")
    assert melee.desk.current == melee.script.id("Tor")


def greyed(gm, name):
    menu = gm.menu(name)
    found = {title for title, action in entries(menu).items() if not action.isEnabled()}
    if folded := entries(menu).get("The latest action"):
        found |= {path[-1] for path, action in walk(folded.menu()) if not action.isEnabled()}
    gm.key("Esc", "Esc")
    gm.activate()
    return found


def test_the_menu_bar_greys_what_cannot_apply_and_its_keys_work_as_soon_as_it_can(gm):
    assert greyed(gm, "Edit") >= {"Undo", "Redo", "Remove", "Copy creatures", "Select all"}
    assert greyed(gm, "Creature") >= {"Damage…", "Hide or reveal", "Edit numbers"}
    gm.key("Ctrl+Z")
    assert gm.notice == "There is nothing to undo."
    gm.script("add Tor at=E5 $fighter")
    gm.key("H")
    assert gm.game.fight.creature(gm.script.id("Tor")).hidden
    gm.key("Ctrl+Z")
    assert not gm.game.fight.creature(gm.script.id("Tor")).hidden
    assert greyed(gm, "Edit") == set()


def test_overrule_rewind_and_abandon_are_greyed_until_there_is_a_use_for_them(melee):
    overrule, rewind, abandon = (
        "Do it anyway",
        "Rewind for a reaction",
        "Cancel the waiting action",
    )
    calls = {overrule, rewind, abandon}
    assert calls <= greyed(melee, "Encounter")
    melee.drag("Tor", "T5")
    assert calls - greyed(melee, "Encounter") == {overrule}
    melee.script("next\nnext\ndice 15 4\nGar attack Tor")
    assert calls - greyed(melee, "Encounter") == {abandon}
    melee.key("Return")
    assert calls - greyed(melee, "Encounter") == {rewind}


def test_many_barred_forms_of_an_action_are_put_away_behind_the_allowed(melee):
    melee.script("add Far at=B5 init=1 $fighter\nadd Off at=B6 init=1 $fighter")
    melee.right_click("Gar")
    forms = entries(melee.choose("Maneuver", "Aid Another"))
    assert list(forms) == ["Mage, attack", "Mage, AC", "Not now"]
    assert "Far, attack" in [path[-1] for path, _ in walk(forms["Not now"].menu())]
    melee.key("Esc", "Esc", "Esc")


def test_only_the_holder_is_offered_to_hand_over_the_prize(melee):
    melee.script("prize the Key holder=Tor visible")
    for name, offered in (("Tor", True), ("Gar", False)):
        kinds = listed_actions(melee.game.fight, melee.script.id(name))
        assert ("Hand over the prize" in {kind.title for kind in kinds}) == offered


@pytest.mark.parametrize("fog", ["off", "hand", "sight 20"])
@pytest.mark.parametrize("stopped", [False, True], ids=["between acts", "at a stop"])
def test_every_menu_opens_whoever_is_under_fog(gm, fog, stopped):
    gm.script(
        "add Tor $fighter at=E5 init=20\nadd Gar $grunt at=F5 init=10\n"
        f"add Far $giant at=Y15 init=5\nadd Sneak $grunt at=C9 hidden=yes init=1\nfog {fog}\n"
        "react foes opportunity offer\nreact foes protect always\nstart alert"
        + "\nTor move B5"
        * stopped
    )
    assert bool(gm.game.question) == stopped
    bar = (each for menu in gm.window.menuBar().actions() for each in walk(menu.menu()))
    ticked = [path for path, action in bar if action.isChecked()]
    assert ("Reactions and dice", "Foes", "Protect", "Always") in ticked
    for name in ("Tor", "Gar", "Far", "Sneak"):
        menu = gm.right_click(name)
        assert ("Reactions and dice", "Every reaction", "Never") in dict(walk(menu))
        menu.close()


def test_no_menu_of_the_bar_is_too_long_to_scan(melee):
    for action in melee.window.menuBar().actions():
        action.menu().aboutToShow.emit()
        assert len([each for each in action.menu().actions() if each.text()]) <= 16, action.text()

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.gm import LEFT, PLAIN
from tracker.game import library
from tracker.game.library import bestiary_shelf, own_bestiary
from tracker.gm.fight.creature_panel import CreaturePanel
from tracker.gm.prepare.form import SECTIONS
from tracker.gm.prepare.level_line import LevelLine
from tracker.model.creature import Creature

SHIFT = Qt.KeyboardModifier.ShiftModifier


def sheet_of(gm, name):
    return gm.game.fight.sheet(gm.script.id(name))


def listed(browser):
    return [each.sheet.name for each in browser.list.entries]


def fill(gm, editor, **texts):
    for key, text in texts.items():
        for title in SECTIONS:
            editor.unfold(title)
        editor.fields[key].setFocus()
        editor.fields[key].selectAll()
        gm.type(text) if text else gm.key("Backspace")
        gm.key("Tab")


def test_monsters_join_a_fight_in_three_inputs(gm):
    gm.script("add Tor $fighter init=5\nstart")
    with gm.budget(3):
        gm.key("F5")
        gm.enter("orc x4")
        gm.enter()
    gm.script("show => order#=5")


def test_a_row_is_dragged_to_the_map_and_nowhere_else(gm, browser):
    gm.key("F5")
    gm.type("ogre cr 3 giant")
    assert listed(browser) == ["Ogre"]
    rows, view = browser.list.viewport(), gm.window.map
    start = browser.list.visualRect(browser.list.currentIndex()).center()
    for end in (
        gm.window.command_bar.geometry().center(),
        view.geometry().topLeft() + gm.spot("F6"),
    ):
        end = rows.mapFromGlobal(view.parentWidget().mapToGlobal(end))
        QTest.mousePress(rows, LEFT, PLAIN, start)
        QTest.mouseMove(rows, end)
        QTest.mouseRelease(rows, LEFT, PLAIN, end)
    gm.script("show Ogre => at=F6")
    assert gm.game.fight.count(Creature) == 1 and view.tool is gm.window.play


def test_an_edited_shipped_creature_becomes_the_gms_own_until_it_is_removed(gm, browser):
    gm.key("F5")
    gm.type("ogre")
    gm.click(browser.edit)
    fill(gm, gm.dialog().editor, hp="50")
    gm.enter()
    assert browser.list.entry.source == "own"
    gm.activate()
    gm.command("add ogre")
    gm.script("show Ogre => hp=50")
    gm.click(browser.more)
    with gm.answering("Remove"):
        gm.choose("Remove")
    assert not own_bestiary() and browser.list.entry.sheet.hp == 29


def test_a_damaged_bestiary_is_named_and_the_shipped_one_still_shows(gm, data_folder):
    bestiary_shelf().path.write_bytes(b"not a shelf" * 500)
    gm.key("F5")
    gm.enter("wolf")
    gm.enter()
    gm.script("show Wolf => hp=13")


def test_a_player_character_is_typed_straight_through_and_kept(gm):
    gm.key("Ctrl+Shift+C")
    for text in ("Kael", "", "ftr 6", "17", "13", "14", "", "", "", " full plate", "longsword"):
        gm.type(text)
        gm.key("Tab")
    editor = gm.dialog().editor
    assert (editor.fields["ac"].text(), editor.fields["ac"].placeholderText()) == ("", "19")
    assert editor.attacks["melee"].text() == "longsword +9/+4 (1d8+3/19-20)"
    gm.enter()
    gm.script("show Kael => hp=49")
    assert [each.sheet.bab for each in library.saved_party()] == [6]


def test_the_dialog_loses_nothing_to_a_mistake_or_to_escape(gm):
    gm.key("Ctrl+Shift+C")
    dialog = gm.dialog()
    fill(gm, dialog.editor, name="Ann", hp="lots")
    gm.enter()
    assert "Hit points" in dialog.editor.problem.text() and dialog.editor.fields["hp"].hasFocus()
    with gm.answering("Cancel"):
        gm.key("Esc")
    assert dialog.isVisible() and not gm.game.fight.count(Creature)


def test_the_panel_edits_in_steps_and_notes_being_typed_reach_their_own_creature(gm):
    gm.script("add Ann melee=club init=2\nadd Bob init=1\nstart alert")
    gm.key("Ctrl+E")
    editor = gm.window.panels.open(CreaturePanel).numbers
    fill(gm, editor, bab="4", str="14")
    assert sheet_of(gm, "Ann").weapons[0].bonus == 6
    gm.script("undo")
    assert (sheet_of(gm, "Ann").weapons[0].bonus, editor.fields["str"].text()) == (4, "")
    editor.notes.setFocus()
    gm.type("owes money")
    gm.script("next")
    QApplication.processEvents()
    assert (sheet_of(gm, "Ann").notes, sheet_of(gm, "Bob").notes) == ("owes money", "")


def test_an_icon_is_chosen_by_its_word(gm):
    gm.script("add Ann side=party")
    gm.key("Ctrl+E")
    QTest.qWait(10)
    gm.click(gm.window.panels.open(CreaturePanel).numbers.looks)
    gm.enter("wolf")
    assert sheet_of(gm, "Ann").icon == "face.wolf"


def test_a_dropped_portrait_is_small_and_goes_wherever_its_creature_does(gm, drop, picture):
    gm.script("add Ann side=party at=C3\nadd Grukk at=F3")
    gm.window.files.may_leave = lambda: True

    def portrait(name):
        return QImage.fromData(gm.game.copy.picture(sheet_of(gm, name).portrait)).size().toTuple()

    drop(picture, "Ann")
    drop(picture, "Grukk")
    for script in ("duplicate\nGrukk keep\nonward", "party keep\nnew\nparty"):
        gm.script(script)
        assert portrait("Ann") == (320, 320)
    gm.script("new")
    gm.command("add grukk")
    assert portrait("Grukk") == (320, 320)


def test_a_boxed_group_is_moved_copied_to_another_encounter_and_held_back(gm):
    gm.script("add Ann at=C3\nadd Bob at=E4\nadd Cat at=K9")
    gm.drag("B2", "F5", SHIFT)
    gm.drag("Ann", "D6")
    gm.script("show Bob => at=F7\nshow Cat => at=K9")
    gm.key("Ctrl+C")
    with gm.answering("Don’t save"):
        gm.key("Ctrl+N")
    gm.right_click("J2")
    gm.choose("Paste here")
    gm.script("show Ann => at=J2\nshow Bob => at=L3")
    gm.key("Ctrl+R")
    assert not any(each.at for each in gm.game.fight.all(Creature))
    gm.key("Ctrl+R", "Ctrl+D")
    gm.script("show Bob => at=L3\ndistance Bob 'Bob 2' => feet=5")


def test_next_encounter_leaves_nothing_behind_unless_the_gm_says_so(gm):
    gm.script("add Ann side=party hp=20\nAnn -5\nadd orc")
    with gm.answering("Cancel"):
        gm.key("Ctrl+Shift+N")
    assert gm.game.fight.count(Creature) == 2
    with gm.answering("Don’t save"):
        gm.key("Ctrl+Shift+N")
    gm.script("show Ann => hp=15\nshow Orc => refused")


def test_the_encounter_level_shows_until_the_fight_starts(gm, saved_party):
    line = gm.window.findChild(LevelLine)
    gm.key("Ctrl+Shift+P")
    assert not line.isVisible()
    gm.script("add 4 ogre")
    assert (line.level.text(), line.verdict.text()) == (
        "Encounter level 7",
        "Very difficult at level 5",
    )
    gm.script("rolls all rolled\nstart")
    assert not line.isVisible()


def test_the_log_is_exported_from_the_menu(gm, tmp_path):
    gm.script("add Ann init=2\nadd Spy hidden=yes init=1\nstart")
    with gm.answering(tmp_path / "log"):
        gm.menu("File", "Export the log", "For players, as a web page")
    page = (tmp_path / "log.html").read_text("utf-8")
    assert "<h2>Round 1</h2>" in page and "Spy" not in page

"""New, Open, Save and recovery, and the habits of a desktop program."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from tests.support.gm import Gm, entries
from tracker import app
from tracker.canvas.theme import colours
from tracker.gm.fight.strip import OFFER_KEYS
from tracker.gm.help.shortcuts import shortcuts
from tracker.gm.kit.menu_bar import sequences
from tracker.gm.kit.options import listed_actions
from tracker.gm.kit.registry import ITEMS


@pytest.fixture
def saved(melee, tmp_path):
    with melee.answering(tmp_path / "crypt"):
        melee.key("Ctrl+S")
    return tmp_path / "crypt.encounter"


def test_saving_names_the_window_and_the_next_change_marks_it(melee, saved):
    assert saved.exists()
    assert melee.window.windowTitle().startswith("crypt[*]")
    assert not melee.window.isWindowModified()
    melee.key("N")
    assert melee.window.isWindowModified()
    melee.key("Ctrl+Z")
    assert not melee.window.isWindowModified()


def test_undo_names_its_step(melee):
    melee.script("Tor engage Gar")
    assert "Undo Engage" in entries(melee.menu("Edit"))


@pytest.mark.parametrize(("answer", "left"), [("Cancel", 4), ("Don’t save", 0)])
def test_new_asks_before_unsaved_work_goes(melee, answer, left):
    with melee.answering(answer):
        melee.key("Ctrl+N")
    melee.script(f"show => order#={left}")


def test_a_recent_file_opens_from_the_menu_with_the_player_window_blank(melee, saved):
    melee.key("F7")
    screen = melee.window.sharing.player_window
    melee.activate()
    melee.key("Ctrl+N")
    melee.menu("File", "Open recent", "crypt")
    melee.script("show => turn=Tor")
    assert melee.window.sharing.player_window is screen
    assert screen.isVisible()
    assert screen.blank
    assert screen.parent() is None


def test_a_dropped_file_opens(melee, saved, qtbot):
    melee.key("Ctrl+N")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(saved))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    melee.window.dropEvent(QDropEvent(QPointF(500, 300), Qt.DropAction.CopyAction, data, *buttons))
    qtbot.waitUntil(lambda: melee.game.copy.path == saved)
    melee.script("show => turn=Tor")


def test_a_file_that_fails_to_open_harms_neither_encounter(melee, saved, tmp_path):
    broken, whole = tmp_path / "b.encounter", saved.read_bytes()
    broken.write_bytes(whole[: len(whole) // 2])
    with melee.answering(broken):
        melee.key("Ctrl+O")
    assert "b.encounter" in melee.notice
    melee.key("N", "Ctrl+S")
    assert broken.read_bytes() == whole[: len(whole) // 2]
    melee.script(f'open "{saved}"\nshow => turn=Mage order#=4')


def test_a_file_changed_by_somebody_else_is_not_overwritten_unasked(melee, saved):
    saved.write_bytes(b"theirs")
    melee.key("N")
    with melee.answering("Cancel"):
        melee.key("Ctrl+S")
    assert saved.read_bytes() == b"theirs"
    with melee.answering("Replace it"):
        melee.key("Ctrl+S")
    assert not melee.window.isWindowModified()


def test_after_a_crash_the_fight_is_offered_back_with_its_question_and_history(
    melee, tmp_path, qtbot
):
    melee.click("Mage")
    melee.key("Del")
    melee.script("next\nGar attack Tor")
    melee.game.close(keep=True)
    again = Gm(tmp_path)
    app.start(again.window, None, sample=False)
    qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    again.dialog().accept()
    again.activate()
    assert again.offers == ["Tor: Quick Dodge", "Tor: Out-of-Turn Dodge"]
    again.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    again.script("show Mage => hp=25")
    again.close()


def test_the_layout_and_theme_are_remembered_and_can_be_reset(gm, tmp_path):
    gm.window.splitter.setSizes([320, 700, 340])
    sizes = gm.window.splitter.sizes()
    gm.menu("View", "Light theme")
    assert (colours().name, gm.desk.settings.value("theme")) == ("light", "light")
    gm.menu("View", "Light theme")
    gm.window.close()
    again = Gm(tmp_path)
    assert again.window.splitter.sizes()[0] == sizes[0]
    again.menu("View", "Reset the layout")
    assert again.window.splitter.sizes()[0] < sizes[0]
    again.close()


def test_the_window_fits_a_small_laptop_at_150_percent(melee):
    for kind in melee.window.panels.kinds:
        melee.window.panels.open(kind)
    least = melee.window.minimumSizeHint()
    assert least.width() <= 1366 / 1.5
    assert least.height() <= 728 / 1.5


def test_no_two_commands_share_a_key(gm):
    window = gm.window
    keys = [
        *(each.toString() for item in ITEMS for each in sequences(item)),
        *(kind.key for kind in listed_actions() if kind.key),
        *(kind.shortcut for kind in (*window.tools.kinds, *window.panels.kinds)),
        *OFFER_KEYS,
        "S",
    ]
    assert sorted(keys) == sorted(set(keys))


def test_one_key_shows_the_shortcuts(gm):
    gm.key("?")
    assert gm.dialog().windowTitle() == "Shortcuts"
    assert shortcuts(gm.desk)["Players"]["Freeze"] == "F8 or Ctrl+Shift+F"


def test_the_first_start_leads_to_an_attack_in_four_inputs(gm):
    app.start(gm.window, None, sample=False)
    with gm.budget(4):
        gm.click(gm.button("Road ambush"))
        assert "onto a foe to attack" in gm.window.strip.advice
        gm.drag("Kael", "Ogre")
        gm.enter("12")
        gm.enter("6")
    gm.script("show Ogre => hp=20")

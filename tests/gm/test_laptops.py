"""A laptop: one screen, a trackpad, no function keys, and perhaps a Mac's names for the rest."""

import ast
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QRegion, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QWidget

import tracker
from tests.support.gm import entries, walk
from tracker.canvas import keys
from tracker.gm.help.shortcuts import shortcuts
from tracker.gm.sharing import placement

PC_ONLY = re.compile(r"\b(Ctrl|Alt|Del|Insert|F\d+)\b")


@pytest.fixture
def mac(monkeypatch):
    """Ask for it before `gm`."""
    for module in (keys, placement):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))


def bindings(window):
    actions = [each.shortcuts() for each in window.findChildren(QAction)]
    others = [each.keys() for each in window.findChildren(QShortcut)]
    return [[key.toString() for key in each] for each in actions + others if each]


def press_in(window, chord):
    window.activateWindow()
    # A dialog counts as active while its parent still has the keyboard.
    assert any(
        QApplication.focusWindow() is window.windowHandle() or QTest.qWait(20) for _ in range(250)
    )
    combination = QKeySequence(chord)[0]
    QTest.keyClick(window.windowHandle(), combination.key(), combination.keyboardModifiers())


def test_on_a_mac_every_command_has_a_key_without_fn_and_none_shares_one(mac, gm):
    found = bindings(gm.window)
    needs_fn = re.compile(r"\b(F\d+|Del|Ins|Home|End|PgUp|PgDown)$")
    assert [each for each in found if all(map(needs_fn.search, each))] == []
    every = [key for each in found for key in each]
    assert sorted(every) == sorted(set(every))
    # Windows sends AltGr as Ctrl+Alt, and macOS keeps the others for itself.
    assert not [key for key in every if re.fullmatch(r".*Alt\+(Shift\+)?.|Ctrl\+(H|M|Space)", key)]


def test_on_a_mac_the_menus_tooltips_and_shortcut_page_use_its_names(mac, gm):
    gm.script("add Tor at=E5 $fighter")
    gm.click("Tor")
    texts = [key for section in shortcuts(gm.desk).values() for key in section.values()]
    texts += [each.toolTip() for each in gm.window.findChildren(QWidget)]
    for title in gm.window.menuBar().actions():
        texts += [action.text().partition("\t")[2] for _, action in walk(title.menu())]
    assert [text for text in texts if PC_ONLY.search(text)] == []
    assert entries(gm.menu("Players"))["Freeze"].text() == "Freeze\t⇧⌘F"


def test_no_sentence_names_a_key_except_through_key_name():
    """Many are made as a module loads, where the test above cannot make them a Mac's."""
    literal = []
    for path in Path(tracker.__file__).parent.glob("gm/**/*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        named = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) == "key_name"]
        notes = [n for n in nodes if isinstance(n, ast.Expr) and isinstance(n.value, ast.Constant)]
        excused = {each for node in named + notes for each in ast.walk(node)}
        texts = [str(n.value) for n in nodes if isinstance(n, ast.Constant) and n not in excused]
        if path.name != "shortcuts.py":
            literal += [text for text in texts if " " in text and re.search(r"Ctrl|\bAlt\b", text)]
    assert literal == []


def test_the_menu_bar_is_the_trackers_own_and_the_keyboard_reaches_it(gm):
    assert not gm.window.menuBar().isNativeMenuBar()
    gm.key("Ctrl+Shift+X")
    assert "Save" in entries(QApplication.activePopupWidget())
    QApplication.activePopupWidget().close()


def test_backspace_removes_on_a_mac_but_not_while_typing(mac, gm):
    gm.script("add Orc at=E5")
    gm.click("Orc")
    gm.key("Ctrl+K", "Backspace", "Esc")
    gm.script("show Orc")
    gm.key("Backspace")
    gm.script("show Orc => refused")


@pytest.mark.parametrize(("freeze", "blank"), [("F8", "F9"), ("Ctrl+Shift+F", "Ctrl+Shift+B")])
@pytest.mark.parametrize("where", ["own", "players", "preview", "form", "question"])
def test_freeze_and_blank_work_from_any_window(gm, where, freeze, blank):
    sharing = gm.window.sharing
    press_in(gm.window, "Ctrl+P")
    window = sharing.player_window.window() if where == "players" else gm.window
    if where == "preview":
        press_in(gm.window, "Ctrl+Shift+L")
        window = gm.dialog()
    elif where in ("form", "question"):
        window = QDialog(gm.window)
        QLineEdit(window).setFocus()
        kinds = Qt.WindowModality
        window.setWindowModality(kinds.WindowModal if where == "form" else kinds.ApplicationModal)
        window.show()
    for chord, state in [(freeze, (True, False)), (blank, (True, True)), (freeze, (False, True))]:
        press_in(window, chord)
        assert (sharing.frozen, sharing.blank) == state
    window.hide()


def test_a_turns_keys_do_nothing_in_the_player_window(gm):
    gm.script("add Tor at=E5 init=9\nadd Orc at=G5 init=3\nstart")
    gm.key("F7")
    press_in(gm.window.sharing.player_window.window(), "N")
    gm.script("show => turn=Tor")


@pytest.fixture
def screen(gm):
    """The GM's window fills it. Its panel is put away, to fit the smallest screen of a test."""
    gm.key("Ctrl+B")
    QApplication.processEvents()
    room = gm.window.screen().availableGeometry()
    gm.window.setGeometry(room)
    QApplication.processEvents()
    return room


def uncovered(gm, screen):
    QTest.qWait(100)
    theirs = gm.window.sharing.player_window.window().geometry().intersected(screen)
    return QRegion(theirs).subtracted(QRegion(gm.window.frameGeometry())).boundingRect()


def test_on_one_screen_a_strip_of_the_player_window_stays_uncovered(mac, gm, screen):
    gm.key("Ctrl+P")
    assert 12 <= uncovered(gm, screen).width() <= 40
    assert gm.window.sharing.player_window.window().width() >= min(1280, screen.width() - 10)
    gm.window.setGeometry(screen)
    assert uncovered(gm, screen).isEmpty()
    gm.window.sharing.open()
    assert uncovered(gm, screen).width() >= 12


def test_windows_paints_a_covered_window_so_the_gm_keeps_the_screen(gm, screen, monkeypatch):
    monkeypatch.setattr(placement, "sys", SimpleNamespace(platform="win32"))
    before = gm.window.size()
    gm.key("Ctrl+P")
    assert gm.window.size() == before


def test_on_wayland_it_takes_the_keys_back_and_does_not_say_behind(gm, monkeypatch):
    wayland = SimpleNamespace(platformName=lambda: "wayland")
    monkeypatch.setattr(placement, "QGuiApplication", wayland)
    gm.key("Ctrl+P")
    gm.window.sharing.player_window.window().activateWindow()
    QTest.qWait(100)
    assert QApplication.activeWindow() is gm.window
    assert "edge" in gm.notice and "behind" not in gm.notice
    gm.window.sharing.open()
    QTest.qWait(100)
    assert QApplication.activeWindow() is gm.window.sharing.player_window.window()

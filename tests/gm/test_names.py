"""Odd names stay text everywhere, and no name or dialog outgrows a laptop at 150%."""

import html

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QWidget

from tests.support.gm import walk
from tracker.commands.words import quoted
from tracker.gm.kit.board import Board
from tracker.gm.stakes.stakes_panel import StakesPanel

BOLD, LONG = "<b>Grük</b>", "Sir " + "Featherstonehaugh" * 6
NAMES = [BOLD, 'O\'Neil "the Red"', "A&B", "next", "龍", LONG]
ROOM = 1366 / 1.5, 728 / 1.5


@pytest.fixture
def odd(gm):
    """The first three are the party. A foe is about to roll against one of them."""
    lines = [
        f"add {quoted(name)} side={'party' if index < 3 else 'foes'} init={10 + index} hp=30 "
        f'at={"EF"[index // 3]}{4 + index % 3} bab=5 caster="wizard 9" melee="club +5 (1d6)"'
        for index, name in enumerate(NAMES)
    ]
    lines += [f"cliche {quoted(name)} Brawler 3" for name in NAMES]
    lines += [f"person {quoted(name)} goal={quoted(name)}" for name in NAMES[3:]]
    lines += [f"prize {quoted(BOLD)} holder={quoted('A&B')} visible", "start alert"]
    for line in (*lines, f"{quoted(LONG)} attack {quoted('A&B')}"):
        gm.window.command_bar.shell.run(line)
    assert gm.game.question
    return gm


def check_tooltip(text):
    assert BOLD not in text
    assert "A&B" not in text


def check(top):
    """Returns the words that it shows."""
    words = []
    for widget in top.findChildren(QWidget):
        check_tooltip(widget.toolTip())
        if isinstance(widget, QLabel) and BOLD in widget.text():
            assert widget.textFormat() == Qt.TextFormat.PlainText, widget.text()
        if isinstance(widget, QAbstractButton):
            assert "A&B" not in widget.text()
        if isinstance(widget, QLabel):
            words.append(widget.text())
        if isinstance(widget, Board):
            words.append(widget.accessibleName())
    least = top.minimumSizeHint().expandedTo(top.minimumSize())
    assert least.width() <= ROOM[0] and least.height() <= ROOM[1], (top.windowTitle(), least)
    return " ".join(words)


def test_panels_the_strip_and_tooltips_show_names_as_they_are(odd):
    window = odd.window
    assert "A&B: Quick Dodge" in odd.offers
    for name in NAMES:
        id = next(row.key for row in window.left.order.rows if row.name == name)
        odd.desk.select([id])
        for kind in window.panels.kinds:
            window.panels.open(kind)
            assert name in check(window)
        square = odd.game.fight.creature(id).at
        assert window.play.tooltip(window.play.pointer_on(square)).startswith(name)
    for page in ("Prize", "Factions", "People", "Duel"):
        window.panels.open(StakesPanel).turn_to(page)
        QApplication.processEvents()
        check(window)
    assert any(BOLD in each.text for each in window.left.log.entries)


@pytest.mark.parametrize("square", ["E4", "E5"])
def test_menus_and_the_dialogs_that_they_open_show_names_as_they_are(monkeypatch, odd, square):
    odd.key("Return")
    window, opened = odd.window, set()
    window.files.ask_path = lambda *_, **__: None
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getExistingDirectory", lambda *_: "")
    odd.click(square)
    for name in ("File", "View", "Party", "Encounter", "Creature", "Players", "Help"):
        menu = odd.menu(name)
        menu.close()
        for path, action in walk(menu):
            check_tooltip(action.toolTip() if action.toolTip().startswith("<p") else "")
            assert "A&B" not in action.text()
            asks = path[-1].endswith("…") or name == "Help" or path[-1] in ("Preview", "Longer log")
            if asks and square == "E4" and path[-1] not in opened and name != "File":
                opened.add(path[-1])
                action.trigger()
                for dialog in filter(QWidget.isVisible, window.findChildren(QDialog)):
                    check(dialog)
                    dialog.done(0)
                while popup := QApplication.activePopupWidget():
                    popup.close()
                window.desk.put_away()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert square != "E4" or {"Saving throws…", "Add a player character…"} <= opened


def test_an_exported_log_holds_names_as_text(odd, tmp_path):
    for ending, written in (("txt", BOLD), ("html", html.escape(BOLD))):
        path = tmp_path / f"log.{ending}"
        odd.window.command_bar.shell.run(f"export {quoted(str(path))} gm")
        text = path.read_text(encoding="utf-8")
        assert written in text and "龍" in text
        assert (BOLD in text) == (ending == "txt")

"""Random clicks and keys in the real window: nothing crashes, and nothing piles up."""

import gc
import random
from typing import NamedTuple

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMenu, QMessageBox, QWidget

from tests.benchmarks.timing import resident_megabytes
from tests.support.gm import LEFT, PLAIN, Gm
from tests.support.soak import seeds
from tracker.commands.samples import samples
from tracker.gm.kit.menu_bar import sequences
from tracker.gm.kit.options import listed_actions
from tracker.gm.kit.registry import ITEMS
from tracker.model.creature import Creature

INPUTS_A_ROUND = 250
_KEYS = "Return Return Return Return Esc Tab Space Up Down Left Right . , Q W E S N N F Backspace"
_TEXTS = ["1", "4", "12", "20", "=15", "2d6", "prone", "orc", "<b>x", "add orc", "B3", "-3"]


class Monkey:
    """It plays inside dialogs and menus too, but never lets a file dialog touch the disk."""

    def __init__(self, gm, seed):
        self.gm, self.dice, self.left = gm, random.Random(seed), 0
        window = gm.window
        self.keys = [
            *_KEYS.split() * 3,
            *(
                each.toString()
                for item in ITEMS
                if item.title != "Quit"
                for each in sequences(item)[:1]
            ),
            *[kind.key for kind in listed_actions() if kind.key] * 2,
            *(kind.shortcut for kind in (*window.tools.kinds, *window.panels.kinds)),
        ]
        # A blocking dialog has an event loop of its own, in which only a timer can go on.
        self._timer = QTimer(interval=0)
        self._timer.timeout.connect(self._inside_a_dialog)

    def play(self, inputs):
        self.left = inputs
        self._timer.start()
        while self.left > 0:
            self.input()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.tidy()
        self._timer.stop()

    def _inside_a_dialog(self):
        top = QApplication.activeModalWidget()
        if isinstance(top, QMessageBox) and self.dice.random() < 0.3:
            self.dice.choice(top.buttons()).click()
        elif top and self.gm.window.thread().loopLevel() > 0:
            top.reject()

    def tidy(self):
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in self.gm.window.findChildren(QDialog):
            dialog.done(0)
        self.gm.window.desk.put_away()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def input(self):
        self.left -= 1
        popup, luck = QApplication.activePopupWidget(), self.dice.random()
        dialogs = [each for each in self.gm.window.findChildren(QDialog) if each.isVisible()]
        if isinstance(popup, QMenu):
            self._in_menu(popup)
        elif popup:
            QTest.keyClick(popup, self.dice.choice([Qt.Key.Key_Down, Qt.Key.Key_Return]))
        elif dialogs and (luck < 0.15 or isinstance(dialogs[-1], QFileDialog)):
            dialogs[-1].reject()
        elif luck < 0.4:
            self.gm.key(self.dice.choice(self.keys))
        elif luck < 0.5:
            self.gm.type(self.dice.choice(_TEXTS))
        elif dialogs or luck < 0.65:
            self._click_within(dialogs[-1] if dialogs else self.gm.window)
        elif luck < 0.68:
            self.gm.menu(
                self.dice.choice(self.gm.window.menuBar().actions()).text().replace("&", "")
            )
        else:
            self._on_map()

    def _in_menu(self, menu):
        enabled = (each for each in menu.actions() if each.isEnabled())
        actions = [each for each in enabled if each.text().split("\t")[0] not in ("", "Quit")]
        if not actions or self.dice.random() < 0.1:
            menu.close()
            return
        menu.setActiveAction(action := self.dice.choice(actions))
        if not action.menu():
            QTest.keyClick(menu, Qt.Key.Key_Return)

    def _point_in(self, widget):
        return QPoint(*(self.dice.randrange(max(1, size)) for size in widget.size().toTuple()))

    def _click_within(self, top):
        leaves = [
            each
            for each in top.findChildren(QWidget)
            if each.isVisible() and each.window() is top and each is not self.gm.window.menuBar()
        ]
        if leaves:
            widget = self.dice.choice(leaves)
            QTest.mouseClick(widget, LEFT, PLAIN, self._point_in(widget))

    def _spot(self):
        view, fight = self.gm.window.map, self.gm.game.fight
        placed = [each for each in fight.all(Creature) if each.at]
        acting = [each for each in placed if each.id == self.gm.desk.current]
        if not placed or self.dice.random() < 0.3:
            return self._point_in(view)
        square = self.dice.choice(placed + acting * len(placed)).at
        near = (each + self.dice.choice([0, 0, 0, 1, -1, 2]) for each in square)
        return view.position_of(tuple(near))

    def _on_map(self):
        view, start, luck = self.gm.window.map, self._spot(), self.dice.random()
        modifiers = Qt.KeyboardModifier
        keys = self.dice.choice([PLAIN] * 6 + [modifiers.ShiftModifier, modifiers.ControlModifier])
        if luck < 0.25:
            reason = QContextMenuEvent.Reason.Mouse
            QApplication.sendEvent(view, QContextMenuEvent(reason, start, view.mapToGlobal(start)))
        elif luck < 0.35:
            QTest.mouseDClick(view, LEFT, keys, start)
        elif luck < 0.45:
            QTest.mouseMove(view, start)
            view.tool.tooltip(view.pointer_at(start.toPointF()))
        else:
            end = self._spot() if luck < 0.85 else start
            QTest.mousePress(view, LEFT, keys, start)
            QTest.mouseMove(view, end)
            if self.dice.random() < 0.1:
                self.gm.key(self.dice.choice(["Space", "S", "Esc", "N", "Ctrl+Z", "Del"]))
            QTest.mouseRelease(view, LEFT, keys, end)


class Census(NamedTuple):
    objects: int
    widgets: int


def census(gm, strangers=()):
    """Counted on an empty encounter, with every panel made, so that only a leak changes it.

    `strangers` are the windows that earlier tests left behind.
    """
    gm.game.new()
    for kind in gm.window.panels.kinds:
        gm.window.panels.open(kind)
    for menu in gm.window.menuBar().actions():
        menu.menu().aboutToShow.emit()  # A menu keeps the entries that it last showed.
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    ours = [each for each in QApplication.allWidgets() if _root(each) not in strangers]
    return Census(len(gm.window.findChildren(QObject)), len(ours))


def _root(widget):
    return _root(parent) if (parent := widget.parentWidget()) else widget


@pytest.mark.usefixtures("qtbot")
def test_random_input_never_crashes_or_leaks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    strangers = set(QApplication.topLevelWidgets())
    gm, fights = Gm(tmp_path), [each.records() for each in samples()]
    gm.key("F7")

    def play(seed):
        gm.game.new(records=fights[seed % len(fights)])
        gm.activate()
        Monkey(gm, seed).play(INPUTS_A_ROUND)
        return census(gm, strangers)

    for seed in seeds(3):
        counts = play(seed)
        if seed % 40 == 0:
            print(f"round {seed}: {counts}, {resident_megabytes():.0f} MB")
    # Parts are made when first needed, so a leak is what the same inputs add when repeated.
    first, *_, last = [play(0) for _ in range(3)]
    print(f"at the end: {last}, {resident_megabytes():.0f} MB")
    gm.close()
    assert last.objects <= first.objects + 10
    assert last.widgets <= first.widgets + 10
    assert last.objects < 2_000

"""Drives the real window with real input events, and counts them.

Each click, drag and shortcut counts once, and so does Enter. Typing text does not count.
"""

from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMainWindow,
    QMenu,
    QMessageBox,
)

from tests.support.battle import Battle
from tracker.app import make_window
from tracker.grid.squares import square_named

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Gm:
    def __init__(self, folder, seed=1):
        self.window = make_window(seed)
        self.desk, self.game = self.window.desk, self.window.desk.game
        self.script = Battle(folder, self.game)
        """Runs commands and checks expectations without counting as input."""
        self.inputs = 0
        self.window.resize(1366, 768)
        self.window.show()
        self.activate()

    def activate(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window), [
            QApplication.activeWindow(),
            *(each for each in QApplication.topLevelWidgets() if each.isVisible()),
        ]
        self.window.map.setFocus()

    def close(self):
        """Lets unsaved work go, and waits for the widgets to be deleted."""
        sharing = self.window.sharing
        self.window.files.may_leave = lambda: True
        self.window.close()
        if sharing.made:
            sharing.player_window.deleteLater()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def notice(self):
        return self.window.notices.text

    @property
    def offers(self):
        return [each.words for each in self.offer_buttons]

    @property
    def offer_buttons(self):
        strip = self.window.strip
        rows = [strip, *[strip.second_row] * bool(strip.second_row)]
        return [each for row in rows for each in row.buttons if each.push.look.key_first]

    @contextmanager
    def budget(self, most):
        before = self.inputs
        yield
        assert self.inputs - before <= most

    def dialog(self):
        """The dialog on top."""
        QApplication.processEvents()
        shown = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        assert shown
        return shown[-1]

    def button(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        return next(b for b in buttons if b.isVisible() and b.text().replace("&", "") == text)

    @contextmanager
    def answering(self, *answers):
        """Answers the dialogs that block, in order: a path for a file dialog, or a button."""
        waiting, timer = list(answers), QTimer(interval=5)

        def answer():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QFileDialog) and waiting:
                self.inputs += 1
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(waiting.pop(0)))
                dialog.accept()
            elif isinstance(dialog, QMessageBox) and waiting:
                self.click(self.button(waiting.pop(0), dialog))

        timer.timeout.connect(answer)
        timer.start()
        yield
        timer.stop()
        assert not waiting
        if self.window.isVisible() and not QApplication.activeModalWidget():
            self.activate()

    def spot(self, where):
        """The middle of a square, or of a creature's top-left square, on the map."""
        square = square_named(where) or self.game.fight.creature(self.script.id(where)).at
        self.window.map.ensure_visible([square])
        return self.window.map.position_of(square)

    def _focused(self):
        QApplication.processEvents()
        active = QApplication.activeWindow()
        if not QApplication.activePopupWidget() and not (
            isinstance(active, QDialog | QMainWindow) and active.isVisible()
        ):
            # With no window manager, nothing gives the keys back when a menu or dialog closes.
            top = QApplication.activeModalWidget() or self.window
            top.activateWindow()
            QApplication.processEvents()  # Its closed dialog may still count as it.
            QTest.qWaitForWindowActive(top)
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.window

    def key(self, *chords):
        for chord in chords:
            self.inputs += 1
            combination = QKeySequence(chord)[0]
            QTest.keyClick(self._focused(), combination.key(), combination.keyboardModifiers())

    def hold(self, chord, repeats=5):
        """Presses a key until the system has repeated it."""
        self.inputs += 1
        combination = QKeySequence(chord)[0]
        key, modifiers = combination.key(), combination.keyboardModifiers()
        text = chord.lower() if len(chord) == 1 else ""
        for repeated in [False, *[True] * repeats]:
            press = QKeyEvent(QEvent.Type.KeyPress, key, modifiers, text, repeated)
            QApplication.sendEvent(self._focused(), press)

    def type(self, text):
        for letter in text:
            QTest.sendKeyEvent(QTest.KeyAction.Click, self._focused(), _key(letter), letter, PLAIN)

    def enter(self, text=""):
        self.type(text)
        self.key("Return")

    def command(self, line):
        self.key("/")
        self.enter(line)

    def hover(self, where):
        # A pointer that an earlier test left on the very spot would send no event.
        QTest.mouseMove(self.window.map, self.spot(where) + QPoint(1, 1))
        QTest.mouseMove(self.window.map, self.spot(where))

    def click(self, what, keys=PLAIN):
        """A square or a creature by name, or a widget."""
        self.inputs += 1
        if isinstance(what, str):
            QTest.mouseClick(self.window.map, LEFT, keys, self.spot(what))
        else:
            assert what.isVisible() and what.isEnabled()
            middle = (
                QPoint(8, what.height() // 2) if isinstance(what, QAbstractButton) else QPoint()
            )
            QTest.mouseClick(what, LEFT, keys, middle)

    def double_click(self, where):
        """A square or a creature by name, or a widget."""
        self.inputs += 1
        widget = self.window.map if isinstance(where, str) else where
        spot = self.spot(where) if isinstance(where, str) else widget.rect().center()
        # Through the system's window, so that each click goes to whatever lies there by then.
        top = widget.window()
        QTest.mouseDClick(top.windowHandle(), LEFT, PLAIN, widget.mapTo(top, spot))

    def _apart(self, start, end):
        """Whether showing one scrolls the other away."""
        self.spot(start)
        camera = self.window.map.camera
        self.spot(end)
        return camera != self.window.map.camera

    @contextmanager
    def dragging(self, start, end, keys=PLAIN):
        self.inputs += 1
        view = self.window.map
        if self._apart(start, end):
            view.fit()
        first, last = self.spot(start), self.spot(end)
        QTest.mousePress(view, LEFT, keys, first)
        QTest.mouseMove(view, (first + last) / 2)
        QTest.mouseMove(view, last)
        yield
        QTest.mouseRelease(view, LEFT, keys, last)

    def drag(self, start, end, keys=PLAIN):
        with self.dragging(start, end, keys):
            pass

    def right_click(self, where):
        self.inputs += 1
        view, spot = self.window.map, self.spot(where)
        reason = QContextMenuEvent.Reason.Mouse
        QApplication.sendEvent(view, QContextMenuEvent(reason, spot, view.mapToGlobal(spot)))
        return QApplication.activePopupWidget()

    def menu(self, name, *path):
        """Clicks a menu of the bar, and then an entry of it."""
        bar = self.window.menuBar()
        action = next(each for each in bar.actions() if each.text().replace("&", "") == name)
        self.inputs += 1
        QTest.mouseClick(bar, LEFT, PLAIN, bar.actionGeometry(action).center())
        return self.choose(*path) if path else action.menu()

    def choose(self, *path):
        """Clicks an entry of the open menu. Submenus open under the pointer, at no cost."""
        menu = QApplication.activePopupWidget()
        for title in path:
            action = entry(menu, title)
            menu.setActiveAction(action)
            if not action.menu():
                self.inputs += 1
                QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
                QApplication.processEvents()
                return None
            menu = action.menu()
            assert menu.isVisible()
        return menu


def entries(menu: QMenu):
    return {each.text().partition("\t")[0]: each for each in menu.actions() if each.text()}


def walk(menu, above=()):
    """Every entry of a menu and its submenus, with the titles on the way to it."""
    menu.aboutToShow.emit()
    for title, action in entries(menu).items():
        yield (*above, title), action
        if action.menu():
            yield from walk(action.menu(), (*above, title))


def entry(menu, title):
    """The first that can be chosen and has this title, or else begins with it."""
    found = [(each.text().partition("\t")[0], each) for each in menu.actions() if each.isEnabled()]
    exact = [each for text, each in found if text == title]
    close = exact or [each for text, each in found if text.startswith(title)]
    assert close, f"{title} is not among {[text for text, _ in found]}"
    return close[0]


def _key(letter):
    return Qt.Key(ord(letter.upper())) if letter.isascii() else Qt.Key.Key_unknown

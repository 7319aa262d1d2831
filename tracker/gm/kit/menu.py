"""A menu whose entries show users' text plainly, with a cost or a reason beside each."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from tracker.canvas.keys import is_key
from tracker.canvas.text import as_tooltip, elided
from tracker.canvas.theme import TEXT_SIZE, colours, faded
from tracker.gm.kit.widgets import no_mnemonic

_WIDEST_TITLE, _WIDEST_NOTE = 300, 330
_PAUSE = 1.0
"""Seconds after which typing starts on another entry's name."""


def _columns(text: str, note: str) -> str:
    parts = elided(text, _WIDEST_TITLE, TEXT_SIZE), elided(note, _WIDEST_NOTE, TEXT_SIZE)
    return "\t".join(map(no_mnemonic, parts)).rstrip("\t")


class Menu(QMenu):
    """Its greyed entries can still be chosen, which shows the objection and how to overrule it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setToolTipsVisible(True)
        self._sought, self._sought_at = "", 0.0

    def entry(
        self,
        text: str,
        do: Callable[[], object],
        note: str = "",
        *,
        hint: str = "",
        greyed: bool = False,
        checked: bool | None = None,
        explain: Callable[[], object] | None = None,
    ) -> QAction:
        """`note` stands on the right: a `key_name`, a cost or a reason. F1 is `explain`."""
        action = self.addAction(_columns(text, note))
        action.setData(explain)
        action.setToolTip(as_tooltip(hint or (note if greyed else "")) or " ")
        action.setProperty("greyed", greyed)
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        action.triggered.connect(lambda: do())
        return action

    def submenu(
        self, title: str, fill: Callable[["Menu"], object], note: str = "", *, greyed: bool = False
    ) -> "Menu":
        """It is filled each time that it opens, so a closed one costs nothing."""
        menu = Menu(self)
        menu.setTitle(_columns(title, note))
        menu.menuAction().setProperty("greyed", greyed)
        menu.menuAction().setToolTip(as_tooltip(note if greyed else "") or " ")
        menu.aboutToShow.connect(partial(menu.refill, fill))
        self.addMenu(menu)
        return menu

    def refill(self, fill: Callable[["Menu"], object]) -> None:
        for child in self.actions():
            if isinstance(menu := child.menu(), QMenu):
                menu.deleteLater()
        self.clear()
        self._sought = ""
        fill(self)
        if self.isEmpty():
            self.addAction("Nothing here").setEnabled(False)

    @classmethod
    def pop_up(cls, parent: QWidget, place: QPoint, fill: Callable[["Menu"], object]) -> None:
        menu = cls(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.refill(fill)
        menu.popup(place)

    @classmethod
    def drop_from(cls, anchor: QWidget, fill: Callable[["Menu"], object]) -> None:
        """It belongs to the window, because choosing from it may rebuild the anchor."""
        cls.pop_up(anchor.window(), anchor.mapToGlobal(anchor.rect().bottomLeft()), fill)

    def caption(self, text: str) -> None:
        self.addSeparator()
        self.entry(text, lambda: None).setEnabled(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat() and event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return  # The held key that opened it must not choose from it.
        action = self.activeAction()
        if is_key(event, "F1") and action and callable(explain := action.data()):
            while popup := QApplication.activePopupWidget():
                popup.close()
            explain()
        elif self._spells_an_entry(event):
            self._seek(event.text().casefold())
        else:
            super().keyPressEvent(event)

    def _spells_an_entry(self, event: QKeyEvent) -> bool:
        between_words = event.text() == " " and time.monotonic() - self._sought_at < _PAUSE
        plain = Qt.KeyboardModifier.AltModifier not in event.modifiers()
        return plain and (event.text().isalnum() or between_words)

    def _seek(self, letter: str) -> None:
        """Typing goes to an entry by its first letters. One letter again goes to the next such."""
        now = time.monotonic()
        fresh = now - self._sought_at > _PAUSE or self._sought in ("", letter)
        self._sought, self._sought_at = letter if fresh else self._sought + letter, now
        enabled = [each for each in self.actions() if each.isEnabled()]
        found = [each for each in enabled if each.text().casefold().startswith(self._sought)]
        if not found or (not fresh and self.activeAction() in found):
            return
        # Stepping, unlike setActiveAction, leaves a submenu closed while more letters are typed.
        down = QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key.Key_Down, Qt.KeyboardModifier.NoModifier)
        for _ in enabled:
            super().keyPressEvent(down)
            if self.activeAction() in found:
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            for action in self.actions():
                if action.property("greyed") and action is not self.activeAction():
                    painter.fillRect(self.actionGeometry(action), faded(colours().panel, 0.38))

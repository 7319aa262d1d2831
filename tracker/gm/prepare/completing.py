"""Completes the entry of a list that is being typed, such as one feat of several."""

import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from tracker.gm.kit.tools import ENTER

_LAST_ENTRY = re.compile(r"(?:.*(?:[,;:/]| or | and ))?\s*(?:\+?\d+ ?[x×]? )?", re.DOTALL)
_FEWEST_LETTERS, _MOST_SHOWN = 2, 40


class Completing(QObject):
    """Enter or a click takes the lit name. A comma or Tab takes one that alone begins so."""

    def __init__(self, entry: QLineEdit, names: Callable[[], Iterable[str]]) -> None:
        super().__init__(entry)
        self._entry, self._names = entry, names
        self._model = QStringListModel(self)
        self._completer: QCompleter | None = None
        self._start, self._only = 0, ""
        entry.textEdited.connect(self._suggest)

    def _made(self) -> QCompleter:
        """On first use: most fields are never typed in."""
        if not self._completer:
            self._completer = made = QCompleter(self._model, self)
            made.setWidget(self._entry)
            made.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
            made.activated.connect(self._take)
            if popup := made.popup():
                popup.installEventFilter(self)
        return self._completer

    def _matches(self, typed: str) -> list[str]:
        if len(typed) < _FEWEST_LETTERS:
            return []
        names = {name.casefold(): name for name in self._names()}
        if typed.strip() in names and not typed.endswith(" "):
            return []
        first = sorted(name for key, name in names.items() if key.startswith(typed))
        self._only = first[0] if len(first) == 1 else ""
        later = sorted(name for key, name in names.items() if f" {typed}" in key)
        return [*dict.fromkeys((*first, *later))][:_MOST_SHOWN]

    def _suggest(self) -> None:
        before = self._entry.text()[: self._entry.cursorPosition()]
        self._start = match.end() if (match := _LAST_ENTRY.match(before)) else 0
        found = self._matches(before[self._start :].casefold())
        if not (found or self._completer) or not (popup := self._made().popup()):
            return
        self._model.setStringList(found)
        if found:
            self._made().complete()
            popup.setCurrentIndex(popup.model().index(0, 0))
        else:
            popup.hide()

    def _take(self, name: str) -> None:
        self._entry.setSelection(self._start, self._entry.cursorPosition() - self._start)
        self._entry.insert(name)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        popup = self._made().popup()
        if not (popup and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() in ENTER:
            self._take(popup.currentIndex().data())
            popup.hide()
            return True
        if event.key() == Qt.Key.Key_Tab or event.text() == ",":
            if self._only:
                self._take(self._only)
            popup.hide()
            self._entry.event(event)
            return True
        return False

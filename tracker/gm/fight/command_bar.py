"""The command bar with its completions."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from tracker.canvas.icons import icon
from tracker.canvas.theme import colours
from tracker.commands.words import LONGEST_LINE, Completion
from tracker.gm.fight.strip import Strip
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.notices import Notices
from tracker.gm.kit.tools import ENTER
from tracker.gm.kit.widgets import styled

if TYPE_CHECKING:
    from PySide6.QtWidgets import QListWidget, QListWidgetItem

    from tracker.gm.fight.shell import WindowShell

Key = Qt.Key


class CommandBar(QLineEdit):
    """Tab completes, the arrows choose a completion or an earlier line, and Enter runs."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(maxLength=LONGEST_LINE)
        self._desk = desk
        self._completion = Completion("", [])
        self._history: list[str] = []
        self._back = 0
        self._list: QListWidget | None = None
        styled(self, "command")
        self.setAccessibleName("Command")
        self.setPlaceholderText("Type a command:  ogre -7,  kael prone,  add 3 goblin")
        slash = self.addAction(
            icon("mdi6.slash-forward-box", colours().muted), self.ActionPosition.LeadingPosition
        )
        slash.triggered.connect(lambda: self.begin())
        self.textEdited.connect(self._suggest)
        desk.command_begun.connect(self.begin)

    @cached_property
    def shell(self) -> "WindowShell":
        from tracker.gm.fight.shell import WindowShell

        return WindowShell(self._desk)

    def begin(self, text: str = "") -> None:
        self.setFocus()
        self.setText(text)
        self._back = 0
        self._suggest()

    @property
    def suggestions(self) -> list[str]:
        return self._completion.words

    def run(self) -> None:
        line, desk = self.text().strip(), self._desk
        self._offer(Completion("", []))
        if not line:
            desk.map.setFocus()
            desk.part(Strip).go_on()
            return
        self._history = [*(each for each in self._history[-200:] if each != line), line]
        self._back = 0
        if desk.attempt(partial(self._run, line), partial(self._run, f"force {line}")):
            return
        if desk.part(Notices).offering:
            desk.map.setFocus()

    def _run(self, line: str) -> None:
        self._desk.tell("")
        reply = self.shell.run(line)
        if self.text().strip() in (line, line.removeprefix("force ")):
            self.clear()
        # Not `hasFocus`: after a slow command’s dialog, the window is not yet active again.
        if self.window().focusWidget() is self:
            self._desk.map.setFocus()
        if "\n" in reply.text:
            from tracker.gm.kit.text_dialogs import show_text

            show_text(self, line, reply.text)
        elif reply.text:
            self._desk.tell(reply.text, "")

    def _suggest(self) -> None:
        from tracker.commands.completion import complete

        self._offer(complete(self.shell, self.text(), self._desk.subjects))
        self._desk.tell(self._completion.usage)

    def _offer(self, completion: Completion) -> None:
        self._completion = completion
        if not self._list and completion.words:
            from PySide6.QtWidgets import QListWidget

            self._list = QListWidget(self.window())
            self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self._list.itemClicked.connect(self._accept)
        if not self._list:
            return
        self._list.clear()
        self._list.addItems(completion.words)
        height = max(self._list.sizeHintForRow(0), 1) * len(completion.words) + 4
        corner = self.mapTo(self.window(), QPoint(24, -height - 2))
        self._list.setGeometry(corner.x(), corner.y(), 260, height)
        self._list.setVisible(bool(completion.words))
        self._list.raise_()

    def _accept(self, chosen: "QListWidgetItem | None" = None) -> None:
        word = chosen.text() if chosen else self._completion.words[0]
        self.begin(self._completion.head + word + ("" if word.endswith("=") else " "))

    def _chosen(self) -> "QListWidgetItem | None":
        return self._list.currentItem() if self._list and self._completion.words else None

    def _step(self, step: int) -> None:
        if self._list and (count := len(self._completion.words)):
            now = self._list.currentRow()
            self._list.setCurrentRow((now + step) % count if now >= 0 else min(0, step) % count)
        elif 0 <= self._back - step <= len(self._history):
            self._back -= step
            self.setText(self._history[-self._back] if self._back else "")

    def event(self, event: QEvent) -> bool:
        tab = isinstance(event, QKeyEvent) and event.key() == Key.Key_Tab
        if tab and event.type() == QEvent.Type.KeyPress and self.suggestions:
            self._accept(self._chosen())
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ENTER:
            if chosen := self._chosen():
                self._accept(chosen)
            else:
                self.run()
        elif key in (Key.Key_Up, Key.Key_Down):
            self._step(1 if key == Key.Key_Down else -1)
        elif key == Key.Key_Escape:
            self.clear()
            self._desk.tell("")
            self._desk.map.setFocus()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not (self._list and self._list.underMouse()):
            self._offer(Completion("", []))

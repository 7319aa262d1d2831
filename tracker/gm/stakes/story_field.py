"""A field for one line of the story."""

from collections.abc import Callable

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from tracker.gm.kit.tools import ENTER
from tracker.house.stakes.text import LONGEST


class StoryField(QLineEdit):
    """Enter is its own, and never reaches the open stop's Roll."""

    def __init__(self, name: str, hint: str, entered: Callable[[str], object]) -> None:
        super().__init__(placeholderText=hint, maxLength=LONGEST)
        self.setAccessibleName(name)
        self._entered = entered

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._entered(self.text())
        else:
            super().keyPressEvent(event)

"""Notices and hints. They lie over the strip's well, and grow upwards if they need more room."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from tracker.gm.kit.desk import Desk, Notice
from tracker.gm.kit.paragraph import Paragraph
from tracker.gm.kit.widgets import KeyButton, styled

_LEFT, _RIGHT, _ABOVE_AND_BELOW, _TALLEST = 11, 6, 6, 130


class Notices(QFrame):
    """A refusal, an objection with the way to overrule it, or else the tool's hint."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.widget)
        self._notice, self._hint = Notice(""), ""
        self._over: QWidget | None = None
        self.text, self.remedy = Paragraph(), KeyButton("", "F", self.apply_remedy, "primary")
        self.text.setParent(self)
        self.remedy.setParent(self)
        styled(self, "advice")
        desk.noticed.connect(self.show_notice)
        desk.updated.connect(lambda: self.show_notice(Notice("")))
        self._show()

    def lie_over(self, well: QWidget) -> None:
        self._over = well
        self.raise_()
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        for each in self._carriers():
            each.installEventFilter(self)
        self._place()

    def hideEvent(self, event: QHideEvent) -> None:
        for each in self._carriers():
            each.removeEventFilter(self)

    def _carriers(self) -> Iterator[QWidget]:
        """The well and all that it moves with."""
        each = self._over
        while each and not each.isWindow():
            yield each
            each = each.parentWidget()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._place()
        return False

    @property
    def offering(self) -> bool:
        return self._notice.do is not None

    def show_notice(self, notice: Notice) -> None:
        self._notice = notice
        self._show()

    def show_hint(self, hint: str) -> None:
        """A hint replaces a passing remark, but not a refusal that may not have been read."""
        self._hint = hint
        if hint and self._notice.variant == "muted":
            self._notice = Notice("")
        self._show()

    def apply_remedy(self) -> None:
        do = self._notice.do
        self.show_notice(Notice(""))
        if do:
            do()

    def _show(self) -> None:
        notice = self._notice if self._notice.text else Notice(self._hint)
        self.text.show_text(notice.text, notice.variant or "text")
        self.remedy.relabel(notice.remedy, "F")
        self.remedy.setVisible(self.offering)
        if notice.text:
            self._place()
        self.setVisible(bool(notice.text))

    def _place(self) -> None:
        if not (well := self._over):
            return
        button = self.remedy.sizeHint()
        room = well.width() - _LEFT - _RIGHT - (button.width() + _RIGHT) * self.offering
        needed = self.text.heightForWidth(room) + _ABOVE_AND_BELOW
        height = max(well.height(), min(needed, _TALLEST))
        corner = well.mapTo(self.window(), QPoint(0, well.height() - height))
        self.setGeometry(corner.x(), corner.y(), well.width(), height)
        self.text.setGeometry(_LEFT, 1, room, height - 2)
        left, top = well.width() - _RIGHT - button.width(), (height - button.height()) // 2
        self.remedy.setGeometry(left, top, button.width(), button.height())

"""The line of notices under the command bar."""

from PySide6.QtWidgets import QWidget

from tracker.canvas.theme import set_variant
from tracker.gm.kit.desk import Desk, Notice
from tracker.gm.kit.widgets import KeyButton, Sealed, label, row, tip

_HEIGHT = 34


class Notices(QWidget):
    """A refusal, an objection with the way to overrule it, or else the tool's hint."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._notice, self._hint = Notice(""), ""
        self.text = label(variant="muted", wrap=True)
        self.remedy = KeyButton("", "F", self.apply_remedy)
        self.text.setFixedHeight(_HEIGHT)
        self.setLayout(row(Sealed(self.text), self.remedy))
        self.setContentsMargins(4, 0, 0, 0)
        self.setFixedHeight(_HEIGHT)
        desk.noticed.connect(self.show_notice)
        desk.updated.connect(lambda: self.show_notice(Notice("")))
        self._show()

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
        self.text.setText(notice.text)
        set_variant(tip(self.text, self._notice.text), notice.variant)
        self.remedy.relabel(notice.remedy, "F")
        self.remedy.setVisible(self.offering)

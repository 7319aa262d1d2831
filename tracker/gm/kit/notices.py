"""Notices and hints. They lie over the strip's well, and grow upwards if they need more room."""

from tracker.gm.kit.board import NOWHERE, Board, Place, put
from tracker.gm.kit.desk import Desk, Notice
from tracker.gm.kit.pushes import Look, Push
from tracker.gm.kit.well import height_for, well

_TALLEST = 130
_NONE = Notice("")


class Notices(Board):
    """A refusal, an objection with the way to overrule it, or else the tool's hint."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("panel")
        self._notice, self._hint = _NONE, ""
        self._well = NOWHERE
        self._shown = _NONE, NOWHERE
        put(self, NOWHERE)
        desk.noticed.connect(self.show_notice)

    def lie_over(self, well: Place) -> None:
        """It is measured in the widget that this lies in."""
        self._well = well
        self._show()

    @property
    def text(self) -> str:
        return self._notice.text or self._hint

    @property
    def offering(self) -> bool:
        return self._notice.do is not None

    def show_notice(self, notice: Notice = _NONE) -> None:
        self._notice = notice
        self._show()

    def show_hint(self, hint: str) -> None:
        """A hint replaces a passing remark, but not a refusal that may not have been read."""
        self._hint = hint
        if hint and self._notice.variant == "muted":
            self._notice = _NONE
        self._show()

    def apply_remedy(self) -> None:
        do = self._notice.do
        self.show_notice()
        if do:
            do()

    def _show(self) -> None:
        notice = self._notice if self._notice.text else Notice(self._hint)
        shown = notice, self._well if notice.text else NOWHERE
        if shown == self._shown:
            return
        self._shown = shown
        if not notice.text:
            put(self, NOWHERE)
            self.setAccessibleName("")
            return
        remedy = Push(Look(notice.remedy, "F", "primary"), lambda _: self.apply_remedy())
        pushes, (x, y, width, least) = [remedy] * self.offering, self._well
        height = max(least, min(height_for(notice.text, width, pushes), _TALLEST))
        if (surface := "panel" * (height == least)) != self.surface:
            self.lay_on(surface)
        put(self, (x, y + least - height, width, height))
        self.show_layers(well((0, 0, width, height), notice.text, notice.variant or "text", pushes))

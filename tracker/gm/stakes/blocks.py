"""A page is a list of blocks: functions with their arguments. Only changed ones are rebuilt."""

from collections.abc import Callable
from typing import Any, Concatenate, NamedTuple, ParamSpec

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from tracker.gm.kit.desk import Desk
from tracker.gm.kit.widgets import column

P = ParamSpec("P")


class Block(NamedTuple):
    build: Callable[..., QWidget]
    arguments: tuple[Any, ...]
    """All that it shows must follow from these."""


def block(build: Callable[Concatenate[Desk, P], QWidget], *args: P.args, **_: P.kwargs) -> Block:
    return Block(build, args)


class Blocks(QWidget):
    def __init__(self, desk: Desk, above: QWidget) -> None:
        super().__init__()
        self._desk, self._above = desk, above
        self._blocks: list[Block] = []
        self._widgets: list[QWidget] = []
        self._column = column(spacing=6)
        self.setLayout(self._column)

    def show_blocks(self, blocks: list[Block]) -> None:
        if blocks == self._blocks:
            return
        old, spare, widgets = list(self._blocks), list(self._widgets), []
        for each in blocks:
            if each in old:
                widgets.append(spare.pop(old.index(each)))
                old.remove(each)
            else:
                widgets.append(each.build(self._desk, *each.arguments))
        focused = QApplication.focusWidget()
        losing = next((each for each in spare if focused and each.isAncestorOf(focused)), None)
        place = self._widgets.index(losing) if losing else 0
        for widget in self._widgets:
            self._column.removeWidget(widget)
        for widget in widgets:
            self._column.addWidget(widget)
            widget.show()
        self._blocks, self._widgets = blocks, widgets
        stops = self._chain()
        if focused and losing:
            self._refocus(focused.accessibleName(), stops, place)
        for widget in spare:
            widget.hide()
            widget.deleteLater()

    def _chain(self) -> list[list[QWidget]]:
        """Tab goes down the page, whatever order its blocks were built in."""
        stops = [
            [each for each in widget.findChildren(QWidget) if self._takes_focus(each)]
            for widget in self._widgets
        ]
        last = self._above
        for stop in (each for block in stops for each in block):
            QWidget.setTabOrder(last, stop)
            last = stop
        return stops

    def _refocus(self, name: str, stops: list[list[QWidget]], place: int) -> None:
        """The keyboard stays on the same control, or else near it, where typing can go on."""
        near = [each for block in (*stops[place:], *reversed(stops[:place])) for each in block]
        same = [each for each in near if name and each.accessibleName() == name]
        here = stops[place] if place < len(stops) else []
        typed = [each for each in here if isinstance(each, QLineEdit)]
        for widget in (same or typed or near)[:1]:
            widget.setFocus()

    def _takes_focus(self, widget: QWidget) -> bool:
        tabbed = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        return bool(tabbed) and widget.window() is self.window()

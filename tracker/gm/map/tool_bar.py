"""The row of tools above the map, and which one is in hand."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QSizePolicy, QWidget

from tracker.canvas.icons import icon
from tracker.canvas.map_view import MapView
from tracker.canvas.theme import colours
from tracker.game.update import Update
from tracker.gm.fight.play_tool import Play
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.focus_click import WakingClick
from tracker.gm.kit.tools import MapTool
from tracker.gm.kit.widgets import STRETCH, button, column, row

_NARROWEST, _ROOM_FOR_WORDS = 390, 760


def _declared(base: type[MapTool]) -> set[type[MapTool]]:
    found = {each for kind in base.__subclasses__() for each in _declared(kind)}
    return found | {base} if vars(base).get("title") else found


def _wrap(options: QWidget, width: int) -> None:
    """Break a row of controls into several where it would be squeezed."""
    line = options.layout()
    options.ensurePolished()
    if not isinstance(line, QBoxLayout) or line.minimumSize().width() <= width:
        return
    rows: list[list[QWidget]] = []
    room = 0
    while item := line.takeAt(0):
        if widget := item.widget():
            needed = min(widget.sizeHint().width(), widget.maximumWidth(), width) + 4
            if needed > room:
                rows.append([])
                room = width + 4
            rows[-1].append(widget)
            room -= needed
    line.setDirection(QBoxLayout.Direction.TopToBottom)
    line.setSpacing(4)
    for widgets in rows:
        line.addLayout(row(*widgets, STRETCH, spacing=4))


class ToolBar(QWidget):
    def __init__(self, desk: Desk, view: MapView, beside: QWidget) -> None:
        super().__init__()
        self._desk, self._view = desk, view
        self.play = Play(desk)
        WakingClick(self.play, view)
        self.kinds = sorted(_declared(MapTool), key=lambda kind: (kind.rank, kind.title))
        self.buttons: dict[type[MapTool], QPushButton] = {}
        self._tools: dict[type[MapTool], MapTool] = {Play: self.play}
        self._options: QWidget | None = None
        for kind in self.kinds:
            made = button(
                kind.title, partial(self.choose, kind), "tool", f"{kind.title} ({kind.shortcut})"
            )
            made.setAccessibleName(kind.title)
            made.setIcon(icon(kind.icon, checked=colours().on_tone))
            made.setIconSize(QSize(16, 16))
            made.setCheckable(True)
            self.buttons[kind] = made
            shortcut = QAction(self)
            shortcut.setShortcut(QKeySequence(kind.shortcut))
            shortcut.triggered.connect(made.click)
            self.addAction(shortcut)
        top = row(*self.buttons.values(), beside, spacing=5)
        top.setStretchFactor(beside, 1)
        self._layout = column(top, spacing=5)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(_NARROWEST)
        desk.updated.connect(self._updated)
        desk.selected.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for kind, made in self.buttons.items():
            made.setText(kind.title if self.width() >= _ROOM_FOR_WORDS else "")

    @property
    def tool(self) -> MapTool:
        tool = self._view.tool
        return tool if isinstance(tool, MapTool) else self.play

    def choose(self, kind: type[MapTool]) -> MapTool:
        """Take up a tool of the bar. Each is made once, so it keeps its settings."""
        if kind not in self._tools:
            self._tools[kind] = kind(self._desk)
        self.take_up(self._tools[kind])
        return self._tools[kind]

    def take_up(self, tool: MapTool) -> None:
        self._view.set_tool(tool)
        self._view.setFocus(Qt.FocusReason.OtherFocusReason)
        for kind, made in self.buttons.items():
            made.setChecked(kind is type(tool))
        if self._options:
            self._options.hide()
            self._options.deleteLater()
        self._options = options = tool.options()
        if options:
            self._layout.addWidget(options)
            _wrap(options, self.width())

    def put_away(self) -> None:
        self.take_up(self.play)

    def _updated(self, update: Update) -> None:
        if update.reset:
            self.put_away()
        else:
            self._refresh()

    def _refresh(self) -> None:
        self.tool.refresh()

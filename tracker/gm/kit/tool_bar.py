"""The row of tools above the map, and which one is in hand."""

from functools import partial

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QSizePolicy, QWidget

from tracker.canvas.icons import icon
from tracker.canvas.keys import key_name, sequences
from tracker.canvas.theme import colours
from tracker.game.update import Update
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.labels import labels_in
from tracker.gm.kit.tools import TOOLS, MapTool
from tracker.gm.kit.widgets import STRETCH, button, column, row

_NARROWEST, _ROOM_FOR_WORDS = 390, 790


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
    def __init__(self, desk: Desk, usual: MapTool, beside: QWidget) -> None:
        super().__init__()
        self._desk, self._usual = desk, usual
        desk.usual_tool = usual
        self.buttons: dict[str, QPushButton] = {}
        self._tools: dict[type[MapTool], MapTool] = {type(usual): usual}
        self._options: QWidget | None = None
        for _, title, keys, glyph in labels_in(TOOLS):
            hint = f"{title} ({key_name(keys)})"
            made = button(title, partial(self._choose_titled, title), "tool", hint)
            made.setAccessibleName(title)
            made.setIcon(icon(glyph, checked=colours().on_tone))
            made.setIconSize(QSize(16, 16))
            made.setCheckable(True)
            self.buttons[title] = made
            shortcut = QAction(self)
            shortcut.setShortcuts(sequences(keys))
            shortcut.triggered.connect(made.click)
            self.addAction(shortcut)
        top = row(*self.buttons.values(), beside, spacing=5)
        top.setStretchFactor(beside, 1)
        self._layout = column(top, spacing=5)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(_NARROWEST)
        desk.tool_taken.connect(self._taken)
        desk.updated.connect(self._updated)
        desk.selected.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A tool's options push the map's view down. The map stays put under the pointer.
        view, growth = self._desk.map, self.height() - event.oldSize().height()
        # With the pointer elsewhere, a board that is shown whole stays whole.
        refits = view.fitted and not view.underMouse() and self.tool.title in self.buttons
        if event.oldSize().isValid() and growth and not refits:
            view.pan_by(QPointF(0, -growth))
        for title, made in self.buttons.items():
            made.setText(title if self.width() >= _ROOM_FOR_WORDS else "")

    @property
    def tool(self) -> MapTool:
        tool = self._desk.map.tool
        return tool if isinstance(tool, MapTool) else self._usual

    @property
    def kinds(self) -> list[type[MapTool]]:
        return [TOOLS[title] for title in self.buttons]

    def _choose_titled(self, title: str) -> None:
        self.choose(TOOLS[title])

    def choose(self, kind: type[MapTool]) -> MapTool:
        """Take up a tool of the bar. Each is made once, so it keeps its settings."""
        if kind not in self._tools:
            self._tools[kind] = kind(self._desk)
        self._desk.take_up(self._tools[kind])
        return self._tools[kind]

    def _taken(self) -> None:
        tool = self.tool
        for title, made in self.buttons.items():
            made.setChecked(TOOLS.declared(title) is type(tool))
        if self._options:
            self._options.hide()
            self._options.deleteLater()
        self._options = options = tool.options()
        if options:
            self._layout.addWidget(options)
            _wrap(options, self.width())
            options.show()
        # At once, so that the very next click meets the map where it will stay.
        self._layout.activate()
        if (around := self.parentWidget()) and (layout := around.layout()):
            layout.activate()

    def _updated(self, update: Update) -> None:
        if update.reset:
            self._desk.put_away()
        else:
            self._refresh()

    def _refresh(self) -> None:
        self.tool.refresh()

"""The left column: the round, the order and the log."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QSplitter

from tracker.canvas.order_list import OrderList
from tracker.game.update import Update
from tracker.gm.fight.log_view import LogView
from tracker.gm.fight.play_tool import Play
from tracker.gm.fight.strip import Strip
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.widgets import STRETCH, KeyButton, Line, column, frame, heading, row, styled
from tracker.gm.prepare.level_line import LevelLine
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.rules.turns.initiative import Next, Start

_LOG_LINES, _LOG_RESERVE = 100, 30


def next_turn(desk: Desk) -> None:
    """The arrows and the target keys are the map's, so a turn begins with the keyboard there."""
    desk.map.setFocus()
    desk.act(Next() if desk.fight.one(Clock).started else Start())


class OrderColumn(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.round = Line(variant="title")
        self.next = KeyButton("Next", "N", lambda: next_turn(desk))
        self.order = OrderList()
        self.log = LogView(_LOG_LINES)
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(self.order)
        self.splitter.addWidget(
            frame(column(heading("Log"), self.log, spacing=4), "", (10, 8, 2, 6))
        )
        self.splitter.setStretchFactor(0, 1)
        top = frame(row(self.round, STRETCH, self.next), "", (10, 8, 10, 6))
        self.setLayout(column(top, LevelLine(desk), self.splitter, spacing=0))
        self.setMinimumWidth(200)
        styled(self, "panel")
        self.order.selection_changed.connect(desk.select)
        self.order.row_activated.connect(self._go_to)
        self.order.menu_requested.connect(self._menu)
        desk.selected.connect(lambda: self.order.select(desk.selection))
        desk.updated.connect(self._updated)
        desk.restyled.connect(self.reload_log)

    def _updated(self, update: Update) -> None:
        clock, log = self._desk.fight.one(Clock), self.log
        opening = "Surprise" if self._desk.current else "Initiative"
        started = f"Round {clock.round}" if clock.round else opening
        self.round.setText(started if clock.started else "Order")
        self.next.relabel("Next" if clock.started else "Start", "N")
        self.order.select(self._desk.selection)
        if update.reset or (update.undone and len(log.entries) - len(update.log) < _LOG_RESERVE):
            self.reload_log()
        elif update.undone:
            log.take_back(len(update.log))
        elif update.log:
            log.add(update.log)

    def reload_log(self) -> None:
        self.log.show_all(self._desk.game.copy.log(_LOG_LINES))

    def _go_to(self, id: Id) -> None:
        """Enter answers a stop from here too."""
        desk = self._desk
        if desk.game.question:
            desk.part(Strip).go_on()
        elif at := desk.fight.creature(id).at:
            desk.map.ensure_visible([at])
            desk.map.setFocus()

    def _menu(self, id: Id, place: QPoint) -> None:
        self._desk.part(Play).creature_menu(id, place)

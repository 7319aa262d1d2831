"""The left column: the round, the order and the log."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QByteArray, QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSplitter

from tracker.display.view import OrderRow
from tracker.game.update import Update
from tracker.gm.fight.log_view import LogView
from tracker.gm.fight.order_list import OrderList
from tracker.gm.fight.play_tool import Play
from tracker.gm.fight.setup_steps import next_turn
from tracker.gm.fight.strip import Strip
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.faces import colour_of
from tracker.gm.kit.widgets import (
    STRETCH,
    KeyButton,
    Line,
    Solid,
    column,
    frame,
    heading,
    row,
    styled,
)
from tracker.gm.prepare.level_line import LevelLine
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.rules.turns.rounds import round_heading

_LOG_LINES, _LOG_RESERVE = 100, 30
_MOST_FOR_THE_ORDER, _SLACK = 0.66, 70


class OrderColumn(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.round = Line(variant="title")
        self.next = KeyButton("Next", "N", lambda: next_turn(desk))
        self.order = OrderList(desk.pictures)
        self.log = LogView(_LOG_LINES, partial(colour_of, desk))
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(self.order)
        self.splitter.addWidget(Solid(column(heading("Log"), self.log, spacing=4), (12, 10, 4, 8)))
        self.splitter.setStretchFactor(1, 1)
        self._dragged = False
        self.splitter.splitterMoved.connect(lambda: setattr(self, "_dragged", True))
        top = frame(row(self.round, STRETCH, self.next), "", (12, 8, 10, 6))
        self.setLayout(column(top, LevelLine(desk), self.splitter, spacing=0))
        self.setMinimumWidth(200)
        styled(self, "panel")
        self.order.selection_changed.connect(desk.select)
        self.order.row_activated.connect(self._go_to)
        self.order.menu_requested.connect(self._menu)
        desk.selected.connect(lambda: self.order.select(desk.selection))
        desk.updated.connect(self._updated)
        desk.restyled.connect(self.reload_log)

    def show_rows(self, rows: Sequence[OrderRow]) -> None:
        self.order.set_rows(rows, self._desk.selection)
        self._share()

    def _share(self, *, anew: bool = False) -> None:
        """The log has what the order does not need. The line between them seldom moves."""
        if self._dragged:
            return
        (now, rest), needed = self.splitter.sizes(), self.order.tops[-1]
        most = round((now + rest) * _MOST_FOR_THE_ORDER)
        if anew or not min(most, needed) <= now <= needed + 3 * _SLACK:
            wanted = min(most, needed + _SLACK)
            self.splitter.setSizes([wanted, now + rest - wanted])

    def share_by_itself(self) -> None:
        self._dragged = False
        self._share(anew=True)

    def chosen_split(self) -> QByteArray:
        """Empty unless the GM has dragged the line between the order and the log."""
        return self.splitter.saveState() if self._dragged else QByteArray()

    def restore_split(self, saved: QByteArray) -> None:
        self._dragged = self.splitter.restoreState(saved)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share(anew=True)

    def _updated(self, update: Update) -> None:
        clock, log = self._desk.fight.one(Clock), self.log
        opening = "Surprise" if self._desk.current else "Initiative"
        started = round_heading(clock.round) if clock.round else opening
        self.round.setText(started if clock.started else "Turn order")
        self.next.relabel("Next" if clock.started else "Start", "N")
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

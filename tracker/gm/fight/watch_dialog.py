"""One rehearsed fight, a turn at a time, on a map of its own."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QSlider, QWidget

from tracker.canvas.map_view import MapView
from tracker.canvas.pictures import Pictures
from tracker.display.view import Camera
from tracker.engine.fight import Fight
from tracker.errors import Progress
from tracker.gm.kit.busy import busy
from tracker.gm.kit.widgets import button, column, label, row
from tracker.model.creature import Creature
from tracker.model.encounter import Clock
from tracker.model.history import Changes, Entry
from tracker.planner.rehearsing import Rehearsal
from tracker.projection.feed import Feed
from tracker.projection.motion import beat_of
from tracker.rules.turns.rounds import round_heading

_PACE = 1100  # milliseconds a turn
_MARGIN = 6  # squares round the fight


class _Turn(NamedTuple):
    changes: Changes
    log: tuple[Entry, ...]


def _recorded(rehearsal: Rehearsal, progress: Progress) -> list[_Turn]:
    turns = []
    for log in rehearsal.turns():
        progress(None)
        turns.append(_Turn(rehearsal.fight.changes_since(0), tuple(log)))
    return turns


class WatchDialog(QDialog):
    def __init__(
        self, parent: QWidget, pictures: Pictures, rehearsal: Rehearsal, number: int
    ) -> None:
        self.fight = Fight(rehearsal.fight.records().values())
        self._turns = busy(parent, f"Replaying fight {number}", partial(_recorded, rehearsal))
        super().__init__(parent)
        self.setWindowTitle(f"Rehearsed fight {number}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._at, self._feed = 0, Feed(self.fight, players=False)
        self.map = MapView(pictures)
        self.map.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.map.apply(self._feed.whole())
        self.log = QPlainTextEdit(readOnly=True)
        self.log.setAccessibleName("Log")
        self.log.setFixedWidth(300)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, len(self._turns))
        self.slider.setAccessibleName("Turn")
        self.slider.valueChanged.connect(self._go_to)
        self.slider.actionTriggered.connect(lambda: self._set_playing(False))
        self._timer = QTimer(self, interval=_PACE)
        self._timer.timeout.connect(lambda: self.slider.setValue(self._at + 1))
        self.play = button(
            "Pause", lambda: self._set_playing(not self._timer.isActive()), "primary"
        )
        self.play.setFixedWidth(80)
        self.round = label()
        self.round.setFixedWidth(190)
        controls = row(self.play, self.slider, self.round, button("Close", self.reject), spacing=10)
        body = row(self.map, self.log, spacing=10)
        body.setStretch(0, 1)
        self.setLayout(column(body, controls, spacing=10))
        self.setContentsMargins(12, 12, 12, 10)
        self.resize(self.screen().availableSize().boundedTo(parent.size() * 1.25))
        self.slider.setFocus()
        self._go_to(0)
        self._set_playing(True)
        QTimer.singleShot(0, self, self._frame)

    def _frame(self) -> None:
        """All the ground that anybody stands on, at any time."""
        moved = (after for turn in self._turns for _, after in turn.changes.values())
        everyone = (
            each for each in (*self.fight.all(Creature), *moved) if isinstance(each, Creature)
        )
        xs, ys = zip(*(each.at for each in everyone if each.at), strict=True)
        scale = self.map.scale_to_show(max(xs) - min(xs) + _MARGIN, max(ys) - min(ys) + _MARGIN)
        self.map.set_camera(Camera((min(xs) + max(xs) + 1) / 2, (min(ys) + max(ys) + 1) / 2, scale))

    def _set_playing(self, playing: bool) -> None:
        if playing and self._at == len(self._turns):
            self.slider.setValue(0)
        self._timer.start() if playing else self._timer.stop()
        self.play.setText("Pause" if playing else "Play")

    def _go_to(self, turn: int) -> None:
        fight, forward = self.fight, turn > self._at
        fight.forget_journal()
        between = self._turns[self._at : turn] if forward else self._turns[turn : self._at][::-1]
        for each in between:
            for id, pair in each.changes.items():
                fight.write(id, pair[forward])
        changes = fight.changes_since(0)
        self.map.apply(self._feed.update(changes))
        if forward and len(between) == 1:
            self.map.play(beat_of(fight, changes, between[0].log, players=False))
        self._at = turn
        self.log.setPlainText("\n".join(e.text for each in self._turns[:turn] for e in each.log))
        self.log.verticalScrollBar().setValue(self.log.verticalScrollBar().maximum())
        heading = round_heading(fight.one(Clock).round)
        self.round.setText(f"{heading}, turn {turn} of {len(self._turns)}")
        if turn == len(self._turns):
            self._set_playing(False)

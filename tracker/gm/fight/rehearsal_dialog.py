"""Encounter › Rehearse: the figures as they come in, and any one fight to watch."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QProgressBar, QSpinBox

from tracker.engine.wording import counted, listed
from tracker.errors import Refused
from tracker.game.rehearsals import (
    LARGEST_SEED,
    MOST_FIGHTS,
    USUAL_FIGHTS,
    Rehearsals,
    require_two_sides,
    usual_seed,
)
from tracker.gm.fight.charts import Histogram, Share, Shares
from tracker.gm.fight.watch_dialog import WatchDialog
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.widgets import (
    STRETCH,
    button,
    column,
    frame,
    heading,
    label,
    row,
    scrolling,
    show_share,
    tip,
    words,
)
from tracker.planner.rehearsing import Ending
from tracker.planner.tally import CAVEAT, Tally

_NUMBER = Qt.ItemDataRole.UserRole
_OUTCOMES = {"won": "Won", "lost": "Lost", "undecided": "Undecided"}


def _spin(name: str, least: int, most: int, value: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most)
    box.setValue(value)
    box.setAccessibleName(name)
    return box


def _line(tally: Tally, number: int, ending: Ending) -> str:
    names = [tally.heroes[id] for id in ending.fallen]
    fallen = listed(names) if len(names) < 3 else str(len(names))
    cost = f"; {fallen} fell" if names else ""
    return f"{number}. {_OUTCOMES[ending.outcome]} in {counted(ending.rounds, 'round')}{cost}"


class RehearsalDialog(QDialog):
    """It begins as it opens. Refused if there are not two sides to fight."""

    def __init__(self, desk: Desk) -> None:
        require_two_sides(desk.fight)
        super().__init__(desk.widget)
        self._desk = desk
        self.rehearsals: Rehearsals | None = None
        self.setWindowTitle("Rehearse")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fights = _spin("Fights", 1, MOST_FIGHTS, USUAL_FIGHTS)
        self.seed = _spin("Seed", 0, LARGEST_SEED, usual_seed(desk.fight))
        tip(self.seed, "The same seed gives the same fights.")
        self.run = button("Rehearse", self._start_or_cancel, "primary")
        self.progress, self.status = QProgressBar(textVisible=False), words("", "muted")
        self.outcomes, self.falls, self.lengths = Shares(), Shares(), Histogram()
        self.rounds, self.left = label(), words("", "muted")
        self.list = QListWidget()
        self.list.setAccessibleName("Fights")
        self.list.setFixedWidth(270)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemActivated.connect(self.watch)
        self._watch, close = button("Watch this fight", self.watch), button("Close", self.reject)
        for each in (self.run, self._watch, close):
            each.setAutoDefault(False)
        charts = column(
            *(heading("How it ends"), self.outcomes),
            *(row(heading("Rounds"), STRETCH, self.rounds), self.lengths),
            *(heading("Chance to fall"), self.falls),
            *(words(CAVEAT), self.left, STRETCH),
            spacing=8,
        )
        settings = row(label("Fights"), self.fights, label("Seed"), self.seed, self.run)
        settings.addWidget(self.progress, 1)
        body = row(scrolling(frame(charts)), column(self.list, self._watch), spacing=16)
        foot = row(self.status, close)
        foot.setStretch(0, 1)
        self.setLayout(column(settings, body, foot, spacing=10))
        self.setContentsMargins(16, 14, 16, 12)
        self.resize(self.screen().availableSize().boundedTo(desk.widget.size()) * 0.72)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._gather)
        self.finished.connect(self._stop)
        self._start_or_cancel()

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def _start_or_cancel(self) -> None:
        if self.running:
            self._stop()
            return
        self.list.clear()
        try:
            self.rehearsals = Rehearsals(self._desk.fight, self.fights.value(), self.seed.value())
        except Refused as refusal:
            self.status.setText(str(refusal))
            return
        self._timer.start()
        self._gather()

    def _stop(self) -> None:
        self._timer.stop()
        if self.rehearsals:
            self.rehearsals.stop()
            self._show(self.rehearsals)

    def _gather(self) -> None:
        assert self.rehearsals
        try:
            self.rehearsals.gather()
        except Refused as refusal:
            self._stop()
            self.status.setText(str(refusal))
            return
        if self.rehearsals.done:
            self._stop()
        else:
            self._show(self.rehearsals)

    def _show(self, rehearsals: Rehearsals) -> None:
        tally, played = rehearsals.tally, len(rehearsals.tally.endings)
        self.run.setText("Cancel" if self.running else "Rehearse")
        show_share(self.progress, played / rehearsals.fights)
        state = "Played" if self.running or rehearsals.done else "Cancelled after"
        self.status.setText(
            f"{state} {played:,} of {counted(rehearsals.fights, 'fight')}. "
            "Each range holds the true figure 19 times in 20. Your encounter is untouched."
        )
        self._show_charts(tally)
        self._list_fights(tally)
        self._watch.setEnabled(bool(played))

    def _show_charts(self, tally: Tally) -> None:
        outcomes = [Share("The party wins", tally.wins, "good")]
        if tally.undecided:
            undecided = tally.share(lambda each: each.outcome == "undecided")
            outcomes.append(Share("Neither side can win", undecided, "muted"))
        for id, name in tally.rituals.items():
            outcomes.append(Share(f"{name} completes", tally.completions(id), "magic"))
        outcomes += [Share("The prize gets away", tally.prize_lost, "gold")] * bool(tally.prize)
        self.outcomes.show_shares(outcomes)
        self.falls.show_shares(
            [Share(n, tally.falls(id), "danger") for id, n in tally.heroes.items()]
        )
        self.lengths.show_counts(tally.lengths)
        rounds = tally.rounds
        self.rounds.setText(
            f"{rounds.value:.1f} ± {rounds.margin:.1f} on average" * bool(rounds.value)
        )
        self.left.setText(
            f"Left to you, so not played: {'; '.join(tally.left)}." * bool(tally.left)
        )

    def _list_fights(self, tally: Tally) -> None:
        """In order. While it runs, one that ended early waits for those before it."""
        last = self.list.item(self.list.count() - 1).data(_NUMBER) if self.list.count() else 0
        for number in sorted(each for each in tally.endings if each > last):
            if self.running and number != self.list.count() + 1:
                break
            item = QListWidgetItem(_line(tally, number, tally.endings[number]), self.list)
            item.setData(_NUMBER, number)
        if self.list.currentRow() < 0:
            self.list.setCurrentRow(0)

    def watch(self) -> None:
        if self.rehearsals and self.list.currentRow() >= 0:
            number = self.list.currentItem().data(_NUMBER)
            try:
                WatchDialog(
                    self, self._desk.pictures, self.rehearsals.replay(number), number
                ).open()
            except Refused as refusal:
                self.status.setText(str(refusal))

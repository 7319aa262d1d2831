"""A card for each ritual or long spell that is under way, about to begin, or ready to aim."""

from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QLabel, QProgressBar, QWidget

from tracker.canvas.icons import icon, pixmap
from tracker.canvas.theme import colours
from tracker.engine.fight import Fight
from tracker.engine.wording import capital, counted
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.widgets import STRETCH, Line, button, column, heading, row, show_share, styled
from tracker.gm.magic.aiming import aim_finished
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.model.spell import Caster, Casting
from tracker.projection.tokens import gm_row
from tracker.rules.casting.cast import Abandon
from tracker.rules.casting.cast_spell import title_of
from tracker.rules.casting.concentration import casting_of
from tracker.rules.casting.passing_time import Elapse
from tracker.rules.creature.profile import profile
from tracker.rules.vocabulary.times import MINUTE, briefly, worded

_STEPS = 1000


class Progress(NamedTuple):
    caster: Id
    title: str
    fraction: float
    done: str
    ends: str = ""
    next_step: str = ""


def _progress(fight: Fight, casting: Casting) -> Progress:
    clock, left, rounds = fight.one(Clock), casting.left, casting.rounds
    start = casting.of, title_of(casting.recipe), 1 - left / rounds
    if not left:
        return Progress(*start, "Complete", next_step="Aim it")
    long = rounds > 10 * MINUTE
    done = f"{briefly(left)} to go" if long else f"{rounds - left} of {counted(rounds, 'round')}"
    if not clock.started or left > 10 * MINUTE:
        return Progress(*start, done, next_step="Pass the time")
    acted = fight.creature(casting.of).last_turn == clock.round
    return Progress(*start, done, f"ends in round {clock.round + left - (not acted)}")


def in_progress(fight: Fight) -> list[Progress]:
    coming = (each for each in fight.all(Caster) if not casting_of(fight, each.of))
    return [
        *(_progress(fight, casting) for casting in fight.all(Casting) if casting.rounds),
        *(
            Progress(e.of, title_of(e.intended), 0, "Begins on its turn")
            for e in coming
            if e.intended
        ),
    ]


class Card(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._caster = desk, ""
        self.face, self.name, self.title = QLabel(), Line(variant="strong"), Line(variant="muted")
        self.done, self.ends = Line(), Line(variant="muted", right=True)
        self.bar = styled(QProgressBar(maximum=_STEPS, textVisible=False), "magic")
        self.step = button("", self._go_on, "chip")
        self.abandon = button(
            "", lambda: desk.act(Abandon(actor=self._caster)), "flat", "Abandon it"
        )
        self.abandon.setAccessibleName("Abandon")
        self.abandon.setIcon(icon("mdi6.close", colours().muted))
        self.abandon.setIconSize(QSize(14, 14))
        names = column(self.name, self.title, spacing=0)
        top = row(self.face, names, self.abandon, spacing=8)
        top.setStretch(1, 1)
        self.setLayout(
            column(top, self.bar, row(self.done, STRETCH, self.ends, self.step), spacing=8)
        )
        self.setContentsMargins(10, 9, 10, 10)
        styled(self, "card")

    def show_progress(self, progress: Progress) -> None:
        fight, self._caster = self._desk.fight, progress.caster
        shown = gm_row(fight, profile(fight, progress.caster), current=False)
        self.face.setPixmap(pixmap(shown.icon, colours().magic, 26, self.devicePixelRatioF()))
        self.name.show_text(shown.name)
        self.title.show_text(capital(progress.title), capital(progress.title))
        show_share(self.bar, progress.fraction)
        self.done.show_text(progress.done)
        self.ends.show_text(progress.ends)
        self.step.setText(progress.next_step)
        self.step.setVisible(bool(progress.next_step))

    def _go_on(self) -> None:
        casting = casting_of(self._desk.fight, self._caster)
        if casting and casting.left:
            self._desk.act(Elapse(time=worded(casting.left)))
        elif casting:
            aim_finished(self._desk, casting)


class Cards(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.cards = desk, list[Card]()
        self._column = column(heading("In progress"))
        self.setLayout(self._column)
        self.setContentsMargins(0, 0, 0, 6)

    def refresh(self) -> None:
        shown = in_progress(self._desk.fight)
        while len(self.cards) < len(shown):
            self.cards.append(Card(self._desk))
            self._column.addWidget(self.cards[-1])
        for index, card in enumerate(self.cards):
            card.setVisible(index < len(shown))
            if index < len(shown):
                card.show_progress(shown[index])
        self.setVisible(bool(shown))

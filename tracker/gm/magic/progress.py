"""A card for each ritual or long spell that is under way, about to begin, or ready to aim."""

from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from tracker.canvas.icons import icon
from tracker.canvas.theme import colours
from tracker.engine.fight import Fight
from tracker.engine.wording import briefly, capital
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.faces import face_of
from tracker.gm.kit.widgets import button, column, row, styled, tip, words
from tracker.gm.magic.aiming import aim_finished
from tracker.gm.magic.figures import Headline, Meter
from tracker.model.breakdown import Modifier
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.model.spell import Caster, Casting
from tracker.rules.casting.cast import Abandon
from tracker.rules.casting.cast_spell import title_of
from tracker.rules.casting.concentration import casting_of, concentration_dc
from tracker.rules.casting.passing_time import Elapse
from tracker.rules.creature.checks import chance_to_meet, skill_bonus
from tracker.rules.creature.profile import profile
from tracker.rules.vocabulary.times import MINUTE, worded

_USUAL_HIT = 10


class Progress(NamedTuple):
    caster: Id
    title: str
    rounds: int
    left: int
    when: str
    next_step: str = ""
    risk: str = ""
    working: str = ""


def _risk(fight: Fight, casting: Casting) -> tuple[str, str]:
    """The chance that a hit breaks it, and the working."""
    it = profile(fight, casting.of)
    bonus = skill_bonus(it, "concentration")

    def chance(damage: int) -> float:
        return 1 - chance_to_meet(
            bonus, concentration_dc(it, casting, 10, Modifier(damage, "damage"))
        )

    odds = f"{chance(_USUAL_HIT):.0%}"
    table = [f"{damage} damage: {chance(damage):.0%}" for damage in (1, 5, 10, 15, 20, 30)]
    rule = "The DC is 10, plus the damage, plus the spell’s level."
    return f"A {_USUAL_HIT}-point hit: {odds} to break it", "\n\n".join(
        ["\n".join(table), rule, str(bonus)]
    )


def _progress(fight: Fight, casting: Casting) -> Progress:
    clock, left = fight.one(Clock), casting.left
    start = casting.of, title_of(casting.recipe), casting.rounds, left
    if not left:
        return Progress(*start, "finished", "Aim it")
    if not clock.started or left > 10 * MINUTE:
        return Progress(*start, "casting", "Pass the time", *_risk(fight, casting))
    acted = fight.creature(casting.of).last_turn == clock.round
    when = f"ready in round {clock.round + left - (not acted)}"
    return Progress(*start, when, "", *_risk(fight, casting))


def in_progress(fight: Fight) -> list[Progress]:
    coming = (each for each in fight.all(Caster) if not casting_of(fight, each.of))
    return [
        *(_progress(fight, casting) for casting in fight.all(Casting) if casting.rounds),
        *(
            Progress(e.of, title_of(e.intended), 0, 0, "begins next turn")
            for e in coming
            if e.intended
        ),
    ]


class Card(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._caster = desk, ""
        self.face, self.title, self.who = QLabel(), words("", "strong"), words("", "muted")
        self.left, self.bar, self.risk = Headline(), Meter(8), words("", "gold")
        self.step = button("", self._go_on, "chip")
        self.abandon = button(
            "", lambda: desk.act(Abandon(actor=self._caster)), "flat", "Abandon it"
        )
        self.abandon.setAccessibleName("Abandon")
        self.abandon.setIcon(icon("mdi6.close", colours().muted))
        self.abandon.setIconSize(QSize(14, 14))
        top = row(self.face, column(self.title, self.who, spacing=0), spacing=4)
        top.setStretch(1, 1)
        count = row(self.left, self.abandon)
        count.setStretch(0, 1)
        self.setLayout(column(top, count, self.bar, self.risk, self.step, spacing=7))
        self.setContentsMargins(12, 10, 10, 11)
        styled(self, "card")

    def show_progress(self, progress: Progress) -> None:
        fight, self._caster = self._desk.fight, progress.caster
        self.face.setPixmap(face_of(self._desk, progress.caster, 38))
        self.title.setText(capital(progress.title))
        self.who.setText(f"{fight.creature(progress.caster)} · {progress.when}")
        number, _, unit = briefly(progress.left).partition(" ")
        self.left.show_figure(
            *(
                (number, f"{unit} left")
                if progress.left
                else ("Ready", "")
                if progress.rounds
                else ("Planned", "")
            )
        )
        self.bar.show_share(progress.left / max(1, progress.rounds), progress.rounds)
        tip(self.risk, progress.working).setText(progress.risk)
        self.risk.setVisible(bool(progress.risk))
        self.bar.setVisible(bool(progress.left))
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
        self._column = column()
        self.setLayout(self._column)
        self.setContentsMargins(0, 0, 0, 10)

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

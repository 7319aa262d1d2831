"""The strip under the map: this stop's offers and dice, or else what is left of the turn."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPushButton,
    QWidget,
)

from tracker.canvas.ink import rounded
from tracker.canvas.keys import key_name
from tracker.canvas.theme import colours
from tracker.engine.rolling import added_to
from tracker.engine.wording import capital, listed
from tracker.errors import Refused
from tracker.game.update import Update
from tracker.gm.fight.offers import OFFER_KEYS, OfferRow, Overflow
from tracker.gm.fight.turn_summary import guidance, outcome, whats_left
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.tools import ENTER
from tracker.gm.kit.widgets import STRETCH, KeyButton, Line, column, laid_out_once, row, tip
from tracker.model.encounter import Clock, Settings
from tracker.model.ongoing import Offer, Ongoing, Question, Roll

_FIELDS = QLineEdit | QAbstractSpinBox | QComboBox | QAbstractItemView
_CORNER, _EDGE = 6, 3
_TYPED = "0123456789=, "


def _roll_line(roll: Roll) -> tuple[str, str]:
    """`Greatclub +8 against AC 17 · 60%`, or `Damage: 1d8+3`, and the same in brief."""
    added, dice = added_to(roll), roll.dice
    if roll.against:
        title = roll.bonus.title or roll.purpose
        text = f"{title} {added:+} against {roll.against.title} {roll.against.total}"
        brief = f"{added:+} vs {roll.against.total}"
    else:
        brief = dice.thrown + (f"{added:+}" if added else "")
        text = f"{roll.purpose}: {brief}"
    chance = "" if roll.chance is None else f" · {roll.chance:.0%}"
    return capital(text) + chance, brief + chance


class DiceField(QLineEdit):
    """It takes numbers only, so that letters still take offers while it has the focus."""

    def _mine(self, event: QKeyEvent) -> bool:
        editing = not event.text().isprintable() or not event.text()
        control = Qt.KeyboardModifier.ControlModifier in event.modifiers()
        return not control and (editing or event.text() in _TYPED)

    def event(self, event: QEvent) -> bool:
        override = event.type() == QEvent.Type.ShortcutOverride
        if override and isinstance(event, QKeyEvent) and not self._mine(event):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._mine(event):
            super().keyPressEvent(event)
        else:
            event.ignore()


class Strip(QWidget):
    def __init__(self, desk: Desk, below: QWidget) -> None:
        """Offers that do not fit lie over `below`."""
        super().__init__()
        self._desk, self._below = desk, below
        self._offers: list[Offer] = []
        self.waiting = False
        self.trail, self.headline = Line(variant="muted"), Line(variant="strong")
        self.numbers, self.advice = Line(right=True), Line(variant="muted")
        self.first_row = OfferRow(desk, self.take)
        self.second_row: Overflow | None = None
        self.dice = DiceField(maxLength=200)
        self.dice.setFixedWidth(112)
        self.dice.setAccessibleName("Physical dice")
        self.roll = KeyButton("Roll", "Enter", self.go_on, "primary")
        self.rewind = KeyButton("Rewind", "Z", lambda: desk.attempt(desk.game.rewind))
        tip(self.rewind, "A late call: go back to the offers that went by. The dice stand.")
        offers = row(self.first_row, self.advice, STRETCH, self.dice, self.rewind, self.roll)
        self.setLayout(
            column(row(self.trail, self.headline, STRETCH, self.numbers), offers, spacing=7)
        )
        self.setContentsMargins(12, 8, 10, 8)
        self.setFixedHeight(72)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        desk.updated.connect(self.refresh)

    def refresh(self, update: Update) -> None:
        with laid_out_once(self, self.first_row):
            self._refresh(update)

    def _refresh(self, update: Update) -> None:
        question, fight = self._desk.game.question, self._desk.fight
        self._offers = question.offers if question else []
        self.dice.clear()
        if self.waiting != bool(question):
            self.waiting = bool(question)
            self.update(0, 0, 2 * _CORNER, self.height())
        # No button may get the Enter that is meant for the dice, nor inherit the focus from them.
        focus = self.window().focusWidget()
        if focus and (self.isAncestorOf(focus) or (question and isinstance(focus, QPushButton))):
            self._desk.map.setFocus()
        self.dice.setVisible(bool(question and any(roll.typed for roll in question.rolls)))
        self.roll.setVisible(question is not None)
        self.rewind.setVisible(not question and bool(fight.one(Ongoing).missed))
        if question:
            self._ask(question)
        else:
            title, left = whats_left(fight)
            self.trail.show_text("")
            self.headline.show_text(title)
            self.numbers.show_text(left, variant="muted")
            result = "" if update.undone or not fight.one(Clock).started else outcome(update.log)
            advice = result or guidance(fight)
            self.advice.show_text(advice, advice, "" if result else "muted")
        self.trail.setVisible(bool(self.trail.text()))
        self.advice.setVisible(not self._offers)
        self._fit_offers()

    def _ask(self, question: Question) -> None:
        *outer, inner = dict.fromkeys(entry.text for entry in question.trail) or ["Waiting"]
        whole = " › ".join([*outer, inner])
        # "Orc: Attack" adds nothing to "Orc attacks Kael".
        needless = not outer or inner.startswith(f"{outer[-1].removesuffix(': Attack')} attacks ")
        self.trail.show_text("" if needless else f"{outer[-1]} ›", whole)
        self.headline.show_text(inner, whole)
        self.roll.relabel("Roll" if question.rolls else "Go on", "Enter")
        tip(self.roll, "Declines every offer" + " and rolls the dice" * bool(question.rolls))
        self.numbers.show_text("")
        self.advice.show_text("", variant="muted")
        if question.rolls:
            self._ask_dice(sorted(question.rolls, key=lambda roll: not roll.typed))
        if len(question.windows) > 1:
            note = key_name(
                "A later offer declines those of earlier moments. Enter declines them all."
            )
            self._desk.tell(note)

    def _ask_dice(self, rolls: list[Roll]) -> None:
        fight, roll = self._desk.fight, rolls[0]
        names = [fight.creature(each.roller).name for each in rolls if fight.exists(each.roller)]
        working = "\n\n".join(
            str(each) for each in (roll.bonus, roll.against) if each and each.terms
        )
        line, brief = _roll_line(roll)
        self.numbers.show_text(line, working, "", brief=brief)
        total, added = fight.one(Settings).typed_totals, added_to(roll)
        dice = roll.dice.thrown.removeprefix("1" if roll.dice.count == 1 else "")
        whose = f"{fight.creature(roll.roller).label}’s" if fight.exists(roll.roller) else "The"
        self.dice.setPlaceholderText(f"{whose} total" if total else f"{whose} {dice}")
        how = (
            f"Type the total, with the {added:+}"
            if total
            else f"Type the {dice}; {added:+} is added"
        )
        how = how if added else f"Type the {dice}"
        later = f" Then {listed(names[1:6])}{'…' if names[6:] else ''}." if names[1:] else ""
        advice = f"{names[0] if names else 'The GM'} rolls {roll.purpose}. {how}.{later}"
        self.advice.show_text(advice, advice)
        tip(self.dice, f"{how}. Begin with = for a total. Several rolls can be typed with spaces.")

    def _fit_offers(self) -> None:
        question, shown = self._desk.game.question, 0
        self.first_row.setVisible(bool(self._offers))
        room = self.width() - 28
        if question and self._offers:
            fixed = [each for each in (self.dice, self.roll) if not each.isHidden()]
            taken = sum(max(each.minimumWidth(), each.sizeHint().width()) + 6 for each in fixed)
            shown = self.first_row.show_offers(question, 0, room - taken, last=False)
        if question and shown < len(self._offers):
            self.second_row = self.second_row or Overflow(self._desk, self.take, self._below)
            self.second_row.show_offers(question, shown, room, last=True)
        if self.second_row:
            self.second_row.want(shown < len(self._offers))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = colours(), QRectF(self.rect())
        edge = QRectF(0, 0, 4 * _CORNER, box.height())
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.window)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(
                rounded(edge, _CORNER), QColor(theme.danger if self.waiting else theme.line)
            )
            painter.fillPath(rounded(box.adjusted(_EDGE, 0, 0, 0), _CORNER), QColor(theme.panel))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_offers()

    def take(self, index: int) -> None:
        if index < len(self._offers):
            self._desk.attempt(partial(self._desk.game.take, self._offers[index]))

    def go_on(self) -> None:
        """Enter: the typed dice if there are any, or else decline everything and roll."""
        game, text = self._desk.game, self.dice.text().strip()
        if game.question and not text:
            self._desk.attempt(partial(game.decline, roll=True))
        elif game.question and not self._desk.attempt(partial(self._enter, text)):
            self.dice.selectAll()

    def _enter(self, text: str) -> None:
        if not re.fullmatch(r"=?\s*[0-9]{1,9}([\s,]+[0-9]{1,9})*", text):
            raise Refused(f"“{text}” is not a number that dice can show.")
        numbers = map(int, re.findall(r"[0-9]+", text))
        self._desk.game.enter(*numbers, total=True if text.startswith("=") else None)

    def key(self, event: QKeyEvent) -> bool:
        """Keys that nothing else has used. Those typed in a panel's field never answer a stop."""
        question, text = self._desk.game.question, event.text().upper()
        focus, enter = QApplication.focusWidget(), event.key() in ENTER
        if enter and isinstance(focus, QPushButton):
            focus.click()
        elif not question or event.modifiers() & ~_HARMLESS:
            return False
        elif isinstance(focus, _FIELDS) and focus is not self.dice:
            if enter:
                self._desk.tell("An action is still waiting. Esc goes back to it.")
            return False
        elif enter:
            self.go_on()
        elif text and text in OFFER_KEYS:
            self.take(OFFER_KEYS.index(text))
        elif text and text in _TYPED[:11] and question.rolls:
            self.dice.show()
            self._fit_offers()
            self.dice.setFocus()
            self.dice.insert(text)
        else:
            return False
        return True


_HARMLESS = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier

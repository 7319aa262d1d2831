"""The strip under the map: this stop's offers and dice, or else the turn and its action bar."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from tracker.canvas.icons import pixmap
from tracker.canvas.ink import rounded
from tracker.canvas.keys import key_name
from tracker.canvas.theme import colours
from tracker.engine.reaction import REACTIONS
from tracker.engine.rolling import added_to
from tracker.engine.wording import capital, listed
from tracker.errors import Refused
from tracker.game.play_turn import PlayTurn
from tracker.game.update import Update
from tracker.gm.fight.action_bar import ActionBar
from tracker.gm.fight.offers import OFFER_KEYS, OfferRow, Overflow
from tracker.gm.fight.setup_steps import setup_steps
from tracker.gm.fight.suggestion import Suggestion
from tracker.gm.fight.turn_entries import turn_entries
from tracker.gm.fight.turn_summary import guidance, outcome, whats_left
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.faces import face_of
from tracker.gm.kit.paragraph import Paragraph
from tracker.gm.kit.tools import ENTER
from tracker.gm.kit.widgets import STRETCH, KeyButton, Line, column, frame, laid_out_once, row, tip
from tracker.model.encounter import Clock, Settings, Turn
from tracker.model.ongoing import Offer, Ongoing, Question, Roll
from tracker.model.record import Id
from tracker.rules.attacks.whole_attack import WholeAttack
from tracker.rules.creature.profile import profile

_FIELDS = QLineEdit | QAbstractSpinBox | QComboBox | QAbstractItemView
_TYPING = QLineEdit | QAbstractSpinBox | QComboBox
_CORNER, _EDGE, _MARGIN, _FACE, _WELL, _USUAL_HEAD = 9, 3, 10, 40, 40, 186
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


def _typed(question: Question) -> bool:
    return any(roll.typed for roll in question.rolls)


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
    """Above: who acts, and a well for advice and notices. Below: the action bar, or a stop."""

    def __init__(self, desk: Desk, below: QWidget) -> None:
        """Offers that do not fit lie over `below`."""
        super().__init__()
        self._desk, self._below = desk, below
        self._offers: list[Offer] = []
        self.waiting = False
        self.face = QLabel()
        self.face.setFixedSize(_FACE, _FACE)
        self.trail, self.headline = Line(variant="muted"), Line(variant="strong")
        self.numbers, self.advice = Line(variant="muted"), Paragraph()
        self.bar, self.first_row = ActionBar(desk), OfferRow(desk, self.take)
        self.second_row: Overflow | None = None
        self.dice = DiceField(maxLength=200)
        self.dice.setFixedWidth(124)
        self.dice.setAccessibleName("Physical dice")
        self.roll = KeyButton("Roll", "Enter", self.go_on, "primary")
        self.one = KeyButton("Roll one", "Shift+Enter", partial(self.go_on, one=True))
        tip(self.one, "Roll this attack only, so that a player can react to the next.")
        self.rewind = KeyButton("Rewind", "Z", lambda: desk.attempt(desk.game.rewind))
        tip(
            self.rewind,
            "A player wanted to react: go back to the offers that went by. The dice stand.",
        )
        self.suggestion = Suggestion(desk, self.advice)
        bulb, *buttons = self.suggestion.widgets
        advice = row(bulb, self.advice, self.rewind, *buttons)
        advice.setStretch(1, 1)
        self.well = frame(advice, "advice", (10, 0, 5, 0))
        """For what to do next, or what has just come of it."""
        self.well.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.well.setFixedHeight(_WELL)
        self._who = frame(column(row(self.trail, self.headline, STRETCH), self.numbers, spacing=1))
        self._top = row(self.face, self._who, self.well, spacing=8)
        self._top.setStretch(2, 1)
        answers = row(self.bar, self.first_row, STRETCH, self.dice, self.one, self.roll)
        answers.setStretch(0, 100)
        answers.addStrut(self.bar.height())
        self.setLayout(column(self._top, answers, spacing=7))
        self.setContentsMargins(_MARGIN, 8, _MARGIN, 9)
        self.setFixedHeight(_WELL + self.bar.height() + 24)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._acting = ""
        desk.updated.connect(self.refresh)
        desk.selected.connect(self._selected)
        desk.restyled.connect(lambda: self.refresh(Update({})))

    def refresh(self, update: Update) -> None:
        with laid_out_once(self, self.first_row):
            self._refresh(update)

    def _selected(self) -> None:
        """The bar is that of a creature with a readied action, while it is selected."""
        if self._desk.actor != self._acting and not self.waiting:
            self.refresh(Update({}))

    def _refresh(self, update: Update) -> None:
        desk = self._desk
        question, fight, self._acting = desk.game.question, desk.fight, desk.actor
        self._offers = question.offers if question else []
        self.dice.clear()
        self.suggestion.forget()
        if self.waiting != bool(question):
            self.waiting = bool(question)
            self.update(0, 0, 2 * _CORNER, self.height())
        # No button may get the Enter that is meant for the dice, nor inherit the focus from them.
        focus = self.window().focusWidget()
        if focus and (self.isAncestorOf(focus) or (question and isinstance(focus, QPushButton))):
            desk.map.setFocus()
        self.dice.setVisible(bool(question and _typed(question)))
        self.roll.setVisible(question is not None)
        self.one.setVisible(self._passes_several())
        self.rewind.setVisible(not question and bool(fight.one(Ongoing).missed))
        self.bar.setVisible(not question)
        rollers = [roll.roller for roll in question.rolls if roll.typed] if question else []
        self._show_face(next(filter(fight.exists, rollers), self._acting))
        if question:
            self._ask(question)
        else:
            self._show_turn(update)
        self.trail.setVisible(bool(self.trail.text()))
        self.numbers.setVisible(bool(self.numbers.text()))
        self._fit()

    def _show_face(self, id: Id) -> None:
        face = (
            face_of(self._desk, id, _FACE)
            if id
            else pixmap("mdi6.sword-cross", colours().muted, _FACE - 8, self.devicePixelRatioF())
        )
        if face.cacheKey() != self.face.pixmap().cacheKey():
            self.face.setPixmap(face)

    def _show_turn(self, update: Update) -> None:
        fight = self._desk.fight
        title, left = whats_left(fight, self._acting)
        self.trail.show_text("")
        self.headline.show_text(title)
        self.numbers.show_text(left, variant="muted")
        if fight.one(Clock).started:
            result = "" if update.undone else outcome(update.log)
            coming = not result and self.suggestion.offer()
            advice = result or ("" if coming else guidance(fight))
            self.advice.show_text(advice, "text" if result else "muted")

    def _fit(self) -> None:
        """The well keeps its place from turn to turn, unless a long headline needs the room."""
        lines = self.trail.sizeHint().width() + 6 + self.headline.sizeHint().width()
        needed = max(_USUAL_HEAD, lines, self.numbers.sizeHint().width())
        self._who.setFixedWidth(min(needed, round(self.width() * 0.55)))
        self._fit_offers()
        desk, room = self._desk, self.width() - 2 * _MARGIN
        if self.waiting or desk.game.lent:
            return
        if not desk.fight.one(Clock).started:
            steps, advice = setup_steps(desk)
            self.advice.show_text(advice, "text")
            self.bar.show_entries(steps, (), room)
        elif desk.actor:
            self.bar.show_entries(*turn_entries(desk, profile(desk.fight, desk.actor)), room)
        else:
            self.bar.show_entries((), (), room)

    def _ask(self, question: Question) -> None:
        *outer, inner = dict.fromkeys(entry.text for entry in question.trail) or ["Waiting"]
        whole = " › ".join([*outer, inner])
        # "Orc: Attack" adds nothing to "Orc attacks Kael".
        needless = not outer or inner.startswith(f"{outer[-1].removesuffix(': Attack')} attacks ")
        self.trail.show_text("" if needless else f"{outer[-1]} ›", whole)
        self.headline.show_text(inner, whole)
        verb = "Roll" if question.rolls else "Pass"
        self.roll.relabel(f"{verb} all" if self._passes_several() else verb, "Enter")
        self.one.relabel(f"{verb} one", "Shift+Enter")
        tip(self.roll, "Pass up every offer" + ", and roll the dice" * bool(question.rolls))
        self.numbers.show_text("")
        if question.rolls:
            self._ask_dice(sorted(question.rolls, key=lambda roll: not roll.typed))
        if self._offers:
            later = " Earlier offers are then passed up." if len(question.windows) > 1 else ""
            text = f"Press an offer’s letter to take it.{later} Enter passes them all up."
            self.advice.show_text(key_name(text), "muted")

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
        self.advice.show_text(advice, "text")
        tip(self.dice, f"{how}. Begin with = for a total. Several rolls can be typed with spaces.")

    def _fit_offers(self) -> None:
        question, shown = self._desk.game.question, 0
        self.first_row.setVisible(bool(self._offers))
        room = self.width() - 2 * _MARGIN
        if question and self._offers:
            fixed = [each for each in (self.dice, self.one, self.roll) if not each.isHidden()]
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
                rounded(edge, _CORNER), QColor(theme.gold if self.waiting else theme.panel)
            )
            painter.fillPath(rounded(box.adjusted(_EDGE, 0, 0, 0), _CORNER), QColor(theme.panel))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def take(self, index: int) -> None:
        if index < len(self._offers):
            self._desk.attempt(partial(self._desk.game.take, self._offers[index]))

    def _plays_a_group(self) -> bool:
        command = self._desk.fight.one(Ongoing).command
        return command.get("verb") == PlayTurn.verb and bool(command["inputs"].get("group"))

    def _passes_several(self) -> bool:
        """Whether this stop is in a full attack or a played turn, whose later attacks repeat it."""
        fight, question = self._desk.fight, self._desk.game.question
        if not (question and self._offers) or _typed(question):
            return False
        whole = fight.one(Ongoing).command.get("verb") in (WholeAttack.verb, PlayTurn.verb)
        return self._plays_a_group() or (whole and bool(question.rolls and fight.one(Turn).swings))

    def _pass(self, one: bool) -> None:
        """Offers that are passed up for one attack of several are passed up for the rest."""
        passed, group = set(self._offers), self._plays_a_group()

        def passing(offer: Offer) -> bool:
            """A group's turn then stops only for what no player would pass up, like a free blow."""
            return offer in passed or (group and REACTIONS[offer.verb].foes == "never")

        several = not one and self._passes_several()
        self._desk.game.decline(roll=True, passing=passing if several else None)

    def go_on(self, *, one: bool = False) -> None:
        """Enter: the typed dice if there are any, or else decline everything and roll."""
        game, text = self._desk.game, self.dice.text().strip()
        if game.question and not text:
            self._desk.attempt(partial(self._pass, one))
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
        elif not question and event.key() == Qt.Key.Key_Space and not isinstance(focus, _TYPING):
            return self.suggestion.attempt_play()
        elif not question or event.modifiers() & ~_HARMLESS:
            return False
        elif isinstance(focus, _FIELDS) and focus is not self.dice:
            if enter:
                self._desk.tell("An action is still waiting. Esc goes back to it.")
            return False
        elif enter:
            self.go_on(one=Qt.KeyboardModifier.ShiftModifier in event.modifiers())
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

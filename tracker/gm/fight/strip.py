"""The strip under the map: this stop's offers and dice, or else the turn and its action bar."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMoveEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QPushButton,
    QWidget,
)

from tracker.canvas.marks import Box, Icon, Mark, Stamp
from tracker.engine.reaction import REACTIONS
from tracker.errors import Refused
from tracker.game.play_turn import PlayTurn
from tracker.game.update import Update
from tracker.gm.fight.action_bar import action_bar, open_above
from tracker.gm.fight.offers import OFFER_KEYS, Overflow, fitting, offer_pushes
from tracker.gm.fight.setup_steps import setup_steps
from tracker.gm.fight.strip_words import Head, asking
from tracker.gm.fight.suggestion import Suggestion
from tracker.gm.fight.turn_entries import turn_entries
from tracker.gm.fight.turn_summary import guidance, outcome, whats_left
from tracker.gm.kit.board import NOWHERE, Board, Layer, put
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.faces import portrait_of
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.notices import Notices
from tracker.gm.kit.pushes import GAP, HEIGHT, TALL, Look, Push, width_of
from tracker.gm.kit.tools import ENTER
from tracker.gm.kit.well import well
from tracker.gm.kit.widgets import is_one_of, tip
from tracker.model.encounter import Clock, Turn
from tracker.model.ongoing import Offer, Ongoing, Question
from tracker.rules.attacks.whole_attack import WholeAttack
from tracker.rules.creature.profile import profile

_TYPING = "QLineEdit", "QAbstractSpinBox", "QComboBox"
_FIELDS = *_TYPING, "QAbstractItemView"
_CORNER, _EDGE, _MARGIN, _FACE, _WELL, _DICE = 9, 3, 10, 40, 40, 124
_TOP, _BOTTOM, _HEIGHT = 8, 55, 98
"""Where its two rows begin, and where it ends."""
_TYPED = "0123456789=, "
_NOBODY = Icon(_MARGIN + 2, _TOP + 6, 28, 28, "mdi6.sword-cross", "muted")
_REWIND = "A player wanted to react: go back to the offers that went by. The dice stand."
_ONE = "Roll this attack only, so that a player can react to the next."


@lru_cache(maxsize=4)
def _ends(width: int, waiting: bool) -> tuple[Mark, ...]:
    """The round corners, and a gold edge at a stop. The rest of the ground is plain."""

    def ground(x: float, fill: str = "panel") -> Box:
        return Box(x, 0, 4 * _CORNER, _HEIGHT, _CORNER, fill)

    behind = Box(0, 0, _CORNER + _EDGE, _HEIGHT, 0, "window")
    left = behind, ground(0, "gold" if waiting else "panel"), ground(_EDGE)
    return (
        Stamp(0, 0, _CORNER + _EDGE, _HEIGHT, left),
        Stamp(width - _CORNER, 0, _CORNER, _HEIGHT, (behind, ground(-3 * _CORNER))),
    )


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


class Strip(Board):
    """Above: who acts, and a well for advice and notices. Below: the action bar, or a stop."""

    def __init__(self, desk: Desk, below: QWidget) -> None:
        """Offers that do not fit lie over `below`."""
        super().__init__("panel", desk.pictures)
        self._desk, self._below = desk, below
        self._offers: list[Offer] = []
        self._acting, self._typing = "", False
        self.waiting = False
        self._face: Mark = _NOBODY
        self.head, self._advice = Head(), ("", "text")
        self._row = Layer([], [], [])
        self._rewinds: list[Push] = []
        self._rewind = Push(Look("Rewind", "Z"), lambda _: desk.attempt(desk.game.rewind), _REWIND)
        self.second_row: Overflow | None = None
        self.dice = DiceField(self, maxLength=200)
        self.dice.setAccessibleName("Physical dice")
        self.suggestion = Suggestion(desk, self._show)
        self.setFixedHeight(_HEIGHT)
        desk.updated.connect(self.refresh)
        desk.selected.connect(self._selected)

    @property
    def advice(self) -> str:
        """What to do next, or what has just come of it."""
        return self.suggestion.sentence or self._advice[0]

    @property
    def bar(self) -> list[Push]:
        """The lower row: what can be done now, or the offers and the ways to go on."""
        return [push for _, push in self._row.pushes]

    def _selected(self) -> None:
        """The bar is that of a creature with a readied action, while it is selected."""
        if self._desk.actor != self._acting and not self.waiting:
            self.refresh(Update({}))

    def refresh(self, update: Update) -> None:
        desk = self._desk
        question, fight, self._acting = desk.game.question, desk.fight, desk.actor
        self._offers = question.offers if question else []
        self.suggestion.forget()
        if self._typing:
            self.dice.clear()
        self.waiting, self._typing = bool(question), bool(question and _typed(question))
        # No button may get the Enter that is meant for the dice, nor inherit the focus from them.
        focus = desk.widget.focusWidget()
        if focus and (self.isAncestorOf(focus) or (question and isinstance(focus, QPushButton))):
            desk.map.setFocus()
        self._rewinds = [self._rewind] if not question and fight.one(Ongoing).missed else []
        rollers = [roll.roller for roll in question.rolls if roll.typed] if question else []
        shown = next(filter(fight.exists, rollers), self._acting)
        self._face = portrait_of(desk, shown, _MARGIN, _TOP, _FACE) if shown else _NOBODY
        if question:
            self._ask(question)
        else:
            self._tell_turn(update)
        if self.isVisible():  # Until then it has no width, and a resize is to come.
            self._fit()

    def _tell_turn(self, update: Update) -> None:
        fight = self._desk.fight
        self.head = Head(*whats_left(fight, self._acting))
        if fight.one(Clock).started:
            result = "" if update.undone else outcome(update.log)
            coming = not result and self.suggestion.offer()
            advice = result or ("" if coming else guidance(fight))
            self._advice = advice, "text" if result else "muted"

    def _ask(self, question: Question) -> None:
        asked = asking(self._desk.fight, question)
        self.head, self._advice = asked.head, (asked.advice, asked.ink)
        if question.rolls:
            self.dice.setPlaceholderText(asked.placeholder)
            tip(self.dice, asked.hint)

    def _fit(self) -> None:
        """The lower row has what there is room for."""
        desk, room = self._desk, self.width() - 2 * _MARGIN
        if question := desk.game.question:
            self._fit_answers(question, room)
        elif not desk.game.lent:
            put(self.dice, NOWHERE)
            self._overflow([], keyless=False)
            self._row = Layer([], [], [])
            self._row.add_row(self._action_bar(room), _MARGIN, _BOTTOM)
        self._show()

    def _action_bar(self, room: int) -> list[Push]:
        desk = self._desk
        if not desk.fight.one(Clock).started:
            steps, advice = setup_steps(desk)
            self._advice = advice, "text"
            return action_bar(desk, steps, (), room)
        if not self._acting:
            return []
        return action_bar(desk, *turn_entries(desk, profile(desk.fight, self._acting)), room)

    def _ways_on(self, question: Question) -> list[Push]:
        verb, several = "Roll" if question.rolls else "Pass", self._passes_several()
        hint = "Pass up every offer" + ", and roll the dice" * bool(question.rolls)
        enter = Look(f"{verb} all" if several else verb, "Enter", "primary")
        one = Push(Look(f"{verb} one", "Shift+Enter"), lambda _: self.go_on(one=True), _ONE)
        return [*[one] * several, Push(enter, lambda _: self.go_on(), hint)]

    def _fit_answers(self, question: Question, room: int) -> None:
        ways_on, y = self._ways_on(question), _BOTTOM + (TALL - HEIGHT) // 2
        right = _MARGIN + room + GAP - sum(width_of(each.look) + GAP for each in ways_on)
        dice = right - (_DICE + GAP) * self._typing
        put(self.dice, (dice, y, _DICE, HEIGHT) if self._typing else NOWHERE)
        offers = offer_pushes(self._desk, question) if self._offers else []
        shown, self._row = fitting(offers, dice - GAP - _MARGIN), Layer([], [], [])
        self._row.add_row(shown, _MARGIN, y)
        self._row.add_row(ways_on, right, y)
        self._overflow(offers[len(shown) :], keyless=len(offers) < len(self._offers))

    def _overflow(self, offers: list[Push], *, keyless: bool) -> None:
        if (offers or keyless) and not self.second_row:
            self.second_row = Overflow(self._desk, self._below)
        if self.second_row:
            self.second_row.show_offers(offers, keyless=keyless)

    def _show(self) -> None:
        width, left = self.width(), _MARGIN + _FACE + 8
        head, wide = Layer([*_ends(width, self.waiting), self._face], [], []), self.head.width
        wide = min(wide, round(width * 0.55))
        self.head.add_to(head, left, _TOP, wide, _WELL)
        x = left + wide + 8
        box = x, _TOP, width - _MARGIN - x, _WELL
        if sentence := self.suggestion.sentence:
            pushes = [*self._rewinds, *self.suggestion.pushes]
            advice = well(box, sentence, "text", pushes, "mdi6.lightbulb-on-outline")
        else:
            advice = well(box, *self._advice, self._rewinds)
        self.show_layers(head, self._row, advice)
        self._desk.part(Notices).lie_over((self.x() + x, self.y() + _TOP, *box[2:]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def moveEvent(self, event: QMoveEvent) -> None:
        if self.isVisible():
            self._show()

    def open_above_bar(self, fill: Callable[[Menu], object]) -> None:
        open_above(self.buttons[0] if self.bar else self, fill)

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
        elif not question and event.key() == Qt.Key.Key_Space and not is_one_of(focus, _TYPING):
            return self.suggestion.attempt_play()
        elif not question or event.modifiers() & ~_HARMLESS:
            return False
        elif is_one_of(focus, _FIELDS) and focus is not self.dice:
            if enter:
                self._desk.tell("An action is still waiting. Esc goes back to it.")
            return False
        elif enter:
            self.go_on(one=Qt.KeyboardModifier.ShiftModifier in event.modifiers())
        elif text and text in OFFER_KEYS:
            self.take(OFFER_KEYS.index(text))
        elif text and text in _TYPED[:11] and question.rolls:
            self._typing = True
            self._fit()
            self.dice.setFocus()
            self.dice.insert(text)
        else:
            return False
        return True


_HARMLESS = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier

"""The creature panel: the selected creature's numbers, each with its working."""

from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea

from tracker.canvas.keys import key_name
from tracker.canvas.marks import Words, gauge
from tracker.canvas.text import text_width
from tracker.canvas.theme import TEXT_SIZE, health_tone
from tracker.gm.fight.creature_facts import facts_about
from tracker.gm.kit.board import Board, Layer
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.faces import portrait_of
from tracker.gm.kit.facts import Facts
from tracker.gm.kit.panels import Panel
from tracker.gm.kit.widgets import STRETCH, KeyButton, button, column, frame, label, row, scrolling
from tracker.gm.prepare.sheet_facts import kind_of
from tracker.projection.tokens import gm_row
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.profile import Profile, profile

if TYPE_CHECKING:
    from tracker.gm.prepare.numbers import Numbers

_FACE, _GAP, _BAR, _RIGHT = 40, 8, 6, 12
_HP_HINT = "Hit points, with any temporary ones after the +"


def _head(desk: Desk, it: Profile, width: int) -> Layer:
    """Its face, name, hit points and kind, above a bar of its health."""
    summary, others = gm_row(desk.fight, it, current=False), len(desk.selection) - 1
    kind, health, left = kind_of(it.body, it.size), summary.health or 0, _FACE + _GAP
    more = f"and {others} more selected" if others > 0 else f"AC {standing_ac(it).total} · {kind}"
    wide = ceil(text_width(summary.hp, TEXT_SIZE, True))
    hp = Words(width - wide, 0, wide, 20, summary.hp, TEXT_SIZE, bold=True)
    name = Words(left, 0, hp.x - left - 6, 20, it.name, 16, bold=True)
    below = Words(left, 20, width - left, 20, more, TEXT_SIZE, "muted")
    bar = gauge(0, _FACE + _GAP, width, _BAR, min(1, health), health_tone(health))
    tips = (name, it.name), (hp, _HP_HINT), (below, f"{kind}, on the side “{it.creature.side}”")
    return Layer([portrait_of(desk, it.id, 0, 0, _FACE), name, hp, below, *bar], [], [*tips])


class CreaturePanel(Panel):
    """Its head stays in view while the rest scrolls."""

    title = "Creature"
    shortcut = "F2"
    rank = 0
    scrolls = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.head, self.facts = Board("panel", desk.pictures), Facts(margin=_RIGHT)
        self.head.setFixedHeight(_FACE + _GAP + _BAR)
        self.numbers: Numbers | None = None
        self._editor: QScrollArea | None = None
        self.edit = button(
            "Edit",
            lambda: self.set_editing(self.edit.isChecked()),
            hint=key_name("Edit its numbers (Ctrl+E)"),
        )
        self.edit.setCheckable(True)
        buttons = row(
            KeyButton("Damage", "−", lambda: desk.begin_command("-")),
            KeyButton("Heal", "+", lambda: desk.begin_command("+")),
            STRETCH,
            self.edit,
        )
        buttons.setContentsMargins(0, 0, _RIGHT, 0)
        self._lower = column(self.head, buttons, self.facts, spacing=_GAP)
        self._lower.setStretch(2, 1)
        self.body = frame(self._lower)
        self.empty = label("Select a creature on the map or in the order.", "muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.empty.setContentsMargins(0, 0, 14, 0)
        self.setLayout(column(self.empty, self.body))
        self.setContentsMargins(14, 10, 0, 0)

    def set_editing(self, editing: bool) -> None:
        self.edit.setChecked(editing)
        if editing and not self.numbers:
            from tracker.gm.prepare.numbers import Numbers  # Start-up need not pay for it.

            self.numbers = Numbers(self.desk)
            self._editor = scrolling(frame(column(self.numbers, STRETCH), "", (0, 0, _RIGHT, 10)))
            self._lower.addWidget(self._editor, 1)
        if self._editor:
            self._editor.setVisible(editing)
        self.facts.setVisible(not editing)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width() and (id := self.desk.subject):
            self._show_head(profile(self.desk.fight, id))

    def _show_head(self, it: Profile) -> None:
        self.head.show_layers(_head(self.desk, it, self.contentsRect().width() - _RIGHT))

    def refresh(self) -> None:
        desk, id = self.desk, self.desk.subject
        self.body.setVisible(bool(id))
        self.empty.setVisible(not id)
        if not id:
            return
        self._show_head(it := profile(desk.fight, id))
        if self.numbers and self.edit.isChecked():
            self.numbers.show_creature(id)
        else:
            self.facts.show_parts(facts_about(desk, it))

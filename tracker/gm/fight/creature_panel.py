"""The creature panel: the selected creature's numbers, each with its working."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QProgressBar

from tracker.canvas.keys import key_name
from tracker.canvas.theme import health_tone, set_variant
from tracker.gm.fight.creature_facts import facts_about
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.faces import face_of
from tracker.gm.kit.facts import Facts
from tracker.gm.kit.panels import Panel
from tracker.gm.kit.widgets import (
    STRETCH,
    KeyButton,
    Line,
    Solid,
    button,
    column,
    label,
    row,
    show_share,
    tip,
)
from tracker.gm.prepare.sheet_facts import kind_of
from tracker.projection.tokens import gm_row
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.profile import profile

if TYPE_CHECKING:
    from tracker.gm.prepare.numbers import Numbers

_FACE = 40


class CreaturePanel(Panel):
    title = "Creature"
    shortcut = "F2"
    rank = 0

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.icon, self.name, self.kind = QLabel(), Line(variant="title"), Line(variant="muted")
        self.icon.setFixedSize(_FACE, _FACE)
        self.hp, self.facts = label(variant="strong"), Facts()
        tip(self.hp, "Hit points, with any temporary ones after the +")
        self.bar = QProgressBar(maximum=1000, textVisible=False)
        self.numbers: Numbers | None = None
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
        top = row(
            self.icon, column(row(self.name, STRETCH, self.hp), self.kind, spacing=0), spacing=8
        )
        self._lower = column(top, self.bar, buttons, self.facts, STRETCH, spacing=8)
        self.body = Solid(self._lower)
        self.empty = label("Select a creature on the map or in the order.", "muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        # The body fills the panel, or each change of its height would be laid out in two frames.
        self.setLayout(column(self.empty, self.body))

    def set_editing(self, editing: bool) -> None:
        self.edit.setChecked(editing)
        if editing and not self.numbers:
            from tracker.gm.prepare.numbers import Numbers  # Start-up need not pay for it.

            self.numbers = Numbers(self.desk)
            self._lower.insertWidget(self._lower.count() - 1, self.numbers)
        if self.numbers:
            self.numbers.setVisible(editing)
        self.facts.setVisible(not editing)
        self.refresh()

    def refresh(self) -> None:
        desk, id = self.desk, self.desk.subject
        self.body.setVisible(bool(id))
        self.empty.setVisible(not id)
        if not id:
            return
        it = profile(desk.fight, id)
        summary, others = gm_row(desk.fight, it, current=False), len(desk.selection) - 1
        face = face_of(desk, id, _FACE)
        if face.cacheKey() != self.icon.pixmap().cacheKey():
            self.icon.setPixmap(face)
        self.name.show_text(it.name, it.name)
        kind = kind_of(it.body, it.size)
        more = (
            f"and {others} more selected" if others > 0 else f"AC {standing_ac(it).total} · {kind}"
        )
        self.kind.show_text(more, f"{kind}, on the side “{it.creature.side}”")
        self.hp.setText(summary.hp)
        show_share(self.bar, summary.health or 0)
        set_variant(self.bar, health_tone(summary.health or 0))
        if self.numbers and self.edit.isChecked():
            self.numbers.show_creature(id)
        else:
            self.facts.show_parts(facts_about(desk, it))

"""A creature's stat block, with the template, Hit Dice and levels that would improve it."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QSpinBox, QTextBrowser

from tracker.canvas.icons import pixmap
from tracker.canvas.theme import colours
from tracker.errors import Refused
from tracker.game.improving import improved, renamed
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Form, complete
from tracker.gm.kit.widgets import Line, button, column, label, row, tip
from tracker.gm.prepare.keeping import keep
from tracker.gm.prepare.sheet_facts import icon_of
from tracker.gm.prepare.stat_block import as_html, kind_in_full
from tracker.importers.character import CLASSES
from tracker.model.sheet import Sheet
from tracker.srd.improving.advancement import MOST_HIT_DICE
from tracker.srd.improving.refitting import racial_hit_dice
from tracker.srd.improving.templates import template_names


class StatBlockDialog(Form):
    def __init__(self, desk: Desk, sheet: Sheet, place: Callable[[Sheet], object]) -> None:
        super().__init__(desk.widget, "Stat block")
        self._desk, self._base, self._place, self.sheet = desk, sheet, place, sheet
        self.icon, self.name, self.kind = QLabel(), Line(variant="title"), Line(variant="muted")
        self.rating = label(variant="title")
        self.text = QTextBrowser(openLinks=False)
        self.template, self.dice = QComboBox(editable=True), QSpinBox()
        self.levels = QLineEdit(placeholderText="barbarian 4")
        self.template.addItems(["", *template_names()])
        self.template.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.dice.setRange(racial_hit_dice(sheet), max(MOST_HIT_DICE, racial_hit_dice(sheet)))
        complete(self.levels, CLASSES)
        self._arrange()
        self.template.currentTextChanged.connect(self._preview)
        self.dice.valueChanged.connect(self._preview)
        self.levels.textChanged.connect(self._preview)
        self._preview()
        self.template.setFocus()

    def _arrange(self) -> None:
        self.icon.setFixedSize(36, 36)
        self.text.setAccessibleName("The stat block")
        self.text.setTabChangesFocus(True)
        tip(self.template, "Or type several, or a variant: werewolf (animal), ghost (telekinesis).")
        top = row(self.icon, column(self.name, self.kind, spacing=0), self.rating, spacing=10)
        top.setStretch(1, 1)
        fields = {
            "Template": self.template,
            "Racial Hit Dice": self.dice,
            "Add levels": self.levels,
        }
        for name, field in fields.items():
            field.setAccessibleName(name)
        inputs = row(*(column(label(n, "muted"), f, spacing=2) for n, f in fields.items()))
        buttons = self.arrange(top, inputs, self.problem, self.text, ok="Place")
        kept = button("Keep in my bestiary", self._keep)
        kept.setAutoDefault(False)
        buttons.addButton(kept, buttons.ButtonRole.ActionRole)
        self.resize(640, 700)

    def _preview(self) -> None:
        """The last block that could be made stays in view beside a refusal."""
        try:
            self.submit()
        except Refused as refusal:
            self.refuse(str(refusal))
            return
        sheet, before = self.sheet, self._base.challenge
        self.problem.hide()
        self.icon.setPixmap(pixmap(icon_of(sheet), colours().side(1), 36, self.devicePixelRatioF()))
        self.name.show_text(sheet.name, sheet.name)
        self.kind.show_text(kind_in_full(sheet))
        change = f"{before} → " * (before != sheet.challenge and bool(before))
        self.rating.setText(f"CR {change}{sheet.challenge}" * bool(sheet.challenge))
        scrolled = self.text.verticalScrollBar().value()
        self.text.setHtml(as_html(sheet))
        self.text.verticalScrollBar().setValue(scrolled)

    def submit(self) -> None:
        base, total = self._base, self.dice.value()
        sheet = improved(
            base,
            advance=total * (total > racial_hit_dice(base)),
            classes=self.levels.text(),
            templates=self.template.currentText(),
        )
        self.sheet = base if sheet is base else renamed(base, sheet)

    def submitted(self) -> None:
        self._place(self.sheet)

    def _keep(self) -> None:
        if self.problem.isHidden():
            self._desk.attempt(lambda: keep(self._desk, [self.sheet]))

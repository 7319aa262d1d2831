"""“What fits?”: the rituals of one spell that fit a time and a purse."""

from collections.abc import Callable

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tracker.commands.words import whole_number
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Field, Lines
from tracker.gm.kit.text_dialogs import Dialog
from tracker.gm.kit.widgets import label
from tracker.house.rituals.plan import Plan, augments_worded, what_fits
from tracker.model.spell import Recipe
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.times import read_span, worded


class FitsDialog(Dialog):
    def __init__(
        self, desk: Desk, it: Profile, recipe: Recipe, chosen: Callable[[Recipe], object]
    ) -> None:
        super().__init__(desk.widget, f"What fits {recipe.spell}?")
        self._desk, self._it, self._recipe, self._chosen = desk, it, recipe, chosen
        self.plans: list[Plan] = []
        self.lines = Lines(
            [
                Field("time", "Time", example="any; or 10 (rounds), 5 minutes"),
                Field("gold", "Purse", example="any; or 50 (gp)"),
            ]
        )
        self.list, self.summary = QTreeWidget(), label("", "muted", wrap=True)
        self.list.setHeaderLabels(["Augments", "Levels", "Time", "Gold", "Check"])
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.arrange(self.lines, self.list, self.summary, ok="Use this plan")
        self.resize(680, 460)
        for edit in self.lines.edits.values():
            edit.textChanged.connect(self._fill)
        self.list.itemDoubleClicked.connect(self.accept)
        self._fill()
        self.lines.edits["time"].setFocus()

    def _fill(self) -> None:
        time, gold = self.lines.texts().values()
        self.list.clear()
        try:
            rounds = read_span(time) if time else None
            purse = whole_number(gold.lower().removesuffix("gp"), "The purse", 0) if gold else None
            self.plans = what_fits(self._desk.fight, self._it, self._recipe, rounds, purse)
            self.summary.setText(f"{counted(len(self.plans), 'combination')} for {self._it}.")
        except Refused as refusal:
            self.plans = []
            self.summary.setText(str(refusal))
        for plan in self.plans:
            check = f"DC {plan.dc.total}, {plan.chance:.0%}" if plan.dc else "none"
            figures = f"+{plan.added.total}", worded(plan.rounds), f"{plan.gold} gp", check
            QTreeWidgetItem(self.list, [augments_worded(plan), *figures])
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)

    def accept(self) -> None:
        if self.plans:
            self._chosen(self.plans[self.list.currentIndex().row()].recipe)
            super().accept()

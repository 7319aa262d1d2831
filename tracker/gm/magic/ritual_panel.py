"""The Ritual panel: what is being cast, the plan of the next ritual, and the spells that last."""

from functools import partial

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.canvas.text import elided
from tracker.canvas.theme import TEXT_SIZE, set_variant
from tracker.engine.wording import capital
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.facts import Fact, Facts
from tracker.gm.kit.form import Field, ask
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.panels import Panel
from tracker.gm.kit.widgets import (
    STRETCH,
    button,
    column,
    frame,
    label,
    no_mnemonic,
    row,
    scrolling,
    tip,
)
from tracker.gm.magic.figures import summed_line
from tracker.gm.magic.fits import FitsDialog
from tracker.gm.magic.planner import Planner
from tracker.gm.magic.progress import Cards
from tracker.gm.magic.zone_entries import fill_area_menu
from tracker.house.rituals.actions import KeepPlans, Ritual, UnderWay
from tracker.house.rituals.next_turn import Intend
from tracker.house.rituals.plan import FEAT_NAMES, Plan, knows, objections, warnings
from tracker.model.encounter import Clock
from tracker.model.zone import SpellArea
from tracker.rules.attacks.opportunity import opportunists
from tracker.rules.casting.casters import caster_record
from tracker.rules.casting.zones import time_left
from tracker.rules.creature.profile import Profile
from tracker.rules.turns.economy import Cost, unaffordable
from tracker.rules.vocabulary.times import read_span, worded


class RitualPanel(Panel):
    title = "Ritual"
    shortcut = "F3"
    rank = 10
    scrolls = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.plan: Plan | None = None
        self.cards, self.planner, self.lasting = (
            Cards(desk),
            Planner(desk, self.refresh),
            Facts(line=summed_line),
        )
        self.warning = label("", "gold", wrap=True)
        self.defensively = tip(
            QCheckBox("Begin defensively"), "A Concentration check in place of provoking."
        )
        self.begin = button("", self._begin, "magic")
        self.fits = button("What fits?", self._what_fits, "link", "For a time, or a purse")
        self.keep = button("Keep", self._keep, "link", "Keep this plan, at the top of its spells")
        self.keep.setCheckable(True)
        self.under_way = button(
            "Under way…", self._ask_left, "link", "Start the fight with this ritual already running"
        )
        body = column(self.cards, self.planner, self.lasting, STRETCH, spacing=4)
        chips = row(self.fits, STRETCH, self.under_way, STRETCH, self.keep, spacing=0)
        foot = column(self.warning, self.defensively, self.begin, chips, spacing=5)
        self._foot = frame(foot, "", (14, 4, 12, 8))
        self.setLayout(column(scrolling(frame(body, "", (14, 10, 12, 0))), self._foot, spacing=0))
        self.setContentsMargins(0, 0, 0, 0)

    def search_field(self) -> QWidget:
        return self.planner.spell if self.planner.it else self.planner.caster

    def refresh(self) -> None:
        fight = self.desk.fight
        self.cards.refresh()
        self.plan, it = self.planner.refresh(), self.planner.it
        areas = [self._lasting(area) for area in fight.all(SpellArea)]
        self.lasting.show_parts(["Lasting spells", *areas] if areas else [])
        self.lasting.setVisible(bool(areas))
        self._foot.setVisible(self.plan is not None)
        if it and self.plan:
            self._show_foot(it, self.plan)

    def _lasting(self, area: SpellArea) -> Fact:
        fight = self.desk.fight
        where = f"on {fight.creature(area.on)}" if area.on else "hidden" * area.hidden

        def menu() -> None:
            Menu.pop_up(self, QCursor.pos(), partial(fill_area_menu, self.desk, area))

        name = f"{capital(area.origin.spell.name)}\t{where}"
        return Fact(name, time_left(fight, area), "Click to dismiss, hide or reveal it.", do=menu)

    def _can_begin_now(self, it: Profile) -> bool:
        fight = self.desk.fight
        free = self.desk.current == it.id and not unaffordable(fight, it, Cost.FULL_ROUND)
        return free or not fight.one(Clock).started

    def _show_foot(self, it: Profile, plan: Plan) -> None:
        fight, ready = self.desk.fight, bool(it.id and plan.added.total)
        problems = list(objections(it, plan)) if plan.added.total or plan.recipe.prepared else []
        noted = problems or list(warnings(fight, it, plan))
        if not any(knows(it, feat, plan.recipe.spell) for feat in FEAT_NAMES):
            noted = noted or [f"{it} has no feat to add. Tick some under “Feats and slots”."]
        self.warning.setText(" ".join(noted))
        self.warning.setVisible(bool(noted))
        set_variant(self.warning, "danger" if problems else "gold")
        now, name = self._can_begin_now(it), elided(it.name, 90, TEXT_SIZE)
        later = "the next turn" if it.id == self.desk.current else f"{name}’s turn"
        text = "Begin the ritual" if now else f"Begin on {later}"
        text = text if plan.added.total else "Choose something to add"
        self.begin.setText(no_mnemonic(text) if it.id else "Choose a creature to begin")
        threatened = now and it.creature.at and self.desk.current and opportunists(fight, it)
        self.defensively.setVisible(bool(threatened))
        for each in (self.begin, self.keep, self.under_way):
            each.setEnabled(ready)
        kept = plan.recipe in caster_record(fight, it.id).plans
        self.keep.setChecked(kept)
        self.keep.setText("Plan kept" if kept else "Keep plan")

    def _begin(self) -> None:
        it, plan = self.planner.it, self.plan
        assert it and plan
        careful = self.defensively.isVisible() and self.defensively.isChecked()
        self.desk.map.setFocus()
        if self._can_begin_now(it):
            self.desk.act(Ritual(actor=it.id, recipe=plan.recipe, defensively=careful))
        else:
            self.desk.act(Intend(actor=it.id, recipe=plan.recipe))

    def _what_fits(self) -> None:
        assert self.planner.it and self.plan
        FitsDialog(self.desk, self.planner.it, self.plan.recipe, self.planner.use).open()

    def _keep(self) -> None:
        it, plan = self.planner.it, self.plan
        assert it and plan
        plans = caster_record(self.desk.fight, it.id).plans
        others = tuple(each for each in plans if each != plan.recipe)
        self.desk.act(
            KeepPlans(actor=it.id, plans=others if others != plans else (*plans, plan.recipe))
        )

    def _ask_left(self) -> None:
        it, plan = self.planner.it, self.plan
        assert it and plan

        def accept(given: dict[str, str]) -> None:
            self.desk.act(UnderWay(actor=it.id, recipe=plan.recipe, left=read_span(given["left"])))

        field = Field("left", "Time left", worded(plan.rounds), "4 rounds")
        ask(self, "Already under way", [field], accept, ok="Set")

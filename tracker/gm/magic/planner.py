"""The plan of a ritual: its caster, spell and feats, with what it takes and what it does."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.commands.keys import described
from tracker.engine.wording import briefly, capital
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.facts import Fact, Facts, Part
from tracker.gm.kit.page_parts import invitation
from tracker.gm.kit.widgets import STRETCH, Line, button, column, heading, label, row
from tracker.gm.magic.augments import Augments
from tracker.gm.magic.caster import edit_caster
from tracker.gm.magic.choices import ask_level_and_time, spell_chooser, spell_detail
from tracker.gm.magic.chooser import Choice, Chooser, Picker
from tracker.gm.magic.figures import Meter, summed_line
from tracker.gm.magic.payoff import Payoff
from tracker.house.rituals.plan import FEAT_NAMES, GOLD_PER_LEVEL, Plan, augments_worded, plan_of
from tracker.model.creature import PARTY, Creature
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.model.spell import Casting, Recipe, Spell
from tracker.rules.casting.cast_spell import origin_of
from tracker.rules.casting.casters import caster_record, describe, slots_left, typed_caster
from tracker.rules.casting.summary import what_it_does
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.vocabulary.times import ordinal, worded

_WHAT_IT_IS = "A ritual adds metamagic to a spell for time and gold, with no higher slot."
_NO_CASTER = "Choose a caster, or type “wizard 12”"


class Planner(QWidget):
    def __init__(self, desk: Desk, changed: Callable[[], None]) -> None:
        super().__init__()
        self._desk, self._changed = desk, changed
        self._caster: Id | Sheet = ""
        self.recipe: Recipe | None = None
        self.caster, self.spell = Picker(self._casters), Picker(self._spells)
        self.numbers = button("Feats and slots…", self._edit_caster, "chip")
        self.augments, self.meter, self.sums = Augments(self.use), Meter(5), Facts(line=summed_line)
        self.levels = Line(variant="muted")
        self.advice = label("", "muted", wrap=True)
        self._plan = QWidget()
        self.payoff = Payoff()
        meter = column(row(heading("Add"), STRETCH, self.levels), self.meter, spacing=3)
        self._plan.setLayout(column(self.payoff, meter, self.augments, self.sums, spacing=8))
        self._plan.setContentsMargins(0, 3, 0, 0)
        self._heading = heading("")
        top = row(self._heading, STRETCH, self.numbers)
        self._intro = invitation(
            desk,
            "mdi6.timer-sand",
            "More magic, given time",
            _WHAT_IT_IS,
            "Choose a spell…",
            self._begin,
        )
        parts = top, self.caster, self.spell, self.advice, self._intro, self._plan
        self.setLayout(column(*parts, spacing=5))
        self.setTabOrder(self.spell, self.numbers)

    def _begin(self, _: Desk) -> None:
        self.spell.click()

    @property
    def it(self) -> Profile | None:
        """Until the GM has chosen, the selected creature if it casts."""
        fight = self._desk.fight
        if isinstance(self._caster, Sheet):
            return typed_caster(self._caster)
        if fight.exists(self._caster):
            return profile(fight, self._caster)
        subject = self._desk.subject
        casts = subject and fight.sheet(subject).caster_level
        return profile(fight, subject) if casts else None

    def choose_caster(self, caster: Id | Sheet) -> None:
        self._caster = caster
        if self.recipe:
            self.recipe = replace(self.recipe, heighten=0)
        self._changed()

    def use(self, recipe: Recipe) -> None:
        it = self.it
        self._caster, self.recipe = it.id if it and it.id else self._caster, recipe
        self._changed()

    def _choose_spell(self, spell: Spell) -> None:
        self.use(Recipe(spell))

    def _casters(self) -> Chooser:
        fight = self._desk.fight
        everyone = [profile(fight, each.id) for each in fight.all(Creature)]
        everyone.sort(key=lambda it: (not it.caster_level, it.creature.side != PARTY))
        choices = [
            Choice(it.name, describe(it), partial(self.choose_caster, it.id), not it.caster_level)
            for it in everyone
        ]
        return Chooser(self, "A name, or a class and level", choices, self._typed)

    def _typed(self, text: str) -> Iterator[Choice]:
        """It starts with every feat, which “Feats and slots” can untick."""
        with suppress(Refused):
            sheet = described(Sheet(feats=tuple(FEAT_NAMES.values())), {"caster": text}, {})[0]
            if sheet.caster_level:
                take = partial(self.choose_caster, sheet)
                yield Choice(capital(text), describe(typed_caster(sheet)), take)

    def _spells(self) -> Chooser:
        it, kept = self.it, []
        for recipe in caster_record(self._desk.fight, it.id).plans if it else ():
            assert it
            name = f"{capital(recipe.spell.name)}: {augments_worded(plan_of(it, recipe))}"
            kept.append(Choice(name, "kept", partial(self.use, recipe)))
        return spell_chooser(self._desk, self, it, self._choose_spell, kept)

    def _edit_caster(self) -> None:
        if it := self.it:
            edit_caster(self._desk, it, self.choose_caster)

    def _edit_spell(self) -> None:
        if recipe := self.recipe:
            ask_level_and_time(
                self._desk,
                recipe.spell,
                lambda spell: self.use(replace(recipe, spell=spell, heighten=0)),
            )

    def refresh(self) -> Plan | None:
        it, recipe = self.it, self.recipe
        name = it.name if it and it.id else ""
        another = self._desk.fight.count(Casting)
        self._heading.setText("PLAN ANOTHER" if another else "PLAN A RITUAL")
        self.caster.show_choice(name, describe(it) if it else _NO_CASTER)
        self.numbers.setEnabled(it is not None)
        if recipe:
            self.spell.show_choice(capital(recipe.spell.name), spell_detail(recipe.spell, it))
        else:
            self.spell.show_choice("", "Choose a spell")
        plan = plan_of(it, recipe) if it and it.caster_level and recipe else None
        self._plan.setVisible(plan is not None)
        self.advice.setVisible(plan is None and recipe is not None)
        self._intro.setVisible(recipe is None and not another)
        if it and plan:
            self._show(it, plan)
        elif it and not it.caster_level:
            self.advice.setText(f"Give {it} a class and a level under “Feats and slots”.")
        else:
            self.advice.setText("Now choose who casts it.")
        return plan

    def _show(self, it: Profile, plan: Plan) -> None:
        fight, added = self._desk.fight, plan.added.total
        self.augments.show_recipe(fight, it, plan.recipe)
        self.meter.show_levels(plan.level, added, plan.limit)
        total = plan.level + added
        text = f"{plan.level} + {added} of {max(0, plan.limit)} levels"
        self.levels.show_text(text, str(plan.added), "danger" if total > plan.limit else "muted")
        does = [
            Fact(name, value, f"{value}\n\n{how}")
            for name, value, how in what_it_does(origin_of(fight, it, plan.recipe))
            if value != "instantaneous"
        ]
        self.payoff.show_plan(fight, it, plan.recipe, self._price(it, plan))
        self.sums.show_parts(["In detail", *does, *self._check(plan)])

    def _price(self, it: Profile, plan: Plan) -> tuple[Fact, ...]:
        added, base = plan.added.total, worded(plan.base_rounds)
        listed = "quickened" if plan.base_rounds == 1 else f"cast in {plan.recipe.spell.time}"
        time = f"A spell {listed} takes {base} for each added level. Click to change."
        gold = f"{GOLD_PER_LEVEL} gp × {added}, paid as it begins, on top of the spell’s own."
        left = slots_left(caster_record(self._desk.fight, it.id))[plan.slot : plan.slot + 1]
        slot = "The one that the spell was prepared in." + "".join(f" {n} left." for n in left)
        exact = worded(plan.rounds)
        span = exact if exact.count(" ") == 1 else briefly(plan.rounds)
        return (
            Fact("to cast", span, f"{exact}. {time}", do=self._edit_spell),
            Fact("components", f"{plan.gold} gp", gold),
            Fact("slot", ordinal(plan.slot), slot),
        )

    def _check(self, plan: Plan) -> Iterator[Part]:
        added = plan.added.total
        backlash = f"Backlash\t{plan.level} + {added}, on a failure"
        if plan.dc:
            working = f"Check\t{plan.bonus.total:+} against DC {plan.dc.total}"
            hint = f"{plan.bonus}\n\n{plan.dc}\n\nClick to change the modifier."
            yield Fact(working, f"{plan.chance:.0%}", hint, do=self._edit_caster)
            yield Fact(backlash, f"{plan.backlash} hp", "The spell works all the same.")
        else:
            hint = f"Past an hour: DC {10 + plan.level}, or {plan.backlash} damage of backlash."
            yield Fact("Check", "none up to an hour", hint, dim=True)

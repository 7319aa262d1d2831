"""The forms for a check, the end of a fight, its summary, and camp."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from tracker.commands.words import choice, whole_number
from tracker.editing.camp import MOST_NIGHTS, Camp
from tracker.editing.checks import Check, check_names
from tracker.editing.ending import End, SetFormula, foes_standing, heaped
from tracker.editing.experience import MEANING, USUAL_FORMULA, formula_of
from tracker.engine.action import Action
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.edit_form import EditForm, for_whom
from tracker.gm.kit.form import Form
from tracker.gm.kit.widgets import STRETCH, column, frame, heading, label, scrolling, words
from tracker.model.campaign import Experience, Outcome
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Clock
from tracker.rules.creature.profile import profile

_CHECK = re.compile(r"(party\b)? ?(.*?) ?(?:dc ?)?([0-9]*)")


def check_form(desk: Desk) -> None:
    """One line holds the skill and the DC, so that a key, typing and Enter make the check."""
    fight, form = desk.fight, EditForm(desk, "Skill or ability check")
    party = (each.id for each in fight.all(Creature) if each.side == PARTY)
    awake = tuple(id for id in party if not profile(fight, id).helpless)
    groups = {"chosen": tuple(desk.selection), "party": awake, "one": tuple(desk.subjects)}
    groups = {key: ids for ids, key in {ids: k for k, ids in groups.items() if ids}.items()}
    if not groups:
        raise Refused("Select whoever makes the check.")
    names = check_names(fight)
    line = form.line("Skill and DC", hint="listen 15, party spot 20, or strength")
    likely = form.choice("", [(each, each.title()) for each in names], "listen")
    likely.setAccessibleName("Skill")
    options = [
        (k, "The party" if ids == awake else for_whom(desk, ids)[4:-1]) for k, ids in groups.items()
    ]
    who = form.choice("Who", options, options[0][0])
    secret = form.tick("&Secret: the tracker rolls, and players see nothing", False)

    def read() -> tuple[str, str, str]:
        """Who, the skill and the DC. Any of them may be missing."""
        found = _CHECK.fullmatch(" ".join(line.text().lower().split()))
        return (found[1] or "", found[2], found[3]) if found else ("", "", "")

    def suggest() -> None:
        whom, start, _ = read()
        found = next((i for i, each in enumerate(names) if each.startswith(start)), None)
        if start and found is not None:
            likely.setCurrentIndex(found)
        if whom:
            who.setCurrentIndex(max(0, who.findText("The party")))

    line.textEdited.connect(suggest)
    likely.activated.connect(lambda: line.setText(f"{likely.value} {read()[2]}"))

    def edit() -> Action:
        _, skill, dc = read()
        return Check(
            actors=groups[who.value],
            skill=likely.value if likely.value.startswith(skill) else choice(skill, names, "skill"),
            dc=whole_number(dc, "The DC") if dc else None,
            secret=secret.isChecked(),
        )

    form.ask("Roll", edit)


def end_form(desk: Desk) -> None:
    fight, form = desk.fight, EditForm(desk, "End the fight")
    kinds: dict[str, list[str]] = {}
    for id in foes_standing(fight):
        kinds.setdefault(fight.sheet(id).name, []).append(id)
    ticks = [
        (form.tick(heaped([name] * len(ids)).replace("&", "&&"), False), ids)
        for name, ids in kinds.items()
    ]
    form.accepted.connect(lambda: summary_form(desk), Qt.ConnectionType.QueuedConnection)
    form.ask(
        "End the fight",
        lambda: End(others=tuple(id for tick, ids in ticks if tick.isChecked() for id in ids)),
        "These foes still stand. Tick any that surrendered or fled, and they earn experience too.",
    )


class _Summary(Form):
    """Enter in the formula works the experience out again, and closes when nothing has changed."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.widget, "The fight is over")
        self._desk = desk
        self.result_line, self.xp, self.loot = words("", "strong"), words(""), words("")
        self.working = words("", "muted")
        self.formula = QLineEdit(formula_of(desk.fight), placeholderText=USUAL_FORMULA)
        self.formula.setAccessibleName("Experience formula")
        self.loot.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        page = column(
            *(heading("Experience"), self.xp, self.working),
            *(heading("What the fallen carried"), self.loot, STRETCH),
        )
        formula = label("Experience formula", "muted"), self.formula, words(MEANING, "muted")
        parts = self.result_line, scrolling(frame(page)), *formula, self.problem
        buttons = self.arrange(*parts, ok="OK")
        buttons.button(buttons.StandardButton.Cancel).hide()
        self.resize(560, 520)
        self._show()

    def _show(self) -> None:
        outcome, earned = self._desk.fight.one(Outcome), self._desk.fight.one(Experience).earned
        rounds, foes = counted(outcome.rounds, "round"), counted(len(outcome.overcome), "foe")
        self.result_line.setText(f"{foes} overcome in {rounds}")
        lines = (
            f"{name}: {xp:,} ({earned.get(name, xp):,} so far)" for name, xp in outcome.xp.items()
        )
        self.xp.setText("\n".join(lines) or "There is no party to earn any.")
        self.working.setText("\n".join(outcome.working))
        carried = (f"{each.name}: {', '.join(each.things)}" for each in outcome.loot)
        self.loot.setText("\n".join(carried) or "Nothing that their sheets list.")

    def confirmed(self) -> bool:
        typed = " ".join(self.formula.text().split())
        if typed == formula_of(self._desk.fight):
            return True
        self._desk.game.act(SetFormula(formula=typed))
        self.formula.setText(formula_of(self._desk.fight))
        self.problem.hide()
        self._show()
        return False

    def submit(self) -> None:
        """There is nothing left to do."""


def summary_form(desk: Desk) -> None:
    if desk.fight.count(Outcome) and not desk.fight.one(Clock).started:
        _Summary(desk).open()


def camp_form(desk: Desk) -> None:
    form = EditForm(desk, "Camp")
    nights = form.number("Nights", 1, 1, MOST_NIGHTS)
    nights.selectAll()
    bed = form.tick("Complete &bed rest, day and night: double healing", False)
    tended = form.tick("&Tended by a healer (Heal DC 15): double healing", False)
    form.ask(
        "Camp",
        lambda: Camp(nights=nights.value(), bed=bed.isChecked(), tended=tended.isChecked()),
        "Each night heals 1 hit point a level and 1 point of damage to each ability. Spells and "
        "daily uses come back, and diseases and negative levels call for their saves.",
    )

"""Aims a spell on the map: its template, its targets, or where its creatures appear."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.commands.recipes import summoned_sheet
from tracker.commands.words import whole_number
from tracker.display.overlays import Rings
from tracker.engine.action import Action
from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.game.pacing import previewing
from tracker.gm.fight.command_bar import CommandBar
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Field, ask
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.targets import STEP_KEYS, next_creature
from tracker.gm.kit.tools import ENTER, Key
from tracker.gm.kit.widgets import STRETCH, Line, button, frame, row, tip
from tracker.gm.magic.augments import toggled
from tracker.gm.magic.laying import Laying, names_of, snapped
from tracker.grid.squares import Space
from tracker.model.record import Id
from tracker.model.spell import Aim, Casting, Recipe, Weave
from tracker.rules.casting.cast import Cast, Finish
from tracker.rules.casting.cast_spell import METAMAGIC, template_of, title_of, true_level, weave_of
from tracker.rules.casting.casters import HIGHEST_LEVEL
from tracker.rules.casting.concentration import casting_of
from tracker.rules.casting.figures import most_targets, words_in
from tracker.rules.casting.plan import knows
from tracker.rules.casting.summary import what_it_does
from tracker.rules.casting.targets import is_harmless, needs, reached
from tracker.rules.casting.times import ordinal
from tracker.rules.creature.profile import Profile, profile

_PROMPTS = {
    "nothing": "Click the map or press Enter to cast it.",
    "template": "Click to place it, or use the arrows and Enter.",
    "place": "Click where it appears, or use the arrows and Enter.",
    "targets": "Click a target, or use the . key and Enter.",
}


class Aiming(Laying):
    """With a `finished` casting it aims that; otherwise it casts the recipe."""

    def __init__(
        self, desk: Desk, actor: Id, recipe: Recipe, finished: Casting | None = None
    ) -> None:
        super().__init__(desk, actor)
        self._recipe, self._finished = recipe, finished
        self._turn = desk.current
        self._gathered: list[Id] = []
        self._pointer: Pointer | None = None
        self._previewed: Aim | None = None
        self.summary = Line(variant="strong")
        self.defensively = QCheckBox("Defensively")
        self.summon, self.count = QComboBox(editable=True), QSpinBox(minimum=1, maximum=20)
        self.summon.addItems(words_in(recipe.spell.summons))
        self.summon.setMinimumWidth(150)
        self._describe()

    def _weave(self) -> Weave:
        return weave_of(self.desk.fight, profile(self.desk.fight, self.actor), self._recipe)

    def _describe(self) -> None:
        """A spell that takes rounds is only begun here, and aimed when it is complete."""
        weave, fight = self._weave(), self.desk.fight
        long = (
            not self._finished and Cast(actor=self.actor, recipe=self._recipe).casting(fight).rounds
        )
        self._wants = "nothing" if long else needs(weave)
        does = what_it_does(weave)
        main = [value for name, value, _ in does if name in ("Damage", "Healing", "Save")]
        title = capital(title_of(self._recipe))
        self.summary.show_text(
            " · ".join([title, *main]), "\n".join(f"{n}: {v}" for n, v, _ in does)
        )
        several = self._wants == "targets" and most_targets(weave.spell, weave.caster_level) != 1
        more = key_name(" Shift-click or Space adds one first.") * several
        prompt = key_name(
            "Click the map or press Enter to begin it." if long else _PROMPTS[self._wants]
        )
        self._prompt = f"{fight.creature(self.actor)}: {title}. {prompt}{more} Esc cancels."
        self._previewed = None

    def activate(self) -> None:
        self.set_hint(self._prompt)
        if self._wants == "nothing":
            self._preview(Aim())

    def options(self) -> QWidget:
        self.summary.setMaximumWidth(400)
        parts: list[QWidget] = [self.summary]
        if self._wants == "place":
            parts += [self.summon, tip(self.count, "How many")]
        if not self._finished:
            changes = button("Metamagic, DC…", lambda: self._menu(changes), "chip")
            parts += [tip(self.defensively, "A Concentration check in place of provoking"), changes]
        return frame(row(*parts, STRETCH, spacing=12))

    def _menu(self, anchor: QWidget) -> None:
        it, recipe = profile(self.desk.fight, self.actor), self._recipe

        def fill(menu: Menu) -> None:
            for feat, levels in METAMAGIC.items():
                change = partial(self._change, prepared=toggled(recipe.prepared, feat))
                note = f"+{levels}" if knows(it, feat) else "feat not known"
                ticked = feat in recipe.prepared
                menu.entry(feat.title(), change, note, greyed=not knows(it, feat), checked=ticked)
            menu.submenu("Heighten", heighten)
            menu.addSeparator()
            menu.entry("Printed DC and caster level…", self._ask_printed)

        def heighten(menu: Menu) -> None:
            for level in range(true_level(it, recipe) + 1, HIGHEST_LEVEL + 1):
                change = partial(self._change, heighten=0 if level == recipe.heighten else level)
                menu.entry(f"To {ordinal(level)}", change, checked=level == recipe.heighten)

        Menu.drop_from(anchor, fill)

    def _ask_printed(self) -> None:
        def accept(given: dict[str, str]) -> None:
            numbers = {k: whole_number(v, "That", 1, 100) if v else None for k, v in given.items()}
            self._change(**numbers)

        weave, recipe = self._weave(), self._recipe
        fields = [
            Field("dc", "Save DC", str(recipe.dc or ""), str(weave.dc.total)),
            Field(
                "caster_level",
                "Caster level",
                str(recipe.caster_level or ""),
                str(weave.caster_level),
            ),
        ]
        ask(self.view, "As the stat block prints them", fields, accept)

    def _change(self, **fields: object) -> None:
        tool = Aiming(self.desk, self.actor, replace(self._recipe, **fields))
        tool.defensively.setChecked(self.defensively.isChecked())
        self.desk.take_up(tool)

    def refresh(self) -> None:
        fight, self._previewed = self.desk.fight, None
        self._gathered = list(filter(fight.exists, self._gathered))
        stale = self._finished and casting_of(fight, self.actor) != self._finished
        if stale or self.desk.current != self._turn or not fight.exists(self.actor):
            self.desk.put_away()

    def _aim(self, pointer: Pointer | None) -> Aim | None:
        template = template_of(self._weave())
        if self._wants == "nothing":
            return Aim()
        if self._wants == "targets":
            pointed = self.creature_at(pointer) if pointer else ""
            targets = (*self._gathered, pointed) if pointed else tuple(self._gathered)
            return Aim(targets=targets) if targets else None
        if not pointer or not pointer.on_board:
            return None
        if template:
            return Aim(point=snapped(pointer, template))
        called = summoned_sheet(self.desk.part(CommandBar).shell, self.summon.currentText())
        point = float(pointer.square.x), float(pointer.square.y)
        return Aim(point=point, summon=called, count=self.count.value())

    def _action(self, aim: Aim) -> Action:
        if self._finished:
            return Finish(actor=self.actor, aim=aim)
        careful = self.defensively.isChecked()
        return Cast(actor=self.actor, recipe=self._recipe, aim=aim, defensively=careful)

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer
        try:
            self._preview(self._aim(pointer))
        except Refused as refusal:
            self.set_hint(str(refusal))

    def _preview(self, aim: Aim | None) -> None:
        if aim == self._previewed:
            return
        self._previewed, fight, weave = aim, self.desk.fight, self._weave()
        laid, caught, reason = None, list[Profile](), ""
        try:
            with previewing(fight):
                reason = " ".join(self._action(aim).objections(fight)) if aim else ""
                if aim and self._wants == needs(weave):
                    laid, caught = reached(fight, weave, aim)
        except Refused as refusal:
            reason = str(refusal)
        self.preview(laid, [it for it in caught if it.creature.at], objected=bool(reason))
        place = aim.point if aim and aim.summon else None
        self.show(
            "place", Rings((Space(int(place[0]), int(place[1])),), "magic") if place else None
        )
        self.set_hint(reason or (f"Catches {names_of(caught)}. " if laid else "") + self._prompt)

    def leave(self) -> None:
        if not self.keyboard:
            self._pointer = None
            self._preview(self._aim(None))

    def release(self, pointer: Pointer) -> None:
        if pointer.dragged:
            return
        if pointer.shift and self._wants == "targets":
            self._gather(pointer)
        else:
            self.desk.attempt(partial(self._fire, pointer))

    def _gather(self, pointer: Pointer) -> None:
        self._gathered += filter(None, [self.creature_at(pointer)])
        self.move(pointer)

    def _fire(self, pointer: Pointer | None) -> None:
        if aim := self._aim(pointer):
            action = self._action(aim)
            if self.desk.act(action) and self.desk.map.tool is self:
                self.desk.put_away()

    def key(self, event: QKeyEvent) -> bool:
        fight, key = self.desk.fight, event.key()
        if key == Key.Key_Space and self._pointer and self._wants == "targets":
            self._gather(self._pointer)
        elif step := STEP_KEYS.get(key):
            last = self.creature_at(self._pointer) if self._pointer else ""
            ally = is_harmless(self._recipe.spell)
            other = next_creature(fight, self.actor, last, step, ally=ally) or self.actor
            self.put_cursor(fight.creature(other).at)
        elif key in ENTER and not self.keyboard and not self.desk.game.question:
            self.desk.attempt(partial(self._fire, None))
        else:
            return super().key(event)
        return True


def aim_finished(desk: Desk, casting: Casting) -> None:
    desk.take_up(Aiming(desk, casting.of, casting.recipe, casting))

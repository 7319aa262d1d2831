"""Aims a spell on the map: its template, its targets, or where its creatures appear."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.commands.recipes import chosen_for, form_sheet, summoned_sheet
from tracker.commands.words import whole_number
from tracker.display.overlays import Box, Rings, Sketch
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
from tracker.gm.magic.chooser import Choice, Chooser
from tracker.gm.magic.laying import Laying, names_of, snapped
from tracker.gm.magic.spell_options import Options, choice_options, summons_options
from tracker.grid.squares import Space, Square
from tracker.house.rituals.plan import knows
from tracker.model.record import Id
from tracker.model.spell import Aim, Casting, Origin, Recipe
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast import Cast, Finish
from tracker.rules.casting.cast_spell import origin_of, template_of, title_of, true_level
from tracker.rules.casting.casters import HIGHEST_LEVEL, caster_for
from tracker.rules.casting.concentration import casting_of
from tracker.rules.casting.held_charges import can_be_held
from tracker.rules.casting.repertoire import can_give_up
from tracker.rules.casting.summary import best_targets, what_it_does
from tracker.rules.casting.targets import needs, reached, takes_a_creature
from tracker.rules.casting.templates import Template, middle_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.ground import creatures_in
from tracker.rules.vocabulary.figures import most_targets, traits_of
from tracker.rules.vocabulary.metamagic import METAMAGIC
from tracker.rules.vocabulary.times import ordinal

_PROMPTS = {
    "nothing": "Click the map or press Enter to cast it.",
    "template": "Click to place it, or use the arrows and Enter.",
    "place": "Click where it appears, or use the arrows and Enter.",
    "square": "Click a square, or use the arrows and Enter. Shift-click or Space adds a companion.",
    "wall": "Drag or click from end to end, or use the arrows and Enter.",
    "targets": "Click a target, or use the . key and Enter.",
}


def _corner(pointer: Pointer) -> tuple[float, float]:
    return snapped(pointer, Template("burst", 0))


class Aiming(Laying):
    """With a `finished` casting it aims that; otherwise it casts the recipe."""

    def __init__(
        self, desk: Desk, actor: Id, recipe: Recipe, finished: Casting | None = None
    ) -> None:
        super().__init__(desk, actor)
        self._recipe, self._finished = recipe, finished
        self._turn, self._chosen = desk.current, False
        self._gathered: list[Id] = []
        self._pointer: Pointer | None = None
        self._previewed: Aim | None = None
        self.summary = Line(variant="strong")
        self.defensively = QCheckBox("Defensively")
        self.summon, self.count = QComboBox(editable=True), QSpinBox(minimum=1, maximum=20)
        self.summon.setMinimumWidth(150)
        self._wall_start: Square | None = None
        self._pressed: Pointer | None = None
        self._rectangles: list[tuple[Square, Square]] = []
        self._anchor: Square | None = None
        """The first square of the rectangle that is being drawn."""
        behaviour = behaviour_of(recipe.spell)
        self._choices = {} if finished else choice_options(desk, recipe.spell, self._origin())
        free = bool(behaviour.asks or not behaviour.choices)
        self.choice = QComboBox(editable=free)
        self.choice.addItems(list(self._choices))
        self.choice.setCurrentText(recipe.choice)
        self.choice.setMinimumWidth(150)
        self._asks = "" if finished else behaviour.asks
        if behaviour.choices and not finished:
            word = self.choice.currentText() or behaviour.choices[0]
            self._recipe = replace(recipe, choice=chosen_for(recipe.spell, word))
        self._describe()

    def _choose(self, text: str) -> None:
        before = self._recipe
        self._recipe = replace(before, choice=text.strip() and chosen_for(before.spell, text))
        try:
            self._describe()
        except Refused as refusal:
            self._recipe = before
            self.set_hint(str(refusal))

    def ask_for_options(self) -> None:
        """Open the list of what the spell lets its caster pick, unless that is settled."""
        if len(self._choices) > 1 and not self._chosen:
            self._pick(self.choice, self._choices, "Choose")
        elif self.wants == "place" and len(self._summons) > 1:
            self._pick(self.summon, self._summons, "Call")

    def _pick(self, box: QComboBox, options: Options, verb: str) -> None:
        def take(name: str) -> None:
            box.setCurrentText(name)
            if box is self.choice:
                self._choose(name)
                tool = self._changed()
                tool._chosen = True
                tool.ask_for_options()

        choices = [Choice(capital(n), detail, partial(take, n)) for n, detail in options.items()]
        chooser = Chooser(self.view, f"{verb} for {self._recipe.spell}…", choices)
        chooser.open_at(self.view.mapToGlobal(QPoint(28, 26)))

    def _origin(self) -> Origin:
        return origin_of(self.desk.fight, profile(self.desk.fight, self.actor), self._recipe)

    def _describe(self) -> None:
        """A spell that takes rounds is only begun here, and aimed when it is complete."""
        origin, fight = self._origin(), self.desk.fight
        long = (
            not self._finished and Cast(actor=self.actor, recipe=self._recipe).casting(fight).rounds
        )
        self.wants = "nothing" if long else needs(origin)
        self._or_target, self._form = behaviour_of(origin).or_target, takes_a_creature(origin)
        self._summons = summons_options(self.desk, origin) if self.wants == "place" else {}
        self.summon.clear()
        self.summon.addItems(list(self._summons))
        does = what_it_does(origin)
        main = [value for name, value, _ in does if name in ("Damage", "Healing", "Save")]
        title = capital(title_of(self._recipe))
        self.figures = title_of(self._recipe), *main
        self.summary.show_text(
            " · ".join([title, *main]), "\n".join(f"{n}: {v}" for n, v, _ in does)
        )
        several = self.wants == "targets" and most_targets(origin.spell, origin.caster_level) != 1
        self._boxes = several or self.wants == "square"
        more = key_name(" Drag round several; Shift-click or Space adds one first.") * several
        if self._or_target and not long:
            more = key_name(" On a creature it is for that one alone, unless Shift is held.")
        template = template_of(origin) if self.wants == "template" else None
        self._draws = bool(template and (template.shapeable or template.clearings))
        if template and self._draws:
            how = "Drag to shape it; Shift-drag" if template.shapeable else "A drag"
            what = "adds a part" if template.shapeable else "leaves a clearing"
            more += key_name(f" {how}, or Space at two corners, {what} first.")
        prompt = key_name(
            "Click the map or press Enter to begin it." if long else _PROMPTS[self.wants]
        )
        self._prompt = f"{fight.creature(self.actor)}: {title}. {prompt}{more} Esc cancels."
        self._previewed = None

    def activate(self) -> None:
        self.set_hint(self._prompt)
        if self.wants == "nothing":
            self._preview(Aim())

    def options(self) -> QWidget:
        self.summary.setMaximumWidth(400)
        parts: list[QWidget] = [self.summary]
        if self.wants == "place":
            parts += [self.summon, tip(self.count, "How many")]
        if self._choices or self._asks:
            what = f"The {self._asks}" if self._asks else "The caster’s choice"
            parts.append(tip(self.choice, "The form" if self._form else what))
            # The connection keeps this tool alive, so it is made only on a box that Qt will delete.
            self.choice.currentTextChanged.connect(
                lambda text: self.desk.attempt(partial(self._choose, text))
            )
        if not self._finished:
            changes = button("Metamagic, DC…", lambda: self._menu(changes), "chip")
            parts += [tip(self.defensively, "A Concentration check in place of provoking"), changes]
        return frame(row(*parts, STRETCH, spacing=12))

    def _menu(self, anchor: QWidget) -> None:
        it, recipe = profile(self.desk.fight, self.actor), self._recipe

        def fill(menu: Menu) -> None:
            for feat, entry in METAMAGIC.items():
                change = partial(self._change, prepared=toggled(recipe.prepared, feat))
                note = f"+{entry.levels}" if knows(it, feat) else "feat not known"
                ticked = feat in recipe.prepared
                menu.entry(feat.title(), change, note, greyed=not knows(it, feat), checked=ticked)
            menu.submenu("Heighten", heighten)
            if spare := can_give_up(self.desk.fight, caster_for(it, recipe), recipe):
                menu.submenu("In place of", partial(instead, spare))
            if can_be_held(self._origin()):
                menu.entry("Cast it and hold the charge", self._hold)
            menu.addSeparator()
            menu.entry("Printed DC and caster level…", self._ask_printed)

        def instead(spare: list[str], menu: Menu) -> None:
            for name in spare:
                change = partial(self._change, instead=name)
                menu.entry(capital(name), change, checked=name == recipe.instead)

        def heighten(menu: Menu) -> None:
            for level in range(true_level(it, recipe) + 1, HIGHEST_LEVEL + 1):
                change = partial(self._change, heighten=0 if level == recipe.heighten else level)
                menu.entry(f"To {ordinal(level)}", change, checked=level == recipe.heighten)

        Menu.drop_from(anchor, fill)

    def _ask_printed(self) -> None:
        def accept(given: dict[str, str]) -> None:
            numbers = {k: whole_number(v, "That", 1, 100) if v else None for k, v in given.items()}
            self._change(**numbers)

        origin, recipe = self._origin(), self._recipe
        fields = [
            Field("dc", "Save DC", str(recipe.dc or ""), str(origin.dc.total)),
            Field(
                "caster_level",
                "Caster level",
                str(recipe.caster_level or ""),
                str(origin.caster_level),
            ),
        ]
        ask(self.view, "As the stat block prints them", fields, accept)

    def _hold(self) -> None:
        careful = self.defensively.isChecked()
        if self.desk.act(
            Cast(actor=self.actor, recipe=self._recipe, defensively=careful, hold=True)
        ):
            self.desk.put_away()

    def _change(self, **fields: object) -> None:
        self.desk.attempt(partial(self._changed, **fields))

    def _changed(self, **fields: object) -> "Aiming":
        tool = Aiming(self.desk, self.actor, replace(self._recipe, **fields))
        tool.defensively.setChecked(self.defensively.isChecked())
        self.desk.take_up(tool)
        return tool

    def refresh(self) -> None:
        fight, self._previewed = self.desk.fight, None
        self._gathered = list(filter(fight.exists, self._gathered))
        stale = self._finished and casting_of(fight, self.actor) != self._finished
        if stale or self.desk.current != self._turn or not fight.exists(self.actor):
            self.desk.put_away()

    def _aim(self, pointer: Pointer | None) -> Aim | None:
        aim = self._pointed_at(pointer)
        if aim and self._form and self._recipe.choice:
            form = form_sheet(self.desk.part(CommandBar).shell, self._recipe.choice)
            return replace(aim, summon=form)
        return aim

    def _pointed_at(self, pointer: Pointer | None) -> Aim | None:
        template = template_of(self._origin())
        if self.wants == "nothing":
            return Aim()
        if self.wants == "targets":
            pointed = self.creature_at(pointer) if pointer else ""
            targets = (*self._gathered, pointed) if pointed else tuple(self._gathered)
            return Aim(targets=targets) if targets else None
        drawn = tuple(self._rectangles)
        if self._anchor and pointer and pointer.on_board:
            drawn += ((self._anchor, pointer.square),)
        if drawn and template and template.shapeable:
            return Aim(point=middle_of(*drawn[0]), rectangles=drawn)
        if not pointer or not pointer.on_board:
            return None
        if self._or_target and not pointer.shift and (alone := self.creature_at(pointer)):
            return Aim(targets=(alone,))
        if self.wants == "wall":
            return Aim(point=_corner(pointer), origin=self._wall_start)
        if template:
            return Aim(point=snapped(pointer, template), rectangles=drawn)
        point = float(pointer.square.x), float(pointer.square.y)
        if self.wants == "square":
            return Aim(tuple(self._gathered), point)
        called = summoned_sheet(self.desk.part(CommandBar).shell, self.summon.currentText())
        return Aim(point=point, summon=called, count=self.count.value())

    def _action(self, aim: Aim) -> Action:
        if self._finished:
            return Finish(actor=self.actor, aim=aim)
        careful = self.defensively.isChecked()
        return Cast(actor=self.actor, recipe=self._recipe, aim=aim, defensively=careful)

    def press(self, pointer: Pointer) -> None:
        """A drag draws a wall or an area, or boxes in several creatures. Otherwise it pans."""
        drags = self._boxes or self.wants == "wall" or (self._draws and pointer.on_board)
        self._pressed = pointer if drags else None
        if not self._pressed:
            super().press(pointer)

    def _in_box(self, start: Pointer, end: Pointer) -> list[Id]:
        (left, right), (top, bottom) = map(sorted, zip(start.square, end.square, strict=True))
        inside = creatures_in(self.desk.fight, left, top, right, bottom)
        fresh = [it for it in inside if it.id not in self._gathered]
        return best_targets(self.desk.fight, self._origin(), fresh)

    def move(self, pointer: Pointer) -> None:
        self._pointer, start = pointer, self._pressed if pointer.dragged else None
        if start and self.wants == "wall":
            self._wall_start = self._wall_start or Square(*map(int, _corner(start)))
        elif start and self._draws:
            self._anchor = start.square
        elif start:
            self.show("box", Box(start.point, pointer.point, tone="magic"))
            self._preview(Aim(targets=(*self._gathered, *self._in_box(start, pointer))))
            return
        try:
            self._preview(self._aim(pointer))
        except Refused as refusal:
            self.set_hint(str(refusal))

    def _preview(self, aim: Aim | None) -> None:
        if aim == self._previewed:
            return
        self._previewed, fight, origin = aim, self.desk.fight, self._origin()
        laid, caught, reason = None, list[Profile](), ""
        try:
            with previewing(fight):
                reasons = self._action(aim).objections(fight) if aim else ()
                reason = " ".join(dict.fromkeys(reasons))
                if aim and self.wants == needs(origin):
                    laid, caught = reached(fight, origin, aim)
        except Refused as refusal:
            reason = str(refusal)
        self.preview(laid, [it for it in caught if it.creature.at], objected=bool(reason))
        place = aim.point if aim and self.wants in ("place", "square") else None
        self.show(
            "place", Rings((Space(int(place[0]), int(place[1])),), "magic") if place else None
        )
        if aim and aim.point and self.wants == "wall":
            ends = (aim.origin, aim.point) if aim.origin else (aim.point,)
            self.show("wall", Sketch(ends, "danger" if reason and aim.origin else "magic"))
            reason = reason if aim.origin else ""
        self.set_hint(reason or (f"Catches {names_of(caught)}. " if laid else "") + self._prompt)

    def leave(self) -> None:
        if not self.keyboard:
            self._pointer = None
            self._preview(self._aim(None))

    def release(self, pointer: Pointer) -> None:
        start, self._pressed = self._pressed, None
        self.show("box", None)
        if pointer.dragged and start and self._boxes:
            self._gathered += self._in_box(start, pointer)
            if self.wants == "targets" and not pointer.shift:
                self.desk.attempt(partial(self._fire, None))
        elif pointer.dragged and start and self._draws:
            self._anchor, template = start.square, template_of(self._origin())
            if template and template.shapeable and not pointer.shift:
                self.desk.attempt(partial(self._fire, pointer))
                self._anchor = None
            else:
                self._mark_corner(pointer)
        elif pointer.dragged and not start:
            return
        elif pointer.shift and self.wants in ("targets", "square"):
            self._gather(pointer)
        else:
            self.desk.attempt(partial(self._fire, pointer))

    def _mark_corner(self, pointer: Pointer) -> None:
        """Begin a rectangle, or keep the one that is begun."""
        if self._anchor and pointer.on_board:
            self._rectangles.append((self._anchor, pointer.square))
        self._anchor = pointer.square if pointer.on_board and not self._anchor else None
        self._preview(self._aim(pointer))

    def _gather(self, pointer: Pointer) -> None:
        self._gathered += filter(None, [self.creature_at(pointer)])
        self.move(pointer)

    def _fire(self, pointer: Pointer | None) -> None:
        if self.wants == "wall" and pointer and self._wall_start is None:
            self._wall_start = Square(*map(int, _corner(pointer)))
        elif aim := self._aim(pointer):
            action = self._action(aim)
            if self.desk.act(action) and self.desk.map.tool is self:
                self.desk.put_away()

    def key(self, event: QKeyEvent) -> bool:
        fight, key = self.desk.fight, event.key()
        if key == Key.Key_Space and self._pointer and self.wants in ("targets", "square"):
            self._gather(self._pointer)
        elif key == Key.Key_Space and self._pointer and self._draws:
            self._mark_corner(self._pointer)
        elif key == Key.Key_Backspace and self._rectangles:
            self._rectangles.pop()
            self._preview(self._aim(self._pointer))
        elif step := STEP_KEYS.get(key):
            last = self.creature_at(self._pointer) if self._pointer else ""
            ally = traits_of(self._recipe.spell).harmless
            other = next_creature(fight, self.actor, last, step, ally=ally) or self.actor
            self.put_cursor(fight.creature(other).at)
        elif key in ENTER and not self.keyboard and not self.desk.game.question:
            self.desk.attempt(partial(self._fire, None))
        else:
            return super().key(event)
        return True


def begin_aiming(desk: Desk, actor: Id, recipe: Recipe, finished: Casting | None = None) -> None:
    tool = Aiming(desk, actor, recipe, finished)
    desk.take_up(tool)
    tool.ask_for_options()


def aim_finished(desk: Desk, casting: Casting) -> None:
    begin_aiming(desk, casting.of, casting.recipe, casting)

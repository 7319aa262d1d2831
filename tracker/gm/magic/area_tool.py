"""The Area tool: lay a template, see who is caught, and select them or let an effect loose."""

from functools import partial
from typing import cast, get_args

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from tracker.canvas.tool import Pointer
from tracker.errors import Refused
from tracker.game.pacing import previewing
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.tools import Key
from tracker.gm.kit.widgets import STRETCH, KeyButton, frame, row, tip
from tracker.gm.magic.laying import Laying, names_of, snapped
from tracker.gm.magic.magic_menu import cast_a_spell
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.spell import Aim, Shape, Spell
from tracker.rules.casting.resolution import Blast, blast_origin
from tracker.rules.casting.spell_list import checked
from tracker.rules.casting.templates import Template, lay
from tracker.rules.creature.checks import SAVE_NAMES
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.vocabulary.formula import is_damage

_SAVES = [
    "No save",
    *(f"{save} {how}" for save in SAVE_NAMES.values() for how in ("half", "negates")),
]


class AreaTool(Laying):
    title = "Area"
    icon = "mdi6.flare"
    shortcut = "Ctrl+3"
    rank = 20
    hint = "A click selects those caught or, with damage or a duration filled in, applies that."

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._origin: Square | None = None
        self._pressed = Square(0, 0)
        self._previewed: tuple[Template, Aim] | None = None
        self._values = {"shape": "Burst", "feet": "20", "save": _SAVES[0], "dc": "15"}

    def options(self) -> QWidget:
        """The controls are made anew each time, and what they held is remembered."""
        values = self._values

        def line(key: str, prompt: str, width: int) -> QLineEdit:
            made = QLineEdit(values.get(key, ""), placeholderText=prompt, maxLength=200)
            made.setMinimumWidth(width // 2)
            made.setMaximumWidth(width)
            made.textChanged.connect(partial(values.__setitem__, key))
            made.returnPressed.connect(self.view.setFocus)
            return made

        def number(key: str, least: int, most: int) -> QSpinBox:
            made = QSpinBox(minimum=least, maximum=most, singleStep=least, value=int(values[key]))
            made.valueChanged.connect(lambda value: values.__setitem__(key, str(value)))
            return made

        def choice(key: str, choices: list[str]) -> QComboBox:
            made = QComboBox()
            made.addItems(choices)
            made.setCurrentText(values[key])
            made.currentTextChanged.connect(partial(values.__setitem__, key))
            return made

        self.shape = choice("shape", [shape.title() for shape in get_args(Shape)])
        self.feet, self.dc = number("feet", FEET_PER_SQUARE, 1000), number("dc", 1, 99)
        self.feet.setSuffix(" ft")
        self.dc.setPrefix("DC ")
        self.harm = tip(line("harm", "6d6 fire, shaken", 125), "Damage, or an effect")
        self.save = choice("save", _SAVES)
        self.lasts = tip(
            line("duration", "Duration", 85), "It stays on the map that long: 5 rounds, 1 minute"
        )
        self.name = line("name", "Name", 85)
        spell = KeyButton("Spell", "V", lambda: self.desk.attempt(partial(cast_a_spell, self.desk)))
        controls = self.shape, self.feet, self.harm, self.save, self.dc, self.lasts, self.name
        return frame(row(*controls, STRETCH, spell, spacing=4))

    @property
    def _template(self) -> Template:
        return Template(cast(Shape, self._values["shape"].lower()), int(self._values["feet"]))

    def _source(self) -> Profile | None:
        desk = self.desk
        placed = desk.subject and desk.fight.creature(desk.subject).at
        wanted = placed and self._template.pointed and not self._origin
        return profile(desk.fight, desk.subject) if wanted else None

    def _aim(self, pointer: Pointer) -> Aim:
        template, source = self._template, self._source()
        if template.pointed and not (source or self._origin):
            raise Refused(f"Select whose {template.shape} it is, or drag from a corner (or Space).")
        return Aim(
            point=snapped(pointer, template),
            origin=self._origin,
            source=source.id if source else "",
        )

    def press(self, pointer: Pointer) -> None:
        self._pressed = pointer.corner
        if not self._template.pointed:
            super().press(pointer)

    def move(self, pointer: Pointer) -> None:
        if pointer.held and pointer.dragged and self._template.pointed:
            self._origin = self._pressed
        place = self._template, Aim(point=snapped(pointer, self._template), origin=self._origin)
        if place == self._previewed:
            return
        self._previewed = place
        try:
            with previewing(self.desk.fight):
                laid = lay(self.desk.fight, self._template, self._aim(pointer), self._source())
        except Refused as refusal:
            self.preview(None, [])
            self.set_hint(str(refusal))
            return
        self.preview(laid, laid.caught)
        self.set_hint(f"{self._template}: {names_of(laid.caught)}. {AreaTool.hint}")

    def leave(self) -> None:
        self._previewed = None
        super().leave()

    def refresh(self) -> None:
        self._previewed = None

    def release(self, pointer: Pointer) -> None:
        if not pointer.dragged or self._template.pointed:
            self.desk.attempt(partial(self._apply, pointer))
            self._origin = None

    def _apply(self, pointer: Pointer) -> None:
        desk, values = self.desk, self._values
        aim = self._aim(pointer)
        harm, duration = values.get("harm", "").strip(), values.get("duration", "").strip()
        if not harm and not duration:
            laying = partial(lay, template=self._template, aim=aim, caster=self._source())
            laid = desk.game.work_out(self.title, laying)
            desk.select(it.id for it in laid.caught)
            desk.tell(f"Selected {names_of(laid.caught)}.")
            desk.put_away()
            return
        spell = Spell(
            name=values.get("name", "").strip() or "area effect",
            damage=harm if is_damage(harm) else "",
            effect="" if is_damage(harm) else harm,
            save="" if values["save"] == _SAVES[0] or not harm else values["save"],
            duration=f"{duration} rounds" if duration.isdecimal() else duration,
        )
        origin = blast_origin(checked(spell), self._template, int(values["dc"]))
        if desk.act(Blast(origin=origin, aim=aim)):
            desk.put_away()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Key.Key_Space and self.keyboard:
            self._origin = self.keyboard
            return True
        return super().key(event)

    def cancel(self) -> bool:
        origin, self._origin = self._origin, None
        return origin is not None

    def deactivate(self) -> None:
        super().deactivate()
        self._origin = self._previewed = None

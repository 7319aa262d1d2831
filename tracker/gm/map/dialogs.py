"""Dialogs for the map's size, a label and a trap."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from tracker.commands.words import whole_number
from tracker.editing.board import Resize
from tracker.editing.painting import WriteLabel, label_at
from tracker.editing.traps import PutTrap, squares_for_trap
from tracker.engine.action import Action, Rectangle
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Form
from tracker.gm.kit.widgets import label, row
from tracker.grid.squares import Square
from tracker.house.stakes.factions import side_names
from tracker.model import limits
from tracker.model.battlefield import Trap
from tracker.model.dice import Dice, read_dice
from tracker.model.encounter import Board
from tracker.rules.creature.checks import SAVE_NAMES
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.naming import clean_name


def _spin(value: int, least: int = 0, most: int = 999) -> QSpinBox:
    return QSpinBox(minimum=min(least, value), maximum=max(most, value), value=value)


def _check(text: str, on: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(on)
    return box


def _combo(options: dict[str, str], current: str) -> QComboBox:
    combo = QComboBox()
    for value, text in options.items():
        combo.addItem(text, value)
    combo.setCurrentIndex(max(0, combo.findData(current)))
    return combo


class _Form(Form):
    def __init__(self, desk: Desk, title: str, ok: str, rows: list[tuple[str, QWidget]]) -> None:
        super().__init__(desk.widget, title)
        self._desk = desk
        form = QFormLayout()
        for name, field in rows:
            form.addRow(name, field)
        self.arrange(form, self.problem, ok=ok)
        self.setMinimumWidth(340)

    def edit(self) -> Action:
        raise NotImplementedError

    def submit(self) -> None:
        self._desk.game.act(self.edit())


class ResizeDialog(_Form):
    def __init__(self, desk: Desk) -> None:
        board = desk.fight.one(Board)
        self.columns, self.rows = (
            _spin(n, 1, limits.MAP_SIDE) for n in (board.width, board.height)
        )
        note = label("Columns change on the right, rows at the bottom.", "muted")
        rows = [("&Columns", self.columns), ("&Rows", self.rows), ("", note)]
        super().__init__(desk, "Resize the map", "Resize", list(rows))
        self.columns.selectAll()

    def edit(self) -> Action:
        return Resize(width=self.columns.value(), height=self.rows.value())


class LabelDialog(_Form):
    def __init__(self, desk: Desk, square: Square) -> None:
        old, self._square = label_at(desk.fight, square), square
        self.text = QLineEdit(old.text if old else "", maxLength=limits.NAME_LENGTH)
        self.secret = _check("&Only I see it", bool(old and old.hidden))
        super().__init__(
            desk, f"Label at {square}", "Write", [("&Words", self.text), ("", self.secret)]
        )

    def edit(self) -> Action:
        return WriteLabel(
            square=self._square, text=self.text.text(), hidden=self.secret.isChecked()
        )


class TrapDialog(_Form):
    def __init__(self, desk: Desk, squares: Rectangle, trap: Trap) -> None:
        self._trap, self._squares = trap, squares
        self.name = QLineEdit(trap.name, maxLength=limits.NAME_LENGTH)
        attack = "" if trap.attack is None else f"{trap.attack:+}"
        self.attack = QLineEdit(attack, placeholderText="none, or +10")
        damage = "" if trap.damage == Dice() else str(trap.damage)
        self.damage = QLineEdit(damage, placeholderText="none, or 2d6")
        self.traits = QLineEdit(" ".join(trap.traits), placeholderText="piercing, fire")
        self.save = _combo(
            {"": "None", **{str(k): v for k, v in SAVE_NAMES.items()}}, trap.save or ""
        )
        self.dc, self.search, self.disable = map(_spin, (trap.dc, trap.search, trap.disable))
        self.half = _check("for &half", trap.half)
        self.condition = _combo({"": "None", **{each: each for each in CONDITIONS}}, trap.condition)
        spared = {each: each for each in (*side_names(desk.fight), trap.spares) if each}
        self.spares = _combo({"": "Nobody", **spared}, trap.spares)
        self.automatic = _check("It resets &itself", trap.automatic)
        saving = QWidget()
        saving.setLayout(row(self.save, label("DC"), self.dc, self.half))
        saving.setFocusProxy(self.save)
        rows: list[tuple[str, QWidget]] = [
            ("&Name", self.name),
            ("&Attack bonus", self.attack),
            ("&Damage", self.damage),
            ("&Type", self.traits),
            ("&Save", saving),
            ("C&ondition", self.condition),
            ("S&earch DC", self.search),
            ("Disa&ble Device DC", self.disable),
            ("S&pares", self.spares),
            ("", self.automatic),
        ]
        super().__init__(desk, f"Trap at {squares[0]}", "Change" if trap.id else "Lay", rows)

    def edit(self) -> Action:
        attack, damage = self.attack.text().strip(), self.damage.text().strip()
        trap = replace(
            self._trap,
            name=clean_name(self.name.text()),
            squares=squares_for_trap(self._desk.fight, self._squares),
            attack=whole_number(attack, "The attack bonus") if attack else None,
            damage=read_dice(damage) if damage else Dice(),
            traits=tuple(self.traits.text().lower().replace(",", " ").split()),
            save=self.save.currentData() or None,
            dc=self.dc.value(),
            half=self.half.isChecked(),
            condition=self.condition.currentData(),
            search=self.search.value(),
            disable=self.disable.value(),
            spares=self.spares.currentData(),
            automatic=self.automatic.isChecked(),
        )
        return PutTrap(trap=trap)

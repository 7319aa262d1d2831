"""The feats of a ritual plan as rows to tick. Those that cannot be added are folded away."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from tracker.canvas.theme import set_variant
from tracker.engine.fight import Fight
from tracker.engine.wording import counted, listed
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.widgets import (
    STRETCH,
    Line,
    button,
    column,
    heading,
    label,
    row,
    styled,
    tip,
    words,
)
from tracker.house.rituals.plan import (
    ADDABLE,
    COUNTED,
    FEAT_NAMES,
    NEVER_ADDED,
    augments,
    barred,
    with_augment,
)
from tracker.model.spell import Recipe
from tracker.rules.casting.cast_spell import true_level
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.metamagic import METAMAGIC
from tracker.rules.vocabulary.times import ordinal

_DOES = {word: feat.help for word, feat in METAMAGIC.items()} | {
    "heighten": "A higher level for its save DC. One added level for each.",
    "focus": "+1 on the save DC for each added level, beyond the feat’s own bonus.",
    "penetration": "+1 against spell resistance for each added level, beyond the feat’s own bonus.",
    "quicken": "The ritual takes 1 round a level. The slot is four levels higher.",
    "silent": "The ritual negates it, and the higher slot is still spent.",
    "still": "The ritual negates it, and the higher slot is still spent.",
}


_GAINS = {
    "empower": "half as much again",
    "maximize": "dice at their highest",
    "enlarge": "twice the range",
    "extend": "lasts twice as long",
    "widen": "twice the size",
    "heighten": "higher save DC",
    "focus": "+1 DC a level",
    "penetration": "+1 a level",
}


class AugmentRow(QFrame):
    """The whole row can be clicked."""

    def __init__(self, feat: str, step: Callable[[str, int], None]) -> None:
        """`step` is told of one more (1), one fewer (-1) or none at all (0)."""
        super().__init__()
        self.box, self.note = styled(QCheckBox(), "magic"), Line(variant="muted")
        self.cost = label(variant="magic")
        self.less = button("−", partial(step, feat, -1), "chip", "One level fewer")
        self.more = button("+", partial(step, feat, 1), "chip")
        self.less.steps = self.more.steps = True
        for each in (self.less, self.more):
            each.setFixedSize(22, 21)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.clicked.connect(lambda ticked: step(feat, int(ticked)))
        self.setLayout(
            row(self.box, self.note, STRETCH, self.less, self.more, self.cost, spacing=4)
        )
        self.setContentsMargins(7, 0, 8, 0)
        self.setFixedHeight(30)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self._feat, self._step = feat, step

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            event.type() == event.Type.MouseButtonPress
            and event.button() == Qt.MouseButton.LeftButton
        ):
            self.box.click()

    def _menu(self, place: QPoint) -> None:
        def fill(menu: Menu) -> None:
            if self._feat in COUNTED or not self.box.isChecked():
                menu.entry("Add it anyway", partial(self._step, self._feat, 1))

        Menu.pop_up(self, self.mapToGlobal(place), fill)

    def show_state(self, text: str, levels: int, reason: str) -> None:
        feat = self._feat
        self.box.setText(text)
        self.box.setChecked(bool(levels))
        self.box.setEnabled(bool(levels) or not reason)
        barred = bool(reason and not levels)
        usual = METAMAGIC[feat].levels if feat in METAMAGIC else 1
        self.cost.setText("" if barred else f"+{levels or usual}")
        counting = feat in COUNTED and levels
        self.note.show_text(reason if barred else "" if counting else _GAINS.get(feat, ""))
        set_variant(self, "chosen" if levels else "" if barred else "well")
        for each in (self.less, self.more):
            each.setVisible(feat in COUNTED and bool(levels))
        tip(self.more, reason or "One level more").setEnabled(not reason)
        tip(self, _DOES[feat] + "\nRight-click to add it anyway." * bool(reason and not levels))


class Augments(QWidget):
    def __init__(self, changed: Callable[[Recipe], None]) -> None:
        super().__init__()
        self._changed = changed
        self._state: tuple[Profile, Recipe] | None = None
        self.rows = {feat: AugmentRow(feat, self._step) for feat in (*ADDABLE, *COUNTED)}
        self._barred: list[str] = []
        self.fold = button("", self._arrange, "fold")
        self.fold.setCheckable(True)
        names = listed([feat.title() for feat in NEVER_ADDED])
        self._never = words(f"A ritual never adds {names}.", "muted")
        self.prepared = {
            feat: button(feat.title(), partial(self._prepare, feat), "chip", _DOES[feat])
            for feat in NEVER_ADDED
        }
        self.others = button("…", self._more, "chip", "Other metamagic that it was prepared with")
        for chip in (*self.prepared.values(), self.others):
            chip.setCheckable(True)
            chip.setFixedHeight(22)
        chips = row(*self.prepared.values(), self.others, STRETCH, spacing=3)
        self._open, self._folded = column(*self.rows.values(), spacing=4), column(spacing=0)
        self.setLayout(
            column(
                self._open,
                self.fold,
                self._folded,
                self._never,
                heading("Already prepared with"),
                chips,
                spacing=5,
            )
        )

    def _arrange(self) -> None:
        """What cannot be added lies under the fold."""
        unfolded = self.fold.isChecked()
        for feat, made in self.rows.items():
            made.setVisible(unfolded or feat not in self._barred)
        self._never.setVisible(unfolded)
        count = len(self._barred) + len(NEVER_ADDED)
        self.fold.setText(f"{'▾' if unfolded else '▸'}  {count} that cannot be added, and why")

    def show_recipe(self, fight: Fight, it: Profile, recipe: Recipe) -> None:
        self._state, chosen = (it, recipe), augments(recipe)
        for feat, made in self.rows.items():
            text, levels = FEAT_NAMES[feat].removesuffix(" Spell"), 0
            if feat in chosen and feat == "heighten":
                text += f" to {ordinal(recipe.heighten)}"
                levels = recipe.heighten - true_level(it, recipe)
            elif feat in chosen and feat in COUNTED:
                levels = getattr(recipe, feat)
                text += f", {counted(levels, 'point')}" if feat == "focus" else ""
            elif feat in chosen:
                levels = METAMAGIC[feat].levels
            made.show_state(text, levels, barred(fight, it, recipe, feat))
        greyed = [feat for feat, made in self.rows.items() if not made.box.isEnabled()]
        if greyed != self._barred:
            self._barred = greyed
            for feat, made in self.rows.items():
                self._open.removeWidget(made)
                self._folded.removeWidget(made)
                (self._folded if feat in greyed else self._open).addWidget(made)
        self._arrange()
        for feat, chip in self.prepared.items():
            chip.setChecked(feat in recipe.prepared)
        self.others.setChecked(any(feat in ADDABLE for feat in recipe.prepared))

    def _step(self, feat: str, by: int) -> None:
        assert self._state
        it, recipe = self._state
        if by > 0:
            recipe = with_augment(it, recipe, feat)
        elif feat not in COUNTED:
            recipe = replace(recipe, added=tuple(each for each in recipe.added if each != feat))
        else:
            value = getattr(recipe, feat) - 1 if by else 0
            floor = true_level(it, recipe) if feat == "heighten" else 0
            recipe = replace(recipe, **{feat: value if value > floor else 0})
        self._changed(recipe)

    def _prepare(self, feat: str) -> None:
        assert self._state
        recipe = self._state[1]
        self._changed(replace(recipe, prepared=toggled(recipe.prepared, feat)))

    def _more(self) -> None:
        assert self._state
        prepared = self._state[1].prepared
        self.others.toggle()  # The menu decides whether it is lit.

        def fill(menu: Menu) -> None:
            for feat in ADDABLE:
                menu.entry(feat.title(), partial(self._prepare, feat), checked=feat in prepared)

        Menu.pop_up(self, self.others.mapToGlobal(self.others.rect().bottomLeft()), fill)


def toggled(feats: tuple[str, ...], feat: str) -> tuple[str, ...]:
    return tuple(each for each in feats if each != feat) if feat in feats else (*feats, feat)

"""Conditions, the effect maker and saves for many, in the menus."""

from collections.abc import Sequence
from functools import partial

from tracker.editing.health import EndCondition
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.registry import a_subject, item, section
from tracker.model.record import Id
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.profile import profile

_EFFECT_KEY, _SAVES_KEY = "Shift+E", "Shift+S"


def make_effect(desk: Desk, ids: Sequence[Id] = ()) -> None:
    from tracker.gm.fight.effect_dialogs import EffectMaker

    dialog = EffectMaker(desk, tuple(ids) or desk.require_subjects())
    dialog.open()
    dialog.go_to("name")


def call_for_saves(desk: Desk, ids: Sequence[Id] = ()) -> None:
    from tracker.gm.fight.effect_dialogs import SavesDialog

    dialog = SavesDialog(desk, tuple(ids) or desk.require_subjects())
    dialog.open()
    dialog.save.setFocus()


item("Creature", 2, "Make an effect…", _EFFECT_KEY, needs=a_subject)(make_effect)
item("Creature", 2, "Saving throws…", _SAVES_KEY, needs=a_subject)(call_for_saves)


@section("Effect")
def _effects(desk: Desk, menu: Menu, id: Id) -> None:
    menu.entry("Make an effect…", partial(make_effect, desk, desk.selection_with(id)), _EFFECT_KEY)


@section("Health")
def _saves(desk: Desk, menu: Menu, id: Id) -> None:
    menu.entry("Saving throws…", partial(call_for_saves, desk, desk.selection_with(id)), _SAVES_KEY)


@section("Condition")
def _conditions_to_end(desk: Desk, menu: Menu, id: Id) -> None:
    ids = tuple(desk.selection_with(id))
    had = {effect.name for each in ids for effect in profile(desk.fight, each).effects}
    for name in sorted(had & CONDITIONS.keys()):
        menu.entry(f"No longer {name}", partial(desk.act, EndCondition(actors=ids, condition=name)))

"""Spells in the menus: casting, the spell list, lasting areas and passing time."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.game.update import Update
from tracker.gm.kit.desk import UPDATED, Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.panels import SidePanel
from tracker.gm.kit.registry import SQUARE_MENU, a_subject, item, opens, section, submenu
from tracker.gm.kit.widgets import label
from tracker.model.encounter import Turn
from tracker.model.ongoing import Ongoing
from tracker.model.record import Id
from tracker.model.spell import Casting
from tracker.model.zone import SpellArea
from tracker.rules.casting.cast import Abandon
from tracker.rules.casting.casters import caster_record
from tracker.rules.casting.concentration import casting_of
from tracker.rules.casting.slots import Refill
from tracker.rules.creature.profile import profile
from tracker.rules.vocabulary.times import read_span, worded


def cast_a_spell(desk: Desk, actor: Id = "") -> None:
    """The current creature's. If it holds a finished spell, that is aimed instead."""
    from tracker.gm.magic.aiming import aim_finished
    from tracker.gm.magic.own_spells import casting_chooser

    actor = actor or desk.current or desk.subject
    if not actor:
        raise Refused("Select the caster first.")
    casting, it, view = casting_of(desk.fight, actor), profile(desk.fight, actor), desk.map
    if casting and not casting.left:
        aim_finished(desk, casting)
        return
    casting_chooser(desk, view, it).open_at(view.mapToGlobal(QPoint(28, 26)))


item("Encounter", 40, "Cast a spell…", "V", needs=a_subject)(cast_a_spell)


@item("Encounter", 41, "Spell list…")
def _spell_list(desk: Desk) -> None:
    from tracker.gm.magic.spell_list import SpellListDialog

    SpellListDialog(desk).open()


@opens(".csv")
def _import_spells(desk: Desk, path: Path) -> None:
    from tracker.gm.magic.spell_list import import_spells

    desk.tell(import_spells(desk, path))


@submenu("Encounter", 42, "Lasting spells")
def _lasting(desk: Desk, menu: Menu) -> None:
    _add_areas(desk, menu, desk.fight.all(SpellArea))


@item("Encounter", 43, "Pass time…")
def _pass_time(desk: Desk) -> None:
    from tracker.gm.kit.form import Field, ask
    from tracker.rules.casting.passing_time import Elapse, next_completion

    def accept(given: dict[str, str]) -> None:
        desk.act(Elapse(time=worded(read_span(given["time"]))))

    field = Field("time", "How long", worded(next_completion(desk.fight) or 100), "10 minutes")
    note = label("Rituals count down. Effects, areas and summons run out.", "muted")
    ask(desk.widget, "Pass time", [field], accept, note, ok="Pass")


def _add_areas(desk: Desk, menu: Menu, areas: list[SpellArea]) -> None:
    from tracker.gm.magic.zone_entries import fill_area_menu

    for area in areas:
        menu.submenu(capital(area.origin.spell.name), partial(fill_area_menu, desk, area))


@SQUARE_MENU.add
def _areas_here(desk: Desk, menu: Menu, pointer: Pointer) -> None:
    areas = desk.fight.all(SpellArea)
    _add_areas(desk, menu, [area for area in areas if pointer.square in area.squares])


@section("Spells")
def _spells(desk: Desk, menu: Menu, id: Id) -> None:
    from tracker.gm.magic.caster import edit_caster
    from tracker.gm.magic.powers import power_choices

    it, casting = profile(desk.fight, id), casting_of(desk.fight, id)
    title = f"Aim {casting.recipe.spell}…" if casting and not casting.left else "Cast a spell…"
    menu.entry(title, partial(desk.attempt, partial(cast_a_spell, desk, id)), "V")
    for choice in power_choices(desk, it):
        menu.entry(f"{choice.name}…", choice.take, choice.detail)
    menu.entry("Plan a ritual", partial(_plan_for, desk, id), key_name("F3"))
    if casting or caster_record(desk.fight, id).intended:
        menu.entry(Abandon.title, partial(desk.act, Abandon(actor=id)))
    menu.entry("Spells, feats and slots…", partial(edit_caster, desk, it, lambda _: None))
    menu.entry(Refill.title, partial(desk.act, Refill(actors=(id,))))


def _plan_for(desk: Desk, id: Id) -> None:
    from tracker.gm.magic.ritual_panel import RitualPanel

    planner = desk.part(SidePanel).open(RitualPanel).planner
    planner.choose_caster(id)
    planner.spell.setFocus()


@UPDATED.add
def _aim_what_is_finished(desk: Desk, update: Update) -> None:
    """Once the action that finished a spell has no more to ask, the spell is in the GM's hand."""
    if update.undone or desk.game.question:
        return
    changes = update.changes.values()
    candidates = [after for _, after in changes if isinstance(after, Casting)]
    answered = any(isinstance(before, Ongoing) and before.question for before, _ in changes)
    if answered and not desk.fight.one(Turn).done:
        candidates = desk.fight.all(Casting)
    if ready := next((each for each in candidates if not each.left), None):
        from tracker.gm.magic.aiming import aim_finished

        aim_finished(desk, ready)

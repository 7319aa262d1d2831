"""The right-click menus of a creature and of a square."""

from collections.abc import Iterable
from functools import partial

from tracker.canvas.tool import Pointer
from tracker.editing.roster import Hide, Reveal
from tracker.engine.inputs import arguments_of, subject_of
from tracker.gm.kit.action_list import add_actions, add_forms, add_option
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.options import Option, as_played, by, listed_actions, square_of, verdict
from tracker.gm.kit.registry import CREATURE_MENU, HEADS, SECTIONS, SQUARE_MENU
from tracker.gm.kit.targets import best_attack
from tracker.model.record import Id
from tracker.rules.attacks.whole_attack import WholeAttack, whole_routine
from tracker.rules.casting.powers import UsePower
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import allied
from tracker.rules.movement.moves import Move
from tracker.rules.turns.economy import Deed, acts_on_ready

_OTHER, _GM = "Other actions", "GM"
_FIRST = ("Attack", "Move", "Maneuver", "Stance")
_SMALL = ("Turn", "Weapons", "Traps", "Health")
"""Sections of deeds that share one submenu."""
_EDITS = ("Condition", "Effect", "Health", "Reactions and dice")
"""The GM's submenus that are needed in most fights. Other edits share the last."""


def _fill_section(desk: Desk, starts: list[Option], title: str, id: Id, menu: Menu) -> None:
    for extra in SECTIONS.get(title, ()) if id else ():
        extra(desk, menu, id)
    if title in SECTIONS:
        menu.addSeparator()
    if id:  # Its powers are listed by name above.
        starts = [each for each in starts if each.kind is not UsePower]
    for start in starts:
        if start.kind.title == title:
            add_forms(desk, start, menu)
    menu.addSeparator()
    add_actions(desk, (each for each in starts if each.kind.title != title), menu)


def _add_deeds(desk: Desk, starts: Iterable[Option], own: Id, menu: Menu) -> None:
    """With `own`, these are all of that creature's deeds, and not just those on one target."""
    sections: dict[str, list[Option]] = {
        title: [] for title in SECTIONS if own and title != UsePower.menu
    }
    for start in starts:
        small = start.kind.menu in _SMALL or (not own and start.kind.menu == "Stance")
        sections.setdefault(_OTHER if small else start.kind.menu, []).append(start)
    rest = sorted(sections.keys() - {*_FIRST, *_EDITS, _OTHER})
    for title in (*_FIRST, *rest, _OTHER):
        if title in sections:
            menu.submenu(title, partial(_fill_section, desk, sections[title], title, own))


def _aimed(desk: Desk, actor: Id, other: Id) -> list[Option]:
    """What one creature can do to another."""
    friendly = allied(desk.fight, desk.fight.creature(actor), desk.fight.creature(other))
    found = []
    for kind in listed_actions(desk.fight, actor):
        creatures = [each for each in arguments_of(kind) if each.kind == "creature"]
        fitting = [each for each in creatures if each.ally and friendly] or [
            each for each in creatures if not each.ally
        ]
        if fitting and not kind.edit:
            found.append(by(kind, [actor]).given(fitting[0], other))
    return found


def _add_aimed(desk: Desk, menu: Menu, actor: Id, id: Id) -> None:
    fight = desk.fight
    if not allied(fight, fight.creature(actor), fight.creature(id)):
        usual = best_attack(fight, actor, id)
        values = {"actor": actor, "target": id, "weapon": usual.weapon}
        option = Option(type(usual), values)
        add_option(desk, menu, f"{as_played(fight, option).title} with {usual.weapon}", option)
        if len(whole_routine(fight, profile(fight, actor))) > 1:
            whole = Option(WholeAttack, {"actor": actor, "target": id})
            add_option(desk, menu, WholeAttack.title, whole)
    _add_deeds(desk, _aimed(desk, actor, id), "", menu)


def _type(desk: Desk, chosen: list[Id], text: str) -> None:
    desk.select(chosen)
    desk.begin_command(text)


def _fill_gm(desk: Desk, edits: list[Option], id: Id, menu: Menu) -> None:
    CREATURE_MENU(desk, menu, id)
    menu.addSeparator()
    add_actions(desk, edits, menu)


def _add_edits(desk: Desk, menu: Menu, id: Id) -> None:
    kinds = (
        kind for kind in listed_actions(desk.fight, id) if kind.edit and kind not in (Hide, Reveal)
    )
    edits = [
        by(
            kind,
            desk.selection_with(id) if (subject := subject_of(kind)) and subject.many else [id],
        )
        for kind in kinds
    ]
    for title in _EDITS:
        starts = [each for each in edits if each.kind.menu == title]
        menu.submenu(title, partial(_fill_section, desk, starts, title, id))
    rest = [each for each in edits if each.kind.menu not in _EDITS]
    menu.submenu(_GM, partial(_fill_gm, desk, rest, id))


def fill_creature_menu(desk: Desk, menu: Menu, id: Id) -> None:
    """What the current creature can do to this one, what this one can do, and the GM's edits."""
    fight, chosen = desk.fight, desk.selection_with(id)
    creature = fight.creature(id)
    if desk.actor and desk.actor != id and creature.at:
        menu.caption(f"{fight.creature(desk.actor)}, to {creature}")
        _add_aimed(desk, menu, desk.actor, id)
    menu.caption(creature.name + f" and {len(chosen) - 1} more" * (len(chosen) > 1))
    acting = id == desk.current or acts_on_ready(fight, profile(fight, id))
    for each in _deeds(desk, id):
        if not (issubclass(each.kind, Deed) or each.missing or verdict(fight, each).reason):
            add_option(desk, menu, each.kind.title, each)
    if acting:
        fill_own_menu(desk, id, menu)
        menu.addSeparator()
    menu.entry("Damage…", partial(_type, desk, chosen, "-"), "−")
    menu.entry("Heal…", partial(_type, desk, chosen, "+"), "+")
    veil = (Reveal if creature.hidden else Hide)(actors=tuple(chosen))
    menu.entry(veil.title, partial(desk.act, veil), "H")
    _add_edits(desk, menu, id)
    if not acting:
        menu.submenu("Out of turn", partial(fill_own_menu, desk, id))


def _deeds(desk: Desk, id: Id) -> list[Option]:
    return [by(kind, [id]) for kind in listed_actions(desk.fight, id) if not kind.edit]


def fill_own_menu(desk: Desk, id: Id, menu: Menu) -> None:
    """All that a creature can do itself, without the GM's edits."""
    _add_deeds(desk, _deeds(desk, id), id, menu)


def _head_the_menu(desk: Desk, menu: Menu) -> None:
    """The menu bar's has the keys' items too, so the deeds and the other edits are folded away."""
    if not (id := desk.subject):
        return
    if desk.actor and desk.actor != id and desk.fight.creature(id).at:
        title = f"{desk.fight.creature(desk.actor)}, to {desk.fight.creature(id)}"
        menu.submenu(title, lambda inner: _add_aimed(desk, inner, desk.actor, id))
    menu.submenu(f"Actions of {desk.fight.creature(id)}", partial(fill_own_menu, desk, id))
    _add_edits(desk, menu, id)
    menu.addSeparator()


HEADS["Creature"] = _head_the_menu


def fill_square_menu(desk: Desk, menu: Menu, pointer: Pointer) -> None:
    def starts(actor: Id, edits: bool) -> list[Option]:
        kinds = (kind for kind in listed_actions(desk.fight, actor) if kind.edit == edits)
        pairs = ((kind, square_of(kind)) for kind in sorted(kinds, key=lambda k: k is not Move))
        return [by(kind, [actor]).given(each, pointer.square) for kind, each in pairs if each]

    for actor, edits in ((desk.actor, False), (desk.subject, True)):
        if actor:
            if not edits or actor != desk.actor:
                menu.caption(f"{desk.fight.creature(actor)}, to {pointer.square}")
            add_actions(desk, starts(actor, edits), menu)
    menu.addSeparator()
    SQUARE_MENU(desk, menu, pointer)

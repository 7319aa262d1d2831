"""The menus' items for suggested turns, manners, targets and rehearsal."""

from functools import partial

from tracker.commands.parsing import as_one
from tracker.editing.tactics import MANNERS, SetManner, SetTarget, tactics_of
from tracker.engine.inputs import arguments_of
from tracker.game.update import Update
from tracker.gm.fight.strip import Strip
from tracker.gm.fight.suggestion import GROUP_KEY, OTHER_KEY, SETTING, Suggestion
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.options import Option
from tracker.gm.kit.picking import pick
from tracker.gm.kit.registry import CREATURE_MENU, item, submenu
from tracker.model.record import Id

_TACTICS = "Manner and target"
_HINTS = {
    "usual": "It weighs what an attack may win against what it risks.",
    "reckless": "It ignores attacks of opportunity, and hardly spares its friends.",
    "cautious": "It goes far to avoid attacks of opportunity and being surrounded.",
    "guard": "It stays within 15 ft of its target, or else of where it stands now.",
    "flee": "It runs once it is down to half its hit points.",
}


def _suggestion(desk: Desk) -> Suggestion:
    return desk.part(Strip).suggestion


def _a_turn(desk: Desk) -> bool:
    return bool(desk.current) and not desk.game.question


@item("Encounter", 2, "Play it", retitle=lambda _: "Play it\tSpace", needs=_a_turn)
def _play(desk: Desk) -> None:
    """Space is no shortcut, since it also presses buttons and pans the map."""
    _suggestion(desk).play()


@item("Encounter", 3, "Play its whole group", GROUP_KEY, needs=_a_turn)
def _play_group(desk: Desk) -> None:
    _suggestion(desk).play(group=True)


@item("Encounter", 4, "Show the next best", OTHER_KEY, needs=_a_turn)
def _other(desk: Desk) -> None:
    _suggestion(desk).show_other()


@item("Encounter", 5, "Suggest foes’ turns", checked=lambda desk: _suggestion(desk).wanted)
def _switch(desk: Desk) -> None:
    desk.settings.setValue(SETTING, "off" if _suggestion(desk).wanted else "on")
    desk.part(Strip).refresh(Update({}))


@item("Encounter", 27, "Rehearse…")
def _rehearse(desk: Desk) -> None:
    from tracker.gm.fight.rehearsal_dialog import RehearsalDialog

    RehearsalDialog(desk).open()


def _set_target(desk: Desk, ids: list[Id], target: Id) -> None:
    desk.act(as_one([SetTarget(actor=id, target=target) for id in ids if id != target]))


def _pick_target(desk: Desk, ids: list[Id]) -> None:
    def picked(option: Option) -> None:
        _set_target(desk, ids, option.values["target"])

    pick(desk, Option(SetTarget, {"actor": ids[0]}), arguments_of(SetTarget)[0], picked)


@CREATURE_MENU.add
def _in_its_menu(desk: Desk, menu: Menu, id: Id) -> None:
    menu.submenu(_TACTICS, partial(_fill_tactics, desk, id))


@submenu("Encounter", 6, _TACTICS)
def _of_the_subject(desk: Desk, menu: Menu) -> None:
    if desk.subject:
        _fill_tactics(desk, desk.subject, menu)
    else:
        menu.caption("Select a creature first")


def _fill_tactics(desk: Desk, id: Id, menu: Menu) -> None:
    ids, tactics = desk.selection_with(id), tactics_of(desk.fight, id)
    for manner in MANNERS:
        do = partial(desk.act, as_one([SetManner(actor=each, manner=manner) for each in ids]))
        title = "Flee when hurt" if manner == "flee" else manner.capitalize()
        menu.entry(title, do, hint=_HINTS[manner], checked=tactics.manner == manner)
    menu.addSeparator()
    now = desk.fight.creature(tactics.target).name if desk.fight.exists(tactics.target) else ""
    hint = "Point at a foe for it to go for, or at an ally for it to guard."
    menu.entry("Choose its target…", partial(_pick_target, desk, ids), now, hint=hint)
    if now:
        menu.entry("No target", partial(_set_target, desk, ids, ""))

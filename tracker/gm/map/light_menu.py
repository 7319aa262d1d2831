"""The map's light in the menus, and looking through a creature's eyes."""

from functools import partial

from tracker.game.update import Update
from tracker.gm.kit.desk import UPDATED, Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.registry import CREATURE_MENU, item, submenu
from tracker.model.battlefield import Ambient, LightLevel
from tracker.model.creature import Creature
from tracker.model.record import Id
from tracker.projection.light import through_the_eyes_of
from tracker.rules.creature.profile import profile

LEVELS: dict[LightLevel, str] = {
    "sunlight": "Sunlight",
    "bright": "Bright",
    "moonlit": "Moonlit",
    "shadowy": "Shadowy",
    "dark": "Dark",
}
_TITLE = "Look through its eyes"


def _borrowed(desk: Desk) -> Id:
    return str(desk.property("eyes") or "")


def look_through(desk: Desk, id: Id) -> None:
    """Darken on the GM's map all that a creature does not see. With no creature, stop."""
    _show(desk, id)
    if _borrowed(desk):
        name = desk.fight.creature(id).name
        desk.tell(f"You see what {name} sees. View, “{_TITLE}” ends this.")


def _show(desk: Desk, id: Id) -> None:
    creature = desk.fight.get(Creature, id)
    there = creature is not None and creature.at is not None
    desk.setProperty("eyes", id if there else "")
    desk.map.show_only(through_the_eyes_of(desk.fight, profile(desk.fight, id)) if there else None)


@UPDATED.add
def _follow(desk: Desk, update: Update) -> None:
    if id := _borrowed(desk):
        _show(desk, id)


@item("View", 12, _TITLE, "Ctrl+8", checked=lambda desk: bool(_borrowed(desk)))
def _toggle(desk: Desk) -> None:
    if not (desk.subject or _borrowed(desk)):
        desk.tell("Select a creature first.")
    look_through(desk, "" if _borrowed(desk) else desk.subject)


@CREATURE_MENU.add
def _eyes(desk: Desk, menu: Menu, id: Id) -> None:
    now = _borrowed(desk) == id
    menu.entry(_TITLE, partial(look_through, desk, "" if now else id), checked=now)


@submenu("Encounter", 62, "Light")
def _levels(desk: Desk, menu: Menu) -> None:
    from tracker.editing.light import SetLight

    now = desk.fight.one(Ambient).level
    for level, text in LEVELS.items():
        menu.entry(text, partial(desk.act, SetLight(what=level, keep=True)), checked=level == now)

"""What a click or a right click does to a door, a trap or a label."""

from functools import partial

from tracker.canvas.tool import Pointer
from tracker.editing import traps
from tracker.editing.painting import WriteLabel, label_at
from tracker.editing.walls import ChangePortalAt, PortalKind
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.registry import CREATURE_MENU, GROUND_CLICKED, SQUARE_MENU
from tracker.grid.segments import Point
from tracker.grid.squares import Square
from tracker.model.battlefield import Door, Trap
from tracker.model.record import Id
from tracker.rules.creature.profile import profile
from tracker.rules.harm.objects import DOORS, is_broken
from tracker.rules.movement.traps import READY_MADE, figures, trap_on, traps_under
from tracker.rules.space.ground import ground
from tracker.rules.space.walls import WallOrDoor, portal_at, portals_beside

_LOCKS = {"Simple": 20, "Average": 25, "Good": 30, "Superior": 40}


@GROUND_CLICKED.add
def _swing_door(desk: Desk, pointer: Pointer) -> bool:
    """A closed secret door takes the menu, so that no stray click gives it away."""
    door = portal_at(desk.fight, pointer.point)
    if not isinstance(door, Door):
        return False
    if door.secret and not door.open:
        desk.tell("That is a secret door. Right-click to open or reveal it.")
    elif door.lock:
        desk.tell(f"That door is locked (DC {door.lock}). Right-click to unlock or open it.")
    elif is_broken(door):
        desk.tell("That door is broken. Right-click to mend it.")
    else:
        desk.act(ChangePortalAt(point=pointer.point, kind="closed" if door.open else "open"))
    return True


def _middle(portal: WallOrDoor) -> Point:
    (ax, ay), (bx, by) = portal.points[:2]
    return (ax + bx) / 2, (ay + by) / 2


def _add_portal(desk: Desk, menu: Menu, portal: WallOrDoor, square: Square) -> None:
    x, y = point = _middle(portal)
    dx, dy = x - square.x - 0.5, y - square.y - 0.5
    side = ("west", "east")[dx > 0] if abs(dx) > abs(dy) else ("north", "south")[dy > 0]
    door = portal if isinstance(portal, Door) else None
    name = f"the {side} " + ("window" if not door else "secret door" if door.secret else "door")
    kinds: dict[PortalKind, str] = {
        "door": "A plain door",
        "secret": "A secret door",
        "window": "A window",
        "wall": "Wall",
    }
    now = "window" if not door else "secret" if door.secret else "door"

    def change(kind: PortalKind) -> None:
        desk.act(ChangePortalAt(point=point, kind=kind))

    def fill_locks(inner: Menu) -> None:
        for quality, dc in _LOCKS.items():
            lock = ChangePortalAt(point=point, kind="locked", dc=dc)
            inner.entry(quality, partial(desk.act, lock), f"DC {dc}")

    def fill(inner: Menu) -> None:
        for kind, text in kinds.items():
            inner.entry(text, partial(change, kind), checked=kind == now)
        if door:
            inner.addSeparator()
        for make, (hp, hardness, dc, *_) in DOORS.items() if door else ():
            chosen = door is not None and door.make == make
            left = f"{max(0, hp - door.wounds)} of {hp}" if door and chosen and door.wounds else hp
            text = f"{make.title()} wood" if make in ("simple", "good", "strong") else make.title()
            numbers = f"{left} hp, hardness {hardness}, DC {dc}"
            inner.entry(text, partial(change, make), numbers, checked=chosen)

    if door and door.open:
        menu.entry(
            f"{'Mend and close' if is_broken(door) else 'Close'} {name}", partial(change, "closed")
        )
    elif door:
        menu.entry(f"Open {name}", partial(change, "open"))
    if door and door.lock:
        menu.entry(f"Unlock {name}", partial(change, "closed"), f"DC {door.lock}")
    elif door and not is_broken(door):
        menu.submenu(f"Lock {name}", fill_locks)
    if now == "secret":
        menu.entry(f"Reveal {name}", partial(change, "door"))
    menu.submenu(f"Make {name}", fill)


def _edit_trap(desk: Desk, trap: Trap, square: Square) -> None:
    from tracker.gm.map.dialogs import TrapDialog

    squares = trap.squares or (square,)
    TrapDialog(desk, (squares[0], squares[-1]), trap).open()


def _fill_trap(desk: Desk, trap: Trap, menu: Menu) -> None:
    square = trap.squares[0]
    kinds: list[type[traps.TrapEdit]] = [
        traps.HideTrap if trap.known else traps.RevealTrap,
        traps.SpringTrap,
        traps.DisarmTrap if trap.state == "armed" else traps.ResetTrap,
        traps.RemoveTrap,
    ]
    for kind in kinds:
        menu.entry(kind.title, partial(desk.act, kind(square=square)), hint=figures(trap))
    menu.entry("Change its figures…", partial(_edit_trap, desk, trap, square), hint=figures(trap))


def _fill_new_trap(desk: Desk, square: Square, menu: Menu) -> None:
    for kind, trap in READY_MADE.items():
        if kind == "custom":
            menu.entry("Custom…", partial(_edit_trap, desk, trap, square))
        else:
            lay = traps.LayTrap(kind=kind, squares=(square, square))
            menu.entry(trap.name, partial(desk.act, lay), figures(trap), hint=figures(trap))


def _add_traps(desk: Desk, menu: Menu, traps: list[Trap], square: Square) -> None:
    for trap in traps:
        menu.submenu(f"Trap: {trap.name}, {trap.state}", partial(_fill_trap, desk, trap))
    if not traps:
        menu.submenu("Lay a trap here", partial(_fill_new_trap, desk, square))


def _write_label(desk: Desk, square: Square) -> None:
    from tracker.gm.map.dialogs import LabelDialog

    LabelDialog(desk, square).open()


@SQUARE_MENU.add
def _square(desk: Desk, menu: Menu, pointer: Pointer) -> None:
    fight, square = desk.fight, pointer.square
    pointed = portal_at(fight, pointer.point)
    for portal in [pointed] if pointed else portals_beside(fight, square):
        _add_portal(desk, menu, portal, square)
    trap = trap_on(fight, square)
    _add_traps(desk, menu, [trap] if trap else [], square)
    menu.entry("Label…", partial(_write_label, desk, square))
    if label_at(fight, square):
        menu.entry("Remove the label", partial(desk.act, WriteLabel(square=square)))


@CREATURE_MENU.add
def _underfoot(desk: Desk, menu: Menu, id: Id) -> None:
    """A token covers its square, so its menu has the doors and traps there."""
    fight, it = desk.fight, profile(desk.fight, id)

    def fill(inner: Menu) -> None:
        body = ground(fight).body(it.space)
        portals = {portal: each for each in body for portal in portals_beside(fight, each)}
        for portal, square in portals.items():
            _add_portal(desk, inner, portal, square)
        _add_traps(desk, inner, traps_under(fight, it.space), body[0])

    if it.creature.at:
        menu.submenu("Doors and traps here", fill)

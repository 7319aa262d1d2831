"""The one table of the window's commands, and of what files and right-clicks can do."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from tracker.canvas.keys import Keys
from tracker.canvas.tool import Pointer
from tracker.engine.hook import Hook
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.model.record import Id

MENUS = ("File", "Edit", "View", "Party", "Encounter", "Creature", "Players", "Help")
FOLDS = {
    ("Encounter", range(2, 7)): "Suggested turn",
    ("Encounter", range(11, 14)): "The latest action",
    ("View", range(12, 13)): "Go to",
    ("Encounter", range(24, 27)): "Prepare",
    ("Encounter", range(41, 50)): "Spells and time",
}
"""By menu and ranks, the items that are seldom needed and share a submenu."""

Do = Callable[[Desk], object]
Test = Callable[[Desk], object]
Fill = Callable[[Desk, Menu], object]


class Item(Struct, frozen=True):
    menu: str
    rank: int
    """Items are in this order, with a rule between one ten and the next."""
    title: str
    do: Do | None = None
    fill: Fill | None = None
    keys: tuple[Keys, ...] = ()
    checked: Callable[[Desk], bool] | None = None
    retitle: Callable[[Desk], str] | None = None
    needs: Test | None = None
    """While this is false the item is greyed. Its keys still work, to say what is lacking."""
    anywhere: bool = False
    """Its keys work in every window and dialog, and not only in the GM's."""


ITEMS: list[Item] = []
HEADS: dict[str, Fill] = {}
"""By menu, what fills its top each time that it opens, above its items."""
OPENERS: dict[str, Callable[[Desk, Path], object]] = {}

CREATURE_MENU: Hook[[Desk, Menu, Id], None] = Hook()
"""Add to the GM submenu of a creature's menu."""
Extra = Callable[[Desk, Menu, Id], None]
SECTIONS: dict[str, list[Extra]] = {}
SQUARE_MENU: Hook[[Desk, Menu, Pointer], None] = Hook()
"""Add to the right-click menu of a square with no creature."""
GROUND_CLICKED: Hook[[Desk, Pointer], bool] = Hook()
"""A click, or Enter before the fight, where no creature is. True when something took it."""


def item(
    menu: str,
    rank: int,
    title: str,
    *keys: Keys,
    checked: Callable[[Desk], bool] | None = None,
    retitle: Callable[[Desk], str] | None = None,
    needs: Test | None = None,
    anywhere: bool = False,
) -> Callable[[Do], Do]:
    """Declare a menu item. If it raises Refused, the GM is shown why."""

    def declare(do: Do) -> Do:
        ITEMS.append(Item(menu, rank, title, do, None, keys, checked, retitle, needs, anywhere))
        return do

    return declare


def a_selection(desk: Desk) -> bool:
    return bool(desk.selection)


def a_subject(desk: Desk) -> bool:
    return bool(desk.subject)


def submenu(menu: str, rank: int, title: str) -> Callable[[Fill], Fill]:
    """Declare a submenu that is filled each time that it opens."""

    def declare(fill: Fill) -> Fill:
        ITEMS.append(Item(menu, rank, title, fill=fill))
        return fill

    return declare


def section(title: str) -> Callable[[Extra], Extra]:
    """Declare entries for the top of a submenu of a creature's menu, which may be a new one."""

    def declare(extra: Extra) -> Extra:
        SECTIONS.setdefault(title, []).append(extra)
        return extra

    return declare


def opens(
    *suffixes: str,
) -> Callable[[Callable[[Desk, Path], object]], Callable[[Desk, Path], object]]:
    """Declare what happens to a file with one of these endings that is dropped on the window."""

    def declare(opener: Callable[[Desk, Path], object]) -> Callable[[Desk, Path], object]:
        OPENERS.update(dict.fromkeys(suffixes, opener))
        return opener

    return declare

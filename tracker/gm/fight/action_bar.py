"""The row of buttons for what can be done now."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from tracker.gm.kit.desk import Desk
from tracker.gm.kit.entries import BarEntry, Place
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.pushes import GAP, Look, Push, width_of

_NARROWEST = 84
_AFTER = 8
"""What is kept free to the right of the bar."""
_MOST_TRIED = 2
"""How many more of the rest are tried once one has not fitted."""


def _look(entry: BarEntry, icons: bool) -> Look:
    dim = bool(entry.reason)
    return Look(entry.text, entry.key, entry.ink, entry.icon * icons, entry.note, dim, True)


def _fitted(
    entries: Sequence[BarEntry], rest: Iterable[BarEntry], room: int
) -> list[tuple[BarEntry, Look]]:
    """Those that there is room for, with icons if they fit too. The last place's always stay."""
    icons = sum(width_of(_look(each, True)) + GAP for each in entries if not each.spare) <= room
    kept: list[tuple[BarEntry, Look]] = []

    def take(entry: BarEntry) -> bool:
        nonlocal room
        if fits := (needed := width_of(look := _look(entry, icons)) + GAP) <= room:
            kept.append((entry, look))
            room -= needed
        return fits

    for entry in sorted(
        entries, key=lambda each: (each.place != Place.MORE, each.spare, each.place)
    ):
        take(entry)
    others = iter(rest)
    while room >= _NARROWEST and any(map(take, islice(others, _MOST_TRIED))):
        pass
    return sorted(kept, key=lambda each: each[0].place)


def _choose(desk: Desk, entry: BarEntry, button: QWidget) -> None:
    if fill := entry.fill:
        desk.attempt(partial(open_above, button, fill))
    elif entry.do:
        desk.attempt(entry.do)


def action_bar(
    desk: Desk, entries: Sequence[BarEntry], rest: Iterable[BarEntry], room: int
) -> list[Push]:
    """`rest` fills what room is left, and is read no further than that."""
    return [
        Push(look, partial(_choose, desk, it), f"{it.reason}\n\n{it.hint}".strip())
        for it, look in _fitted(entries, rest, room + GAP - _AFTER)
    ]


def open_above(anchor: QWidget, fill: Callable[[Menu], object]) -> None:
    """The bar is at the foot of the window, so its menus stand on it."""
    menu = Menu(anchor.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.refill(fill)
    menu.popup(anchor.mapToGlobal(QPoint(0, -menu.sizeHint().height() - 4)))

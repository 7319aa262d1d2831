"""Builds the menu bar and the shortcuts from the table."""

from functools import partial
from itertools import groupby, pairwise

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow

from tracker.canvas import keys
from tracker.engine.action import ACTIONS
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.options import is_listed
from tracker.gm.kit.registry import FOLDS, HEADS, ITEMS, MENUS, Item
from tracker.gm.kit.run_action import begin
from tracker.gm.kit.widgets import no_mnemonic

_MNEMONICS = {"Encounter": "E&ncounter", "Party": "P&arty"}


def sequences(item: Item) -> list[QKeySequence]:
    return keys.sequences(*item.keys)


class _EveryWindow(QObject):
    """Keeps some keys working whichever of the tracker's windows or dialogs has the keyboard."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._actions: list[QAction] = []
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusWindowChanged.connect(self._follow)

    def add(self, action: QAction) -> None:
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        action.setAutoRepeat(False)
        self._actions.append(action)

    def _follow(self) -> None:
        # A modal dialog shuts out every shortcut but its own.
        if dialog := QApplication.activeModalWidget():
            dialog.addActions(self._actions)


def empty_menus(window: QMainWindow) -> dict[str, Menu]:
    # A system's own menu bar, as on a Mac, reads an entry's cost or objection as its shortcut and
    # drops it. Nor can it grey an entry that may still be chosen.
    window.menuBar().setNativeMenuBar(False)
    menus = {name: Menu(window) for name in MENUS}
    for name, menu in menus.items():
        menu.setTitle(_MNEMONICS.get(name, f"&{name}"))
        window.menuBar().addMenu(menu)
    return menus


def fill_menus(window: QMainWindow, desk: Desk, menus: dict[str, Menu]) -> None:
    every_window = _EveryWindow(window)
    for name, menu in menus.items():
        items = sorted(
            (each for each in ITEMS if each.menu == name), key=lambda e: (e.rank, e.title)
        )
        actions = [(each, _action(window, desk, each)) for each in items if each.do]
        for each, action in actions:
            if each.anywhere:
                every_window.add(action)
        menu.aboutToShow.connect(
            partial(menu.refill, partial(_fill, desk, name, items, dict(actions)))
        )
        menu.addActions([action for _, action in actions])
    for kind in (ACTIONS[verb] for verb in ACTIONS.tagged("keyed")):
        if is_listed(kind):
            shortcut = QAction(window)
            shortcut.setShortcuts(keys.sequences(kind.key))
            shortcut.triggered.connect(lambda _=False, kind=kind: begin(desk, kind))
            window.addAction(shortcut)


def _action(window: QMainWindow, desk: Desk, item: Item) -> QAction:
    action = QAction(no_mnemonic(item.title), window)
    action.setShortcuts(sequences(item))
    action.setCheckable(item.checked is not None)
    action.triggered.connect(lambda: desk.attempt(lambda: item.do and item.do(desk)))
    window.addAction(action)
    return action


def _fill(
    desk: Desk, name: str, items: list[Item], actions: dict[Item, QAction], menu: Menu
) -> None:
    if name in HEADS:
        HEADS[name](desk, menu)
    ten = items[0].rank // 10 if items else 0
    for fold, run in groupby(items, _fold_of):
        listed = list(run)
        if fold:
            menu.submenu(fold, partial(_add_items, desk, listed, actions))
        else:
            if listed[0].rank // 10 != ten:
                menu.addSeparator()
            _add_items(desk, listed, actions, menu)
        ten = listed[-1].rank // 10


def _fold_of(item: Item) -> str:
    folds = FOLDS.items()
    return next((to for (menu, ranks), to in folds if menu == item.menu and item.rank in ranks), "")


def _add_items(desk: Desk, items: list[Item], actions: dict[Item, QAction], menu: Menu) -> None:
    for before, item in pairwise([items[0], *items]):
        if before.rank // 10 != item.rank // 10:
            menu.addSeparator()
        if item.fill:
            menu.submenu(item.title, partial(item.fill, desk))
            continue
        action = actions[item]
        action.setChecked(bool(item.checked and item.checked(desk)))
        title = no_mnemonic(item.retitle(desk) if item.retitle else item.title)
        action.setText(f"{title}\t{keys.key_name(item.keys[0])}" if item.keys else title)
        if item.needs and not item.needs(desk):
            # A stand-in is greyed, because disabling the action would disable its keys as well.
            menu.addAction(action.text()).setEnabled(False)
        else:
            menu.addAction(action)

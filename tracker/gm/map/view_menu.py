"""The View menu."""

from functools import partial

from PySide6.QtGui import QKeySequence

from tracker.canvas.keys import key_name
from tracker.canvas.theme import apply_theme, colours
from tracker.gm.fight.log_view import LogView
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.registry import item, submenu
from tracker.gm.kit.text_dialogs import Dialog
from tracker.gm.map.framing import fit_the_fight

Standard = QKeySequence.StandardKey

_ZOOM = 1.25
_LOG_LINES = 5_000


@item("View", 0, "Zoom in", Standard.ZoomIn, "Ctrl+=")
def _zoom_in(desk: Desk) -> None:
    desk.window.map.zoom_by(_ZOOM)


@item("View", 1, "Zoom out", Standard.ZoomOut)
def _zoom_out(desk: Desk) -> None:
    desk.window.map.zoom_by(1 / _ZOOM)


@item("View", 2, "Fit the map", "Ctrl+0")
def _fit(desk: Desk) -> None:
    desk.window.map.fit()


item("View", 3, "Fit the fight", "Ctrl+9")(fit_the_fight)


@submenu("View", 10, "Tool")
def _tools(desk: Desk, menu: Menu) -> None:
    tools = desk.window.tools
    for kind in tools.kinds:
        menu.entry(
            kind.title,
            partial(tools.choose, kind),
            key_name(kind.shortcut),
            checked=type(tools.tool) is kind,
        )


@submenu("View", 11, "Panel")
def _panels(desk: Desk, menu: Menu) -> None:
    panels = desk.window.panels
    for index, kind in enumerate(panels.kinds):
        shown = index == panels.tabs.currentIndex()
        menu.entry(kind.title, partial(panels.go_to, kind), key_name(kind.shortcut), checked=shown)


@item("View", 11, "Side panel", "Ctrl+B", checked=lambda desk: desk.window.panels.isVisible())
def _side_panel(desk: Desk) -> None:
    desk.window.panels.setVisible(desk.window.panels.isHidden())
    desk.window.map.setFocus()


@item("View", 12, "Go to the order", "F6")
def _order(desk: Desk) -> None:
    desk.window.left.order.setFocus()


@item("View", 12, "Go to the menus", "F10")
def _menus(desk: Desk) -> None:
    """A Mac has no Alt and a letter for this."""
    bar = desk.window.menuBar()
    bar.setActiveAction(bar.actions()[0])


@item("View", 13, "Longer log", "L")
def _log(desk: Desk) -> None:
    dialog, view = Dialog(desk.window, "Log"), LogView(_LOG_LINES)
    dialog.arrange(view)
    dialog.resize(720, 560)
    dialog.show()
    view.show_all(desk.game.copy.log(_LOG_LINES))


@item("View", 20, "Light theme", checked=lambda _: colours().name == "light")
def _theme(desk: Desk) -> None:
    apply_theme("dark" if colours().name == "light" else "light")
    desk.settings.setValue("theme", colours().name)
    desk.window.left.reload_log()
    desk.window.panels.refresh()


@item("View", 21, "Reset the layout")
def _reset(desk: Desk) -> None:
    desk.window.reset_layout()

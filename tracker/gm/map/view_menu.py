"""The View menu."""

from functools import partial

from PySide6.QtGui import QKeySequence

from tracker.canvas.keys import key_name
from tracker.canvas.theme import apply_theme, colours
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.panels import SidePanel
from tracker.gm.kit.registry import item, submenu
from tracker.gm.kit.tool_bar import ToolBar
from tracker.gm.map.framing import fit_the_fight

Standard = QKeySequence.StandardKey

_ZOOM = 1.25


@item("View", 0, "Zoom in", Standard.ZoomIn, "Ctrl+=")
def _zoom_in(desk: Desk) -> None:
    desk.map.zoom_by(_ZOOM)


@item("View", 1, "Zoom out", Standard.ZoomOut)
def _zoom_out(desk: Desk) -> None:
    desk.map.zoom_by(1 / _ZOOM)


@item("View", 2, "Fit the map", "Ctrl+0")
def _fit(desk: Desk) -> None:
    desk.map.fit()


item("View", 3, "Fit the fight", "Ctrl+9")(fit_the_fight)


@submenu("View", 10, "Tool")
def _tools(desk: Desk, menu: Menu) -> None:
    tools = desk.part(ToolBar)
    for kind in tools.kinds:
        menu.entry(
            kind.title,
            partial(tools.choose, kind),
            key_name(kind.shortcut),
            checked=type(tools.tool) is kind,
        )


@submenu("View", 11, "Panel")
def _panels(desk: Desk, menu: Menu) -> None:
    panels = desk.part(SidePanel)
    for index, kind in enumerate(panels.kinds):
        shown = index == panels.tabs.currentIndex()
        menu.entry(kind.title, partial(panels.go_to, kind), key_name(kind.shortcut), checked=shown)


@item("View", 11, "Side panel", "Ctrl+B", checked=lambda desk: desk.part(SidePanel).isVisible())
def _side_panel(desk: Desk) -> None:
    desk.part(SidePanel).setVisible(desk.part(SidePanel).isHidden())
    desk.map.setFocus()


@item("View", 20, "Light theme", checked=lambda _: colours().name == "light")
def _theme(desk: Desk) -> None:
    apply_theme("dark" if colours().name == "light" else "light")
    desk.settings.setValue("theme", colours().name)
    desk.restyled.emit()

"""The Players menu."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCursor, QPixmap
from PySide6.QtWidgets import QLabel

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.panels import SidePanel
from tracker.gm.kit.registry import SQUARE_MENU, item
from tracker.gm.kit.text_dialogs import Dialog
from tracker.gm.kit.tool_bar import ToolBar
from tracker.gm.sharing.placement import can_place_windows, players_width, side_by_side
from tracker.gm.sharing.sharing import Sharing
from tracker.grid.squares import Square

_PREVIEW = QSize(800, 450)


@item(
    "Players",
    0,
    "Player window",
    "F7",
    anywhere=True,
    checked=lambda desk: desk.part(Sharing).is_open,
)
def _window(desk: Desk) -> None:
    sharing = desk.part(Sharing)
    (sharing.shut if sharing.is_open else sharing.open)()


@item("Players", 1, "Side by side")
def _side_by_side(desk: Desk) -> None:
    """A covered window is not painted on every system, so give each its own part of the screen."""
    window, sharing = desk.widget, desk.part(Sharing)
    sharing.open()
    theirs = sharing.player_window.window()
    room = window.screen().availableSize().width() - players_width(window, theirs)
    advice = "" if can_place_windows() else "Drag the two windows apart; this desktop places them. "
    if window.minimumWidth() > room:
        desk.part(SidePanel).make_room()
        advice += key_name("The side panel is put away to make room. Ctrl+B brings it back.")
    side_by_side(window, theirs)
    desk.tell(advice.strip() or f"Share “{theirs.windowTitle()}”.")


class Preview(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.widget, "What the players see")
        self._desk, self.picture = desk, QLabel()
        self.arrange(self.picture)
        self.refresh()
        desk.updated.connect(self.refresh)

    def refresh(self) -> None:
        ratio = self.devicePixelRatioF()
        image = self._desk.part(Sharing).picture()
        room = _PREVIEW.boundedTo(self.screen().availableSize() * 0.7)
        scaled = image.scaled(
            room * ratio,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        scaled.setDevicePixelRatio(ratio)
        self.picture.setPixmap(QPixmap.fromImage(scaled))


@item("Players", 2, "Preview", "Shift+F7", anywhere=True)
def _preview(desk: Desk) -> None:
    Preview(desk).show()


@item("Players", 10, "Freeze", "F8", anywhere=True, checked=lambda desk: desk.part(Sharing).frozen)
def _freeze(desk: Desk) -> None:
    desk.part(Sharing).freeze(not desk.part(Sharing).frozen)


@item("Players", 11, "Blank", "F9", anywhere=True, checked=lambda desk: desk.part(Sharing).blank)
def _blank(desk: Desk) -> None:
    desk.part(Sharing).set_blank(not desk.part(Sharing).blank)


@item("Players", 20, "Follow my view", checked=lambda desk: desk.part(Sharing).follows_gm)
def _follow(desk: Desk) -> None:
    desk.part(Sharing).follow_gm(not desk.part(Sharing).follows_gm)


def _ping(desk: Desk, square: Square) -> None:
    desk.map.ping(square)
    desk.part(Sharing).player_window.ping(square)


@item("Players", 21, "Ping the square pointed at", "J")
def _ping_pointed(desk: Desk) -> None:
    view = desk.map
    pointer = view.pointer_at(view.mapFromGlobal(QCursor.pos()).toPointF())
    square = desk.part(ToolBar).tool.keyboard or (pointer.square if pointer.on_board else None)
    if square is None:
        raise Refused("Point at a square, with the mouse or the arrow keys, and press J.")
    _ping(desk, square)


@SQUARE_MENU.add
def _ping_here(desk: Desk, menu: Menu, pointer: Pointer) -> None:
    menu.entry("Ping", lambda: _ping(desk, pointer.square), "J")

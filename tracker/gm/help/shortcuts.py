"""Every shortcut, on one page."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt

from tracker.canvas.keys import Keys, key_name
from tracker.gm.fight.offers import OFFER_KEYS
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.facts import Fact, Facts, Part
from tracker.gm.kit.options import listed_actions
from tracker.gm.kit.panels import SidePanel
from tracker.gm.kit.registry import ITEMS, MENUS
from tracker.gm.kit.text_dialogs import Dialog
from tracker.gm.kit.tool_bar import ToolBar
from tracker.gm.kit.widgets import STRETCH, column, frame, row, scrolling

_GESTURES = {
    "On the map": {
        "Move, or 5-foot step": "drag the token",
        "Attack": "drag onto a foe, or double-click",
        "Play the suggested turn": "Space",
        "Just place it": "Ctrl while dragging",
        "Waypoint": "Space while dragging",
        "Safest route": "S while dragging",
        "Select several": "Shift+drag, Ctrl+click",
        "Pan": "two fingers, or drag the ground",
        "Zoom": "pinch, or the wheel",
        "Its menu": "two-finger click, or right-click",
        "Cursor; act there": "arrows; Enter",
        "Next or previous target": ". or ,",
        "Cancel": "Esc",
        "Find a menu’s entry": "its first letters",
    },
    "At a stop": {
        "Take an offer": " ".join(OFFER_KEYS),
        "Physical dice": "digits, then Enter",
        "A total instead": "= first",
        "Decline all, and roll": "Enter",
    },
}


def shortcuts(desk: Desk) -> dict[str, dict[str, str]]:
    found: dict[str, Mapping[str, Keys]] = {
        **_GESTURES,
        "Actions": {kind.title: kind.key for kind in listed_actions() if kind.key},
        "Tools and panels": {
            kind.title: kind.shortcut
            for kinds in (desk.part(ToolBar).kinds, desk.part(SidePanel).kinds)
            for kind in kinds
        },
    }
    for menu in MENUS:
        items = sorted((each for each in ITEMS if each.menu == menu), key=lambda each: each.rank)
        found[menu] = {each.title.rstrip("…"): each.keys[0] for each in items if each.keys}
    return {
        heading: {title: key_name(key, both=True) for title, key in keys.items()}
        for heading, keys in found.items()
    }


class Shortcuts(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.widget, "Shortcuts")
        sections: list[list[Part]] = [
            [title, *(Fact(*pair) for pair in keys.items())]
            for title, keys in shortcuts(desk).items()
            if keys
        ]
        size = QSize(1240, 660).boundedTo(self.screen().availableSize())
        columns: list[list[Part]] = [[] for _ in range(max(1, size.width() // 300))]
        for section in sections:
            min(columns, key=len).extend(section)
        views = [Facts() for _ in columns]
        for view, parts in zip(views, columns, strict=True):
            view.show_parts(parts)
            view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        page = frame(
            row(*(column(view, STRETCH) for view in views), spacing=24), "panel", (0, 0, 8, 0)
        )
        area = scrolling(page)
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.arrange(area)
        self.resize(size)

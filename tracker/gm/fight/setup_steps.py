"""The action bar's entries before the fight: Map, Heroes, Foes and Start."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tracker.canvas.keys import key_name
from tracker.engine.wording import counted
from tracker.gm.fight.between_menu import camp, end_fight
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.entries import BarEntry, Place
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.panels import SidePanel
from tracker.gm.kit.registry import ITEMS
from tracker.gm.kit.tool_bar import ToolBar
from tracker.model.battlefield import Backdrop
from tracker.model.campaign import Outcome
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Board, Clock
from tracker.rules.turns.initiative import Next, Start


class Setup(NamedTuple):
    entries: list[BarEntry]
    advice: str


def next_turn(desk: Desk) -> None:
    """The arrows and the target keys are the map's, so a turn begins with the keyboard there."""
    desk.map.setFocus()
    desk.act(Next() if desk.fight.one(Clock).started else Start())


def _add_items(desk: Desk, menu: Menu, *starts: str) -> None:
    """The menu bar's items whose titles begin so."""
    for item in (each for start in starts for each in ITEMS if each.title.startswith(start)):
        if do := item.do:
            keys = key_name(item.keys[0]) if item.keys else ""
            menu.entry(item.title, partial(desk.attempt, partial(do, desk)), keys)


def _fill_map(desk: Desk, menu: Menu) -> None:
    from tracker.gm.map.map_menu import resize_map
    from tracker.gm.map.walls_tool import Walls

    _add_items(desk, menu, "Import a map")
    draw = partial(desk.part(ToolBar).choose, Walls)
    menu.entry("Draw rooms and walls", draw, key_name(Walls.shortcut))
    menu.entry("Change its size…", partial(resize_map, desk))


def _fill_heroes(desk: Desk, menu: Menu) -> None:
    _add_items(desk, menu, "Add the saved party", "Add a player", "Add four ready-made")


def _fill_foes(desk: Desk, menu: Menu) -> None:
    from tracker.gm.prepare.bestiary_panel import BestiaryPanel

    search = partial(desk.part(SidePanel).go_to, BestiaryPanel)
    menu.entry("Search the bestiary", search, key_name(BestiaryPanel.shortcut))
    _add_items(desk, menu, "Add creatures", "Paste a stat block")


def setup_steps(desk: Desk) -> Setup:
    """The first that is still to do is lit. A blank map will serve, so Map never is."""
    fight = desk.fight
    heroes = sum(each.side == PARTY for each in fight.all(Creature))
    foes, board = fight.count(Creature) - heroes, fight.one(Board)
    due = "Heroes" if not heroes else "Foes" if not foes else "Start"

    def step(title: str, icon: str, note: str, fill: Callable[[Desk, Menu], None]) -> BarEntry:
        ink = "primary" if title == due else "text"
        icon = "mdi6.check-circle" if note else icon
        return BarEntry(title, icon, Place.REST, fill=partial(fill, desk), note=note, ink=ink)

    ground = "picture" if fight.one(Backdrop).picture else f"{board.width} × {board.height}"
    start = BarEntry(
        "Start",
        "mdi6.play",
        Place.MORE,
        partial(next_turn, desk),
        key="N",
        hint="Roll initiative, and begin the first turn.",
        ink="primary" if due == "Start" else "text",
    )
    entries = [
        step("Map", "mdi6.map", ground, _fill_map),
        step("Heroes", "mdi6.account-group", str(heroes or ""), _fill_heroes),
        step("Foes", "mdi6.skull", str(foes or ""), _fill_foes),
        start,
    ]
    if fight.count(Outcome):
        after = (
            BarEntry("Summary", "mdi6.flag-checkered", Place.REST, partial(end_fight, desk)),
            BarEntry(
                "Camp", "mdi6.campfire", Place.REST, partial(desk.attempt, partial(camp, desk))
            ),
        )
        return Setup([*after, *entries], "Camp, pass time, or add foes and start another fight.")
    advice = {
        "Heroes": "Click Heroes to add the players’ characters. A blank map will do.",
        "Foes": "Click Foes to add monsters from the bestiary, or paste a stat block.",
        "Start": f"Drag the {counted(heroes + foes, 'token')} into place. Start rolls initiative.",
    }
    return Setup(entries, advice[due])

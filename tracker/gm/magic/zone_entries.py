"""What a menu offers for a spell that lasts on the map."""

from functools import partial

from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.model.zone import SpellArea
from tracker.rules.casting.zones import DismissArea, ShowArea, time_left


def fill_area_menu(desk: Desk, area: SpellArea, menu: Menu) -> None:
    menu.entry("Dismiss", partial(desk.act, DismissArea(area=area.id)), time_left(desk.fight, area))
    if area.squares:
        show = partial(desk.act, ShowArea(area=area.id, shown=area.hidden))
        menu.entry("Players see it", show, checked=not area.hidden)

"""The stakes in the menus."""

from functools import partial

from tracker.canvas.tool import Pointer
from tracker.game.update import Update
from tracker.gm.kit.desk import UPDATED, Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.panels import SidePanel
from tracker.gm.kit.registry import CREATURE_MENU, SQUARE_MENU, submenu
from tracker.model.creature import PARTY
from tracker.model.duel import Duel
from tracker.model.record import Id
from tracker.model.stakes import Prize


def _open(desk: Desk, page: str) -> None:
    from tracker.gm.stakes.stakes_panel import StakesPanel

    desk.part(SidePanel).open(StakesPanel).turn_to(page)
    desk.part(SidePanel).go_to(StakesPanel)


@UPDATED.add
def _on_opening(desk: Desk, update: Update) -> None:
    """An encounter that is about something opens on it."""
    if update.reset and (desk.fight.count(Duel) or desk.fight.count(Prize)):
        _open_on_the_stakes(desk)


def _open_on_the_stakes(desk: Desk) -> None:
    from tracker.gm.stakes.stakes_panel import StakesPanel
    from tracker.house.stakes.duel import current_duel

    if (duel := current_duel(desk.fight)) or desk.fight.count(Prize):
        desk.part(SidePanel).open(StakesPanel).turn_to("Duel" if duel else "Prize")


@submenu("Encounter", 32, "Stakes")
def _stakes(desk: Desk, menu: Menu) -> None:
    for title, page in (
        ("The prize and the endgame", "Prize"),
        ("Factions and alliances", "Factions"),
        ("People and bonds", "People"),
        ("Duel of clichés", "Duel"),
    ):
        menu.entry(title, partial(_open, desk, page))


def _as_a_person(desk: Desk, id: Id) -> None:
    from tracker.gm.stakes.forms import person_form
    from tracker.house.stakes.people import person_of

    _open(desk, "People")
    if not person_of(desk.fight, creature := desk.fight.creature(id)):
        person_form(desk, creature.name)
    desk.select([id])


@CREATURE_MENU.add
def _person(desk: Desk, menu: Menu, id: Id) -> None:
    if desk.fight.creature(id).side != PARTY:
        menu.entry("Goal and memories…", partial(_as_a_person, desk, id))


@SQUARE_MENU.add
def _put_it_here(desk: Desk, menu: Menu, pointer: Pointer) -> None:
    from tracker.house.stakes.knowledge import prizes
    from tracker.house.stakes.prize_edits import PlacePrize

    for prize in prizes(desk.fight):
        menu.entry(
            f"Put {prize.name} here",
            partial(desk.act, PlacePrize(square=pointer.square, prize=prize.name)),
        )

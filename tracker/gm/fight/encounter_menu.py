"""The Encounter menu's items for turns and for the open action."""

from tracker.gm.fight.setup_steps import next_turn
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.notices import Notices
from tracker.gm.kit.registry import item
from tracker.model.encounter import Clock
from tracker.model.ongoing import Ongoing
from tracker.rules.turns.initiative import Start


def _next_title(desk: Desk) -> str:
    return "Next turn" if desk.fight.one(Clock).started else "Start the fight"


item("Encounter", 0, "Start, or next turn", "N", retitle=_next_title)(next_turn)


@item(
    "Encounter",
    1,
    "Start with nobody flat-footed",
    "Shift+N",
    needs=lambda desk: not desk.fight.one(Clock).started,
)
def _start_alert(desk: Desk) -> None:
    desk.act(Start(alert=True))


@item("Encounter", 10, "Do it anyway", "F", needs=lambda desk: desk.part(Notices).offering)
def _force(desk: Desk) -> None:
    desk.part(Notices).apply_remedy()


@item(
    "Encounter", 11, "Rewind for a reaction", "Z", needs=lambda desk: desk.fight.one(Ongoing).missed
)
def _rewind(desk: Desk) -> None:
    desk.game.rewind()


@item("Encounter", 13, "Cancel the waiting action", needs=lambda desk: desk.game.question)
def _abandon(desk: Desk) -> None:
    desk.game.abandon()

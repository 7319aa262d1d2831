"""The menu items around a fight: checks, its end, and camp."""

from tracker.gm.kit.desk import Desk
from tracker.gm.kit.registry import item
from tracker.model.campaign import Outcome
from tracker.model.encounter import Clock


@item("Creature", 2, "Skill or ability check…", "Shift+K")
def _check(desk: Desk) -> None:
    from tracker.gm.fight.between_forms import check_form

    check_form(desk)


def _end_title(desk: Desk) -> str:
    ended = desk.fight.count(Outcome) and not desk.fight.one(Clock).started
    return "The last fight’s summary…" if ended else "End the fight…"


@item("Party", 14, "End the fight…", "Ctrl+Shift+E", retitle=_end_title)
def end_fight(desk: Desk) -> None:
    """Foes still standing may have surrendered, which only the GM can say."""
    from tracker.editing.ending import End, foes_standing
    from tracker.gm.fight.between_forms import end_form, summary_form

    fight = desk.fight
    if not fight.one(Clock).started and fight.count(Outcome):
        summary_form(desk)
    elif fight.one(Clock).started and foes_standing(fight):
        end_form(desk)
    else:
        desk.act(End())
        summary_form(desk)


@item("Party", 15, "Camp…", "Ctrl+Shift+D")
def camp(desk: Desk) -> None:
    from tracker.gm.fight.between_forms import camp_form

    camp_form(desk)


@item("Players", 19, "Close the fight’s summary", needs=lambda desk: desk.fight.one(Outcome).shown)
def _close(desk: Desk) -> None:
    from tracker.editing.ending import CloseSummary

    desk.act(CloseSummary())
